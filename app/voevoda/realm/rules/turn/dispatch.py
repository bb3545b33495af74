"""Finds what a command names, and hands it to the rule that carries it out."""

import re
from typing import Any

from voevoda.base.errors import excerpt
from voevoda.base.language import nearest
from voevoda.realm.rules.commands import admin, cities, recruitment, regroup, spies, trade
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.world import (
    KINDS,
    Building,
    City,
    Force,
    Member,
    Offer,
    Owned,
    Record,
    TradeRoute,
    plot_code,
)
from voevoda.realm.rules.orders.words import VERBS, Slot, folded
from voevoda.realm.rules.turn.run import Handler, Order, Run
from voevoda.realm.rules.visibility import sight

# A verb's handler is the function of its name.
HANDLERS: dict[str, Handler] = {"map": sight.share_map} | {
    verb: getattr(module, verb)
    for module in (admin, cities, recruitment, regroup, spies, trade)
    for verb in VERBS
    if hasattr(module, verb)
}


def carry_out(run: Run, order: Order) -> None:
    command = order.command
    try:
        values = {key: value for key, value in command.values.items() if key != "tick"}
        for slot in VERBS[command.verb].slots:
            if slot.key in values and slot.kind in ("thing", "things", "code"):
                values[slot.key] = _named_by(run, order.by, slot, values[slot.key])
        HANDLERS[command.verb](run, order, **values)
    except FaultError as error:
        run.skip(order, error.fault)


def _named_by(run: Run, state: str, slot: Slot, typed: Any) -> object:
    return (
        tuple(_find(run, state, slot, one) for one in typed)
        if slot.kind == "things"
        else _find(run, state, slot, typed)
    )


def _is_own(run: Run, state: str, record: Record) -> bool:
    owned = run.world.cities[record.city] if isinstance(record, Building) else record
    return isinstance(owned, Owned) and owned.owner == state


def _is_known(run: Run, state: str, record: Record) -> bool:
    """Of what need not be its own. Anything else is answered as if it were not there."""
    if isinstance(record, Offer):
        return trade.may_trade(run, state, record.owner)
    if isinstance(record, TradeRoute):
        # One that is proposed in this very turn cannot have been read of.
        return state == record.owner or (state == record.partner and record.code in run.before.routes)
    seen = run.world.memories[state].cells.get(plot_code(record.at)) if isinstance(record, City) else None
    return _is_own(run, state, record) or (seen is not None and seen.city == record.code)


def _nameable(run: Run, state: str) -> list[Any]:
    towns = run.cities_of(state)
    return [
        *towns,
        *run.forces_of(state),
        *run.spies_of(state),
        *(one for city in towns for one in run.buildings_in(city)),
    ]


def _find(run: Run, state: str, slot: Slot, typed: str) -> Record:
    may_name, look = _is_known if slot.kind == "code" else _is_own, folded(typed)
    record = run.find(look.upper()) if re.fullmatch(r"[a-z][0-9]+", look) else None
    found = [record] if record and may_name(run, state, record) else []
    found = found or [one for one in _nameable(run, state) if look and look in map(folded, one.name.spellings)]
    # A force of one stands for its member, so that a unit raised in this turn can be named.
    fitting = [one for one in found if one.code[0] in slot.among]
    members = (run.members_of(one) for one in found if isinstance(one, Force))
    fitting = fitting or [some[0] for some in members if len(some) == 1 and some[0].code[0] in slot.among]
    forces = [run.world.forces[one.force] for one in found if isinstance(one, Member)]
    fitting = fitting or [f for f in forces if f.code[0] in slot.among and [*run.members_of(f)] == found]
    if len(fitting) == 1:
        return fitting[0]
    if found:
        raise FaultError(
            Cause.AMBIGUOUS_NAME if fitting else Cause.WRONG_KIND,
            excerpt(typed, 30),
            found[0].code,
            nearest=(one.code for one in forces if one.code[0] in slot.among),
        )
    kinds = dict.fromkeys(KINDS[letter] for letter in slot.among)
    may_offer = _is_own if City in kinds else may_name  # a remembered city may no longer stand
    known = [one for kind in kinds for one in run.table(kind).values() if may_offer(run, state, one)]
    spellings = [
        text
        for one in known
        for text in (one.code, *(one.name.spellings if _is_own(run, state, one) and hasattr(one, "name") else ()))
    ]
    raise FaultError(
        Cause.NO_SUCH_THING, excerpt(typed, 30), slot.among, nearest=nearest(typed, sorted(spellings)[:500])
    )
