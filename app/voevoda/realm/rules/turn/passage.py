"""Who may enter a cell (R9.3, R11.2, R15.4)."""

from collections.abc import Container
from typing import Literal

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey


def barrier(
    survey: Survey, state: str, cell: Cell, *, sails: bool, caravans: bool = False, bound_for: Container[str] = ()
) -> Literal["neutral", "enemy"] | None:
    """Return who keeps a state's force out of a cell, if anyone does.

    `caravans` says that the force is nothing but caravans, and `bound_for` has the cities at the ends of their routes.
    Armies and fleets pass each other by. A neutral keeps even an enemy in the same cell from being attacked.
    """
    city = survey.city_at(cell)
    is_friendly_city = city is not None and survey.is_open_to(city, state)
    holds_enemy = False
    if city and not is_friendly_city:
        if survey.at_war(state, city.owner):
            holds_enemy = True
        elif city.code not in bound_for:
            return "neutral"

    for force in survey.forces_at(cell):
        if force.is_fleet != sails or force.owner == state:
            continue
        is_unarmed_guest = city is not None and force.owner != city.owner and not survey.fighters_of(force)
        if is_unarmed_guest:
            continue
        stance = survey.stance(state, force.owner)
        if stance == "war":
            if not caravans or survey.fighters_of(force):
                holds_enemy = True
        elif stance == "neutral" or not survey.rules.diplomacy.peace_shares_cells:
            may_pass = caravans or is_friendly_city or survey.has_only_caravans(force)
            if not may_pass:
                return "neutral"
    return "enemy" if holds_enemy else None
