"""Sorts a heap of mail into each state's newest orders (R16.4)."""

import re
from collections.abc import Iterable, Mapping
from datetime import MAXYEAR, UTC, datetime, timedelta
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.files.emblem import emblem_for_orders
from voevoda.realm.files.mail import Mail
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.letter import LONGEST_LETTER, Letter, body_of, is_header, sender_of
from voevoda.realm.rules.orders.lines import begins_with_word
from voevoda.realm.rules.orders.words import HEADER


class _Arrival(NamedTuple):
    letter: Letter
    place: str  # the mail that it came in, as messages name it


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
    ) -> None:
        """`standing` has the letters that are stored already, and `unread` the problems of files that gave no mail.

        With `anyway`, even older letters replace the standing ones.
        """
        self._world = world
        self.problems = [self._without_passwords(problem) for problem in unread]
        self.remarks: list[str] = []
        arrivals = []
        for mail in progress.track(list(mails)):
            if arrival := self._read(mail):
                arrivals.append(arrival)
        self.has_orders = bool(arrivals)  # even if all of them are passed over
        # Only those that replace the standing ones, in the order of their states' numbers.
        self.letters = self._choose_newest(arrivals, standing, anyway=anyway)

    def _without_passwords(self, text: str) -> str:
        """Hide the passwords in a file's name. Mail programs name it after its subject, which may be the first line."""
        for state in self._world.states.values():
            if state.password:
                text = re.sub(re.escape(state.password), "…", text, flags=re.IGNORECASE)
        return text

    def _read(self, mail: Mail) -> _Arrival | None:
        """Return a mail's letter, or note the problem with it and return None."""
        place = self._without_passwords(mail.place)
        header, *lines = mail.lines
        later_header = next((number for number, line in enumerate(lines, start=2) if is_header(line)), None)
        try:
            state = sender_of(self._world, header)
            body, has_end = body_of(lines)
            if len(body) > LONGEST_LETTER:
                raise RefusalError(_("The text is longer than {limit} characters.", limit=LONGEST_LETTER))
        except RefusalError as refusal:
            hint = "" if begins_with_word(header, HEADER) else _hint_where_orders_are(mail, later_header)
            cause = f"{hint} {refusal}".strip()
            self.problems.append(_("{file}, line {line}: {cause}", file=place, line=1, cause=cause))
            return None
        if not has_end:
            self.remarks.append(_("{file}: there is no END, so the orders may have been cut short.", file=place))
        if later_header:
            cause = _("More orders begin here, and are not read. Each letter needs a file of its own.")
            self.remarks.append(_("{file}, line {line}: {cause}", file=place, line=later_header, cause=cause))
        picture = emblem_for_orders(body, mail.pictures, place, self.remarks)
        return _Arrival(Letter(state.code, body, mail.sent, self._without_passwords(mail.source), picture), place)

    def _choose_newest(
        self, arrivals: list[_Arrival], standing: Mapping[str, Letter], *, anyway: bool
    ) -> dict[str, Letter]:
        """Return each state's newest letter, and remark on each older one that says something else."""
        chosen: dict[str, Letter] = {}
        oldest_first = sorted(arrivals, key=lambda arrival: arrival.letter.precedence)
        for letter, place in reversed(oldest_first):
            code = letter.state
            newest = chosen.get(code) or standing.get(code)
            if anyway and code not in chosen:
                chosen[code] = Letter(code, letter.body, _time_after(standing.get(code)), letter.source, letter.picture)
            elif newest is None or letter.precedence > newest.precedence:
                chosen[code] = letter
            elif letter.body != newest.body:
                remark = _(
                    "{file}: passed over, since state {state} has newer orders ({source}).",
                    file=place,
                    state=code,
                    source=newest.source,
                )
                self.remarks.append(remark)
        return {code: chosen[code] for code in sorted(chosen, key=int)}


def _hint_where_orders_are(mail: Mail, later_header: int | None) -> str:
    """Return a guess at where the orders are, for a mail that does not begin with them."""
    if later_header:
        return _("The orders begin at line {line}: nothing may stand above them.", line=later_header)
    if mail.has_attachments:
        return _("Orders in an attachment are not read.")
    return ""


def _time_after(standing: Letter | None) -> datetime:
    """Return the present time, or one just after the standing letter's if its sender's clock was ahead."""
    now = datetime.now(UTC)
    if standing is None or standing.sent.year == MAXYEAR:  # there may be no later time
        return now
    return max(now, standing.sent + timedelta(microseconds=1))
