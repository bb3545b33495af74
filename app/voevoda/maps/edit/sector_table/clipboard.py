"""Turns the table's rows into text for a spreadsheet, and a spreadsheet's text into cells."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import LANGUAGES, _, current_language, fold_by_look, using_language
from voevoda.base.spreadsheets import escape_formula, unescape_formula
from voevoda.maps.edit.sector_table.columns import COLUMNS, Column, TableCell, table_heading
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import MOST_SECTORS

LONGEST_PASTE = 5_000_000  # characters


class _Row(NamedTuple):
    number: int  # from 1, counting the row of headings
    texts: list[str]


def rows_as_text(rows: Iterable[Sequence[str]]) -> str:
    """Return rows as tab-separated text, in which no cell can pass for a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(escape_formula, row) for row in rows)
    return text.getvalue()


def pasted_cells(
    world: EditableMap, text: str, shown_codes: Sequence[str], selection: Sequence[tuple[int, int]]
) -> list[TableCell]:
    """Return the cells that a paste fills. The selection is given as rows and columns of the table as it is shown.

    Under headings, rows are matched by code. Bare cells go where they are put, and a single one fills the selection.
    """
    grid = _split_into_cells(text)
    first_row = grid[0]
    if len(grid) == 1 and len(first_row) == 1 and selection:
        return [TableCell(shown_codes[row], COLUMNS[column], first_row[0]) for row, column in selection]

    top, left = min(selection, default=(0, 0))
    rows = [_Row(number, texts) for number, texts in enumerate(grid, start=1)]
    while rows and not any(rows[-1].texts):
        rows.pop()
    columns: Sequence[Column | None]
    if columns := _read_headings(first_row):
        rows = rows[1:]
        if len(columns) > 1 and "code" in columns:
            return _match_by_code(world, columns, rows)
        is_too_wide = False
    else:
        if not selection:
            raise RefusalError(_("Choose the cell where the paste should begin."))
        columns = COLUMNS[left:]
        is_too_wide = any(any(row.texts[len(columns) :]) for row in rows)
    if is_too_wide or top + len(rows) > len(shown_codes):
        raise RefusalError(_("What is pasted runs past the table's edge. Choose the cell where it should begin."))
    return [
        TableCell(code, column, cell_text, row.number)
        for code, row in zip(shown_codes[top:], rows, strict=False)
        for column, cell_text in zip(columns, row.texts, strict=False)
        if column
    ]


def _columns_by_heading() -> dict[str, Column]:
    """Return the column for each heading that is understood, in either language."""
    columns: dict[str, Column] = {}
    for language in LANGUAGES:
        with using_language(language):
            columns |= {fold_by_look(table_heading(column)): column for column in COLUMNS}
    russian: Column = "name" if current_language() == "ru" else "translation"
    english: Column = "translation" if current_language() == "ru" else "name"
    other_headings: list[tuple[Column, list[str]]] = [
        (russian, ["name_ru", "ru", "russian", "in russian", "по-русски"]),
        (english, ["name_en", "en", "english", "in english", "по-английски"]),
        ("name", ["имя"]),
        ("colour", ["color"]),
        ("label", ["label"]),
    ]
    return columns | {fold_by_look(word): column for column, words in other_headings for word in words}


def _read_headings(first_row: list[str]) -> list[Column | None]:
    """Return the column under each heading, with None for an unknown one, or nothing if the row is no headings."""
    known = _columns_by_heading()
    columns = [known.get(fold_by_look(text)) for text in first_row]
    # In a wider row, one such word may well be a sector's name.
    least_known = 1 if len(columns) == 1 else 2
    return columns if len(set(columns) - {None}) >= least_known else []


def _choose_separator(first_line: str) -> str:
    """Return a tab, unless a semicolon or a comma divides the line into headings."""
    known = _columns_by_heading()
    for separator in "\t;,":
        headings = [text for text in first_line.split(separator) if fold_by_look(text.strip(' "')) in known]
        if len(headings) > 1:
            return separator
    return "\t"


def _split_into_cells(text: str) -> list[list[str]]:
    """Return at least one row, each with at least one cell."""
    if len(text) > LONGEST_PASTE or text.count("\n") > 2 * MOST_SECTORS:
        raise RefusalError(_("That is more than a map's table can hold."))
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    separator = _choose_separator(text.partition("\n")[0])
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:  # quotation marks that are part of a name
        rows = [line.split(separator) for line in text.split("\n")]
    grid = [[unescape_formula(cell).strip() for cell in row] or [""] for row in rows]
    return grid or [[""]]


def _match_by_code(world: EditableMap, columns: Sequence[Column | None], rows: Iterable[_Row]) -> list[TableCell]:
    codes = {fold_by_look(code): code for code in world.sectors}
    cells = []
    for row in rows:
        texts = {column: text for column, text in zip(columns, row.texts, strict=False) if column}
        typed_code = texts.pop("code", "")
        if code := codes.get(fold_by_look(typed_code)):
            cells += [TableCell(code, column, text, row.number) for column, text in texts.items()]
        elif any(row.texts):
            # This cell will be refused, together with any other that is wrong.
            cells.append(TableCell(typed_code, "code", typed_code, row.number))
    return cells
