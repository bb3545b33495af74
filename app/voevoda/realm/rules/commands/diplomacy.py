"""The commands that are addressed to another state (R10.3, R11.1)."""

from voevoda.realm.rules.combat.losses import close_broken_routes
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.names import LONGEST_MESSAGE
from voevoda.realm.rules.model.world import Stance, cell_of
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress

MOST_MESSAGES = 5  # from one state to another, in a turn


def _state_met(turn: TurnInProgress, order: Order, number: int) -> str:
    """Return the code of the state with this number, or raise a fault if it has not been met or is out."""
    code = str(number)
    if code not in order.state.stances:
        raise FaultError(Cause.STATE_NOT_MET, number)
    turn.require_in_game(order, code)
    return code


def set_stance(turn: TurnInProgress, order: Order, other: int, stance: Stance) -> None:
    """Change the state's stance towards another (STANCE)."""
    towards = _state_met(turn, order, other)
    if order.state.stances[towards] == stance:
        return
    turn.update(order.state, stances=order.state.stances | {towards: stance})
    step = steps.StanceChanged(order.owner, towards, stance, governs=turn.stance(order.owner, towards))
    turn.record_step("R11.1", step, order.owner, towards)
    close_broken_routes(turn)


def share_map(turn: TurnInProgress, order: Order, other: int) -> None:
    """Give another state the map that this one began the turn with (MAP).

    The taker keeps whatever it has seen later. A city on the shared map opens no relations.
    """
    giver = turn.before.memories[order.owner]
    taker = turn.world.memories[_state_met(turn, order, other)]
    takers_sight = int(taker.sight, 16)
    news = {}
    for code, sighting in giver.cells.items():
        is_in_sight = takers_sight & turn.planet.bit(cell_of(code))
        is_newer = code not in taker.cells or sighting.turn > taker.cells[code].turn
        if is_newer and not is_in_sight:
            news[code] = sighting
    known = int(taker.known, 16) | int(giver.known, 16)
    turn.update(taker, known=f"{known:x}", cells=taker.cells | news)
    turn.record_step("R10.3", steps.MapShared(order.owner, taker.code), order.owner, taker.code)


def send_message(turn: TurnInProgress, order: Order, other: int, text: str) -> None:
    """Put a letter into another state's report. Nobody else but the master reads it (LETTER)."""
    addressee = _state_met(turn, order, other)
    if turn.world.states[addressee].is_out:
        raise FaultError(Cause.STATE_IS_OUT, addressee)
    if not text:
        raise FaultError(Cause.MISSING_WORD, "text")
    if len(text) > LONGEST_MESSAGE:
        raise FaultError(Cause.MESSAGE_TOO_LONG, LONGEST_MESSAGE)
    passwords = (order.state.password, turn.before.states[order.owner].password)
    if any(password in text for password in filter(None, passwords)):
        raise FaultError(Cause.NAME_SHOWS_PASSWORD)
    if turn.messages_sent[order.owner, addressee] == MOST_MESSAGES:
        raise FaultError(Cause.TOO_MANY_MESSAGES, MOST_MESSAGES)
    turn.messages_sent[order.owner, addressee] += 1
    turn.record_step("R11.1", steps.Wrote(order.owner, addressee, text), order.owner, addressee)
