"""Reads cards from a table: a row a card, and a column a phase."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.files.card_batch import Batch, check_count
from voevoda.war.files.sheets import Formula, Sheet, heading_of, is_header
from voevoda.war.rules.model.cards import card_from_boxes
from voevoda.war.rules.orders import Reader, Reading, UnreadableError

# What a spreadsheet writes into a text file for a code that it took for a number or a date.
_CONVERTED = re.compile(r"[\d.,]+(?:[eE][+-]\d+)?|\d+[-./](?:\d+|[^\W\d]{3,4})(?:[-./]\d+)?|[^\W\d]{3,4}[-./]\d+")
_SPREADSHEET_ERROR = re.compile(r"#(?:[^\W\d]+[?!]|N/A|Н/Д)|Err:\d+|Ошибка:\d+")


class _Columns(NamedTuple):
    unit: int
    phases: list[int]
    note: int | None
    named: set[int]
    unknown: dict[int, str]  # with their headings, until one has been remarked on


def _letters(column: int) -> str:
    return ("" if column < 26 else _letters(column // 26 - 1)) + chr(ord("A") + column % 26)


class TableReader:
    def __init__(self, reader: Reader, batch: Batch, name: str) -> None:
        self._reader = reader
        self._batch = batch
        self._name = name
        self._sheet = ""
        self._sheet_of: dict[str, str] = {}  # where each unit's card was found

    def read(self, sheets: list[Sheet]) -> None:
        tables = []
        for sheet in sheets:
            start = next((n for n, (_number, cells) in enumerate(sheet.rows) if is_header(cells)), None)
            if start is not None:
                tables.append(Sheet(sheet.name, sheet.rows[start:]))
        if not tables:
            cause = _(
                "{file}: no header was found. It needs a column “unit” and columns “phase 1”, “phase 2”.",
                file=self._name,
            )
            raise RefusalError(cause)
        check_count(self._name, len(self._batch.lines) + sum(len(table.rows) - 1 for table in tables))
        for table in tables:
            self._sheet = table.name if len(sheets) > 1 else ""
            columns = self._columns(*table.rows[0])
            for number, cells in table.rows:
                if is_header(cells):
                    columns = self._columns(number, cells)
                else:
                    self._read_row(number, cells, columns)

    @property
    def _file(self) -> str:
        return _("{file}, sheet “{sheet}”", file=self._name, sheet=self._sheet) if self._sheet else self._name

    def _problem(self, row: int, column: int, cause: str) -> str:
        cell = f"{_letters(column)}{row}"
        return _("{file}, line {line}, cell {cell}: {cause}", file=self._file, line=row, cell=cell, cause=cause)

    def _columns(self, number: int, cells: Sequence[object]) -> _Columns:
        found: dict[str | int, int] = {}
        for column, cell in enumerate(cells):
            heading = heading_of(cell)
            if heading is not None and found.setdefault(heading, column) != column and heading not in ("note", "about"):
                cause = _("A second column is headed “{heading}”, so the table is ambiguous.", heading=excerpt(cell))
                raise RefusalError(self._problem(number, column, cause))
        phases = sorted(heading for heading in found if isinstance(heading, int))
        for expected, phase in enumerate(phases, start=1):
            if phase != expected:
                cause = _("There is no column for phase {phase}, so the table is ambiguous.", phase=expected)
                raise RefusalError(self._problem(number, found[phase], cause))
        named = {column for column, cell in enumerate(cells) if _text(cell)}
        unknown = {column: _text(cells[column]) for column in named if heading_of(cells[column]) is None}
        return _Columns(found["unit"], [found[phase] for phase in phases], found.get("note"), named, unknown)

    def _read_row(self, number: int, row: Sequence[object], columns: _Columns) -> None:
        cells = dict(enumerate(row))
        texts = [_text(cells.get(column)) for column in columns.phases]
        unit = _text(cells.get(columns.unit))
        note = "" if columns.note is None else _text(cells.get(columns.note))
        if unit.startswith("--"):
            return
        # A row that was left blank is no card, so a half-filled sheet replaces nothing.
        if not any(texts) and not self._holds_actions(unit):
            if note and unit:
                remark = _("This row has a note but no action, so it is no card: {note}", note=excerpt(note))
                self._batch.remarks.append(self._problem(number, columns.unit, remark))
            return
        read = partial(self._read_cell, number, cells)
        head = read(columns.unit, self._reader.head)
        if head is None:
            return
        code = head.card.head
        boxes = [read(column, partial(self._reader.box, code)) for column in columns.phases]
        doubts = [(column, self._stray(code, cell)) for column, cell in cells.items() if column not in columns.named]
        for column in [column for column in columns.unknown if self._stray(code, cells.get(column))]:
            remark = _(
                "“{typed}” looks like an action, but its column “{heading}” is no phase, and is ignored.",
                typed=excerpt(cells[column]),
                heading=excerpt(columns.unknown.pop(column)),
            )
            self._batch.remarks.append(self._problem(number, column, remark))
        if not head.card.is_form and self._sheet_of.setdefault(code, self._sheet) != self._sheet:
            cause = _("{unit} has a card on sheet “{sheet}” too. Keep only one.", unit=code, sheet=self._sheet_of[code])
            doubts.append((columns.unit, cause))
        problems = [self._problem(number, column, cause) for column, cause in doubts if cause]
        self._batch.problems += problems
        readings = [box for box in boxes if box]
        if not problems and len(readings) == len(boxes):
            card = card_from_boxes(code, [box.card.actions for box in readings])
            retyped = tuple(pair for reading in (head, *readings) for pair in reading.retyped)
            text = f"{unit}: {', '.join(texts)}".rstrip(", ")
            self._batch.add(_("{file}, line {line}", file=self._file, line=number), text, Reading(card, retyped), note)

    def _holds_actions(self, unit: str) -> bool:
        """Whether a whole card has been typed into the unit's cell."""
        with suppress(UnreadableError):
            return bool((reading := self._reader.line(unit)) and reading.card.actions)
        return ":" in unit.rstrip(":")

    def _stray(self, head: str, cell: object) -> str | None:
        with suppress(UnreadableError):
            if isinstance(cell, str) and self._reader.box(head, cell).card.actions:
                return _("“{typed}” looks like an action, but its column has no heading.", typed=excerpt(cell))
        return None

    def _read_cell(
        self, number: int, cells: dict[int, object], column: int, read: Callable[[str], Reading]
    ) -> Reading | None:
        cell = cells.get(column)
        text = _text(cell)
        converted = _(
            "“{typed}” is a number or a date: the spreadsheet may have made it out of a code. "
            "Format the cell as text and type the code again.",
            typed=excerpt(text),
        )
        if isinstance(cell, Formula) or _SPREADSHEET_ERROR.fullmatch(text):
            cause = _(
                "“{typed}” is a formula or its error. Format the cell as text and type it again.", typed=excerpt(text)
            )
        elif not (cell is None or isinstance(cell, str) or self._is_surely_a_code(cell)):
            cause = converted
        else:
            try:
                return read(text)
            except UnreadableError as error:
                cause = converted if _CONVERTED.fullmatch(text) else error.cause
        self._batch.problems.append(self._problem(number, column, cause))
        return None

    def _is_surely_a_code(self, cell: object) -> bool:
        """A map may number its sectors. 100 is then a code, unless 0100 or 1E2 is one too."""
        game = self._reader.game
        codes = (*game.board.sectors, *game.state.units, *game.state.cards)
        numeric = {code for code in codes if re.fullmatch(r"[0-9]+([eE][0-9]+)?", code) and float(code) == cell}
        return type(cell) in (int, float) and numeric == {_text(cell)}


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else " ".join(str(cell.text if isinstance(cell, Formula) else cell).split())
