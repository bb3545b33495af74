"""The steward's armies: colonists, a scout, and soldiers who dig in peace and attack in war."""

from fractions import Fraction

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import City, Force
from voevoda.realm.rules.steward import conquest
from voevoda.realm.rules.steward.diplomacy import is_arming
from voevoda.realm.rules.steward.planner import COLONISTS_RANGE, Planner, Way, trace_way

_SMALL_ARMY = 500  # in might: a smaller one may scout, and a city is taken to have a militia of so much
_SITE_POINTS_FOR_A_STEP = 4  # a site must be so much better to be worth one step more

_FURTHEST_EXPLORING = 20  # cells from the nearest own city
_CELLS_BETWEEN_SCOUTS = 8  # their goals
_MOST_STEPS_TO_WORK = 5
_MOST_STEPS_TO_AN_ARMY = 3
_MOST_STEPS_TO_GATHER = 14


def command_armies(planner: Planner) -> None:
    """Give orders to every army that has none yet. Armed ones that share a cell are joined."""
    armies = [
        force
        for force in planner.forces_of(planner.code)
        if not force.is_fleet and force.code not in planner.busy_forces
    ]
    for army in armies:
        if not planner.fighters_of(army):
            _settle(planner, army)

    armed = sorted(filter(planner.fighters_of, armies), key=lambda army: (army.at, army.code))
    scout = _choose_scout(planner, armed)
    for joined in planner.join_by_cell(armed):
        army = joined[0]
        might = sum(map(planner.might, joined), Fraction(0))
        is_ambitious = planner.temper.is_ambitious
        if planner.enemies and not is_ambitious:
            _wage_war(planner, army, might)
            continue
        if planner.enemies and _attack_or_guard(planner, joined):
            continue
        is_seeking_neighbours = is_ambitious and not planner.foreign_cities
        may_scout = (army is scout or is_seeking_neighbours) and might < _SMALL_ARMY and not planner.enemy_cities
        if may_scout and explore(planner, army):
            continue
        if is_ambitious and is_arming(planner) and _follow(planner, army, conquest.way_to_muster(planner, army)):
            continue
        if not _improve_land(planner, army):
            _go_home(planner, army)


def _choose_scout(planner: Planner, armies: list[Force]) -> Force | None:
    """Return the weakest army in the field, or if all are in cities, the weakest of those."""

    def unfitness(army: Force) -> tuple[bool, Fraction, str]:
        is_in_city = planner.city_at(army.at) is not None
        return is_in_city, planner.might(army), army.code

    return min(armies, key=unfitness, default=None)


def explore(planner: Planner, force: Force) -> bool:
    """Send a force to the nearest edge of what is known, if that is not far from home. Return whether it is moving."""
    if force.route and not planner.temper.is_ambitious:
        return True

    def is_unexplored(cell: Cell) -> bool:
        if planner.planet.is_known(cell):
            return False
        return planner.distance_to_nearest(cell, planner.scouts_goals) >= _CELLS_BETWEEN_SCOUTS

    way = planner.find_way(force.at, is_unexplored, sails=force.is_fleet)
    if not way or planner.distance_to_nearest(way[-1], planner.home_cells) > _FURTHEST_EXPLORING:
        return False
    if planner.temper.is_ambitious:
        planner.scouts_goals.append(way[-1])
    return planner.send(force.code, way)


def _go_home(planner: Planner, army: Force) -> None:
    is_sent = planner.send(army.code, planner.way_to(army.at, planner.home_cells))
    if not is_sent and army.route:
        planner.order("HALT", army.code)


def _settle(planner: Planner, army: Force) -> None:
    """Lead colonists to the best site, and found a city there. With no site to be had, they go back into a city."""
    colonists = planner.units_in(army)[0]
    way = _way_to_best_site(planner, army.at)
    if way and colonists.people >= planner.rules.cities.least_residents:
        planner.claimed_sites.append(way[-1])
        if not planner.send(army.code, way):
            planner.order("HALT", army.code)
            planner.order("FOUND", colonists.code)
    elif army.at in planner.home_cells:
        planner.order("REFIT", colonists.code, 0)
    else:
        _go_home(planner, army)


