"""Writes the cards of wild units that have a standing order.

An enemy fort stops a unit (P5), and has its full strength again after every battle (B6). So a unit that made for one
would storm it in every turn, and achieve nothing.
"""

from collections.abc import Container, Sequence
from itertools import pairwise

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.model.cards import Action, Card, Move, Pillage, Wait
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.state import Game, Unit


def standing_card(game: Game, code: str) -> Card | None:
    """Return this turn's card for a unit, or None if it has no standing order."""
    unit = game.state.units.get(code)
    order = game.state.standing.get(code)
    if unit is None or order is None:
        return None
    allowance = game.kind_of(unit).actions
    actions: list[Action] = []
    if order.kind == "raid":
        actions = _raid(game, unit)
    elif order.kind == "patrol":
        actions = [Move(sector) for sector in _patrol(game, unit, order, allowance)]
    return Card(code, tuple(actions[:allowance]) or (Wait(),))


def patrol_circuit(game: Game, unit: Unit, order: StandingOrder) -> list[str]:
    """Return every sector on a patrol's shortest round, whatever stands in its way. Refuse an impossible one."""
    if order.kind == "patrol" and len(set(order.route)) < 2:
        raise RefusalError(_("A patrol needs at least two sectors."))
    circuit = []
    for start, end in _legs(order.route):
        path = _shortest_path(game, unit, start, goals={end}, avoided=())
        if path is None:
            raise RefusalError(_("{unit} has no way from {one} to {other}.", unit=unit.code, one=start, other=end))
        circuit += path
    return circuit


class _Pathfinder:
    """Finds one unit's ways. They go round enemy forts where they can, and never where it may not go."""

    def __init__(self, game: Game, unit: Unit) -> None:
        self._game = game
        self._unit = unit
        # A wild faction is everyone's enemy (F3), and so is a fort that nobody holds (F4).
        self.forts = {
            code for code, county in game.state.counties.items() if county.fort and county.holder != unit.faction
        }
        self._closed = self._closed_to_lone_engine() if game.kind_of(unit).machine else set()

    def _closed_to_lone_engine(self) -> set[str]:
        """Return the counties that a siege engine cannot enter, unless it has an escort with it (B9)."""
        engine = self._unit
        units = self._game.state.units.values()
        company = [unit for unit in units if unit.faction == engine.faction and unit.at == engine.at]
        if any(self._game.kind_of(unit).escorts for unit in company):
            return set()
        return self.forts | {unit.at for unit in units if unit.faction != engine.faction and unit.in_the_open}

    def path(self, start: str, goals: Container[str]) -> list[str] | None:
        """Return the sectors that the unit enters on its way to the nearest goal, or None if it can reach none."""
        forts_on_the_way = {code for code in self.forts if code not in goals}
        for avoided in (self._closed | forts_on_the_way, self._closed):
            path = _shortest_path(self._game, self._unit, start, goals, avoided)
            if path is not None:
                return path
        return None

    def path_out_of_fort(self) -> list[str]:
        """Return the way to the nearest county with no enemy fort. It is empty unless the unit stands at a fort."""
        if self._unit.at not in self.forts:
            return []
        return self.path(self._unit.at, self._game.state.counties.keys() - self.forts) or []


def _raid(game: Game, unit: Unit) -> list[Action]:
    """Return the actions that take a unit to the nearest county that it can pillage, and pillage it."""
    pathfinder = _Pathfinder(game, unit)
    worth_pillaging = {
        code
        for code, county in game.state.counties.items()
        if county.enterprises and not county.pillage_due and county.holder != unit.faction
    }
    path = pathfinder.path(unit.at, worth_pillaging - pathfinder.forts)
    if path is None:
        return [Move(sector) for sector in pathfinder.path_out_of_fort()]
    actions: list[Action] = [Move(sector) for sector in path]
    if "pillage" in game.kind_of(unit).may:
        actions.append(Pillage())
    return actions


def _patrol(game: Game, unit: Unit, order: StandingOrder, moves: int) -> list[str]:
    """Return the sectors that take a unit back to its circuit, if it has left it, and then this many moves along it."""
    pathfinder = _Pathfinder(game, unit)
    circuit = _circuit(pathfinder, unit, order.route)
    path_back = pathfinder.path(unit.at, set(circuit))
    if path_back is None:
        return pathfinder.path_out_of_fort()
    joins_at = path_back[-1] if path_back else unit.at
    visits = [index for index, sector in enumerate(circuit) if sector == joins_at]

    # Where the circuit passes a sector twice, the turn's number tells which visit this is: the last one at or before
    # the place that the unit would have reached if nothing but the forts had held it up.
    due_index = _index_after(game.state.turn - order.since, circuit, moves, pathfinder.forts)
    index = min(visits, key=lambda visit: (due_index - visit) % len(circuit))
    onward = [circuit[(index + move) % len(circuit)] for move in range(1, moves + 1)]
    return path_back + onward


def _circuit(pathfinder: _Pathfinder, unit: Unit, route: Sequence[str]) -> list[str]:
    """Return every sector that a patrol enters, from its first stop round to that again.

    A stop that the unit can no longer reach, as after a change of map, is left out.
    """
    stops = [stop for stop in route if pathfinder.path(unit.at, {stop}) is not None]
    circuit = []
    for start, end in _legs(stops):
        path = pathfinder.path(start, {end})
        if path is None:
            return []
        circuit += path
    return circuit


def _legs(stops: Sequence[str]) -> list[tuple[str, str]]:
    return list(pairwise((*stops, *stops[:1])))


def _index_after(turns: int, circuit: Sequence[str], moves: int, forts: Container[str]) -> int:
    """Return where in its circuit a patrol is after so many turns, if each fort ends a turn's march."""
    index = -1  # the first stop is the circuit's last sector
    for _turn in range(turns):
        for _move in range(moves):
            index = (index + 1) % len(circuit)
            if circuit[index] in forts:
                break
    return index


def _shortest_path(
    game: Game, unit: Unit, start: str, goals: Container[str], avoided: Container[str]
) -> list[str] | None:
    """Return the sectors that a unit enters on its way to the nearest goal, or None if it can reach none.

    Of goals that are equally near, the first in code order is taken.
    """
    board = game.board
    if start not in board.sectors:
        return None
    kind = game.kind_of(unit)
    paths: dict[str, list[str]] = {start: []}
    frontier = [start]
    while frontier:
        for sector in frontier:
            if sector in goals:
                return paths[sector]
        reached = []
        for sector in frontier:
            for neighbour in board.neighbours[sector]:
                is_open = neighbour not in avoided and kind.can_stand(at_sea=board.is_sea(neighbour))
                if is_open and neighbour not in paths:
                    paths[neighbour] = [*paths[sector], neighbour]
                    reached.append(neighbour)
        frontier = in_code_order(reached)
    return None
