"""Picks the lines of applications out of a mail, and leaves its greeting, its signature and its quotes."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from voevoda.realm.files.application_words import key_of
from voevoda.realm.files.mail import Mail
from voevoda.realm.files.own_words import own_lines

_MOST_LINES = 2000
_LONGEST_LINE = 500
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)])\s+")
_SEPARATOR = re.compile(r"\s*[:=—–]\s*|\s+-\s+")


class FieldLine(NamedTuple):
    number: int
    paragraph: int
    keyword: str  # or else the line's first word
    key: str | None
    value: str
    has_separator: bool


def split_lines(mail: Mail) -> list[FieldLine]:
    """Return the lines above the signature that are not blank, each cut after its keyword."""
    texts = takewhile(lambda text: text.rstrip() != "--", own_lines(mail)[:_MOST_LINES])
    lines = []
    paragraph = 0
    for number, whole_text in enumerate(texts, start=1):
        text = whole_text.strip()[:_LONGEST_LINE]
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        if not text:
            paragraph += 1
            continue
        keyword, *rest = _SEPARATOR.split(text, maxsplit=1)
        has_separator = bool(rest and key_of(keyword))
        if not has_separator:
            keyword, *rest = text.split(maxsplit=1)
        lines.append(FieldLine(number, paragraph, keyword, key_of(keyword), "".join(rest), has_separator))
    return lines


def applications_in(lines: list[FieldLine]) -> list[list[FieldLine]]:
    """Return the lines of each application. A field that comes again begins the next."""
    fields = [line for line in _meant_lines(lines) if line.value]
    last_mode = max((line.number for line in fields if line.key == "mode"), default=0)
    applications: list[list[FieldLine]] = [[]]
    for line in fields:
        current = applications[-1]
        earlier = next((other for other in current if other.key == line.key), None)
        if earlier is None:
            current.append(line)
        elif line.number <= last_mode or (line.keyword.isupper() and line.value != earlier.value):
            # Whatever stands above it in a new paragraph is the next application's too.
            moved = [other for other in current if earlier.paragraph < other.paragraph == line.paragraph]
            applications[-1] = [other for other in current if other not in moved]
            applications.append([*moved, line])
    return [application for application in applications if application]


def _meant_lines(lines: list[FieldLine]) -> Iterator[FieldLine]:
    """Yield the lines that give a field, and not those that only begin with its word, as "Leader of sales" does."""
    modes = [line for line in lines if line.key == "mode"]
    paragraphs_with_mode = {line.paragraph for line in modes}
    for has_keys, group in groupby(lines, key=lambda line: line.key is not None):
        run = list(group) if has_keys else []
        is_run_with_mode = any(line.key == "mode" for line in run)
        for line in run:
            is_sentence = not line.has_separator and line.value.endswith(tuple(".,!?"))
            is_above_mode = bool(modes) and line.number < modes[-1].number
            if (
                line.keyword.isupper()
                or line.paragraph in paragraphs_with_mode
                or (is_run_with_mode and not is_sentence)
                or (is_above_mode and line.has_separator)
            ):
                yield line
