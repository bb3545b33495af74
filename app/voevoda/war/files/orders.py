"""Reads orders: text with a line for each card, or a table with a row for each.

A file's content tells which of the two it is, not its name.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.base.reading import decode_text, read_bytes
from voevoda.war.files.card_batch import CardBatch, check_card_count
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders import Reader, UnreadableError

# Looking for the nearest spelling is slow, so only this many mistakes get a suggestion.
_MOST_SUGGESTIONS = 200


class Source(NamedTuple):
    """The content of a file or a paste, and what to call it in messages."""

    name: str
    data: bytes

    @classmethod
    def read(cls, path: Path) -> "Source":
        """Read a file into a source."""
        return cls(str(path), read_bytes(path))


def read_orders(game: Game, sources: Iterable[Source], encoding: str | None = None) -> CardBatch:
    """Read the cards of all the sources into one batch.

    If a word names one thing by the look of its letters and another by their keys, a file goes by the look.
    """
    reader = Reader(game)
    reader.limit_suggestions(_MOST_SUGGESTIONS)
    batch = CardBatch()
    for source in sources:
        count_before = len(batch.lines) + len(batch.problems)
        _read_source(reader, batch, source, encoding)
        if len(batch.lines) + len(batch.problems) == count_before:
            batch.remarks.append(_("{file}: there is no card in it.", file=source.name))
    return batch


def _read_source(reader: Reader, batch: CardBatch, source: Source, encoding: str | None) -> None:
    # The window imports this module as it starts, and has no need of these until a file is read.
    from voevoda.war.files.order_table import TableReader, is_order_header
    from voevoda.war.files.sheets import delimited_sheet, is_workbook, workbook_sheets

    name, data = source
    if is_workbook(name, data):
        TableReader(reader, batch, name).read(workbook_sheets(name, data))
        return
    text = decode_text(data, name, encoding)
    if sheet := delimited_sheet(name, text, is_order_header):
        TableReader(reader, batch, name).read([sheet])
    else:
        _read_lines(reader, batch, name, text.split("\n"))


def _read_lines(reader: Reader, batch: CardBatch, file_name: str, lines: list[str]) -> None:
    card_count = sum(1 for line in lines if line.strip(" \t,;") and not line.startswith("--"))
    check_card_count(file_name, len(batch.lines) + card_count)
    for number, text in enumerate(progress.track(lines), start=1):
        if not text:
            continue
        place = _("{file}, line {line}", file=file_name, line=number)
        try:
            if reading := reader.read_line(text):
                batch.add(place, text.strip(), reading)
        except UnreadableError as error:
            column = error.start + 1
            batch.problems.append(_("{place}, column {column}: {cause}", place=place, column=column, cause=error.cause))
