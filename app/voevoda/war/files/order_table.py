"""Reads cards from a table that has a row for each card, and a column for each phase."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from string import ascii_uppercase
from typing import Literal, NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, fold_by_look, words_of
from voevoda.war.files.card_batch import CardBatch, check_card_count
from voevoda.war.files.sheets import Cells, Formula, Sheet, header_index
from voevoda.war.rules.model.cards import card_from_boxes
from voevoda.war.rules.orders import Reader, Reading, UnreadableError

# What a column holds. A number is that of a phase.
_Role = Literal["unit", "note", "about"] | int

_HEADINGS: dict[_Role, str] = {
    "unit": "unit units отряд отряды",
    "note": "note notes примечание заметка",
    # These columns may well hold a sector's code or name, and are no cause for a remark.
    "about": "place at sector location faction name owner место сектор где фракция название имя хозяин",
}
_ROLE_BY_HEADING = {fold_by_look(word): role for role, words in _HEADINGS.items() for word in words.split()}
_LONGEST_HEADING = 40
_PHASE_WORD = f"(?:phase|{fold_by_look('фаза')})"
# "Phase 1", "phase no. 1" or "1st phase", in either language, with its words run together.
_PHASE_HEADING = re.compile(rf"{_PHASE_WORD}(?:no)?([0-9]{{1,3}})|([0-9]{{1,3}})(?:st|nd|rd|th|a?я)?{_PHASE_WORD}")

# What a spreadsheet writes into a text file for a code that it took for a number or a date.
_CONVERTED = re.compile(r"[\d.,]+(?:[eE][+-]\d+)?|\d+[-./](?:\d+|[^\W\d]{3,4})(?:[-./]\d+)?|[^\W\d]{3,4}[-./]\d+")
_SPREADSHEET_ERROR = re.compile(r"#(?:[^\W\d]+[?!]|N/A|Н/Д)|Err:\d+|Ошибка:\d+")
_NUMERIC_CODE = re.compile(r"[0-9]+([eE][0-9]+)?")


def is_order_header(cells: Cells) -> bool:
    """Return whether a row has the headings of a unit and of a phase."""
    roles = [_role_of(cell) for cell in cells]
    return "unit" in roles and any(isinstance(role, int) for role in roles)


def _role_of(cell: object) -> _Role | None:
    """Return what a column would hold if this cell were its heading."""
    if not isinstance(cell, str) or len(cell) > _LONGEST_HEADING:
        return None
    heading = fold_by_look("".join(words_of(cell))).replace("_", "")
    if phase := _PHASE_HEADING.fullmatch(heading):
        return int(phase[1] or phase[2])
    return _ROLE_BY_HEADING.get(heading)


class _Columns(NamedTuple):
    """What a header says of the columns, each by its index."""

    unit: int
    phases: list[int]
    note: int | None
    headed: set[int]  # all that have any heading
    unknown: dict[int, str]  # the headings that mean nothing; one is dropped once it has been remarked on


class TableReader:
    """Reads the sheets of one file into a batch. A cell that is in doubt is a problem, and is never guessed at."""

    def __init__(self, reader: Reader, batch: CardBatch, file_name: str) -> None:
        self._reader = reader
        self._batch = batch
        self._file_name = file_name
        self._sheet_name = ""  # of the sheet that is being read, if the file has several
        self._sheet_by_unit: dict[str, str] = {}  # where each unit's card was found

    def read(self, sheets: list[Sheet]) -> None:
        """Read the rows below a header in each sheet. A later header sets the columns for the rows below it."""
        tables = self._find_tables(sheets)
        row_count = sum(len(table.rows) - 1 for table in tables)
        check_card_count(self._file_name, len(self._batch.lines) + row_count)
        for table in tables:
            self._sheet_name = table.name if len(sheets) > 1 else ""
            header, *rows = table.rows
            columns = self._read_header(*header)
            for number, cells in rows:
                if is_order_header(cells):
                    columns = self._read_header(number, cells)
                else:
                    self._read_row(number, dict(enumerate(cells)), columns)

    def _find_tables(self, sheets: list[Sheet]) -> list[Sheet]:
        """Return the sheets that have a header, each from its header down."""
        tables = []
        for sheet in sheets:
            start = header_index(sheet, is_order_header)
            if start is not None:
                tables.append(Sheet(sheet.name, sheet.rows[start:]))
        if not tables:
            problem = _(
                "{file}: no header was found. It needs a column “unit” and columns “phase 1”, “phase 2”.",
                file=self._file_name,
            )
            raise RefusalError(problem)
        return tables

    @property
    def _file_and_sheet(self) -> str:
        if self._sheet_name:
            return _("{file}, sheet “{sheet}”", file=self._file_name, sheet=self._sheet_name)
        return self._file_name

    def _at_cell(self, number: int, column: int, cause: str) -> str:
        """Return a sentence with the address of its cell in front."""
        cell = f"{_column_letters(column)}{number}"
        file = self._file_and_sheet
        return _("{file}, line {line}, cell {cell}: {cause}", file=file, line=number, cell=cell, cause=cause)

    def _read_header(self, number: int, cells: Cells) -> _Columns:
        column_by_role: dict[_Role, int] = {}
        for column, cell in enumerate(cells):
            role = _role_of(cell)
            if role is None:
                continue
            if role not in column_by_role:
                column_by_role[role] = column
            elif role not in ("note", "about"):
                cause = _("A second column is headed “{heading}”, so the table is ambiguous.", heading=excerpt(cell))
                raise RefusalError(self._at_cell(number, column, cause))
        phases = sorted(role for role in column_by_role if isinstance(role, int))
        for expected, phase in enumerate(phases, start=1):
            if phase != expected:
                cause = _("There is no column for phase {phase}, so the table is ambiguous.", phase=expected)
                raise RefusalError(self._at_cell(number, column_by_role[phase], cause))
        headed = {column for column, cell in enumerate(cells) if _text_of(cell)}
        return _Columns(
            unit=column_by_role["unit"],
            phases=[column_by_role[phase] for phase in phases],
            note=column_by_role.get("note"),
            headed=headed,
            unknown={column: _text_of(cells[column]) for column in headed if _role_of(cells[column]) is None},
        )

    def _read_row(self, number: int, cells: dict[int, object], columns: _Columns) -> None:
        unit_text = _text_of(cells.get(columns.unit))
        if unit_text.startswith("--"):
            return
        box_texts = [_text_of(cells.get(column)) for column in columns.phases]
        note = "" if columns.note is None else _text_of(cells.get(columns.note))
        # A row that was left blank is no card, so a half-filled sheet replaces nothing.
        if not any(box_texts) and not self._is_whole_card(unit_text):
            if note and unit_text:
                remark = _("This row has a note but no action, so it is no card: {note}", note=excerpt(note))
                self._batch.remarks.append(self._at_cell(number, columns.unit, remark))
            return
        if reading := self._read_card(number, cells, columns):
            place = _("{file}, line {line}", file=self._file_and_sheet, line=number)
            text = f"{unit_text}: {', '.join(box_texts)}".rstrip(", ")
            self._batch.add(place, text, reading, note)

    def _read_card(self, number: int, cells: dict[int, object], columns: _Columns) -> Reading | None:
        """Read a row's card, or else add its problems to the batch and return None."""
        problem_count = len(self._batch.problems)
        head_reading = self._read_cell(number, cells, columns.unit, self._reader.read_head)
        if head_reading is None:
            return None
        head = head_reading.card.head
        read_box = partial(self._reader.read_box, head)
        box_readings = [self._read_cell(number, cells, column, read_box) for column in columns.phases]
        self._check_other_columns(number, cells, columns, head)
        if not head_reading.card.is_form:
            self._check_other_sheets(number, columns.unit, head)
        if len(self._batch.problems) > problem_count:
            return None
        boxes = [reading for reading in box_readings if reading]
        card = card_from_boxes(head, [box.card.actions for box in boxes])
        retyped = tuple(pair for reading in (head_reading, *boxes) for pair in reading.retyped)
        return Reading(card, retyped)

    def _check_other_columns(self, number: int, cells: dict[int, object], columns: _Columns, head: str) -> None:
        """Report what looks like an action outside the columns of the phases."""
        for column, cell in cells.items():
            if column not in columns.headed and self._looks_like_action(head, cell):
                cause = _("“{typed}” looks like an action, but its column has no heading.", typed=excerpt(cell))
                self._batch.problems.append(self._at_cell(number, column, cause))
        for column in list(columns.unknown):
            if self._looks_like_action(head, cells.get(column)):
                remark = _(
                    "“{typed}” looks like an action, but its column “{heading}” is no phase, and is ignored.",
                    typed=excerpt(cells[column]),
                    heading=excerpt(columns.unknown.pop(column)),
                )
                self._batch.remarks.append(self._at_cell(number, column, remark))

    def _check_other_sheets(self, number: int, column: int, unit: str) -> None:
        """Report a unit that has a card on an earlier sheet too."""
        first_sheet = self._sheet_by_unit.setdefault(unit, self._sheet_name)
        if first_sheet != self._sheet_name:
            cause = _("{unit} has a card on sheet “{sheet}” too. Keep only one.", unit=unit, sheet=first_sheet)
            self._batch.problems.append(self._at_cell(number, column, cause))

    def _is_whole_card(self, unit_text: str) -> bool:
        """Return whether a whole card has been typed into the unit's cell."""
        try:
            reading = self._reader.read_line(unit_text)
        except UnreadableError:
            return ":" in unit_text.rstrip(":")
        return bool(reading and reading.card.actions)

    def _looks_like_action(self, head: str, cell: object) -> bool:
        with suppress(UnreadableError):
            return isinstance(cell, str) and bool(self._reader.read_box(head, cell).card.actions)
        return False

    def _read_cell(
        self, number: int, cells: dict[int, object], column: int, read: Callable[[str], Reading]
    ) -> Reading | None:
        """Read a cell's text with `read`, or else add its problem to the batch and return None."""
        cell = cells.get(column)
        text = _text_of(cell)
        if isinstance(cell, Formula) or _SPREADSHEET_ERROR.fullmatch(text):
            cause = _(
                "“{typed}” is a formula or its error. Format the cell as text and type it again.", typed=excerpt(text)
            )
        elif cell is None or isinstance(cell, str) or self._is_surely_a_code(cell):
            try:
                return read(text)
            except UnreadableError as error:
                cause = _describe_converted(text) if _CONVERTED.fullmatch(text) else error.cause
        else:
            cause = _describe_converted(text)
        self._batch.problems.append(self._at_cell(number, column, cause))
        return None

    def _is_surely_a_code(self, cell: object) -> bool:
        """Return whether a number can only be a code that is spelt just so.

        A map may number its sectors. 100 is then a code, unless 0100 or 1E2 is one too.
        """
        game = self._reader.game
        codes = (*game.board.sectors, *game.state.units, *game.state.cards)
        equal_codes = {code for code in codes if _NUMERIC_CODE.fullmatch(code) and float(code) == cell}
        return type(cell) in (int, float) and equal_codes == {_text_of(cell)}


def _describe_converted(text: str) -> str:
    return _(
        "“{typed}” is a number or a date: the spreadsheet may have made it out of a code. "
        "Format the cell as text and type the code again.",
        typed=excerpt(text),
    )


def _column_letters(column: int) -> str:
    """Return a spreadsheet's name for a column: A for 0, Z for 25 and AA for 26."""
    rounds, index = divmod(column, len(ascii_uppercase))
    prefix = _column_letters(rounds - 1) if rounds else ""
    return prefix + ascii_uppercase[index]


def _text_of(cell: object) -> str:
    """Return a cell as text, with single spaces between its words."""
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = cell.text if isinstance(cell, Formula) else str(cell)
    return " ".join(text.split())
