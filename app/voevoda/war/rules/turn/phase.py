"""One phase (P1-P6): every order is judged on the position as it begins, and only then carried out."""

from collections import defaultdict
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.maps.model.board import Place, border
from voevoda.war.rules.abilities.bans import ban_on, enforce
from voevoda.war.rules.abilities.conditions import Conditions
from voevoda.war.rules.abilities.operations import Operations
from voevoda.war.rules.abilities.spells import may
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Verb
from voevoda.war.rules.model.cards import Embark, Hide, Load, Move, Nonsense, Pillage, Play, Unload, Wait
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Order, Resolution
from voevoda.war.rules.turn.schedule import Schedule
from voevoda.war.rules.turn.ships import find_berths, find_shore

_NEEDS: dict[type, Verb] = {Embark: "embark", Load: "load", Unload: "unload", Pillage: "pillage", Hide: "hide"}


class _Journey(NamedTuple):
    """A move, a landing or a boarding. In a landing the order is the fleet's."""

    order: Order
    traveller: Unit
    to: str


class Phase:
    def __init__(self, resolution: Resolution, schedule: Schedule, conditions: Conditions) -> None:
        self._resolution = resolution
        self._position = resolution.position
        self._schedule = schedule
        self._conditions = conditions
        self._orders = schedule.next_phase()
        self._moves: list[_Journey] = []
        self._landings: list[_Journey] = []
        self._boardings: list[_Journey] = []
        self._loads: list[tuple[Order, Load]] = []
        self._pillages: list[Order] = []
        self._pillaged: dict[str, str] = {}  # by unit, the county that it has set out to pillage
        self._hides: list[Order] = []
        self._busy: set[str] = set()  # units that neither wait nor load (S2)

    def play(self) -> None:
        for order in self._orders:
            self._judge(order)
        self._stop_the_banned(engines=False)  # first, since a banned army is no escort
        self._hold_back_lone_engines()
        self._stop_the_banned(engines=True)
        self._board()
        entered = self._move() + self._land()
        for order in self._pillages:
            self._resolution.reveal(order.unit, "pillage")
        self._let_scouts_look(entered)
        operations = Operations(self._resolution, self._schedule, self._orders).play()
        self._conditions.react()
        self._stop_those_who_meet()
        self._conditions.react()
        self._pillage_and_hide()
        operations.hide()

    def _ban(self, order: Order, verb: Verb, entering: str | None = None, faction: str = "") -> Fault | None:
        if not self._position.state.spells:
            return None
        return enforce(self._resolution, order, ban_on(self._resolution, order, verb, entering, faction))

    def _judge(self, order: Order) -> None:
        resolution, unit = self._resolution, self._resolution.units[order.unit]
        if isinstance(order.action, Play):
            self._busy.add(unit.code)
        elif unit.aboard:
            resolution.record(steps.Skipped("war.S5", order.box, order.action, "aboard"))
        elif unit.code in self._position.landed:
            resolution.record(steps.Skipped("war.S5", order.box, order.action, "landed"))
        elif unit.code in self._position.stopped:
            resolution.record(steps.Skipped("war.P1", order.box, order.action, "stopped"))
        elif resolution.voided_by_master(order):
            resolution.void(order, Fault.BY_RULING)
        elif isinstance(order.action, Wait):
            resolution.record(steps.Waited("war.T2", order.box))
        elif fault := self._accept(order, unit):
            resolution.void(order, fault)

    def _accept(self, order: Order, unit: Unit) -> Fault | None:
        """Put the order on its list, or say what is wrong with it."""
        resolution, action = self._resolution, order.action
        needs = _NEEDS.get(type(action))
        if fault := resolution.first_fault(
            order,
            (unit.code in resolution.spoiled, Fault.SPOILED),
            (needs is not None and not may(resolution, unit, needs), Fault.NOT_FOR_ITS_KIND),
        ):
            return fault
        match action:
            case Move():
                return self._accept_move(order, unit, action.to)
            case Embark():
                return self._accept_boarding(order, unit, action.sector)
            case Unload():
                shore = find_shore(resolution, order, action, self._schedule.choices)
                if isinstance(shore, Fault):
                    return shore
                self._landings.append(_Journey(order, resolution.units[self._position.passengers[unit.code]], shore))
            case Load():
                if fault := self._ban(order, "load"):
                    return fault
                self._loads.append((order, action))
            case Pillage():
                holder = self._position.state.counties[unit.at].holder
                friendly = holder not in (None, unit.faction) and not resolution.stances.at_war(
                    unit.faction, holder or ""
                )
                if fault := resolution.first_fault(order, (friendly, Fault.NOT_AN_ENEMY)) or self._ban(
                    order, "pillage"
                ):
                    return fault
                self._pillages.append(order)
                self._pillaged[unit.code] = unit.at
            case Hide():
                if fault := self._ban(order, "hide"):
                    return fault
                self._hides.append(order)
            case Nonsense():
                return Fault.NONSENSE
        return None

    def _accept_move(self, order: Order, unit: Unit, to: str) -> Fault | None:
        board = self._resolution.board
        if board.is_sea(to) != board.is_sea(unit.at):
            return Fault.WRONG_TERRAIN
        if to == unit.at:
            return Fault.ALREADY_THERE
        if fault := self._resolution.first_fault(order, (not board.linked(unit.at, to), Fault.NOT_LINKED)):
            return fault
        self._moves.append(_Journey(order, unit, to))
        self._busy.add(unit.code)
        return None

    def _accept_boarding(self, order: Order, unit: Unit, sector: str | None) -> Fault | None:
        board = self._resolution.board
        if sector is None or not board.is_sea(sector):
            return Fault.NO_SEA_NAMED
        if fault := self._resolution.first_fault(order, (not board.linked(unit.at, sector), Fault.SEA_NOT_LINKED)):
            return fault
        self._boardings.append(_Journey(order, unit, sector))
        return None

    def _keeps_to_bans(self, journey: _Journey, verb: Verb) -> bool:
        order, unit, to = journey
        if fault := self._ban(order, verb, None if verb == "embark" else to, unit.faction):
            self._resolution.void(order, fault)
            self._busy.discard(order.unit)
        return fault is None

    def _stop_the_banned(self, *, engines: bool) -> None:
        def may_go(journey: _Journey, verb: Verb) -> bool:
            return (journey.traveller.kind == "engine") != engines or self._keeps_to_bans(journey, verb)

        if self._position.state.spells:
            self._moves = [journey for journey in self._moves if may_go(journey, "move")]
            self._landings = [journey for journey in self._landings if may_go(journey, "unload")]

    def _hold_back_lone_engines(self) -> None:
        """B9."""
        journeys = self._moves + self._landings
        if not any(journey.traveller.kind == "engine" for journey in journeys):
            return
        resolution = self._resolution
        present = self._position.factions_in_the_open()
        escorts = {(unit.faction, unit.at) for unit in resolution.units.values() if unit.kind == "army"}
        escorts |= {(unit.faction, to) for _, unit, to in journeys if unit.kind == "army"}

        def may_go(journey: _Journey) -> bool:
            order, unit, to = journey
            if unit.kind != "engine" or (unit.faction, to) in escorts:
                return True
            fort = self._position.fort_faction(to)
            defenders = present[to] if fort is None else {fort, *present[to]}
            if not resolution.stances.any_enemy(unit.faction, defenders) or resolution.forgives(order, Fault.NO_ESCORT):
                return True
            # An ally's fleet must not learn that it carries an engine.
            resolution.void(order, Fault.NO_ESCORT if order.faction == unit.faction else Fault.GUEST_STAYS)
            return False

        self._moves = list(filter(may_go, self._moves))
        self._landings = list(filter(may_go, self._landings))

    def _board(self) -> None:
        resolution = self._resolution
        while True:  # only one that has a berth breaks a ban, and another may then take that berth
            boarding = {unit.code: sector for _, unit, sector in self._boardings}
            berths = find_berths(resolution, boarding, {order.unit: load for order, load in self._loads}, self._busy)
            allowed = [
                one for one in self._boardings if one.traveller.code not in berths or self._keeps_to_bans(one, "embark")
            ]
            if len(allowed) == len(self._boardings):
                break
            self._boardings = allowed
        for order, unit, sector in self._boardings:
            if fleet := berths.get(unit.code):
                resolution.reveal(unit.code, "ferry")
                resolution.reveal(fleet, "ferry")
                resolution.record(steps.Boarded("war.S2", order.box, fleet, unit.at, sector))
            else:
                resolution.void(order, Fault.NO_BERTH)
        taken = {fleet: code for code, fleet in berths.items()}
        for order, _ in self._loads:
            resolution.record(steps.Loaded("war.S3", order.box, taken.get(order.unit)))

    def _move(self) -> list[str]:
        resolution, entered = self._resolution, []
        meeting = self._meetings()
        for order, unit, to in self._moves:
            resolution.reveal(unit.code, "moved")
            if (unit.faction, unit.at, to) in meeting:
                resolution.record(steps.MetOnBorder("war.P2", order.box, unit.at, to))
            else:
                resolution.record(steps.Moved("war.P1", order.box, unit.at, to))
                entered.append(unit.code)
        return entered

    def _meetings(self) -> set[tuple[str, str, str]]:
        """P2: which faction's moves, from where to where, end on the border."""
        stances = self._resolution.stances
        moving: dict[tuple[str, str], set[str]] = defaultdict(set)
        for _, unit, to in self._moves:
            moving[unit.at, to].add(unit.faction)
        standing: dict[Place, set[str]] = defaultdict(set)
        for code, towards in self._position.on_border.items():
            unit = self._resolution.units[code]
            standing[border(unit.at, towards)].add(unit.faction)

        meeting = set()
        for link in {border(*way) for way in moving if way[::-1] in moving or (standing and border(*way) in standing)}:
            one, other = link
            going = {(faction, a, b) for a, b in ((one, other), (other, one)) for faction in moving.get((a, b), ())}
            # Each unit that stops may stop its own enemies in turn.
            while halted := {
                (faction, a, b)
                for faction, a, b in going
                if stances.any_enemy(faction, moving.get((b, a), ())) or stances.any_enemy(faction, standing[link])
            }:
                going -= halted
                meeting |= halted
                standing[link] |= {faction for faction, _, _ in halted}
        return meeting

    def _land(self) -> list[str]:
        for order, passenger, county in self._landings:
            self._resolution.reveal(order.unit, "ferry")
            self._resolution.record(steps.Landed("war.S4", order.box, passenger.code, passenger.at, county))
        return [journey.traveller.code for journey in self._landings]

    def _let_scouts_look(self, entered: list[str]) -> None:
        """P4."""
        resolution = self._resolution
        looking: dict[str, set[str]] = defaultdict(set)
        for code in entered:
            if (unit := resolution.units[code]).kind == "scouts":
                looking[unit.at].add(unit.faction)
        hidden = (unit for unit in resolution.units.values() if unit.hidden and unit.at in looking)
        for code in in_code_order(u.code for u in hidden if resolution.stances.any_enemy(u.faction, looking[u.at])):
            resolution.reveal(code, "found")

    def _stop_those_who_meet(self) -> None:
        """P5."""
        resolution, position = self._resolution, self._position
        present = position.factions_in_the_open()
        stops = {}
        for unit in resolution.units.values():
            if not unit.in_the_open or unit.code in position.stopped:
                continue
            fort = position.fort_faction(unit.at)
            if fort is not None and resolution.stances.at_war(unit.faction, fort):
                stops[unit.code] = steps.Stopped("war.P5", unit.code, unit.at, "fort")
            elif len(present[unit.at]) > 1 and resolution.stances.any_enemy(unit.faction, present[unit.at]):
                stops[unit.code] = steps.Stopped("war.P5", unit.code, unit.at, "enemy")
        for code in in_code_order(stops):
            resolution.record(stops[code])

    def _pillage_and_hide(self) -> None:
        """P6."""
        resolution = self._resolution
        for order in self._pillages + self._hides:
            at = resolution.units[order.unit].at
            if order.unit in self._position.stopped:
                resolution.record(steps.Skipped("war.P6", order.box, order.action, "stopped"))
            elif self._pillaged.get(order.unit, at) != at:
                resolution.record(steps.Skipped("abilities.X6", order.box, order.action, "displaced"))
            elif isinstance(order.action, Pillage):
                resolution.record(steps.PillageBegun("war.C2", order.box, at, resolution.game.state.turn + 1))
            else:
                resolution.record(steps.HidItself("war.H1", order.box, at))
