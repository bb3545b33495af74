"""Hands each command to the function that carries it out."""

from collections.abc import Callable

from voevoda.realm.rules.commands import (
    admin,
    cities,
    diplomacy,
    market,
    recruitment,
    regroup,
    routes,
    settling,
    ships,
    spies,
)
from voevoda.realm.rules.model.faults import FaultError
from voevoda.realm.rules.orders.words import THING_KINDS, VERBS
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress
from voevoda.realm.rules.turn.references import find_named

# A handler takes the turn and the order, and then each slot that was filled, by its key. If it raises `FaultError`,
# it must not have changed anything.
HANDLERS: dict[str, Callable[..., None]] = {
    "country": admin.rename_state,
    "leader": admin.rename_leader,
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
}


def carry_out(turn: TurnInProgress, order: Order) -> None:
    """Find what a command names and carry it out, or else record why it is skipped."""
    command = order.command
    # The tick has already decided when the command is carried out.
    values = {key: value for key, value in command.values.items() if key != "tick"}
    try:
        for slot in VERBS[command.verb].slots:
            if slot.key not in values or slot.kind not in THING_KINDS:
                continue
            typed = values[slot.key]
            if slot.kind == "things":
                values[slot.key] = tuple(find_named(turn, order.owner, slot, word) for word in typed)
            else:
                values[slot.key] = find_named(turn, order.owner, slot, typed)
        HANDLERS[command.verb](turn, order, **values)
    except FaultError as error:
        turn.record_skipped(order, error.fault)
