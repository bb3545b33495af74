"""Reads the sheets of an xlsx file as their user sees them."""

import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from itertools import islice
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.files.card_batch import MOST_CARDS, check_card_count
from voevoda.war.files.sheets import MOST_ROWS_ABOVE_HEADER, Formula, NumberedRow, Sheet, Struck, text_of

_LARGEST_UNPACKED = 100_000_000  # bytes
_MOST_WORKBOOK_ROWS = 1 << 20  # as in Excel
_MOST_COLUMNS = 200
_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/spreadsheetml/main"


def is_workbook(file_name: str, data: bytes) -> bool:
    """Return whether the data may be an xlsx file. An old or locked Office file is refused."""
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        problem = _("{file}: an old or locked Office file. Save it as xlsx or CSV, with no password.", file=file_name)
        raise RefusalError(problem)
    return data.startswith(_ZIP_SIGNATURE)


def workbook_sheets(file_name: str, data: bytes) -> list[Sheet]:
    """Read every sheet of an xlsx file. A formula is read as its stored result, if it has one."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(file_name, archive)
            _check_kind(file_name, archive)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about styles and extensions, which do not matter here
            return _read_sheets(data)
    except RefusalError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        problem = _(
            "{file}: this is no xlsx file, or it is damaged ({cause}). Save it as xlsx or CSV.",
            file=file_name,
            cause=excerpt(error),
        )
        raise RefusalError(problem) from None


def _check_size(file_name: str, archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that is too large, before any time is spent on parsing it."""
    if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
        size = _LARGEST_UNPACKED // 1_000_000
        raise RefusalError(_("{file}: it unpacks to more than the limit of {size} MB.", file=file_name, size=size))
    for part_name in archive.namelist():
        if "worksheets/" not in part_name:
            continue
        xml = archive.read(part_name)
        if xml.count(b"row>") > MOST_CARDS:
            # A filled row has a value, <v>, or an inline string, <is>.
            filled_rows = sum(1 for row in xml.split(b"row>") if b"v>" in row or b"is>" in row)
            check_card_count(file_name, filled_rows - MOST_ROWS_ABOVE_HEADER)


def _check_kind(file_name: str, archive: zipfile.ZipFile) -> None:
    """Refuse the relatives of a usual workbook by name, since openpyxl takes them for empty or damaged."""
    parts = archive.namelist()
    if "xl/workbook.xml" in parts and _STRICT_NAMESPACE in archive.read("xl/workbook.xml"):
        kind = "Strict Open XML"
    elif "xl/workbook.bin" in parts:
        kind = "xlsb"
    elif "content.xml" in parts:
        kind = "OpenDocument"
    elif "word/document.xml" in parts:
        kind = "Word"
    else:
        return
    problem = _(
        "{file}: the {kind} format is not read. Save it as a usual Excel workbook (xlsx), as CSV or as plain text.",
        file=file_name,
        kind=kind,
    )
    raise RefusalError(problem)


def _read_sheets(data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to load

    workbook = load_workbook(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
    results = None
    sheets = []
    for worksheet in workbook.worksheets:
        rows = _read_rows(worksheet)
        if any(isinstance(cell, Formula) for cells in rows.values() for cell in cells):
            results = results or load_workbook(io.BytesIO(data), read_only=True, keep_links=False, data_only=True)
            _put_results(rows, _read_rows(results[worksheet.title]))
        rows = {number: cells for number, cells in rows.items() if any(map(text_of, cells))}
        layout = _read_layout(worksheet)
        covered = _spread_merged_cells(rows, layout.merged)
        numbered_rows: list[NumberedRow] = list(rows.items())
        sheet = Sheet(
            worksheet.title,
            numbered_rows,
            is_hidden=worksheet.sheet_state != "visible",
            hidden_rows=frozenset(layout.hidden_rows),
            hidden_columns=frozenset(layout.hidden_columns),
            covered=frozenset(covered),
        )
        sheets.append(sheet)
    return sheets


def _read_rows(worksheet: Any) -> dict[int, list[object]]:
    """Return the cells of each row that has a value, by the row's number."""
    worksheet.reset_dimensions()  # some programs state the sheet's size wrongly
    rows = {}
    for number, row in enumerate(islice(worksheet.iter_rows(), _MOST_WORKBOOK_ROWS), start=1):
        values = [_value_of(cell) for cell in row[:_MOST_COLUMNS]]
        if any(value is not None for value in values):
            rows[number] = values
    return rows


def _value_of(cell: Any) -> object:
    value = cell.value
    if value is None:
        return "" if cell.data_type == "str" else None  # the first is a formula's empty result
    if isinstance(value, list):  # the parts of the text have different fonts
        struck = " ".join(str(part) for part in value if not isinstance(part, str) and part.font.strike)
        if struck.strip():
            return Struck(str(value), struck)
        value = str(value)
    if cell.data_type == "f":
        return Formula(str(value))
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        value = unescape(value)  # Excel writes a carriage return as _x000D_
    if cell.has_style and cell.font.strike and text_of(value):
        return Struck(text_of(value), text_of(value))
    return value


def _put_results(rows: dict[int, list[object]], results: dict[int, list[object]]) -> None:
    """Replace each formula by its result, where the file has stored one."""
    for number, stored in results.items():
        for column, result in enumerate(stored):
            if result is not None:
                rows[number][column] = result


class _Layout(NamedTuple):
    """What a sheet says besides the contents of its cells."""

    merged: list[str]  # ranges, such as "B4:B6"
    hidden_rows: set[int]  # by number
    hidden_columns: set[int]  # by index


def _read_layout(worksheet: Any) -> _Layout:
    """Read what openpyxl skips in its read-only mode. Its other mode would make an object of every merged cell."""
    layout = _Layout([], set(), set())
    row_number = 0
    with worksheet._get_source() as source:
        for _event, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            is_hidden = element.get("hidden") in ("1", "true")
            if tag == "mergeCell":
                layout.merged.append(element.attrib["ref"])
            elif tag == "col" and is_hidden:
                end = min(int(element.attrib["max"]), _MOST_COLUMNS)
                layout.hidden_columns.update(range(max(0, int(element.attrib["min"]) - 1), end))
            elif tag == "row":
                row_number = int(element.get("r", row_number + 1))
                if is_hidden:
                    layout.hidden_rows.add(row_number)
                element.clear()
    return layout


def _spread_merged_cells(rows: dict[int, list[object]], ranges: list[str]) -> set[tuple[int, int]]:
    """Give a merged cell's value to each of its rows, in its first column. Return the cells that it covers beside that.

    A row with no cell of its own stays out, since it is only the lower half of a tall row.
    """
    from openpyxl.utils.cell import range_boundaries

    numbers = list(rows)
    covered = set()
    for cell_range in ranges:
        left, top, right, bottom = range_boundaries(cell_range)
        if left is None or top is None or right is None or bottom is None or left > _MOST_COLUMNS:
            continue
        first_row = rows.get(top, [])
        value = first_row[left - 1] if left <= len(first_row) else None
        for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
            cells = rows[number]
            cells += [None] * (left - len(cells))
            cells[left - 1] = value
            # LibreOffice keeps what was in the other cells, though nobody can see it.
            for column in range(left, min(right, len(cells))):
                cells[column] = None
                covered.add((number, column))
    return covered
