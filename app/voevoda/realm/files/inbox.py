"""Sorts a heap of mail into each state's newest orders, and the rest (R16.4)."""

import re
from collections.abc import Iterable, Mapping
from datetime import MAXYEAR, UTC, datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError, at_line
from voevoda.base.language import _, using_language
from voevoda.realm.files.emblem import emblem_for_orders
from voevoda.realm.files.mail import Mail
from voevoda.realm.files.own_words import FoundOrders, find_orders, has_quoted_header
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.letter import LONGEST_LETTER, Letter, sender_of
from voevoda.realm.rules.orders.lines import begins_with_word, command_lines, verb_of, words_in
from voevoda.realm.rules.orders.words import HEADER
from voevoda.realm.text.answers import Answer, letter_refused

_MOST_REPORTS_ASKED = 10  # by one letter


class Arrival(NamedTuple):
    """A letter of orders, and the mail that it came in."""

    letter: Letter
    mail: Mail


class Request(NamedTuple):
    """A state asks for past reports (RESEND)."""

    state: str
    turns: tuple[int, ...]
    mail: Mail


class Refused(NamedTuple):
    """A mail that is not taken."""

    state: str  # that it seems to be from, if any
    cause: str
    mail: Mail


class Inbox:
    """The letters that some mail holds for the current turn, and what is wrong with the rest of it.

    No message repeats a password.
    """

    def __init__(
        self,
        world: World,
        standing: Mapping[str, Letter],
        mails: Iterable[Mail],
        unread: Iterable[str] = (),
        *,
        anyway: bool = False,
        deadline: datetime | None = None,
        known: Mapping[str, int] | None = None,
    ) -> None:
        """`standing` has the letters that are stored already, and `unread` the problems of files that gave no mail.

        With `anyway`, even older and late letters replace the standing ones. `known` has the turn in which each mail
        was first met, by its key. The master is not told of it twice.
        """
        self._world = world
        self._known = known or {}
        self.problems = [self._without_passwords(problem) for problem in unread]
        self.remarks: list[str] = []
        self.refused: list[Refused] = []
        self.requests: list[Request] = []
        self.late: list[Arrival] = []
        self.in_time: list[Arrival] = []
        self.has_orders = False  # even if all of them are passed over
        for mail in progress.track(list(mails)):
            hidden = mail._replace(
                place=self._without_passwords(mail.place), source=self._without_passwords(mail.source)
            )
            self._sort(hidden, None if anyway else deadline)
        # Only those that replace the standing ones, in the order of their states' numbers.
        self.letters = self._choose_newest(standing, anyway=anyway)

    def _without_passwords(self, text: str) -> str:
        """Hide the passwords in a file's name. Mail programs name it after its subject, which may be the first line."""
        for state in self._world.states.values():
            if state.password:
                text = re.sub(re.escape(state.password), "…", text, flags=re.IGNORECASE)
        return text

    def _sort(self, mail: Mail, deadline: datetime | None) -> None:
        found = find_orders(mail)
        is_new = mail.key not in self._known
        is_only_request = _is_only_request(found)
        try:
            code = self._check(mail, found, is_only_request=is_only_request)
        except RefusalError as refusal:
            self._refuse(mail, found, str(refusal))
            return
        self.has_orders = True
        turns = self._turns_asked(code, found.body)
        if turns and is_new:
            self.requests.append(Request(code, turns, mail))
        if is_only_request:
            return
        picture = emblem_for_orders(found.body, mail.pictures, mail.place, self.remarks)
        arrival = Arrival(Letter(code, found.body, mail.sent, mail.source, picture), mail)
        if deadline and (mail.arrived or mail.sent) > deadline:
            if is_new:
                self.late.append(arrival)
            return
        self.in_time.append(arrival)
        if not found.has_end:
            self.remarks.append(_("{file}: there is no END, so the orders may have been cut short.", file=mail.place))
        if found.next_header:
            cause = _("More orders begin here, and are not read. Each letter needs a file of its own.")
            self.remarks.append(at_line(mail.place, found.next_header, cause))

    def _check(self, mail: Mail, found: FoundOrders, *, is_only_request: bool) -> str:
        """Return the code of the state that has written, or refuse its mail."""
        try:
            # Whoever has missed a report may not know the turn.
            state = sender_of(self._world, found.first_line, of_any_turn=is_only_request)
        except RefusalError as refusal:
            raise RefusalError(f"{_hint_where_orders_are(mail, found)} {refusal}".strip()) from None
        if len(found.body) > LONGEST_LETTER:
            raise RefusalError(_("The text is longer than {limit} characters.", limit=LONGEST_LETTER))
        if is_only_request and not self._turns_asked(state.code, found.body):
            first = state.joined - 1
            known = _("There are reports on turns {first} to {last}.", first=first, last=self._world.turn - 1)
            raise RefusalError(f"{_('Give the number of the turn that you want.')} {known}")
        if self._world.winner and not is_only_request:
            raise RefusalError(_("The game is over."))
        return state.code

    def _turns_asked(self, code: str, body: str) -> tuple[int, ...]:
        """Return the turns whose reports a letter asks for, and its state can have."""
        requests = [words_in(line.text) for line in command_lines(body) if verb_of(line.text) == "resend"]
        asked = {words[1].text.removesuffix(".") for words in requests if len(words) == 2}
        possible = range(self._world.states[code].joined - 1, self._world.turn)
        return tuple(turn for turn in possible if str(turn) in asked)[:_MOST_REPORTS_ASKED]

    def _refuse(self, mail: Mail, found: FoundOrders, cause: str) -> None:
        if self._known.get(mail.key, self._world.turn) < self._world.turn:
            return
        self.refused.append(Refused(likely_state(self._world, mail, found), cause, mail))
        self.problems.append(at_line(mail.place, found.line_number, cause))

    def _choose_newest(self, standing: Mapping[str, Letter], *, anyway: bool) -> dict[str, Letter]:
        """Return each state's newest letter, and remark on each older one that says something else."""
        chosen: dict[str, Letter] = {}
        oldest_first = sorted(self.in_time, key=lambda arrival: arrival.letter.precedence)
        for letter, mail in reversed(oldest_first):
            code = letter.state
            newest = chosen.get(code) or standing.get(code)
            if anyway and code not in chosen:
                chosen[code] = replace(letter, sent=time_after(standing.get(code)))
            elif newest is None or letter.precedence > newest.precedence:
                chosen[code] = letter
            elif letter.body != newest.body and mail.key not in self._known:
                remark = _(
                    "{file}: passed over, since state {state} has newer orders ({source}).",
                    file=mail.place,
                    state=code,
                    source=newest.source,
                )
                self.remarks.append(remark)
        return {code: chosen[code] for code in sorted(chosen, key=int)}


