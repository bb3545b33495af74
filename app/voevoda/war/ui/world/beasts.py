"""The wild units that the Wild tab offers, made from a campaign's own kinds of unit."""

from typing import NamedTuple

from voevoda.base.language import Name, fold_by_look
from voevoda.war.rules.model.kinds import Travel, UnitKind
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.names import capitalised


class Beast(NamedTuple):
    """A wild unit that has a button."""

    title: str
    kind: UnitKind
    strength: int
    name: Name = NO_NAME  # it needs none if its kind says what it is


class _ReadyMade(NamedTuple):
    name: Name
    travels: Travel
    strength: int


_READY_MADE = (
    _ReadyMade(Name("Dragon", "Дракон"), "land", strength=6),
    _ReadyMade(Name("Bandits", "Разбойники"), "land", strength=2),
    _ReadyMade(Name("Sea serpent", "Морской змей"), "sea", strength=4),
)


def beasts_under(rules: Rules) -> list[Beast]:
    """Return the ready-made beasts, and after them every other kind of unit that is not for sale."""
    beasts = [_in_own_kinds(ready_made, rules) for ready_made in _READY_MADE]
    for key, kind in rules.kinds.items():
        beast = _of_kind(key, rules)
        if not kind.for_sale and beast not in beasts:
            beasts.append(beast)
    return beasts


def _in_own_kinds(ready_made: _ReadyMade, rules: Rules) -> Beast:
    """Return a beast of the kind that has its name. If there is none, it is of a usual kind, and bears the name."""
    spellings = set(map(fold_by_look, ready_made.name.spellings))
    for key, kind in rules.kinds.items():
        if not spellings.isdisjoint(map(fold_by_look, (key, *kind.name.spellings))):
            return _of_kind(key, rules)
    usual_kind = rules.first_kind(lambda kind: kind.travels == ready_made.travels)
    return Beast(str(ready_made.name), usual_kind, ready_made.strength, ready_made.name)


def _of_kind(key: UnitKind, rules: Rules) -> Beast:
    kind = rules.kinds[key]
    return Beast(capitalised(str(kind.name)), key, kind.strongest)
