"""Hands each command to the function that carries it out."""

from collections.abc import Callable
from typing import Any

from voevoda.realm.rules.commands import (
    admin,
    cities,
    diplomacy,
    guided_moves,
    market,
    recruitment,
    regroup,
    routes,
    settling,
    ships,
    spies,
    studies,
)
from voevoda.realm.rules.model.faults import Fault, FaultError
from voevoda.realm.rules.orders.words import THING_KINDS, VERBS
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress
from voevoda.realm.rules.turn.references import cities_meant_by_all, find_named

# A handler takes the turn and the order, and then each slot that was filled, by its key. If it raises `FaultError`,
# it must not have changed anything.
HANDLERS: dict[str, Callable[..., None]] = {
    "country": admin.rename_state,
    "leader": admin.rename_leader,
    "emblem": admin.set_emblem,
    "name": admin.rename_thing,
    "password": admin.set_password,
    "email": admin.set_email,
    "language": admin.set_language,
    "resend": admin.ask_for_report,
    "tax": cities.set_tax,
    "share": cities.set_share,
    "ration": cities.set_ration,
    "grant": cities.grant_coins,
    "study": cities.set_subject,
    "queue": studies.set_queue,
    "build": cities.begin_building,
    "work": cities.set_workers,
    "make": cities.set_product,
    "demolish": cities.demolish,
    "recruit": recruitment.raise_unit,
    "colonists": recruitment.raise_colonists,
    "refit": recruitment.refit_unit,
    "disband": recruitment.disband,
    "ship": ships.launch_ship,
    "crew": ships.set_crew,
    "arm": ships.arm_ship,
    "repair": ships.order_repair,
    "tactic": regroup.set_tactic,
    "order": regroup.set_army_order,
    "spy": spies.hire_spy,
    "caravan": routes.form_caravan,
    "buy": market.place_bid,
    "trade": routes.propose_trade_route,
    "freight": routes.open_freight_route,
    "accept": routes.accept_route,
    "cancel": routes.cancel_route,
    "move": regroup.set_route,
    "go": guided_moves.go_to,
    "halt": regroup.halt,
    "join": regroup.join,
    "split": regroup.split,
    "load": regroup.load,
    "unload": regroup.unload,
    "found": settling.found_city,
    "improve": settling.set_task,
    "mission": spies.set_mission,
    "deliver": routes.deliver,
    "sell": market.post_offer,
    "map": diplomacy.share_map,
    "stance": diplomacy.set_stance,
    "letter": diplomacy.send_message,
}


def carry_out(turn: TurnInProgress, order: Order) -> None:
    """Find what a command names and carry it out, or else record why it is skipped.

    A command for all cities is tried in each, and one city's fault does not hold up the others.
    """
    # The tick has already decided when the command is carried out.
    values = {key: value for key, value in order.command.values.items() if key != "tick"}
    slot = VERBS[order.command.verb].slots[0]
    all_cities = cities_meant_by_all(turn, order.owner, values[slot.key]) if slot.takes_all else []
    attempts = [values | {slot.key: city.code} for city in all_cities] or [values]
    faults: list[Fault] = []
    for attempt in attempts:
        try:
            _call_handler(turn, order, attempt)
        except FaultError as error:
            if error.fault not in faults:
                faults.append(error.fault)
                turn.record_skipped(order, error.fault)


def _call_handler(turn: TurnInProgress, order: Order, values: dict[str, Any]) -> None:
    verb = order.command.verb
    for slot in VERBS[verb].slots:
        if slot.key not in values or slot.kind not in THING_KINDS:
            continue
        typed = values[slot.key]
        if slot.kind == "things":
            values[slot.key] = tuple(find_named(turn, order.owner, slot, word) for word in typed)
        else:
            values[slot.key] = find_named(turn, order.owner, slot, typed)
    HANDLERS[verb](turn, order, **values)
