"""The Russian names of those operations that have two: the game's own, and a short one that older campaigns store."""

from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Ability


class _Names(NamedTuple):
    own: str  # with a blank for the strength that the operation adds
    short: str


_NAMES = {
    "attack": _Names("сила атаки +{amount}", "атака"),
    "defence": _Names("сила защиты +{amount}", "оборона"),
    "breach": _Names("разрушение укреплений", "пролом"),
    "scout-sector": _Names("разведка соседнего сектора", "разведка сектора"),
}
_PRINTED_AMOUNT = 2  # as the game's own cards have it
PRINTED_NAMES = tuple(names.own.format(amount=_PRINTED_AMOUNT) for names in _NAMES.values())


def other_names(key: str, operation: Ability) -> list[str]:
    """Return what an operation may be called besides the name that its campaign gives it."""
    if key not in _NAMES:
        return []
    own, short = _NAMES[key]
    names = [own.format(amount=amount) for amount in (_PRINTED_AMOUNT, _amount_of(operation))]
    names += [name.replace(" +", spacing) for name in names for spacing in (" + ", "+")]
    return list(dict.fromkeys([*names, short]))


def with_true_name(key: str, old: Ability, new: Ability) -> Ability:
    """Return an operation that a house rule has changed, with the game's name for it kept true.

    That name tells the strength or the reach. A name of the master's own is left alone.
    """
    if key not in _NAMES or new.name != old.name or old.name.ru != _true_name(key, old):
        return new
    return replace(new, name=Name(new.name.en, _true_name(key, new)))


def _true_name(key: str, operation: Ability) -> str:
    own, short = _NAMES[key]
    if key == "scout-sector" and not operation.tags.near:
        return short
    return own.format(amount=_amount_of(operation))


def _amount_of(operation: Ability) -> int:
    return operation.effects[0].amount if operation.effects else 0
