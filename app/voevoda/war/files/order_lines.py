"""Reads cards from text that has a line for each, as it is typed or as it is copied from a chat or a list."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import excerpt
from voevoda.base.language import _, ngettext
from voevoda.war.files.card_batch import CardBatch, check_card_count
from voevoda.war.files.line_prefixes import Prefix, caption_sender, prefixes_of
from voevoda.war.rules.orders.reader import Reader, Reading
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_card


class _Found(NamedTuple):
    """A card, and the part of its line that it was read from."""

    text: str
    reading: Reading


def read_lines(reader: Reader, batch: CardBatch, file_name: str, text: str, headers: Mapping[int, str]) -> None:
    """Read each line into the batch. `headers` has a better problem, by line, for one that seems to be a header."""
    lines = text.splitlines()
    card_count = sum(1 for line in lines if line.strip(" \t,;") and not line.startswith("--"))
    check_card_count(file_name, len(batch.lines) + card_count)
    caption_count = 0
    for number, line in enumerate(progress.track(lines), start=1):
        if not line.strip():
            continue
        if _is_caption(reader, line, next_line=lines[number] if number < len(lines) else ""):
            caption_count += 1
            continue
        place = _("{file}, line {line}", file=file_name, line=number)
        try:
            if found := _read_line(reader, line):
                batch.add(place, found.text, found.reading)
        except UnreadableError as error:
            problem = _("{place}, column {column}: {cause}", place=place, column=error.start + 1, cause=error.cause)
            batch.problems.append(headers.get(number, problem))
    if caption_count:
        remark = ngettext(
            "{file}: {n} line says only who wrote or when, and is passed over.",
            "{file}: {n} lines say only who wrote or when, and are passed over.",
            caption_count,
            file=file_name,
        )
        batch.remarks.append(remark)


def holds_actions(reader: Reader, line: str) -> bool:
    """Return whether a line can be read as a card with at least one action."""
    try:
        found = _read_line(reader, line)
    except UnreadableError:
        return False
    return bool(found and found.reading.card.actions)


def _is_caption(reader: Reader, line: str, next_line: str) -> bool:
    """Return whether a line is only a messenger's caption, and has no card even in the sender's place."""
    sender = caption_sender(line, next_line)
    if sender is None:
        return False
    for text in (line, sender):
        with suppress(UnreadableError):
            reading = reader.read_line(text)
            if reading and reading.card.actions:
                return False
    return not line.lstrip().startswith("--")


def _read_line(reader: Reader, line: str) -> _Found | None:
    """Read a line as it is, and without each of its likely prefixes. They must give one card between them."""
    found: list[_Found] = []
    errors: list[UnreadableError] = []
    for prefix in [Prefix(0), *prefixes_of(line)]:
        text = line[prefix.end :]
        try:
            reading = reader.read_line(text)
        except UnreadableError as error:
            errors.append(UnreadableError(error.cause, prefix.end + error.start, prefix.end + error.end))
            continue
        if reading is None and not found:
            return None  # it is a comment, or an empty item of a list
        if reading and all(reading.card != earlier.reading.card for earlier in found):
            found.append(_Found(text.strip(), _with_sender_warning(reading, prefix.sender)))
    if not found:
        raise max(errors, key=lambda error: error.start)  # the guess that got furthest is the likeliest
    if len(found) > 1:
        listed = "; ".join(write_card(guess.reading.card) for guess in found)
        cause = _("“{typed}” has more than one reading: {listed}.", typed=excerpt(line.strip()), listed=listed)
        raise UnreadableError(cause, 0, len(line))
    return found[0]


def _with_sender_warning(reading: Reading, sender: str) -> Reading:
    if not sender:
        return reading
    warning = _("“{typed}” is taken for the sender's name.", typed=excerpt(sender))
    return reading._replace(warnings=(warning, *reading.warnings))
