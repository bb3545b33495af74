"""The commands of ADMIN and DIPLOMACY."""

import re
from contextlib import suppress

from voevoda.realm.rules.combat.losses import close_routes
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.world import Building, City, Mover, Stance, State
from voevoda.realm.rules.orders.words import folded
from voevoda.realm.rules.turn.run import Order, Run

PASSWORD_LENGTH = 8


def is_password(text: str) -> bool:
    return len(text) == PASSWORD_LENGTH and re.fullmatch(r"[\w!$%&*+./:<=>?@^~-]+", text) is not None


def is_address(text: str) -> bool:
    """One plain address, which cannot be more than that in a mail header."""
    found = len(text) <= 254 and re.fullmatch(r"[A-Za-z0-9_+'-]+(?:\.[A-Za-z0-9_+'-]+)*@([\w-]+(\.[\w-]+)+)", text)
    with suppress(UnicodeError):
        return bool(found and found[1].encode("idna"))
    return False


def country(run: Run, order: Order, name: str) -> None:
    others = (one.name for one in run.before.states.values() if one.code != order.by)
    if any(folded(name) == folded(text) for other in others for text in other.spellings):
        raise FaultError(Cause.NAME_TAKEN)
    run.set(order.state, name=run.named(order, name) or order.state.name)
    run.obeyed("R3.1", order)


def leader(run: Run, order: Order, name: str) -> None:
    run.set(order.state, leader=str(run.named(order, name)))
    run.obeyed("R3.1", order)


def name(run: Run, order: Order, thing: City | Building | Mover, name: str) -> None:
    run.set(thing, name=run.named(order, name) or thing.name)
    run.obeyed("R16.3", order)


def password(run: Run, order: Order, password: str) -> None:
    if not is_password(password):
        raise FaultError(Cause.BAD_PASSWORD)
    run.set(order.state, password=password)
    run.obeyed("R16.6", order)


def email(run: Run, order: Order, address: str) -> None:
    if not is_address(address):
        raise FaultError(Cause.BAD_ADDRESS)
    run.set(order.state, email=address)
    run.obeyed("R16.6", order)


def language(run: Run, order: Order, language: str) -> None:
    run.set(order.state, language=language)
    run.obeyed("R16.6", order)


def resend(run: Run, order: Order, turn: int) -> None:
    if not order.state.joined - 1 <= turn < run.world.turn:
        raise FaultError(Cause.NO_SUCH_REPORT, order.state.joined - 1, run.world.turn - 1)
    run.tell("R16.5", steps.ReportAsked(turn), order.by)


def acquaintance(run: Run, order: Order, number: int) -> State:
    if str(number) not in order.state.stances:
        raise FaultError(Cause.STATE_NOT_MET, number)
    return run.world.states[str(number)]


def stance(run: Run, order: Order, other: int, stance: Stance) -> None:
    towards = acquaintance(run, order, other).code
    if order.state.stances[towards] != stance:
        run.set(order.state, stances=order.state.stances | {towards: stance})
        run.tell(
            "R11.1", steps.StanceChanged(order.by, towards, stance, run.stance(order.by, towards)), order.by, towards
        )
        close_routes(run)
