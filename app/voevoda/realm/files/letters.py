"""Sorts a heap of mail into each state's newest orders."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.files.mail import Mail
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.letter import LONGEST_LETTER, Letter, body_of, is_header, sender_of
from voevoda.realm.rules.orders.parser import is_word
from voevoda.realm.rules.orders.words import HEADER


def stamped_now(standing: Letter | None) -> datetime:
    """Later than the standing letter, whatever its sender's clock said."""
    now = datetime.now(UTC)
    return max(now, standing.sent + timedelta(microseconds=1)) if standing and standing.sent.year < 9999 else now


def _without_passwords(name: str, world: World) -> str:
    """Mail programs name a file after its subject, which may be the first line."""
    for password in (one.password for one in world.states.values() if one.password):
        name = re.sub(re.escape(password), "…", name, flags=re.IGNORECASE)
    return name


class Post:
    def __init__(
        self,
        world: World,
        standing: Mapping[str, Letter],
        mails: Iterable[Mail],
        unread: Iterable[str] = (),
        *,
        anyway: bool = False,
    ) -> None:
        """`unread` tells of files that gave no mail. With `anyway`, even older letters replace the standing ones."""
        self.letters: dict[str, Letter] = {}  # by state: those that are newer than the standing ones
        self.problems = [_without_passwords(problem, world) for problem in unread]
        self.remarks: list[str] = []
        self.good = 0  # how many had a good header
        read = sorted(filter(None, (self._read(world, mail) for mail in mails)), key=lambda pair: pair[0].age)
        for letter, place in reversed(read):
            old = standing.get(letter.state)
            if anyway and letter.state not in self.letters:
                self.letters[letter.state] = Letter(letter.state, letter.body, stamped_now(old), letter.source)
            elif (newest := self.letters.get(letter.state, old)) is None or letter.age > newest.age:
                self.letters[letter.state] = letter
            elif letter.body != newest.body:
                cause = _(
                    "{file}: passed over, since state {state} has newer orders ({source}).",
                    file=place,
                    state=letter.state,
                    source=newest.source,
                )
                self.remarks.append(cause)
        self.letters = {code: self.letters[code] for code in sorted(self.letters, key=int)}

    def _read(self, world: World, mail: Mail) -> tuple[Letter, str] | None:
        place, source = (_without_passwords(text, world) for text in (mail.place, mail.source))
        mail, (header, *lines) = mail._replace(place=place, source=source), mail.lines
        later = [number for number, line in enumerate(lines, start=2) if is_header(line)]
        try:
            state = sender_of(world, header)
            body, has_end = body_of(lines)
            if len(body) > LONGEST_LETTER:
                raise RefusalError(_("The text is longer than {limit} characters.", limit=LONGEST_LETTER))
        except RefusalError as refusal:
            hint = ""
            if later and not is_word(header, HEADER):
                hint = _("The orders begin at line {line}: nothing may stand above them.", line=later[0])
            elif mail.has_attachments and not is_word(header, HEADER):
                hint = _("Orders in an attachment are not read.")
            self.problems.append(
                _("{file}, line {line}: {cause}", file=mail.place, line=1, cause=f"{hint} {refusal}".strip())
            )
            return None
        self.good += 1
        if not has_end:
            self.remarks.append(_("{file}: there is no END, so the orders may have been cut short.", file=mail.place))
        for number in later[:1]:
            cause = _("More orders begin here, and are not read. Each letter needs a file of its own.")
            self.remarks.append(_("{file}, line {line}: {cause}", file=mail.place, line=number, cause=cause))
        return Letter(state.code, body, mail.sent, mail.source), mail.place
