"""A state's orders for a turn, and their first line (R16.4)."""

import hmac
import unicodedata
from datetime import datetime

from msgspec import Struct

from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.realm.orders.parser import is_word, words_in
from voevoda.realm.orders.words import END, HEADER, folded
from voevoda.realm.world import State, World

LONGEST_LETTER = 500_000  # characters


class Letter(Struct, frozen=True):
    """It is part of the file format."""

    state: str
    body: str  # between the header and END
    sent: datetime
    source: str = ""  # a file's name

    @property
    def age(self) -> tuple[datetime, str, str]:
        """The greatest stands. Even a tie does not hang on which was read first."""
        return self.sent, self.source, self.body


def header_of(world: World, state: State) -> str:
    return f"{HEADER} {world.name} {state.code} {state.password} {world.turn}"


def sender_of(world: World, line: str) -> State:
    """No word of a bad header is repeated, since any of them may be the password."""
    form = _("The first line must be: REALM {game} state password {turn}", game=world.name, turn=world.turn)
    words = [one.text for one in words_in(line[:500])]
    if not is_word(line, HEADER) or len(words) != 5 or not all(w.isascii() and w.isdigit() for w in words[2::2]):
        raise RefusalError(form)
    if folded(words[1]) != folded(world.name):
        raise RefusalError(f"{_('These orders are for another game.')} {form}")
    state = world.states.get(str(int(words[2])))
    password = unicodedata.normalize("NFKC", state.password if state else "")
    if state is None or not hmac.compare_digest(words[3].encode(errors="replace"), password.encode()):
        raise RefusalError(_("The state's number or its password is wrong."))
    if int(words[4]) != world.turn:
        cause = _("These orders of state {state} are not for turn {turn}.", state=state.code, turn=world.turn)
        raise RefusalError(cause)
    if state.is_out:
        raise RefusalError(_("State {state} is out of the game.", state=state.code))
    return state


def is_end(line: str) -> bool:
    return is_word(line, END) and len(words_in(line[:200])) == 1


def body_of(lines: list[str]) -> tuple[str, bool]:
    """Of those after the header, and whether they had their END. Without it they end at a signature or a quote."""
    ends = (n for n, line in enumerate(lines) if is_end(line) or line.rstrip() == "--" or line.startswith(">"))
    end = next(ends, len(lines))
    return "\n".join(lines[:end]).rstrip(), end < len(lines) and is_end(lines[end])
