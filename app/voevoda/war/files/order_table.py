"""Reads cards from a table that has a row for each card, and a column for each phase."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.files.card_batch import CardBatch, check_card_count
from voevoda.war.files.headings import Meanings, UnknownColumn, column_letters, column_names
from voevoda.war.files.order_headings import Role, is_order_header, roles_in
from voevoda.war.files.order_lines import holds_actions
from voevoda.war.files.sheet_stamp import Stamp, describe_wrong_stamp, stamp_in
from voevoda.war.files.sheets import (
    MOST_ROWS_ABOVE_HEADER,
    Cells,
    NumberedRow,
    Sheet,
    Struck,
    describe_converted,
    describe_skipped_sheet,
    describe_unusable,
    header_index,
    sheet_place,
    text_of,
)
from voevoda.war.rules.model.cards import Action, card_from_boxes
from voevoda.war.rules.orders.reader import Reader, Reading
from voevoda.war.rules.orders.tokens import UnreadableError

# What a spreadsheet writes into a text file for a code that it took for a number or a date.
_CONVERTED = re.compile(r"[\d.,]+(?:[eE][+-]\d+)?|\d+[-./](?:\d+|[^\W\d]{3,4})(?:[-./]\d+)?|[^\W\d]{3,4}[-./]\d+")
_NUMERIC_CODE = re.compile(r"[0-9]+([eE][0-9]+)?")


class _Columns(NamedTuple):
    """What a header says of the columns, each by its index."""

    unit: int
    phases: list[int]
    notes: list[int]
    unheaded: set[int]  # those of which nothing at all is known
    unknown: dict[int, str]  # the names of those that are not understood; one is dropped once it has been told of


class TableReader:
    """Reads the sheets of one file into a batch. A cell that is in doubt is a problem, and is never guessed at."""

    def __init__(
        self, reader: Reader, batch: CardBatch, file_name: str, meanings: Meanings, stamp: Stamp | None
    ) -> None:
        """`stamp` is that of the turn which is being entered. Without one, a sheet's stamp is not looked at."""
        self._reader = reader
        self._batch = batch
        self._file_name = file_name
        self._meanings = meanings
        self._stamp = stamp
        self._sheet = Sheet("", [])  # the one that is being read
        self._place = file_name  # with that sheet, if the file has several
        self._width = 0  # of its longest row
        self._sheet_by_unit: dict[str, str] = {}  # where each unit's card was found

    def is_header(self, cells: Cells) -> bool:
        """Return whether a row is a header, by its own words or by what the master has said of them."""
        return is_order_header(cells, self._meanings)

    def read(self, sheets: list[Sheet]) -> None:
        """Read the rows below a header in each visible sheet. A later header sets the columns for the rows below it."""
        starts = [None if sheet.is_hidden else header_index(sheet, self.is_header) for sheet in sheets]
        tables = [sheet.rows[start + 1 :] for sheet, start in zip(sheets, starts, strict=True) if start is not None]
        check_card_count(self._file_name, len(self._batch.lines) + sum(map(len, tables)))
        skipped = []
        for sheet, start in zip(sheets, starts, strict=True):
            self._sheet = sheet
            self._place = sheet_place(self._file_name, sheet, sheets)
            if start is not None:
                self._read_sheet(start)
            elif not sheet.is_hidden and (header := self.likely_header(sheet)):
                skipped.append(self.describe_likely_header(header))
            elif sheet.rows and len(sheets) > 1:
                skipped.append(describe_skipped_sheet(self._place, sheet))
        if not tables:
            problem = _(
                "{file}: no header was found. It needs a column “unit” and columns “phase 1”, “phase 2”.",
                file=self._file_name,
            )
            raise RefusalError(problem, *skipped)
        self._batch.remarks += skipped

    def likely_header(self, sheet: Sheet) -> tuple[NumberedRow, NumberedRow] | None:
        """Return the row above a sheet's first lone unit, and that unit's row, if the first looks like a header."""
        for above, below in pairwise(sheet.rows[:MOST_ROWS_ABOVE_HEADER]):
            headings = [text for text in map(text_of, above[1]) if text]
            if any(map(self._is_code_of_unit, headings)):
                return None
            if any(self._is_code_of_unit(text_of(cell)) for cell in below[1]):
                return (above, below) if len(headings) > 1 else None
        return None

    def describe_likely_header(self, rows: tuple[NumberedRow, NumberedRow]) -> str:
        """Add the columns of a header that is not understood to the batch's unknown ones, and say what is wrong."""
        (number, header), (_number, first_row) = rows
        examples = dict(enumerate(map(text_of, first_row)))
        names = column_names(header)
        unknown = [
            UnknownColumn(names[column], examples.get(column, ""))
            for column, role in enumerate(roles_in(header, self._meanings))
            if role is None and text_of(header[column])
        ]
        self._batch.unknown_columns += unknown
        cause = _("A header needs a column “unit” and columns “phase 1”, “phase 2”.")
        if unknown:
            listed = ", ".join(_("“{text}”", text=column.name) for column in unknown)
            cause += " " + _("These headings are not understood: {headings}.", headings=listed)
        return _("{file}, line {line}", file=self._place, line=number) + f": {cause}"

    def _is_code_of_unit(self, text: str) -> bool:
        return text.upper() in self._reader.game.state.units or text in self._reader.game.state.units

    def _read_sheet(self, start: int) -> None:
        rows = self._sheet.rows
        self._width = max(len(cells) for _number, cells in rows)
        columns = self._read_header(*rows[start])
        for number, cells in rows[:start]:
            self._check_row_above_header(number, dict(enumerate(cells)), columns)
        for number, cells in rows[start + 1 :]:
            if self.is_header(cells):
                columns = self._read_header(number, cells)
            else:
                self._read_row(number, dict(enumerate(cells)), columns)

    def _at_cell(self, number: int, column: int, cause: str) -> str:
        """Return a sentence with the address of its cell in front."""
        cell = f"{column_letters(column)}{number}"
        return _("{file}, line {line}, cell {cell}: {cause}", file=self._place, line=number, cell=cell, cause=cause)

    def _read_header(self, number: int, cells: Cells) -> _Columns:
        self._check_stamp(cells)
        roles = roles_in(cells, self._meanings, self._width)
        column_by_role: dict[Role, int] = {}
        for column, role in enumerate(roles):
            if role is None or role in ("note", "about"):
                continue
            if role in column_by_role:
                heading = excerpt(text_of(cells[column])) if column < len(cells) else column_letters(column)
                cause = _("A second column is headed “{heading}”, so the table is ambiguous.", heading=heading)
                raise self._refuse_header(number, column, cause, cells, roles)
            column_by_role[role] = column
        if "unit" not in column_by_role:  # the master has said that its column is something else
            raise RefusalError(self.describe_likely_header(((number, cells), (number, ()))))
        phases = sorted(role for role in column_by_role if isinstance(role, int))
        for expected, phase in enumerate(phases, start=1):
            if phase != expected:
                cause = _("There is no column for phase {phase}, so the table is ambiguous.", phase=expected)
                raise self._refuse_header(number, column_by_role[phase], cause, cells, roles)
        names = column_names(cells, self._width)
        unknown = {column: names[column] for column, role in enumerate(roles) if role is None}
        return _Columns(
            unit=column_by_role["unit"],
            phases=[column_by_role[phase] for phase in phases],
            notes=[column for column, role in enumerate(roles) if role == "note"],
            unheaded={column for column in unknown if column >= len(cells) or not text_of(cells[column])},
            unknown=unknown,
        )

    def _refuse_header(
        self, number: int, column: int, cause: str, cells: Cells, roles: Sequence[Role | None]
    ) -> RefusalError:
        """Return a header's refusal. The master can mend it by saying what this column or an unknown one is."""
        for index, name in enumerate(column_names(cells)):
            if index == column or (roles[index] is None and text_of(cells[index])):
                self._batch.unknown_columns.append(UnknownColumn(name, ""))
        return RefusalError(self._at_cell(number, column, cause))

    def _check_stamp(self, header: Cells) -> None:
        for found in filter(None, map(stamp_in, header)):
            if self._stamp and found != self._stamp:
                self._batch.wrong_sheets.append(describe_wrong_stamp(self._place, found, self._stamp))

    def _check_row_above_header(self, number: int, cells: dict[int, object], columns: _Columns) -> None:
        """Tell of a card that has got above the header, as it does when the header is sorted with the rows."""
        texts = [text_of(cells.get(column)) for column in (columns.unit, *columns.phases)]
        has_unit_and_box = self._is_code_of_unit(texts[0]) and any(texts[1:])
        if has_unit_and_box or holds_actions(self._reader, ", ".join(texts)):
            cause = _("This looks like a card, but it is above the header.")
            self._batch.problems.append(self._at_cell(number, columns.unit, cause))

    def _read_row(self, number: int, cells: dict[int, object], columns: _Columns) -> None:
        unit_text = text_of(cells.get(columns.unit))
        if unit_text.startswith("--"):
            return
        box_texts = [text_of(cells.get(column)) for column in columns.phases]
        note = "; ".join(filter(None, (text_of(cells.get(column)) for column in columns.notes)))
        is_sound = self._check_other_columns(number, cells, columns)
        # A row that was left blank is no card, so a half-filled sheet replaces nothing.
        if not any(box_texts) and not self._is_whole_card(unit_text):
            if note and unit_text:
                remark = _("This row has a note but no action, so it is no card: {note}", note=excerpt(note))
                self._batch.remarks.append(self._at_cell(number, columns.unit, remark))
            return
        reading = self._read_card(number, cells, columns)
        if reading and is_sound:
            place = _("{file}, line {line}", file=self._place, line=number)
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
        box_readings = {column: self._read_cell(number, cells, column, read_box) for column in columns.phases}
        if not head_reading.card.is_form:
            self._check_other_sheets(number, columns.unit, head)
        if len(self._batch.problems) > problem_count:
            return None
        boxes = {column: reading for column, reading in box_readings.items() if reading}
        readings = [head_reading, *boxes.values()]
        retyped = tuple(pair for reading in readings for pair in reading.retyped)
        warnings = [warning for reading in readings for warning in reading.warnings]
        warnings += self._warnings_of_hidden(number, boxes)
        return Reading(card_from_boxes(head, self._actions_by_box(number, boxes)), retyped, tuple(warnings))

    def _actions_by_box(self, number: int, boxes: dict[int, Reading]) -> list[Sequence[Action]]:
        """Return what each box holds. The actions of a cell that is merged across phases fill those phases."""
        actions_by_box: list[Sequence[Action]] = []
        spare_actions = 0
        for column, reading in boxes.items():
            if spare_actions > 0 and (number, column) in self._sheet.covered:
                spare_actions -= 1
                continue
            actions_by_box.append(reading.card.actions)
            spare_actions = len(reading.card.actions) - 1
        return actions_by_box

    def _warnings_of_hidden(self, number: int, boxes: dict[int, Reading]) -> list[str]:
        """Warn of what is read though it cannot be seen. It is read, since a filter may have been left on."""
        if number in self._sheet.hidden_rows:
            return [_("This row is hidden in the sheet, and is read all the same.")]
        return [
            _("Column {column} is hidden in the sheet, and is read all the same.", column=column_letters(column))
            for column, reading in boxes.items()
            if column in self._sheet.hidden_columns and reading.card.actions
        ]

    def _check_other_columns(self, number: int, cells: dict[int, object], columns: _Columns) -> bool:
        """Tell of what stands in columns that are not understood. Return False if that makes the row a problem."""
        is_sound = True
        for column in sorted(columns.unheaded | set(columns.unknown)):
            text = text_of(cells.get(column))
            if not text:
                continue
            name = columns.unknown.pop(column, None)
            if name:
                self._batch.unknown_columns.append(UnknownColumn(name, text))
            is_action = self._looks_like_action(cells.get(columns.unit), cells[column])
            if is_action and column in columns.unheaded:
                cause = _("“{typed}” looks like an action, but its column has no heading.", typed=excerpt(text))
                self._batch.problems.append(self._at_cell(number, column, cause))
                is_sound = False
            elif name:
                self._batch.remarks.append(self._at_cell(number, column, _describe_ignored(name, text, is_action)))
        return is_sound

    def _check_other_sheets(self, number: int, column: int, unit: str) -> None:
        """Report a unit that has a card on an earlier sheet too."""
        first_sheet = self._sheet_by_unit.setdefault(unit, self._sheet.name)
        if first_sheet != self._sheet.name:
            cause = _("{unit} has a card on sheet “{sheet}” too. Keep only one.", unit=unit, sheet=first_sheet)
            self._batch.problems.append(self._at_cell(number, column, cause))

    def _is_whole_card(self, unit_text: str) -> bool:
        """Return whether a whole card has been typed into the unit's cell."""
        try:
            reading = self._reader.read_line(unit_text)
        except UnreadableError:
            return ":" in unit_text.rstrip(":")
        return bool(reading and reading.card.actions)

    def _looks_like_action(self, unit_cell: object, cell: object) -> bool:
        with suppress(UnreadableError):
            head = self._reader.read_head(text_of(unit_cell)).card.head
            return isinstance(cell, str | Struck) and bool(self._reader.read_box(head, text_of(cell)).card.actions)
        return False

    def _read_cell(
        self, number: int, cells: dict[int, object], column: int, read: Callable[[str], Reading]
    ) -> Reading | None:
        """Read a cell's text with `read`, or else add its problem to the batch and return None."""
        cell = cells.get(column)
        text = text_of(cell)
        if unusable := describe_unusable(cell):
            cause = unusable
        elif cell is None or isinstance(cell, str) or self._is_surely_a_code(cell):
            try:
                return read(text)
            except UnreadableError as error:
                cause = describe_converted(text) if _CONVERTED.fullmatch(text) else error.cause
        else:
            cause = describe_converted(text)
        self._batch.problems.append(self._at_cell(number, column, cause))
        return None

    def _is_surely_a_code(self, cell: object) -> bool:
        """Return whether a number can only be a code that is spelt just so.

        A map may number its sectors. 100 is then a code, unless 0100 or 1E2 is one too.
        """
        game = self._reader.game
        codes = (*game.board.sectors, *game.state.units, *game.state.cards)
        equal_codes = {code for code in codes if _NUMERIC_CODE.fullmatch(code) and float(code) == cell}
        return type(cell) in (int, float) and equal_codes == {text_of(cell)}


def _describe_ignored(name: str, text: str, is_action: bool) -> str:
    if is_action:
        return _(
            "“{typed}” looks like an action, but its column “{heading}” is no phase, and is ignored.",
            typed=excerpt(text),
            heading=name,
        )
    return _("The column “{heading}” is not understood, and is ignored.", heading=name)
