"""Reads a roster from a paste or a spreadsheet, and writes one to a spreadsheet."""

from collections.abc import Mapping
from datetime import date, time, timedelta
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.base.reading import decode_text
from voevoda.base.spreadsheets import unescape_formula
from voevoda.war.files.headings import IGNORE, ColumnsError, Meanings, UnknownColumn, column_letters
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_headings import RosterHeadings
from voevoda.war.files.roster_rows import Roster, RosterRow, rows_of, shown_columns
from voevoda.war.files.sheet_writer import write_sheet
from voevoda.war.files.sheets import (
    Cells,
    NumberedRow,
    Sheet,
    delimited_sheet,
    describe_converted,
    describe_skipped_sheet,
    describe_unusable,
    header_index,
    sheet_place,
    text_of,
    tops_by_separator,
)
from voevoda.war.files.workbooks import is_workbook, workbook_sheets
from voevoda.war.rules.model.rules import STANDARD_RESOURCES
from voevoda.war.rules.model.state import Game

_MOST_ROWS = 2000

PlacedRows = list[tuple[str, RosterRow]]  # each row after its place in words, by which a problem names it


class RosterReading(NamedTuple):
    """The rows that a file holds, and remarks on what else is in it."""

    rows: PlacedRows
    remarks: list[str]


def write_roster(game: Game, roster: Roster, path: Path) -> None:
    """Write a roster as xlsx, CSV or TSV."""
    columns = shown_columns(game, roster)
    table = [list(columns.values())]
    for row in progress.track(rows_of(game, roster)):
        table.append([row[column] for column in columns])
    write_sheet(table, path)


def read_roster(
    roster: Roster, source: Source, meanings: Meanings | None = None, resources: Mapping[str, Name] = STANDARD_RESOURCES
) -> RosterReading:
    """Read every visible sheet that has this roster's header. Whatever is above the header is left out.

    Columns go by their headings, in any order. One that is not understood raises `ColumnsError`, until `meanings`
    says what it is. `resources` may head the columns of people's purses.
    """
    headings = RosterHeadings(roster, meanings or {}, resources)
    sheets = _sheets_of(source, headings)
    starts = _find_headers(sheets, headings)
    if not starts:
        raise _no_header(source.name, sheets, headings)
    reading = RosterReading([], [])
    for index, sheet in enumerate(sheets):
        place = sheet_place(source.name, sheet, sheets)
        if index in starts:
            _read_sheet(sheet, starts[index], place, headings, reading)
        elif sheet.rows:
            reading.remarks.append(describe_skipped_sheet(place, sheet))
    if len(reading.rows) > _MOST_ROWS:
        raise _too_many_rows(source.name)
    return reading


def _sheets_of(source: Source, headings: RosterHeadings) -> list[Sheet]:
    name, data = source
    if is_workbook(name, data):
        return workbook_sheets(name, data)
    text = decode_text(data, name)
    if sheet := delimited_sheet(name, text, headings.is_header):
        return [sheet]
    # With no header to tell the separator, the one that cuts the first row into the most cells shows its headings.
    return [max(tops_by_separator(text).values(), key=lambda top: len(top.rows[0][1]) if top.rows else 0)]


def _find_headers(sheets: list[Sheet], headings: RosterHeadings) -> dict[int, int]:
    """Return the index of the header in each sheet that is to be read, by the sheet's index."""
    starts = {}
    for index, sheet in enumerate(sheets):
        start = None if sheet.is_hidden else header_index(sheet, headings.is_header)
        if start is not None:
            starts[index] = start
    # One workbook may hold all the rosters, and they share some headings.
    own = {index: start for index, start in starts.items() if headings.fits_best(sheets[index].rows[start][1])}
    return own or starts


