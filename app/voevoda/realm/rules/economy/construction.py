"""The turn's work on unfinished buildings and improvements (R5.1, R6.1)."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from voevoda.realm.rules.combat.losses import pull_down
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import TICKS
from voevoda.realm.rules.model.goods import without_zeros
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Building, City, Plot
from voevoda.realm.rules.turn.in_progress import TurnInProgress


class _Project(NamedTuple):
    """One state's work on one improvement."""

    at: Cell
    improvement: str
    owner: str


def construct_buildings(turn: TurnInProgress, city: City) -> None:
    """Give each of a city's unfinished buildings its builders' labour, if the state has its technology."""
    sites = [building for building in turn.buildings_in(city) if building.to_build and building.code in city.jobs]
    for building in sites:
        if turn.knows(city.owner, turn.type_of(building).technology):
            _construct_building(turn, city, building)


def _construct_building(turn: TurnInProgress, city: City, building: Building) -> None:
    kind = turn.type_of(building)
    builders = city.jobs[building.code]
    labour = min(builders * turn.rules.cities.builder_labour, building.to_build)
    is_finished = labour == building.to_build
    # This must be asked while the new Palace is still unfinished.
    old_capital = turn.capital_of(city.owner) if is_finished and kind.sector == "palace" else None
    turn.update(building, to_build=building.to_build - labour)
    if is_finished:
        # The builders stay on as its workers, as far as it has jobs.
        turn.update(city, jobs=without_zeros(city.jobs | {building.code: min(builders, kind.jobs)}))
    step = steps.Built(city.code, building.code, building.kind, labour, left=building.to_build)
    turn.record_step("R5.1", step, city.owner)
    if old_capital:
        _demolish_palace(turn, old_capital)


def _demolish_palace(turn: TurnInProgress, city: City) -> None:
    for building in turn.finished_buildings_in(city):
        if turn.type_of(building).sector == "palace":
            pull_down(turn, building)
            turn.record_step("R3.1", steps.Lost(building.code, city.at, "demolished", building.kind), city.owner)


def construct_improvements(turn: TurnInProgress) -> None:
    """Give each improvement its units' labour. A unit that began at a later tick gives that much less."""
    labour_by_project: dict[_Project, Fraction] = defaultdict(Fraction)
    for unit in turn.world.units.values():
        if unit.task:
            ticks_worked = TICKS + 1 - turn.work_start_ticks.get(unit.code, 1)
            project = _Project(turn.place_of(unit), unit.task, unit.owner)
            labour_by_project[project] += unit.people * turn.rules.forces.labour * Fraction(ticks_worked, TICKS)
    for project, labour in labour_by_project.items():
        _work_on(turn, project, labour)


def _work_on(turn: TurnInProgress, project: _Project, labour: Fraction) -> None:
    """Add labour to an improvement. Anyone may carry on a work that another has begun."""
    at, key, owner = project
    improvement = turn.rules.improvements[key]
    plot = turn.ensure_plot(at)
    # Since the work was ordered, another may have finished it, changed the ground or founded a city here.
    still_fits = (
        plot.improvements.count(key) < turn.rules.forces.improvements_a_type
        and turn.terrain_key(at) in improvement.terrains
        and not turn.city_at(at)
    )
    if still_fits:
        left = max(improvement.labour - plot.works.get(key, 0) - labour, Fraction(0))
        if improvement.becomes and any(force.is_fleet for force in turn.forces_at(at)):
            left = max(left, Fraction(1))  # a river is not terraformed under a fleet
    else:
        labour = Fraction(0)
        left = Fraction(0)

    works = {other: done for other, done in plot.works.items() if other != key}
    if left:
        works[key] = improvement.labour - left
    turn.update(plot, works=works)
    if not left:
        if still_fits:
            _finish_improvement(turn, plot, key)
        _release_workers(turn, project)
    turn.record_step("R6.1", steps.Improved(at, key, labour, left), owner)


def _finish_improvement(turn: TurnInProgress, plot: Plot, key: str) -> None:
    improvements = turn.rules.improvements
    if terrain := improvements[key].becomes:
        kept = tuple(other for other in plot.improvements if terrain in improvements[other].terrains)
        turn.update(plot, terrain=terrain, improvements=kept)
    else:
        turn.update(plot, improvements=(*plot.improvements, key))


def _release_workers(turn: TurnInProgress, project: _Project) -> None:
    for force in turn.forces_at(project.at):
        for unit in turn.units_in(force):
            if unit.owner == project.owner and unit.task == project.improvement:
                turn.update(unit, task="")
