"""Whom and what a step is about."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from voevoda.war.rules.model import rulings, steps
from voevoda.war.rules.model.cards import faction_of_form, is_form
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import View


class Subjects(NamedTuple):
    units: tuple[str, ...] = ()
    sectors: tuple[str, ...] = ()  # the last is where the step ends
    factions: tuple[str, ...] = ()


# The fields by which steps, actions, findings and rulings name things.
_UNITS = ("unit", "fleet", "passenger", "units", "more_units", "giver")
_SECTORS = ("at", "origin", "to", "towards", "sector", "county", "place", "sectors", "more_sectors")
_FACTIONS = ("faction", "former")


@cache
def _fields_of(kind: type[Struct], wanted: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(field for field in wanted if field in kind.__struct_fields__)


def subjects_of(step: Step, before: View) -> Subjects:
    """`before` is the master's view as the turn began."""
    records: list[Struct] = [step]
    records += [getattr(step, field) for field in _fields_of(type(step), ("ruling", "play", "finding", "spell"))]
    if isinstance(step, steps.Battle):
        records += step.pieces
    elif isinstance(step, steps.BanBroken):
        records.remove(step.spell)  # the others under the ban have no part in this

    def named(fields: tuple[str, ...]) -> list[str]:
        values = (getattr(record, field) for record in records for field in _fields_of(type(record), fields))
        return [code for value in values if value for code in ((value,) if isinstance(value, str) else value)]

    boxed = step.ruling if isinstance(step, steps.Overruled) else step
    heads = [boxed.box.head] if isinstance(boxed, steps.BoxStep | rulings.BoxRuling) else []
    units = [code for code in (*heads, *named(_UNITS)) if code in before.tokens]
    factions = [
        *(faction_of_form(head) for head in heads if is_form(head)),
        *(before.tokens[code].faction for code in units),
    ]
    return Subjects(*(tuple(dict.fromkeys(codes)) for codes in (units, named(_SECTORS), factions + named(_FACTIONS))))


def captor_after(battle: steps.Battle, done: Iterable[Step]) -> str | None:
    return next((s.faction for s in done if isinstance(s, steps.Captured) and (s.county,) == battle.place), None)
