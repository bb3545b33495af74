"""Turns the table's rows into text for a spreadsheet, and a spreadsheet's text into cells."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import LANGUAGES, _, current_language, fold_by_look, tidy_unicode, using_language
from voevoda.base.spreadsheets import escape_formula, unescape_formula
from voevoda.maps.edit.sector_table.columns import COLUMNS, Column, TableCell, table_heading
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import MOST_SECTORS

LONGEST_PASTE = 5_000_000  # characters

_MOST_LINES_ABOVE_HEADINGS = 10
_HEADINGS_BY_LANGUAGE = {
    "ru": ("name_ru", "ru", "russian", "in russian", "по-русски"),
    "en": ("name_en", "en", "english", "in english", "по-английски"),
}
_LONGEST_LIST_OF_HEADINGS = 200  # characters

_Columns = Sequence[Column | None]  # what stands in each column of a paste; None is what is not understood


class _Row(NamedTuple):
    number: int  # from 1, counting the headings and whatever is above them
    texts: list[str]


def rows_as_text(rows: Iterable[Sequence[str]]) -> str:
    """Return rows as tab-separated text, in which no cell can pass for a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(escape_formula, row) for row in rows)
    return text.getvalue()


def pasted_cells(
    world: EditableMap,
    text: str,
    shown_codes: Sequence[str],
    selection: Sequence[tuple[int, int]],
    remarks: list[str] | None = None,
) -> list[TableCell]:
    """Return the cells that a paste fills. The selection is given as rows and columns of the table as it is shown.

    Rows are matched by code, or by name, where they can be. Other cells go where they are put, and a single one fills
    the selection. How the rows were matched, and whatever was not read, is added to the remarks.
    """
    remarks = [] if remarks is None else remarks
    rows = _split_into_rows(text, remarks)
    first_row = rows[0].texts
    if len(rows) == 1 and len(first_row) == 1 and selection:
        return [TableCell(shown_codes[row], COLUMNS[column], first_row[0]) for row, column in selection]

    top, left = min(selection, default=(0, 0))
    while rows and not any(rows[-1].texts):
        rows.pop()
    columns: _Columns
    if columns := _read_headings(first_row):
        rows = rows[1:]
        _remark_on_unread_columns(first_row, columns, rows, remarks)
        has_codes = len(columns) > 1 and "code" in columns
    else:
        if not selection:
            raise RefusalError(_("Choose the cell where the paste should begin."))
        columns = COLUMNS[left:]
        if any(any(row.texts[len(columns) :]) for row in rows):
            raise _past_the_edge()
        has_codes = columns[0] == "code" and _begin_with_known_codes(world, rows)

    if has_codes:
        remarks.append(_("Rows are matched by code."))
        return _match_by_code(world, columns, rows)
    if codes := _codes_by_name(world, columns, rows):
        remarks.append(_("Rows are matched by name."))
        rows = [row for row in rows if any(row.texts)]
        columns = [None if column == "name" else column for column in columns]
    elif top + len(rows) > len(shown_codes):
        raise _past_the_edge()
    else:
        remarks.append(_("Rows are filled in order, from {sector} down.", sector=shown_codes[top]))
        codes = list(shown_codes[top:])
    return [
        TableCell(code, column, cell_text, row.number)
        for code, row in zip(codes, rows, strict=False)
        for column, cell_text in zip(columns, row.texts, strict=False)
        if column
    ]


def _past_the_edge() -> RefusalError:
    return RefusalError(_("What is pasted runs past the table's edge. Choose the cell where it should begin."))


# Headings


def _columns_by_heading() -> dict[str, Column]:
    """Return the column for each heading that is understood, in either language."""
    columns: dict[str, Column] = {}
    for language in LANGUAGES:
        with using_language(language):
            columns |= {fold_by_look(table_heading(column)): column for column in COLUMNS}
    for language, words in _HEADINGS_BY_LANGUAGE.items():
        for word in words:
            columns[fold_by_look(word)] = "name" if language == current_language() else "translation"
    other_headings: dict[str, Column] = {"color": "colour", "label": "label"}
    other_headings |= dict.fromkeys(("имя", "графство", "county"), "name")
    return columns | {fold_by_look(word): column for word, column in other_headings.items()}


def _read_headings(first_row: list[str]) -> list[Column | None]:
    """Return the column under each heading, with None for an unknown one, or nothing if the row is no headings."""
    known = _columns_by_heading()
    columns = [known.get(fold_by_look(text)) for text in first_row]
    if columns.count("name") > 1:
        # Beside "name_ru", a plain "name" is in the other language.
        of_this_language = set(map(fold_by_look, _HEADINGS_BY_LANGUAGE[current_language()]))
        if not of_this_language.isdisjoint(map(fold_by_look, first_row)):
            for index, text in enumerate(first_row):
                if columns[index] == "name" and fold_by_look(text) not in of_this_language:
                    columns[index] = "translation"
    # In a wider row, one such word may well be a sector's name.
    least_known = 1 if len(columns) == 1 else 2
    if len(set(columns) - {None}) < least_known:
        return []
    for column, count in Counter(columns).items():
        if column and count > 1:
            raise RefusalError(_("Two columns are headed “{heading}”. Leave one out.", heading=table_heading(column)))
    return columns


