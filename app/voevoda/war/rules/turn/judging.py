"""Judges the orders of one phase: which of them can be carried out, and which are void or passed over.

Operation cards are not judged here, but by `Operations`, when their moment in the phase comes.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from voevoda.war.rules.abilities.bans import enforce_ban, harshest_ban
from voevoda.war.rules.abilities.reach import travel_zones
from voevoda.war.rules.abilities.spells import is_able_to
from voevoda.war.rules.abilities.travel import moves_by_zone
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Verb
from voevoda.war.rules.model.cards import Embark, Hide, Load, Move, Nonsense, Pillage, Play, Unload, Wait
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.position import factions_in_the_open
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Order, Resolution
from voevoda.war.rules.turn.ships import find_berths, find_shore

# Any unit can wait and move. These actions are only for the kinds that the rules give the verb to.
_VERB_NEEDED: dict[type, Verb] = {Embark: "embark", Load: "load", Unload: "unload", Pillage: "pillage", Hide: "hide"}


class Journey(NamedTuple):
    """A move, a landing or a boarding. In a landing the order is the fleet's, and the traveller is its passenger."""

    order: Order
    traveller: Unit  # as the phase begins
    to: str


class AcceptedOrders(Struct):
    """The orders of a phase that are to be carried out, sorted by what they do."""

    moves: list[Journey] = []
    moving_by_zone: set[str] = set()  # the units whose moves go by a zone, and along no link (X14)
    landings: list[Journey] = []
    boardings: list[Journey] = []
    berths: dict[str, str] = {}  # the fleet of each boarding unit that has found one
    loads: list[tuple[Order, Load]] = []
    pillages: list[Order] = []
    counties_to_pillage: dict[str, str] = {}  # by army
    hides: list[Order] = []


def judge_orders(resolution: Resolution, orders: Iterable[Order], landing_choices: Mapping[str, str]) -> AcceptedOrders:
    """Record the waits and the orders that come to nothing, and return the rest. No unit changes its place."""
    judge = _Judge(resolution, landing_choices)
    for order in orders:
        judge.judge(order)
    # Engines come after the others, because a banned army is no escort.
    judge.void_banned_journeys(of_engines=False)
    judge.void_journeys_of_lone_engines()
    judge.void_banned_journeys(of_engines=True)
    judge.assign_berths()
    return judge.accepted