def _way_to_best_site(planner: Planner, start: Cell) -> Way | None:
    best_way = None
    best_score = 0
    for cell, steps, came_from in planner.cells_in_reach(start, most_steps=COLONISTS_RANGE):
        if score := planner.site_score(cell):
            score -= _SITE_POINTS_FOR_A_STEP * steps
            if best_way is None or score > best_score:
                best_way = trace_way(cell, came_from)
                best_score = score
    return best_way


def _improve_land(planner: Planner, army: Force) -> bool:
    """Set soldiers to dig for food in their cities' zones, and return whether they have such work."""
    if any(unit.task for unit in planner.units_in(army)):
        return True
    useful = {
        key: improvement
        for key, improvement in planner.rules.improvements.items()
        if improvement.food and planner.knows(planner.code, improvement.technology)
    }
    if not useful:
        return False
    zones = {cell for city in planner.cities for cell in planner.planet.neighbours(city.at)}

    def missing_improvement(cell: Cell) -> str:
        if cell in zones:
            for key, improvement in useful.items():
                if planner.terrain_key(cell) in improvement.terrains and key not in planner.improvements_at(cell):
                    return key
        return ""

    way = planner.find_way(army.at, missing_improvement, most_steps=_MOST_STEPS_TO_WORK)
    if not way:
        return False
    if not planner.send(army.code, way):
        planner.order("HALT", army.code)
        planner.order("IMPROVE", army.code, missing_improvement(army.at))
    return True


def _follow(planner: Planner, army: Force, way: Way | None) -> bool:
    """Send an army along a way, or halt it if it is at the end already. Return whether there is a way."""
    if way and not planner.send(army.code, way) and army.route:
        planner.order("HALT", army.code)
    return way is not None


def _attack_or_guard(planner: Planner, joined: list[Force]) -> bool:
    """Give the armies of one cell, which have been joined, an ambitious steward's task. Return whether there is one."""
    army = joined[0]
    if army.tactic != "attack":
        planner.order("TACTIC", army.code, "ATTACK")
    return _follow(planner, army, conquest.way_to_target(planner, joined))


def _wage_war(planner: Planner, army: Force, might: Fraction) -> None:
    """Attack if there is a target that the army should beat. If it is too weak alone, gather with the others."""
    if planner.send(army.code, _way_to_target(planner, army, might)):
        if army.tactic != "attack":
            planner.order("TACTIC", army.code, "ATTACK")
    elif not planner.send(army.code, _way_to_front(planner, army)):
        _go_home(planner, army)


def _way_to_target(planner: Planner, army: Force, might: Fraction) -> Way | None:
    """Return the way to a weaker army nearby, or else to the nearest city that this much might should take."""
    defenders: dict[Cell, Fraction] = {}
    for force in planner.enemy_forces:
        if not force.is_fleet:
            strength = planner.might(force) * planner.terrain(force.at).defence
            defenders[force.at] = defenders.get(force.at, 0) + strength
    odds = Fraction(planner.temper.odds_to_attack)
    weak_armies = {
        cell for cell, strength in defenders.items() if might > odds * strength and not planner.city_at(cell)
    }
    if way := planner.way_to(army.at, weak_armies, most_steps=_MOST_STEPS_TO_AN_ARMY):
        return way
    weak_cities = {city.at for city in planner.enemy_cities if might > _strength_of_city(planner, city, defenders)}
    return planner.way_to(army.at, weak_cities)


def _strength_of_city(planner: Planner, city: City, defenders: dict[Cell, Fraction]) -> Fraction:
    militia = _SMALL_ARMY * planner.terrain(city.at).defence
    return (defenders.get(city.at, 0) + militia) * (1 + planner.defence_of(city))


def _way_to_front(planner: Planner, army: Force) -> Way | None:
    """Return the way to the state's own city that is nearest to the enemy."""
    if not planner.cities:
        return None
    enemy_cells = [city.at for city in planner.enemy_cities]
    front_city = min(planner.cities, key=lambda city: planner.distance_to_nearest(city.at, enemy_cells))
    return planner.way_to(army.at, {front_city.at}, most_steps=_MOST_STEPS_TO_GATHER)
