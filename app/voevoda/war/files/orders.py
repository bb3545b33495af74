"""Reads orders: text with a line for each card, or a table with a row for each.

A file's content tells which of the two it is, not its name.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.base.reading import decode_text, read_bytes
from voevoda.war.files.card_batch import CardBatch
from voevoda.war.files.headings import ColumnsError, Meanings
from voevoda.war.files.sheet_stamp import Stamp
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.tokens import UnreadableError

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


def read_orders(
    game: Game,
    sources: Iterable[Source],
    encoding: str | None = None,
    *,
    meanings: Meanings | None = None,
    stamp: Stamp | None = None,
) -> CardBatch:
    """Read the cards of all the sources into one batch, or refuse a file that cannot be read at all.

    If a word names one thing by the look of its letters and another by their keys, a file goes by the look.
    `meanings` is what the master has said of a table's columns, and `stamp` is that of the turn being entered.
    """
    meanings = meanings or {}
    _check_meanings(meanings)
    reader = Reader(game, checks_doubts=True)
    reader.limit_suggestions(_MOST_SUGGESTIONS)
    batch = CardBatch()
    for source in sources:
        count_before = len(batch.lines) + len(batch.problems)
        try:
            _read_source(reader, batch, source, encoding, meanings, stamp)
        except RefusalError as refusal:
            raise ColumnsError(refusal.problems, batch.unknown_columns) from None
        if len(batch.lines) + len(batch.problems) == count_before:
            batch.remarks.append(_("{file}: there is no card in it.", file=source.name))
    return batch


def _check_meanings(meanings: Meanings) -> None:
    """Refuse the master's word for a column if it is none that a table of orders knows."""
    from voevoda.war.files.order_headings import role_named

    for name, meaning in meanings.items():
        if role_named(meaning) is None:
            problem = _(
                "The column “{heading}” cannot be “{typed}”. It may be: unit, phase 1, phase 2…, note or ignore.",
                heading=excerpt(name),
                typed=excerpt(meaning),
            )
            raise RefusalError(problem)


def _read_source(
    reader: Reader, batch: CardBatch, source: Source, encoding: str | None, meanings: Meanings, stamp: Stamp | None
) -> None:
    # The window imports this module as it starts, and has no need of these until a file is read.
    from voevoda.war.files.order_lines import read_lines
    from voevoda.war.files.order_table import TableReader
    from voevoda.war.files.sheets import delimited_sheet, tops_by_separator
    from voevoda.war.files.workbooks import is_workbook, workbook_sheets

    name, data = source
    table_reader = TableReader(reader, batch, name, meanings, stamp)
    if is_workbook(name, data):
        table_reader.read(workbook_sheets(name, data))
        return
    text = decode_text(data, name, encoding)
    if sheet := delimited_sheet(name, text, table_reader.is_header):
        table_reader.read([sheet])
        return
    # Lines can be read with no header, but a header that is not understood must not be called a unit.
    headers: dict[int, str] = {}
    for separator, top in tops_by_separator(text).items():
        rows = table_reader.likely_header(top) if separator != ":" else None
        if rows and not headers and not _is_card(reader, separator.join(map(str, rows[0][1]))):
            headers[rows[0][0]] = table_reader.describe_likely_header(rows)
    read_lines(reader, batch, name, text, headers)


def _is_card(reader: Reader, line: str) -> bool:
    try:
        reader.read_line(line)
    except UnreadableError:
        return False
    return True
