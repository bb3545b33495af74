"""Who may enter a cell (R9.3, R11.2, R15.4). Armies and fleets pass each other by."""

from collections.abc import Container
from typing import Literal

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey


def barrier(
    survey: Survey, state: str, cell: Cell, *, sails: bool, caravans: bool = False, bound_for: Container[str] = ()
) -> Literal["neutral", "enemy"] | None:
    """A neutral keeps even an enemy in the same cell from being attacked."""
    found = set()
    if (city := survey.city_at(cell)) and not survey.is_open_to(city, state):
        if survey.at_war(state, city.owner):
            found.add("enemy")
        elif city.code not in bound_for:
            found.add("neutral")
    is_home = city is not None and survey.is_open_to(city, state)
    for force in survey.forces_at(cell):
        is_guest = city is not None and force.owner != city.owner and not survey.fighters_of(force)
        if force.is_fleet != sails or force.owner == state or is_guest:
            continue
        stance = survey.stance(state, force.owner)
        if stance == "war":
            found |= {"enemy"} if not caravans or survey.fighters_of(force) else set()
        elif stance == "neutral" or not survey.rules.diplomacy.peace_shares_cells:
            found |= set() if caravans or is_home or survey.is_caravans(force) else {"neutral"}
    return "neutral" if "neutral" in found else "enemy" if found else None
