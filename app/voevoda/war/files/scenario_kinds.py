"""Reads and writes a scenario's kinds of unit (K1)."""

from collections.abc import Callable, Collection
from typing import get_args

from msgspec.structs import asdict, replace

from voevoda.base.checked_fields import Field
from voevoda.base.factions import PICTURES
from voevoda.base.language import Name, _
from voevoda.war.files.decks import name_as_toml
from voevoda.war.rules.model.ability import Verb
from voevoda.war.rules.model.kinds import (
    FLAG_TRAITS,
    POSSIBLE_VERBS,
    STANDARD_KINDS,
    TOKEN_SHAPES,
    USUAL_KIND,
    Kind,
    Travel,
    UnitKind,
    travelling_by,
)
from voevoda.war.rules.model.rules import MOST_ACTIONS

_ALL_VERBS = tuple(dict.fromkeys(verb for verbs in POSSIBLE_VERBS.values() for verb in verbs))
# Scripts have read these from every exported scenario, so they are written even if they are the usual ones.
_ALWAYS_WRITTEN = ("weakest", "strongest", "actions")


def read_kinds(table: Field, enterprises: Collection[str], technology_key: Callable[[str], str]) -> dict[str, Kind]:
    """Return the five standard kinds as a scenario changes them, and after them its own. Problems go to the field."""
    own_fields = {key: field for key, field in table.items() if key not in STANDARD_KINDS}
    reader = _KindReader([*STANDARD_KINDS, *own_fields], enterprises, technology_key)
    kinds = {}
    for key, standard in STANDARD_KINDS.items():
        table[key]["like"].choice([key], key)
        kinds[key] = reader.read(key, table[key], standard)
    for key, field in own_fields.items():
        if not field["like"].is_given:
            cause = _("A new kind needs “like”, which is one of: {choices}.", choices=", ".join(STANDARD_KINDS))
            field.add_unknown_word(cause, key, STANDARD_KINDS)
        model = kinds[field["like"].choice(STANDARD_KINDS, USUAL_KIND)]
        kinds[key] = reader.read(key, field, replace(model, name=Name(key)))
    return kinds


class _KindReader:
    """Reads one kind's traits, some of which name other kinds, enterprises and technologies."""

    def __init__(self, kinds: list[str], enterprises: Collection[str], technology_key: Callable[[str], str]) -> None:
        self._kinds = kinds
        self._enterprises = enterprises
        self._technology_key = technology_key

    def read(self, key: UnitKind, field: Field, model: Kind) -> Kind:
        """Return a kind that has its model's traits, but for those that are written."""
        field.table(*Kind.__struct_fields__)
        travels: Travel = field["travels"].choice(get_args(Travel), model.travels)
        kind = travelling_by(model, travels)
        if field["may"].is_given:
            verbs = {verb.choice(_ALL_VERBS, "play") for verb in field["may"].elements()}
            kind = replace(kind, may=tuple(verb for verb in get_args(Verb) if verb in verbs))
        weakest = field["weakest"].whole_number(model.weakest)
        shown_as = _choice_or_none(field["shown_as"], self._kinds, model.shown_as)
        needs = field["needs"].text(model.needs)
        flags = {trait: field[trait].flag(default=asdict(model)[trait]) for trait in FLAG_TRAITS}
        return replace(
            kind,
            weakest=weakest,
            strongest=field["strongest"].whole_number(max(weakest, model.strongest), least=weakest),
            actions=field["actions"].whole_number(model.actions, most=MOST_ACTIONS),
            name=field["name"].name() or model.name,
            token=field["token"].choice((*TOKEN_SHAPES, *PICTURES), model.token),
            shown_as="" if shown_as == key else shown_as,
            raised_at=_choice_or_none(field["raised_at"], self._enterprises, model.raised_at),
            needs=self._technology_key(needs) if needs else "",
            **flags,
        )


def _choice_or_none(field: Field, choices: Collection[str], default: str) -> str:
    return "" if field.value == "" else field.choice(choices, default)


def kind_tables(kinds: dict[UnitKind, Kind]) -> dict[str, dict[str, object]]:
    """Return what a scenario writes of each kind, which is how it differs from the one that it is like."""
    tables = {}
    for key, kind in kinds.items():
        is_standard = key in STANDARD_KINDS
        model = travelling_by(STANDARD_KINDS[key] if is_standard else kinds[kind.like], kind.travels)
        usual = asdict(model) | {"travels": (STANDARD_KINDS if is_standard else kinds)[kind.like].travels}
        table: dict[str, object] = {} if is_standard else {"like": kind.like, "name": name_as_toml(kind.name)}
        for trait, value in asdict(kind).items():
            if trait in _ALWAYS_WRITTEN or value != usual[trait]:
                table[trait] = name_as_toml(value) if isinstance(value, Name) else value
        tables[key] = table
    return tables
