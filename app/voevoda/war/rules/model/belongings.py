"""Finds what a person owns and rules (L1)."""

from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.state import Game


class Belongings(NamedTuple):
    """One person's things, each list in code order."""

    units: list[str]
    cards: list[str]  # their serials, the spent ones too
    enterprises: list[tuple[str, str]]  # a county, and an enterprise's id
    counties: list[str]  # those that have the person as their ruler, whoever now holds them


def belongings_of(game: Game, person: str) -> Belongings:
    """Return what a person owns and rules."""
    state = game.state
    roll = game.roll
    units = [code for code, unit in state.units.items() if roll.owner(unit.faction, unit.owner) == person]
    cards = [serial for serial, card in state.cards.items() if roll.owner(card.faction, card.owner) == person]
    enterprises = []
    counties = []
    for code in in_code_order(state.counties):
        county = state.counties[code]
        if roll.ruler(county.holder, county.ruler) == person:
            counties.append(code)
        for enterprise in county.enterprises:
            if roll.owner(county.holder, enterprise.owner) == person:
                enterprises.append((code, enterprise.id))
    return Belongings(in_code_order(units), in_code_order(cards), enterprises, counties)
