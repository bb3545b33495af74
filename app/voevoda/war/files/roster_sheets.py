"""Reads a roster from a paste or a spreadsheet, and writes one to a spreadsheet."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import LANGUAGES, _, fold_by_look, using_language, words_of
from voevoda.base.reading import decode_text
from voevoda.base.spreadsheets import unescape_formula
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_rows import COLUMNS, Roster, RosterRow, column_heading, rows_of
from voevoda.war.files.sheet_writer import write_sheet
from voevoda.war.files.sheets import (
    Cells,
    Formula,
    NumberedRow,
    Sheet,
    delimited_sheet,
    header_index,
    is_workbook,
    workbook_sheets,
)
from voevoda.war.rules.model.state import Game

_MOST_ROWS = 2000
_LONGEST_HEADING = 60
_MISSPELLING_LIKENESS = 0.75  # a heading that is this much like a known one was probably meant to be it
# What a column may be headed, besides its key and its heading in each language.
_OTHER_HEADINGS = {
    "code": ("unit", "отряд"),
    "at": ("sector", "location", "сектор", "где"),
    "name": ("имя",),
    "kind": ("type", "тип", "вид"),
    "serial": ("card", "карточка"),
}


def write_roster(game: Game, roster: Roster, path: Path) -> None:
    """Write a roster as xlsx, CSV or TSV."""
    columns = COLUMNS[roster]
    table = [[column_heading(column) for column in columns]]
    for row in progress.track(rows_of(game, roster)):
        table.append([row[column] for column in columns])
    write_sheet(table, path)


def read_roster(roster: Roster, source: Source) -> list[tuple[str, RosterRow]]:
    """Return the rows of the first sheet that has a roster's header, each after its place in words.

    Columns go by their headings, in any order. Other columns are ignored, as is everything above the header.
    """
    headings = _Headings(roster)
    for sheet in _sheets_of(source, headings.is_header):
        start = header_index(sheet, headings.is_header)
        if start is None:
            continue
        (_number, header), *rows = sheet.rows[start:]
        if len(rows) > _MOST_ROWS:
            raise RefusalError(_("{file}: a table has up to {limit} rows.", file=source.name, limit=_MOST_ROWS))
        headings.check_spelling(header, source.name)
        return _read_rows(rows, headings.columns_in(header), source.name)
    wanted = ", ".join(map(column_heading, COLUMNS[roster]))
    raise RefusalError(_("{file}: no row has the table's headings: {headings}.", file=source.name, headings=wanted))


class _Headings:
    """Recognises the headings of a roster's columns, in any language."""

    def __init__(self, roster: Roster) -> None:
        self._column_by_heading: dict[str, str] = {}
        for column in COLUMNS[roster]:
            for word in (column, *_OTHER_HEADINGS.get(column, ())):
                self._column_by_heading[fold_by_look(word)] = column
        for language in LANGUAGES:
            with using_language(language):
                for column in COLUMNS[roster]:
                    self._column_by_heading[_folded(column_heading(column))] = column

    def columns_in(self, cells: Cells) -> list[str | None]:
        """Return the column that each cell would head, or None where it would head none."""
        return [self._column_by_heading.get(_folded(str(cell)[:_LONGEST_HEADING])) for cell in cells]

    def is_header(self, cells: Cells) -> bool:
        """Return whether a row has the headings of at least two columns."""
        return len(set(self.columns_in(cells)) - {None}) > 1

    def check_spelling(self, header: Cells, file_name: str) -> None:
        """Refuse a heading that is much like that of a missing column, or its cells would be silently ignored."""
        columns = self.columns_in(header)
        for cell, column in zip(header, columns, strict=True):
            if column:
                continue
            typed = fold_by_look(str(cell)[:_LONGEST_HEADING])
            for close_heading in get_close_matches(typed, self._column_by_heading, n=1, cutoff=_MISSPELLING_LIKENESS):
                meant = self._column_by_heading[close_heading]
                if meant not in columns:
                    problem = _(
                        "{file}: is the heading “{typed}” meant to be “{name}”?",
                        file=file_name,
                        typed=excerpt(str(cell)),
                        name=column_heading(meant),
                    )
                    raise RefusalError(problem)


def _folded(text: str) -> str:
    return fold_by_look("".join(words_of(text)))


def _sheets_of(source: Source, is_header: Callable[[Cells], bool]) -> list[Sheet]:
    name, data = source
    if is_workbook(name, data):
        return workbook_sheets(name, data)
    sheet = delimited_sheet(name, decode_text(data, name), is_header)
    return [sheet] if sheet else []


def _read_rows(rows: list[NumberedRow], columns: list[str | None], file_name: str) -> list[tuple[str, RosterRow]]:
    placed_rows = []
    for number, cells in rows:
        place = f"{file_name}, " + _("Row {row}", row=number).lower()
        row = {}
        for index, column in enumerate(columns):
            if column:
                row[column] = _text_of(cells[index], place) if index < len(cells) else ""
        if any(map(str.strip, row.values())):
            placed_rows.append((place, row))
    return placed_rows


def _text_of(cell: object, place: str) -> str:
    if isinstance(cell, Formula):
        raise RefusalError(_("{place}: a formula has no stored result. Save the sheet again.", place=place))
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return unescape_formula(str(cell))
