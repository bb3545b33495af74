"""Finds whom and what a step is about."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from voevoda.war.rules.model import rulings, steps
from voevoda.war.rules.model.cards import faction_of_form, is_form
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import View

# Steps, actions, findings, spells and rulings all use the same names for the fields that hold a code, or a tuple of
# codes. A new record that keeps to these names needs no change here.
_UNIT_FIELDS = ("unit", "fleet", "passenger", "units", "more_units", "giver")
_SECTOR_FIELDS = ("at", "origin", "to", "towards", "sector", "county", "place", "sectors", "more_sectors")
_FACTION_FIELDS = ("faction", "former")


class Subjects(NamedTuple):
    """The units, sectors and factions that a step is about."""

    units: tuple[str, ...] = ()
    sectors: tuple[str, ...] = ()  # the last is where the step ends
    factions: tuple[str, ...] = ()


def subjects_of(step: Step, before: View) -> Subjects:
    """Return what a step is about. `before` is the master's view as the turn began."""
    records = _records_in(step)
    heads = _heads_of(step)
    units = [code for code in heads + _codes_in(records, _UNIT_FIELDS) if code in before.tokens]
    sectors = _codes_in(records, _SECTOR_FIELDS)
    factions = [faction_of_form(head) for head in heads if is_form(head)]
    factions += [before.tokens[code].faction for code in units]
    factions += _codes_in(records, _FACTION_FIELDS)
    return Subjects(_without_repeats(units), _without_repeats(sectors), _without_repeats(factions))


def captor_after(battle: steps.Battle, done: Iterable[Step]) -> str | None:
    """Return the faction that captures a battle's county in these steps, if any does."""
    for step in done:
        if isinstance(step, steps.Captured) and (step.county,) == battle.place:
            return step.faction
    return None


def _records_in(step: Step) -> list[Struct]:
    """Return a step, and those of the records inside it that name its subjects."""
    match step:
        case steps.Overruled():
            return [step, step.ruling]
        case steps.Played() | steps.Asked():
            return [step, step.play]
        case steps.Scouted():
            return [step, step.finding]
        case steps.Cast() | steps.Lingers():
            # `BanBroken` has a spell too, but the other units under that ban have no part in the step.
            return [step, step.spell]
        case steps.Battle():
            return [step, *step.pieces]
    return [step]


def _heads_of(step: Step) -> list[str]:
    """Return the head of the card that a step is about, in a list that is empty if there is no such card."""
    if isinstance(step, steps.BoxStep):
        return [step.box.head]
    if isinstance(step, steps.Overruled) and isinstance(step.ruling, rulings.BoxRuling):
        return [step.ruling.box.head]
    return []


def _codes_in(records: Iterable[Struct], fields: tuple[str, ...]) -> list[str]:
    """Return the codes in those of these fields that each record has."""
    codes = []
    for record in records:
        for field in _fields_among(type(record), fields):
            value = getattr(record, field)
            if not value:
                continue
            if isinstance(value, str):
                codes.append(value)
            else:
                codes.extend(value)
    return codes


@cache
def _fields_among(record_type: type[Struct], fields: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(field for field in fields if field in record_type.__struct_fields__)


def _without_repeats(codes: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(codes))
