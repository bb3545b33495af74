"""A state's orders for a turn, and their first line (R16.4)."""

import hmac
import re
import unicodedata
from datetime import datetime

from msgspec import Struct

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.realm.rules.model.world import State, World
from voevoda.realm.rules.orders.parser import comment_tails, is_word, may_set_password, verb_of, words_in
from voevoda.realm.rules.orders.words import END, HEADER, folded

LONGEST_LETTER = 500_000  # characters

_AFTERWORD = re.compile(r"(?i)(from|от):|[-_]{5}|sent from|отправлено (с|из)|(?!#).*(wrote|пишет|писал\S*|@\S+>):$")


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
        cause = _(
            "These orders of state {state} are for turn {typed}, and the game is at turn {turn}.",
            state=state.code,
            typed=excerpt(words[4], 6),
            turn=world.turn,
        )
        raise RefusalError(cause)
    if state.is_out:
        raise RefusalError(_("State {state} is out of the game.", state=state.code))
    return state


def is_end(line: str) -> bool:
    return is_word(line, END) and len(words_in(line[:200])) == 1


def is_header(line: str) -> bool:
    return is_word(line, HEADER) and len(words_in(line[:500])) == 5


def body_of(lines: list[str]) -> tuple[str, bool]:
    """Of those after the header, and whether they had their END. Without it they end at a signature or a quote."""
    stop = next(
        (n for n, line in enumerate(lines) if line.rstrip() == "--" or line.startswith(">") or is_header(line)),
        len(lines),
    )
    ends, tails = [n for n, line in enumerate(lines[:stop]) if is_end(line)], comment_tails(lines[:stop])
    afterwords = (n for n, line in enumerate(lines[:stop]) if _AFTERWORD.match(line[:300].strip()))
    end = next((n for n in ends if n not in tails), ends[-1] if ends else next(afterwords, stop))
    return "\n".join(lines[:end]).rstrip(), bool(ends)


def _secret_lines(body: str, password: str) -> list[str]:
    return [line for line in body.split("\n") if (password and password in line) or may_set_password(line)]


def masked(body: str, password: str) -> str:
    """For the master's eyes: each line that may hold a password is a number of dots, by which `unmasked` finds it."""
    secret = _secret_lines(body, password)
    return "\n".join(_mask(line, secret.index(line)) if line in secret else line for line in body.split("\n"))


def _mask(line: str, number: int) -> str:
    return (f"{words_in(line)[0].text} " if verb_of(line) == "password" else "") + "•" * (8 + number)


def unmasked(text: str, body: str, password: str) -> str:
    secret = {_mask(line, number): line for number, line in enumerate(_secret_lines(body, password))}
    return "\n".join(secret.get(line.strip(), line) for line in text.split("\n"))
