"""Who may enter a cell, and whom a step comes next to (R9.3, R11.2, R15.4)."""

from collections.abc import Container
from typing import Literal

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Force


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


def enemies_met(survey: Survey, state: str, origin: Cell | None, to: Cell, *, sails: bool) -> list[Force]:
    """Return the enemy forces that a step would come next to, where the rules make that a battle (R9.3).

    Those that the origin is next to already do not count, so that forces which stand side by side can part. A city
    shelters whoever is in it, so that it can be besieged. Troops that land have no origin.
    """
    if not survey.rules.forces.adjacent_battles or survey.city_at(to):
        return []
    enemies = []
    for cell in survey.planet.neighbours(to):
        forces = [force for force in survey.forces_at(cell) if force.is_fleet == sails and force.owner != state]
        if not forces or survey.city_at(cell):
            continue
        if origin is None or survey.planet.distance(origin, cell) > 1:
            enemies += [force for force in forces if survey.at_war(state, force.owner)]
    return enemies