def _no_header(file_name: str, sheets: list[Sheet], headings: RosterHeadings) -> ColumnsError:
    """Return the refusal of a file with no header, with the columns of its first wide row for the master to explain."""
    wanted = ", ".join(headings.titles.values())
    problem = _("{file}: no row has the table's headings: {headings}.", file=file_name, headings=wanted)
    rows = next((sheet.rows for sheet in sheets if sheet.rows and not sheet.is_hidden), [])
    for index, (_number, cells) in enumerate(rows[:-1]):
        if sum(1 for cell in cells if text_of(cell)) > 1:
            return ColumnsError([problem], headings.unknown_columns(cells, rows[index + 1 :]))
    return ColumnsError([problem], [])


def _too_many_rows(file_name: str) -> RefusalError:
    return RefusalError(_("{file}: a table has up to {limit} rows.", file=file_name, limit=_MOST_ROWS))


def _read_sheet(sheet: Sheet, start: int, place: str, headings: RosterHeadings, reading: RosterReading) -> None:
    """Add a sheet's rows to the reading. A later header sets the columns for the rows below it."""
    if len(sheet.rows) - start - 1 > _MOST_ROWS:
        raise _too_many_rows(place)
    _remark_on_rows_above(sheet.rows[:start], place, reading)
    header_indexes = [start] + [
        index for index in range(start + 1, len(sheet.rows)) if headings.is_later_header(sheet.rows[index][1])
    ]
    problems: list[str] = []
    for index, end in pairwise([*header_indexes, len(sheet.rows)]):
        (_number, header), *rows = sheet.rows[index:end]
        if unknown := headings.unknown_columns(header, rows):
            raise ColumnsError([_describe_unknown(place, column, headings) for column in unknown], unknown)
        columns = headings.columns_in(header, width=max((len(cells) for _number, cells in rows), default=0))
        for number, cells in rows:
            row_place = _row_place(place, number)
            cell_by_column = _cells_by_column(columns, cells)
            causes = filter(None, map(_describe_bad_cell, cell_by_column.values()))
            problems += [f"{row_place}: {cause}" for cause in causes]
            row = {column: unescape_formula(text_of(cell)) for column, cell in cell_by_column.items()}
            if any(row.values()):
                reading.rows.append((row_place, row))
                if number in sheet.hidden_rows:
                    remark = _("This row is hidden in the sheet, and is read all the same.")
                    reading.remarks.append(f"{row_place}: {remark}")
        for hidden in sorted(sheet.hidden_columns):
            if hidden < len(columns) and columns[hidden] not in (None, IGNORE):
                letters = column_letters(hidden)
                remark = _("Column {column} is hidden in the sheet, and is read all the same.", column=letters)
                reading.remarks.append(f"{place}: {remark}")
    if problems:
        raise RefusalError(*problems)


def _remark_on_rows_above(rows: list[NumberedRow], place: str, reading: RosterReading) -> None:
    """Tell of each row above the header that is more than a title, as when the header is sorted with the rows."""
    for number, cells in rows:
        if sum(1 for cell in cells if text_of(cell)) > 1:
            remark = _("This row is above the header, and is not read.")
            reading.remarks.append(f"{_row_place(place, number)}: {remark}")


def _row_place(place: str, number: int) -> str:
    return f"{place}, " + _("Row {row}", row=number).lower()


def _cells_by_column(columns: list[str | None], cells: Cells) -> dict[str, object]:
    return {column: cell for column, cell in zip_longest(columns, cells) if column and column != IGNORE}


def _describe_bad_cell(cell: object) -> str | None:
    if isinstance(cell, date | time | timedelta):
        return describe_converted(text_of(cell))
    return describe_unusable(cell)


def _describe_unknown(place: str, column: UnknownColumn, headings: RosterHeadings) -> str:
    if column.likely_meaning:
        return _(
            "{file}: is the heading “{typed}” meant to be “{name}”?",
            file=place,
            typed=column.name,
            name=headings.titles[column.likely_meaning],
        )
    return _("{file}: the column “{heading}” is not understood.", file=place, heading=column.name)
