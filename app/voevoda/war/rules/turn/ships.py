"""Decides who boards which fleet (S2, S3), and where a passenger lands (S4)."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Mapping

from voevoda.base.codes import code_key, in_code_order
from voevoda.base.factions import Stances
from voevoda.war.rules.abilities.spells import is_banned_from
from voevoda.war.rules.model.cards import Load, Unload
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import ChooseShore, WhichShore
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Order, Resolution


def find_berths(
    resolution: Resolution, boarding: Mapping[str, str], loads: Mapping[str, Load], busy: Container[str]
) -> dict[str, str]:
    """Return the fleet that each boarding unit takes. A unit that finds none is left out (S2, S3).

    `boarding` has the sea sector that each unit names, and `loads` has the action of each fleet that loads. The `busy`
    units neither wait nor load.
    """
    if not boarding:
        return {}
    fleets = _fleets_with_a_berth(resolution, set(boarding.values()), loads, busy)
    if not fleets:
        return {}
    free_fleets = _FreeFleets(fleets, loads, resolution.stances)
    berths = {}
    for code in in_code_order(boarding):
        if fleet := free_fleets.take(resolution.units[code], boarding[code]):
            berths[code] = fleet
    return berths


def _fleets_with_a_berth(
    resolution: Resolution, sectors: Container[str], loads: Container[str], busy: Container[str]
) -> list[Unit]:
    """Return the fleets in these sectors that could take a passenger in this phase, in code order (S2)."""
    position = resolution.position
    fleets = [
        unit
        for unit in resolution.units.values()
        if unit.at in sectors
        and "load" in resolution.game.kind_of(unit).may
        and unit.code not in position.passengers
        and unit.code not in position.stopped
        and unit.code not in busy
        # A fleet that loads has passed the bans already. One that only waits has not.
        and (unit.code in loads or not is_banned_from(resolution, unit, "load"))
    ]
    return sorted(fleets, key=lambda fleet: code_key(fleet.code))


class _FreeFleets:
    """The fleets that have a berth, in queues from which the boarding units take them (S3)."""

    def __init__(self, fleets: Iterable[Unit], loads: Mapping[str, Load], stances: Stances) -> None:
        self._stances = stances
        # The fleets whose `load` names a unit, by that unit.
        self._calling: dict[str, list[Unit]] = defaultdict(list)
        # The codes of the other fleets, by sector and then by faction.
        self._loading: dict[str, dict[str, deque[str]]] = defaultdict(lambda: defaultdict(deque))
        self._waiting: dict[str, dict[str, deque[str]]] = defaultdict(lambda: defaultdict(deque))
        for fleet in fleets:
            load = loads.get(fleet.code)
            if load is None:
                self._waiting[fleet.at][fleet.faction].append(fleet.code)
            elif load.unit:
                self._calling[load.unit].append(fleet)
            else:
                self._loading[fleet.at][fleet.faction].append(fleet.code)

    def take(self, unit: Unit, sector: str) -> str | None:
        """Return the fleet that a unit prefers in this sea sector, if any, and offer it to nobody else."""
        callers = [fleet for fleet in self._calling.get(unit.code, ()) if fleet.at == sector]
        for fleet in callers:
            if fleet.faction == unit.faction:
                return fleet.code
        for fleet in callers:
            if self._stances.allied(unit.faction, fleet.faction):
                return fleet.code

        if loading := self._loading[sector].get(unit.faction):
            return loading.popleft()
        if waiting := self._waiting[sector].get(unit.faction):
            return waiting.popleft()

        allied_queues = [
            queue
            for faction, queue in self._loading[sector].items()
            if queue and self._stances.allied(unit.faction, faction)
        ]
        if not allied_queues:
            return None
        first_queue = min(allied_queues, key=lambda queue: code_key(queue[0]))
        return first_queue.popleft()


def find_shore(resolution: Resolution, order: Order, unload: Unload, choices: Mapping[str, str]) -> str | Fault:
    """Return the county in which a fleet's `unload` lands its passenger, or the fault that makes it void (S4).

    `choices` has the county that each unit's own card chooses.
    """
    fleet = resolution.units[order.unit]
    passenger = resolution.position.passengers.get(fleet.code)
    if passenger is None:
        return Fault.NO_PASSENGER
    if passenger in resolution.position.boarded and not resolution.forgives(order, Fault.JUST_BOARDED):
        return Fault.JUST_BOARDED

    choice = choices.get(passenger)
    shores = resolution.board.shores(fleet.at)
    is_guest = resolution.units[passenger].faction != fleet.faction
    if is_guest:
        if choice and choice in shores and unload.county in (None, choice):
            return choice
        # There is one fault for every cause, since the guest's card is its own faction's secret.
        return Fault.GUEST_STAYS

    county = unload.county or choice or _unnamed_shore(resolution, order, passenger, shores)
    if county is None or resolution.board.is_sea(county):
        return Fault.NO_SHORE
    if county not in shores and not resolution.forgives(order, Fault.SHORE_NOT_LINKED):
        return Fault.SHORE_NOT_LINKED
    return county


def _unnamed_shore(resolution: Resolution, order: Order, passenger: str, shores: list[str]) -> str | None:
    """Return the only shore, or the one that the master has chosen. Failing both, ask the master."""
    if not shores:
        return None
    if len(shores) == 1:
        return shores[0]
    ruling = resolution.rulings.find(ChooseShore, order.subject)
    if ruling and ruling.county in shores:
        resolution.follow_ruling(ruling)
        return ruling.county
    resolution.questions.append(WhichShore(order.box, passenger, tuple(shores)))
    return None