def likely_state(world: World, mail: Mail, found: FoundOrders) -> str:
    """Return the code of the state that a mail claims to be from, or else of one with its sender's address."""
    if found.header and found.header.is_for(world) and found.header.state in world.states:
        return found.header.state
    address = mail.sender.lower()
    return next((code for code, state in world.states.items() if address and state.email.lower() == address), "")


def language_for(mail: Mail, world: World, usual: str) -> str:
    """Return the language in which to answer a mail's sender, who may be a stranger."""
    is_russian = re.search("[а-яА-Я]", mail.subject + mail.text)
    state = world.states.get(likely_state(world, mail, find_orders(mail)))
    if state and state.email.lower() == mail.sender.lower():
        return state.language or ("ru" if is_russian else usual)
    return "ru" if is_russian else "en"


def answer_to_refused(world: World, mail: Mail, language: str) -> Answer:
    """Return the answer that tells a mail's sender why it is refused."""
    with using_language(language):
        (refused,) = Inbox(world, {}, [mail]).refused
        return letter_refused(world, refused.cause)


def _is_only_request(found: FoundOrders) -> bool:
    """Return whether a letter has no command but RESEND. Words that are no command, such as thanks, do not count."""
    verbs = {verb_of(line.text) for line in command_lines(found.body[:LONGEST_LETTER])}
    return verbs - {""} == {"resend"}


def _hint_where_orders_are(mail: Mail, found: FoundOrders) -> str:
    """Return a guess at where the orders are, for a mail in which none are found."""
    if begins_with_word(found.first_line, HEADER):
        return ""
    if has_quoted_header(mail):
        return _("Orders in a quote are not read.")
    if mail.has_attachments:
        return _("Orders in an attachment are not read.")
    return ""


def time_after(standing: Letter | None, earliest: datetime | None = None) -> datetime:
    """Return a time, by default the present, or else one just after the standing letter's if that is later."""
    earliest = earliest or datetime.now(UTC)
    if standing is None or standing.sent.year == MAXYEAR:  # there may be no later time
        return earliest
    return max(earliest, standing.sent + timedelta(microseconds=1))