def _remark_on_unread_columns(headings: list[str], columns: _Columns, rows: Iterable[_Row], remarks: list[str]) -> None:
    filled = {index for row in rows for index, text in enumerate(row.texts) if text}
    unread = [index for index in sorted(filled) if index >= len(columns) or columns[index] is None]
    titles = [headings[index] if index < len(headings) and headings[index] else f"№{index + 1}" for index in unread]
    if titles:
        listed = excerpt(", ".join(titles), _LONGEST_LIST_OF_HEADINGS)
        remarks.append(_("These columns are not understood, and are left out: {columns}", columns=listed))


def _find_headings(lines: Sequence[str]) -> tuple[int, str]:
    """Return how many lines stand above the headings, and what divides the cells. With no headings, that is a tab."""
    known = _columns_by_heading()
    for index, line in enumerate(lines):
        for separator in "\t;,":
            columns = [known.get(fold_by_look(text.strip(' "\u00a0'))) for text in line.split(separator)]
            # Below the first line more is asked, since a county called Fort may be marked "capital".
            if len(columns) - columns.count(None) > 1 and (index == 0 or "code" in columns or "name" in columns):
                return index, separator
    return 0, "\t"


def _split_into_rows(text: str, remarks: list[str]) -> list[_Row]:
    """Return at least one row, each with at least one cell. A title above the headings is left out."""
    if len(text) > LONGEST_PASTE or text.count("\n") > 2 * MOST_SECTORS:
        raise RefusalError(_("That is more than a map's table can hold."))
    text = tidy_unicode(text).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    lines = text.split("\n")
    skipped, separator = _find_headings(lines[: _MOST_LINES_ABOVE_HEADINGS + 1])
    if title := " ".join(lines[:skipped]).strip():
        remarks.append(_("What stands above the headings is left out: “{text}”", text=excerpt(title)))
    lines = lines[skipped:]
    try:
        grid = list(csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, strict=True))
    except csv.Error:  # quotation marks that are part of a name
        grid = [line.split(separator) for line in lines]
    return [
        _Row(number, [unescape_formula(cell).strip() for cell in cells] or [""])
        for number, cells in enumerate(grid or [[""]], start=skipped + 1)
    ]


# Matching rows with sectors


def _begin_with_known_codes(world: EditableMap, rows: Sequence[_Row]) -> bool:
    """Return whether bare rows are a list of the map's sectors, each with its code before its facts.

    Put down in order, such a list would change the codes wherever its order is not the table's.
    """
    known = set(map(fold_by_look, world.sectors))
    filled_rows = [row.texts for row in rows if any(row.texts)]
    has_facts = any(any(texts[1:]) for texts in filled_rows)
    return has_facts and all(fold_by_look(texts[0]) in known for texts in filled_rows)


def _codes_by_name(world: EditableMap, columns: _Columns, rows: Sequence[_Row]) -> list[str]:
    """Return the sector that each filled row names, or nothing unless each names its own and says more of it."""
    if "name" not in columns or "code" in columns:
        return []
    index = columns.index("name")
    filled_rows = [row.texts for row in rows if any(row.texts)]
    if not any(any(texts[:index] + texts[index + 1 :]) for texts in filled_rows):
        return []
    codes_by_look = defaultdict(set)
    for code, sector in world.sectors.items():
        for spelling in sector.name.spellings:
            codes_by_look[fold_by_look(spelling)].add(code)
    codes: list[str] = []
    for texts in filled_rows:
        named = codes_by_look[fold_by_look(texts[index] if index < len(texts) else "")]
        if len(named) != 1:
            return []
        codes += named
    return codes if len(set(codes)) == len(codes) else []


def _match_by_code(world: EditableMap, columns: _Columns, rows: Iterable[_Row]) -> list[TableCell]:
    codes = {fold_by_look(code): code for code in world.sectors}
    first_texts: dict[str, dict[Column, str]] = {}  # by code
    cells = []
    for row in rows:
        texts = {column: text for column, text in zip(columns, row.texts, strict=False) if column}
        typed_code = texts.pop("code", "")
        if code := codes.get(fold_by_look(typed_code)):
            if first_texts.setdefault(code, texts) != texts:
                place = _("Row {row}", row=row.number)
                problem = _("{name} is in an earlier row too.", name=code)
                raise RefusalError(f"{place}: {problem}")
            cells += [TableCell(code, column, text, row.number) for column, text in texts.items()]
        elif any(row.texts):
            # This cell will be refused, together with any other that is wrong.
            cells.append(TableCell(typed_code, "code", typed_code, row.number))
    return cells
