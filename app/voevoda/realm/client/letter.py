"""Writes commands, puts them into the draft of a letter, and makes the finished letter of it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.realm.files.mail_drafts import draft_between, fill_text_mail
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.orders.letter import body_of, header_of, is_header
from voevoda.realm.rules.orders.lines import verb_of, words_in
from voevoda.realm.rules.orders.words import END, KEYWORDS, VERBS, folded, keys_by_spelling, means_all

# A later command replaces an earlier one that sets the same thing. Each of these has one setting in all.
_STATE_SETTINGS = ("country", "leader", "emblem", "password", "email", "language", "queue")
# Each of these has a setting for whatever its first word names.
_SETTINGS = (
    "name",
    "resend",
    "tax",
    "share",
    "ration",
    "work",
    "make",
    "tactic",
    "order",
    "mission",
    "stance",
    "found",
)
# These all set a mover's route.
_ROUTE_VERBS = ("move", "go", "halt")
_KEYWORD_KEYS = keys_by_spelling(KEYWORDS)


class NewLine(NamedTuple):
    """A command on its way into a draft."""

    command: str
    is_first: bool = False  # it must come before the others


def command_text(verb: str, values: Mapping[str, object]) -> str:
    """Return a command in the language in use. `values` has the text for each slot that is filled, by its key."""
    words = [str(VERBS[verb].word)]
    for slot in VERBS[verb].slots:
        if text := str(values.get(slot.key, "")).strip():
            words += [str(KEYWORDS[slot.after]), text] if slot.after else [text]
    return " ".join(words)


def quoted(text: str) -> str:
    """Return a player's text so that it is read as one word, whatever keywords and signs it holds."""
    text = " ".join(text.split())
    if not text or (text.isalnum() and folded(text) not in _KEYWORD_KEYS):
        return text
    return f'"{text}"' if '"' not in text else f"«{text.replace('»', '')}»"


def _setting_of(line: str) -> tuple[str, ...]:
    """Return what a line sets, or nothing if it may well be given twice."""
    verb = verb_of(line)
    arguments = [folded(word.text) for word in words_in(line)[1:]]
    if verb in _STATE_SETTINGS:
        return (verb,)
    if verb in _SETTINGS:
        return verb, *arguments[:1]
    is_for_later_tick = any(_KEYWORD_KEYS.get(word) == "at" for word in arguments)
    if verb in _ROUTE_VERBS and not is_for_later_tick:
        return "route", *arguments[:1]
    return ()


def _sets_for_all(line: str, verb: str) -> bool:
    return verb_of(line) == verb and any(means_all(word.text) for word in words_in(line)[1:2])


def with_line(body: str, new: NewLine) -> tuple[str, int]:
    """Return the draft with a command in it, and the index of that line.

    It takes the place of a line that sets the same thing. Otherwise it goes last, unless it must be first.
    """
    lines = body.rstrip().split("\n") if body.strip() else []
    setting = _setting_of(new.command)
    replaced = [index for index, line in enumerate(lines) if setting and _setting_of(line) == setting]
    kept = [line for index, line in enumerate(lines) if index not in replaced]
    # The last of them is the one that counted, and what stands above it may be what it relies on.
    place = replaced[-1] - len(replaced) + 1 if replaced else len(kept)
    if any(_sets_for_all(line, verb_of(new.command)) for line in kept[place:]):
        place = len(kept)
    if new.is_first:
        place = 0
    kept.insert(place, new.command)
    return "\n".join([*kept, ""]), place


def posted_movers(drafts: Iterable[str]) -> set[str]:
    """Return the codes of the movers whose last order about a route, in these drafts from the oldest on, was HALT."""
    posted = set()
    for draft in drafts:
        for line in draft.split("\n"):
            match _setting_of(line):
                case "route", mover if verb_of(line) == "halt":
                    posted.add(mover.upper())
                case "route", mover:
                    posted.discard(mover.upper())
    return posted


def without_requests_for(draft: str, turns: Iterable[int]) -> str:
    """Return a draft without the lines that ask for the reports on these turns."""
    requests = {("resend", folded(str(turn))) for turn in turns}
    return "\n".join(line for line in draft.split("\n") if _setting_of(line) not in requests)


def orders_in(draft: str) -> str:
    """Return the part of a draft that the master would read. A whole letter may have been pasted into it."""
    lines = ["" if is_header(line) else line for line in draft.splitlines()]
    return body_of([*lines, str(END)])[0]


def whole_letter(view: View, draft: str) -> str:
    """Return the text to send: the first line, the orders, and END."""
    header = header_of(view.world, view.world.states[view.reader])
    return "\n".join([*filter(None, (header, orders_in(draft))), str(END), ""])


def orders_mail(view: View, draft: str) -> bytes:
    """Return an .eml file of the letter, for a mail program to open and send. Its subject has no password."""
    message = draft_between(view.world.states[view.reader].email, view.world.address)
    subject = _("Realm: state {state}, orders for turn {turn}", state=view.reader, turn=view.world.turn)
    fill_text_mail(message, subject, whole_letter(view, draft))
    return bytes(message)
