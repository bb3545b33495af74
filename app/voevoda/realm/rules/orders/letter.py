"""A state's letter of orders for a turn: its header, where its body ends, and hiding its passwords (R16.4)."""

import hmac
import re
import unicodedata
from datetime import datetime

from msgspec import Struct

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.realm.rules.model.world import State, World
from voevoda.realm.rules.orders.lines import (
    begins_with_word,
    comment_tails,
    is_end,
    may_set_password,
    verb_of,
    words_in,
)
from voevoda.realm.rules.orders.words import HEADER, folded

LONGEST_LETTER = 500_000  # characters

_HEADER_WORDS = 5  # REALM game state password turn
_LONGEST_HEADER = 500  # characters that are read
_LONGEST_AFTERWORD = 300  # likewise
_FEWEST_DOTS = 8  # that stand for a hidden line
# The first line of what a mail program puts below a letter: a forwarded header, a rule, a phone's name, "… wrote:".
_AFTERWORD = re.compile(r"(?i)(from|от):|[-_]{5}|sent from|отправлено (с|из)|(?!#).*(wrote|пишет|писал\S*|@\S+>):$")


class Letter(Struct, frozen=True):
    """A state's orders as they came. This record is part of the file format."""

    state: str
    body: str  # between the header and END
    sent: datetime
    source: str = ""  # a file's name
    picture: str = ""  # for its EMBLEM command: a PNG in base64

    @property
    def precedence(self) -> tuple[datetime, str, str]:
        """The key by which the greatest of a state's letters stands. Even a tie does not hang on which came first."""
        return self.sent, self.source, self.body


def header_of(world: World, state: State) -> str:
    """Return the first line of a state's orders for the present turn."""
    return f"{HEADER} {world.name} {state.code} {state.password} {world.turn}"


def is_header(line: str) -> bool:
    """Return whether a line has the form of a header, whatever it says."""
    return begins_with_word(line, HEADER) and len(words_in(line[:_LONGEST_HEADER])) == _HEADER_WORDS


def sender_of(world: World, line: str) -> State:
    """Return the state whose header this is, or refuse it.

    No word of a bad header is repeated, since any of them may be the password.
    """
    form = _("The first line must be: REALM {game} state password {turn}", game=world.name, turn=world.turn)
    if not is_header(line):
        raise RefusalError(form)
    _realm, game, number, password, turn = (word.text for word in words_in(line[:_LONGEST_HEADER]))
    turn = turn.removesuffix(".")
    if not all(digits.isascii() and digits.isdigit() for digits in (number, turn)):
        raise RefusalError(form)
    if folded(game) != folded(world.name):
        problem = _("These orders are for another game.")
        raise RefusalError(f"{problem} {form}")
    state = world.states.get(str(int(number)))
    if state is None or not _is_password_of(state, password):
        raise RefusalError(_("The state's number or its password is wrong."))
    if int(turn) != world.turn:
        problem = _(
            "These orders of state {state} are for turn {typed}, and the game is at turn {turn}.",
            state=state.code,
            typed=excerpt(turn, 6),
            turn=world.turn,
        )
        raise RefusalError(problem)
    if state.is_out:
        raise RefusalError(_("State {state} is out of the game.", state=state.code))
    return state


def _is_password_of(state: State, typed: str) -> bool:
    password = unicodedata.normalize("NFKC", state.password)  # as every typed word has been
    return hmac.compare_digest(typed.encode(errors="replace"), password.encode())


def body_of(lines: list[str]) -> tuple[str, bool]:
    """Return a letter's body from the lines after its header, and whether it had its END.

    Without an END, it stops at a signature, a quotation, or whatever else a mail program has added.
    """
    stop = next((index for index, line in enumerate(lines) if _is_past_the_letter(line)), len(lines))
    lines = lines[:stop]
    ends = [index for index, line in enumerate(lines) if is_end(line)]
    if ends:
        # An "end" that is only the wrapped end of a comment counts when there is no other.
        tails = comment_tails(lines)
        end = next((index for index in ends if index not in tails), ends[-1])
    else:
        end = next((index for index, line in enumerate(lines) if _is_afterword(line)), stop)
    return "\n".join(lines[:end]).rstrip(), bool(ends)


def _is_past_the_letter(line: str) -> bool:
    """Return whether a line begins a signature, a quotation or another letter."""
    return line.rstrip() == "--" or line.startswith(">") or is_header(line)


def _is_afterword(line: str) -> bool:
    return _AFTERWORD.match(line[:_LONGEST_AFTERWORD].strip()) is not None


def masked(body: str, password: str) -> str:
    """Return a body for the master's eyes, with dots in place of each line that may hold a password."""
    secret_lines = _secret_lines(body, password)
    shown = [_mask(line, secret_lines.index(line)) if line in secret_lines else line for line in body.split("\n")]
    return "\n".join(shown)


def unmasked(text: str, body: str, password: str) -> str:
    """Return the master's edit of a masked body, with the body's own lines back in place of the dots."""
    line_by_mask = {_mask(line, index): line for index, line in enumerate(_secret_lines(body, password))}
    return "\n".join(line_by_mask.get(line.strip(), line) for line in text.split("\n"))


def _secret_lines(body: str, password: str) -> list[str]:
    return [line for line in body.split("\n") if (password and password in line) or may_set_password(line)]


def _mask(line: str, index: int) -> str:
    """Return what stands for a secret line. Each has its own number of dots, by which it is found again."""
    dots = "•" * (_FEWEST_DOTS + index)
    if verb_of(line) == "password":
        return f"{words_in(line)[0].text} {dots}"
    return dots
