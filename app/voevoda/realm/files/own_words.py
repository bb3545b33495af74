"""Finds what the sender has written in a mail, among greetings, banners and quotes (R16.4)."""

import re
from typing import NamedTuple

from voevoda.realm.files.mail import Mail
from voevoda.realm.rules.orders.letter import Header, body_of, is_header, read_header
from voevoda.realm.rules.orders.lines import begins_with_word
from voevoda.realm.rules.orders.words import HEADER

# Some programs quote with no >. They put the old letter last, below a rule or below a copy of its headers.
_OLD_LETTER = re.compile(r"(?i)-+ ?(original message|исходное сообщение)")
_COPIED_SENDER = re.compile(r"(?i)\*?(from|от):")
_COPIED_TIME = re.compile(r"(?i)\*?(sent|отправлено):")
_FORWARDED = re.compile(r"(?i)(fwd?|пересл):")
_QUOTE_MARKS = "> \t"


class FoundOrders(NamedTuple):
    """The part of a mail that is, or is most like, a letter of orders."""

    line_number: int
    first_line: str
    header: Header | None
    body: str
    has_end: bool
    next_header: int | None  # the number of the line where more orders begin


def own_lines(mail: Mail) -> list[str]:
    """Return a mail's lines, with a blank in place of each that is quoted."""
    lines = mail.lines
    if not _FORWARDED.match(mail.subject):
        lines = lines[: _start_of_old_letter(lines)]
    return ["" if _is_quoted(line) else line for line in lines] or [""]


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def _start_of_old_letter(lines: list[str]) -> int:
    for index, line in enumerate(lines):
        is_copied_header = _COPIED_SENDER.match(line) and any(map(_COPIED_TIME.match, lines[index + 1 : index + 4]))
        if is_copied_header or _OLD_LETTER.match(line):
            return index
    return len(lines)


def find_orders(mail: Mail) -> FoundOrders:
    """Return the first orders that are not quoted. If no line is a header, the likeliest is taken for a bad one."""
    lines = own_lines(mail)
    attempts = [index for index, line in enumerate(lines) if begins_with_word(line, HEADER)]
    headers = [index for index in attempts if read_header(lines[index])]
    start = next(iter(headers + attempts), 0)
    body, has_end = body_of(lines[start + 1 :])
    if not has_end:
        # With no END to show that the orders go on below a quote, they stop at it.
        body, has_end = body_of(mail.lines[start + 1 : len(lines)])
    next_header = next((index + 1 for index in attempts if index > start and is_header(lines[index])), None)
    return FoundOrders(start + 1, lines[start], read_header(lines[start]), body, has_end, next_header)


def has_quoted_header(mail: Mail) -> bool:
    """Return whether any line of a mail is a header, once its quote marks are taken off."""
    return any(read_header(line.lstrip(_QUOTE_MARKS)) for line in mail.lines)
