"""Reads orders: text with a line a card, or a table with a row a card. The content tells which, not the name."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.files import decode, read_bytes
from voevoda.base.language import _
from voevoda.war.files.card_batch import Batch, check_count
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders import Reader, UnreadableError


class Source(NamedTuple):
    name: str
    data: bytes

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(str(path), read_bytes(path))


def read_orders(game: Game, sources: Iterable[Source], encoding: str | None = None) -> Batch:
    """Where look and key name different things, a file goes by look."""
    from voevoda.war.files.order_table import TableReader
    from voevoda.war.files.sheets import delimited_sheet, is_workbook, workbook_sheets

    reader, batch = Reader(game), Batch()
    reader.ration_suggestions(200)
    for name, data in sources:
        found = len(batch.lines) + len(batch.problems)
        if is_workbook(name, data):
            TableReader(reader, batch, name).read(workbook_sheets(name, data))
        elif sheet := delimited_sheet(name, text := decode(data, name, encoding)):
            TableReader(reader, batch, name).read([sheet])
        else:
            _read_lines(reader, batch, name, text.split("\n"))
        if found == len(batch.lines) + len(batch.problems):
            batch.remarks.append(_("{file}: there is no card in it.", file=name))
    return batch


def _read_lines(reader: Reader, batch: Batch, name: str, lines: list[str]) -> None:
    check_count(name, len(batch.lines) + sum(1 for line in lines if line.strip(" \t,;") and line[:2] != "--"))
    for number, text in enumerate(progress.track(lines), start=1):
        if not text:
            continue
        place = _("{file}, line {line}", file=name, line=number)
        try:
            if reading := reader.line(text):
                batch.add(place, text.strip(), reading)
        except UnreadableError as error:
            column = error.start + 1
            batch.problems.append(_("{place}, column {column}: {cause}", place=place, column=column, cause=error.cause))
