"""Who boards which fleet (S2, S3), and where a passenger lands (S4)."""

from collections import defaultdict
from collections.abc import Iterable

from voevoda.base.codes import code_key, in_code_order
from voevoda.war.rules.abilities.spells import is_barred
from voevoda.war.rules.model.cards import Load, Unload
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import ChooseShore, WhichShore
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Order, Resolution


def find_berths(
    resolution: Resolution, boarding: dict[str, str], loads: dict[str, Load], busy: set[str]
) -> dict[str, str]:
    """Give each unit that boards, in the sea sector that it names, its fleet. Some find none."""
    if not boarding:
        return {}
    position, stances = resolution.position, resolution.stances
    free = [
        unit
        for unit in resolution.units.values()
        if "load" in resolution.game.kind_of(unit).may
        and unit.code not in position.passengers
        and unit.code not in position.stopped
        and unit.code not in busy
        and (unit.code in loads or not is_barred(resolution, unit, "load"))
    ]
    calling: dict[str, list[Unit]] = defaultdict(list)
    # By sector and faction; in reverse code order, so that `pop` takes the first.
    loading: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    waiting: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for fleet in sorted(free, key=lambda unit: code_key(unit.code), reverse=True):
        load = loads.get(fleet.code)
        if load and load.unit:
            calling[load.unit].append(fleet)
        else:
            (loading if load else waiting)[fleet.at][fleet.faction].append(fleet.code)

    berths = {}
    for code in in_code_order(boarding):
        faction, sector = resolution.units[code].faction, boarding[code]
        callers = [fleet for fleet in calling.get(code, ()) if fleet.at == sector]
        own = [fleet.code for fleet in callers if fleet.faction == faction]
        allied = [fleet.code for fleet in callers if stances.allied(faction, fleet.faction)]
        queue = (
            own
            or allied
            or loading[sector][faction]
            or waiting[sector][faction]
            or _first_of(fleets for other, fleets in loading[sector].items() if stances.allied(faction, other))
        )
        if queue:
            berths[code] = queue.pop()
    return berths


def _first_of(queues: Iterable[list[str]]) -> list[str]:
    return min(filter(None, queues), key=lambda queue: code_key(queue[-1]), default=[])


def find_shore(resolution: Resolution, order: Order, unload: Unload, choices: dict[str, str]) -> str | Fault:
    fleet = resolution.units[order.unit]
    passenger = resolution.position.passengers.get(fleet.code)
    if passenger is None:
        return Fault.NO_PASSENGER
    if fault := resolution.first_fault(order, (passenger in resolution.position.boarded, Fault.JUST_BOARDED)):
        return fault
    choice = choices.get(passenger)
    shores = resolution.board.shores(fleet.at)
    if resolution.units[passenger].faction != fleet.faction:
        # One reason for every cause, since the guest's card is its own faction's secret.
        return choice if choice and choice in shores and unload.county in (None, choice) else Fault.GUEST_STAYS
    county = unload.county or choice or _only_or_ruled(resolution, order, passenger, shores)
    if county is None or resolution.board.is_sea(county):
        return Fault.NO_SHORE
    return resolution.first_fault(order, (county not in shores, Fault.SHORE_NOT_LINKED)) or county


def _only_or_ruled(resolution: Resolution, order: Order, passenger: str, shores: list[str]) -> str | None:
    if len(shores) < 2:
        return shores[0] if shores else None
    ruling = resolution.docket.find(ChooseShore, order.subject)
    if ruling and ruling.county in shores:
        resolution.follow(ruling)
        return ruling.county
    resolution.questions.append(WhichShore(order.box, passenger, tuple(shores)))
    return None