class _Judge:
    """Gathers the accepted orders of a phase. Each `_accept` method either lists an order or returns its fault."""

    def __init__(self, resolution: Resolution, landing_choices: Mapping[str, str]) -> None:
        self.accepted = AcceptedOrders()
        self._resolution = resolution
        self._position = resolution.position
        self._kinds = resolution.game.rules.kinds
        self._landing_choices = landing_choices
        self._busy: set[str] = set()  # the units that neither wait nor load, and so take nobody aboard (S2)

    # Each order on its own.

    def judge(self, order: Order) -> None:
        """Accept an order, or record why nothing comes of it."""
        resolution = self._resolution
        unit = resolution.units[order.unit]
        if type(order.action) is Play:
            self._busy.add(unit.code)
        elif unit.aboard:
            resolution.record(steps.Skipped("war.S5", order.box, order.action, "aboard"))
        elif unit.code in self._position.landed:
            resolution.record(steps.Skipped("war.S5", order.box, order.action, "landed"))
        elif unit.code in self._position.stopped:
            resolution.record(steps.Skipped("war.P1", order.box, order.action, "stopped"))
        elif resolution.voided_by_master(order):
            resolution.void(order, Fault.BY_RULING)
        elif type(order.action) is Wait:
            resolution.record(steps.Waited("war.T2", order.box))
        elif fault := self._accept(order, unit):
            resolution.void(order, fault)

    def _accept(self, order: Order, unit: Unit) -> Fault | None:
        resolution = self._resolution
        action = order.action
        if unit.code in resolution.spoiled and not resolution.forgives(order, Fault.SPOILED):
            return Fault.SPOILED
        verb = _VERB_NEEDED.get(type(action))
        if verb and not is_able_to(resolution, unit, verb):
            return Fault.NOT_FOR_ITS_KIND
        match action:
            case Move():
                return self._accept_move(order, unit, action.to)
            case Embark():
                return self._accept_boarding(order, unit, action.sector)
            case Unload():
                return self._accept_landing(order, action)
            case Load():
                return self._accept_loading(order, action)
            case Pillage():
                return self._accept_pillage(order, unit)
            case Hide():
                return self._accept_hiding(order)
            case Nonsense():
                return Fault.NONSENSE
        return None

    def _accept_move(self, order: Order, unit: Unit, to: str) -> Fault | None:
        """Accept a move along a link or by a zone, to a sector of the kind that the unit travels by (P1, K2, X14)."""
        board = self._resolution.board
        if not self._kinds[unit.kind].can_stand(at_sea=board.is_sea(to)):
            return Fault.WRONG_TERRAIN
        if to == unit.at:
            return Fault.ALREADY_THERE
        if not board.are_linked(unit.at, to) and (fault := self._accept_way_without_link(order, unit, to)):
            return fault
        self.accepted.moves.append(Journey(order, unit, to))
        self._busy.add(unit.code)
        return None

    def _accept_way_without_link(self, order: Order, unit: Unit, to: str) -> Fault | None:
        """Accept a way to a sector that is not linked, if a card's zone or the master allows it (X14, T5)."""
        resolution = self._resolution
        zones = travel_zones(resolution.position.spells_by_unit.get(unit.code, ()), unit.code)
        if not zones:
            return None if resolution.forgives(order, Fault.NOT_LINKED) else Fault.NOT_LINKED
        is_in_zone = to in moves_by_zone(resolution.game, unit.code, unit.at, zones)
        if not is_in_zone and not resolution.forgives(order, Fault.OUT_OF_ZONE):
            return Fault.OUT_OF_ZONE
        self.accepted.moving_by_zone.add(unit.code)
        return None

    def _accept_boarding(self, order: Order, unit: Unit, sector: str | None) -> Fault | None:
        """Accept a boarding in a linked sea sector. Whether a fleet takes the unit is settled later (S2)."""
        board = self._resolution.board
        if sector is None or not board.is_sea(sector):
            return Fault.NO_SEA_NAMED
        if not board.are_linked(unit.at, sector) and not self._resolution.forgives(order, Fault.SEA_NOT_LINKED):
            return Fault.SEA_NOT_LINKED
        self.accepted.boardings.append(Journey(order, unit, sector))
        return None

    def _accept_landing(self, order: Order, unload: Unload) -> Fault | None:
        shore = find_shore(self._resolution, order, unload, self._landing_choices)
        if isinstance(shore, Fault):
            return shore
        passenger = self._resolution.units[self._position.passengers[order.unit]]
        self.accepted.landings.append(Journey(order, passenger, shore))
        return None

    def _accept_loading(self, order: Order, load: Load) -> Fault | None:
        if fault := self._enforce_bans(order, "load"):
            return fault
        self.accepted.loads.append((order, load))
        return None

    def _accept_pillage(self, order: Order, unit: Unit) -> Fault | None:
        """Accept pillage, unless the county is held by another faction that is not an enemy (C2)."""
        resolution = self._resolution
        if resolution.board.is_sea(unit.at):
            return Fault.NOT_A_COUNTY
        holder = self._position.state.counties[unit.at].holder
        is_held_by_friend = (
            holder is not None and holder != unit.faction and not resolution.stances.at_war(unit.faction, holder)
        )
        if is_held_by_friend and not resolution.forgives(order, Fault.NOT_AN_ENEMY):
            return Fault.NOT_AN_ENEMY
        if fault := self._enforce_bans(order, "pillage"):
            return fault
        self.accepted.pillages.append(order)
        self.accepted.counties_to_pillage[unit.code] = unit.at
        return None

    def _accept_hiding(self, order: Order) -> Fault | None:
        if fault := self._enforce_bans(order, "hide"):
            return fault
        self.accepted.hides.append(order)
        return None

    # Bans that ability cards have laid (N2).

    def _enforce_bans(self, order: Order, verb: Verb, entering: str | None = None, faction: str = "") -> Fault | None:
        """Record any ban that an order breaks, and return its fault. `faction` is that of the unit that enters."""
        if not self._position.state.spells:
            return None
        ban = harshest_ban(self._resolution, order, verb, entering, faction)
        return enforce_ban(self._resolution, order, ban)

    def _drop_banned(self, journeys: list[Journey], verb: Verb, *, among: set[str]) -> list[Journey]:
        """Void the journeys of these travellers that break a ban, and return the journeys that are left."""
        if not self._position.state.spells:
            return journeys
        left = []
        for journey in journeys:
            order, traveller, to = journey
            entering = None if verb == "embark" else to  # To board a fleet is not to enter its sector (P3).
            fault = self._enforce_bans(order, verb, entering, traveller.faction) if traveller.code in among else None
            if fault:
                self._resolution.void(order, fault)
                self._busy.discard(order.unit)
            else:
                left.append(journey)
        return left

    def void_banned_journeys(self, *, of_engines: bool) -> None:
        """Void the moves and landings that break a ban: either those of siege engines, or those of all other units."""
        if not self._position.state.spells:
            return
        accepted = self.accepted
        travellers = {
            journey.traveller.code
            for journey in accepted.moves + accepted.landings
            if self._kinds[journey.traveller.kind].machine == of_engines
        }
        accepted.moves = self._drop_banned(accepted.moves, "move", among=travellers)
        accepted.landings = self._drop_banned(accepted.landings, "unload", among=travellers)

    # The orders that depend on other orders.

    def void_journeys_of_lone_engines(self) -> None:
        """Void the moves and landings of siege engines that would attack with no escort (B9)."""
        resolution = self._resolution
        accepted = self.accepted
        kinds = self._kinds
        journeys = accepted.moves + accepted.landings
        destinations = {to for _order, unit, to in journeys if kinds[unit.kind].machine}
        if not destinations:
            return
        units_there = [unit for unit in resolution.units.values() if unit.at in destinations]
        factions_in = factions_in_the_open(units_there)
        # An escort is a unit of the engine's faction that is in the county, or on its way there.
        escorts = {(unit.faction, unit.at) for unit in units_there if kinds[unit.kind].escorts}
        escorts |= {(unit.faction, to) for _order, unit, to in journeys if kinds[unit.kind].escorts}

        def attacks_alone(engine: Unit, county: str) -> bool:
            if (engine.faction, county) in escorts:
                return False
            defenders = set(factions_in[county])
            fort_faction = self._position.fort_faction(county)
            if fort_faction is not None:
                defenders.add(fort_faction)
            return resolution.stances.at_war_with_any(engine.faction, defenders)

        def drop_lone_engines(journeys: list[Journey]) -> list[Journey]:
            left = []
            for journey in journeys:
                order, unit, to = journey
                is_alone = kinds[unit.kind].machine and attacks_alone(unit, to)
                if not is_alone or resolution.forgives(order, Fault.NO_ESCORT):
                    left.append(journey)
                elif order.faction == unit.faction:
                    resolution.void(order, Fault.NO_ESCORT)
                else:
                    # An ally's fleet must not learn that it carries an engine.
                    resolution.void(order, Fault.GUEST_STAYS)
            return left

        accepted.moves = drop_lone_engines(accepted.moves)
        accepted.landings = drop_lone_engines(accepted.landings)

    def assign_berths(self) -> None:
        """Find a fleet for each boarding unit that can have one (S2, S3).

        Only a unit that has a berth can break a ban on boarding. Another may then take that berth, so the berths are
        given out again until no ban is broken.
        """
        accepted = self.accepted
        if not accepted.boardings:
            return
        loads = {order.unit: load for order, load in accepted.loads}
        while True:
            sectors = {boarding.traveller.code: boarding.to for boarding in accepted.boardings}
            accepted.berths = find_berths(self._resolution, sectors, loads, self._busy)
            allowed = self._drop_banned(accepted.boardings, "embark", among=set(accepted.berths))
            if len(allowed) == len(accepted.boardings):
                return
            accepted.boardings = allowed
