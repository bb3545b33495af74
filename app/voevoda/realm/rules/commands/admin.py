"""The commands of the ADMIN stage: names, a state's details, and past reports."""

import re

from voevoda.base.language import Name
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.world import Building, City, Mover
from voevoda.realm.rules.orders.words import folded
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress, checked_name

PASSWORD_LENGTH = 8
HIDDEN_PASSWORD = "•" * PASSWORD_LENGTH

_PASSWORD = re.compile(r"[\w!$%&*+./:<=>?@^~-]+")
_ADDRESS = re.compile(r"[A-Za-z0-9_+'-]+(?:\.[A-Za-z0-9_+'-]+)*@(?P<domain>[\w-]+(\.[\w-]+)+)")
_LONGEST_ADDRESS = 254


def is_password(text: str) -> bool:
    """Return whether text can be a password, which must stand as one word in a letter's header."""
    return len(text) == PASSWORD_LENGTH and _PASSWORD.fullmatch(text) is not None


def is_address(text: str) -> bool:
    """Return whether text is one plain email address, which cannot be more than that in a mail header."""
    if len(text) > _LONGEST_ADDRESS:
        return False
    address = _ADDRESS.fullmatch(text)
    if address is None:
        return False
    try:
        return bool(address["domain"].encode("idna"))
    except UnicodeError:
        return False


def _public_name(turn: TurnInProgress, order: Order, text: str) -> Name:
    """Return a name that other states may come to see, so it must not hold the password."""
    if turn.before.states[order.owner].password in text.split():
        raise FaultError(Cause.NAME_SHOWS_PASSWORD)
    return checked_name(text)


def rename_state(turn: TurnInProgress, order: Order, name: str) -> None:
    """Give the state a name that no other had when the turn began (COUNTRY)."""
    for other in turn.before.states.values():
        if other.code != order.owner and folded(name) in map(folded, other.name.spellings):
            raise FaultError(Cause.NAME_TAKEN)
    turn.update(order.state, name=_public_name(turn, order, name) or order.state.name)
    turn.record_obeyed("R3.1", order)


def rename_leader(turn: TurnInProgress, order: Order, name: str) -> None:
    """Name the state's leader (LEADER)."""
    turn.update(order.state, leader=str(_public_name(turn, order, name)))
    turn.record_obeyed("R3.1", order)


def set_emblem(turn: TurnInProgress, order: Order, choice: str = "") -> None:
    """Make the picture that came with the letter the state's emblem, or with NONE take its picture away (EMBLEM)."""
    if choice == "none":
        turn.update(order.state, picture="")
    elif turn.pictures is not None:
        if not turn.pictures.get(order.owner):
            raise FaultError(Cause.NO_PICTURE)
        turn.update(order.state, picture=turn.pictures[order.owner])
    turn.record_obeyed("R16.6", order)


def rename_thing(turn: TurnInProgress, order: Order, thing: City | Building | Mover, name: str) -> None:
    """Name a city, a building, a force or a spy (NAME)."""
    turn.update(thing, name=_public_name(turn, order, name) or thing.name)
    turn.record_obeyed("R16.3", order)


def set_password(turn: TurnInProgress, order: Order, password: str) -> None:
    """Set the password for the state's later letters (PASSWORD)."""
    if len(password) > PASSWORD_LENGTH:  # a full stop may be one of its characters
        password = password.removesuffix(".")
    if not is_password(password):
        raise FaultError(Cause.BAD_PASSWORD)
    turn.update(order.state, password=password)
    turn.record_obeyed("R16.6", order)


def set_email(turn: TurnInProgress, order: Order, address: str) -> None:
    """Set the address that the state's reports go to (EMAIL)."""
    address = address.removesuffix(".")
    if not is_address(address):
        raise FaultError(Cause.BAD_ADDRESS)
    turn.update(order.state, email=address)
    turn.record_obeyed("R16.6", order)


def set_language(turn: TurnInProgress, order: Order, language: str) -> None:
    """Set the language of the state's reports (LANGUAGE)."""
    turn.update(order.state, language=language)
    turn.record_obeyed("R16.6", order)


def ask_for_report(this_turn: TurnInProgress, order: Order, turn: int) -> None:
    """Ask for a past turn's report again (RESEND)."""
    first = order.state.joined - 1  # the report of its opening position
    last = this_turn.world.turn - 1
    if not first <= turn <= last:
        raise FaultError(Cause.NO_SUCH_REPORT, first, last)
    this_turn.record_step("R16.5", steps.ReportAsked(turn), order.owner)
