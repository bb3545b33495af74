"""Rows of cells, from CSV, TSV or xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, by_look, words_of
from voevoda.war.files.card_batch import MOST_CARDS, check_count

LARGEST_UNPACKED = 100_000_000  # bytes

_ROWS_ABOVE_HEADER = 100
_MOST_COLUMNS = 200
_PHASE_WORD = f"(?:phase|{by_look('фаза')})"
_PHASE = re.compile(rf"{_PHASE_WORD}(?:no)?([0-9]{{1,3}})|([0-9]{{1,3}})(?:st|nd|rd|th|a?я)?{_PHASE_WORD}")
_HEADINGS = {
    by_look(word): meaning
    for meaning, words in (
        ("unit", "unit units отряд отряды"),
        ("note", "note notes примечание заметка"),
        # Columns that may well hold a sector's code or name, and are no cause for a remark.
        ("about", "place at sector location faction name owner место сектор где фракция название имя хозяин"),
    )
    for word in words.split()
}


class Formula(NamedTuple):
    """A formula for which the file holds no result."""

    text: str


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[tuple[int, Sequence[object]]]  # with their numbers; no empty ones


def heading_of(cell: object) -> str | int | None:
    """What a cell would mean as a column's heading: "unit", "note", "about", or the number of a phase."""
    if not isinstance(cell, str) or len(cell) > 40:
        return None
    text = by_look("".join(words_of(cell))).replace("_", "")
    found = _PHASE.fullmatch(text)
    return int(found[1] or found[2]) if found else _HEADINGS.get(text)


def is_header(cells: Sequence[object]) -> bool:
    headings = [heading_of(cell) for cell in cells]
    return "unit" in headings and any(isinstance(heading, int) for heading in headings)


def delimited_sheet(name: str, text: str, is_header: Callable[[Sequence[object]], bool] = is_header) -> Sheet | None:
    """None if the text has no header, and so is no table. The header tells the separator."""
    for line in islice((found.group() for found in re.finditer(r"[^\n]*\w[^\n]*", text[:100_000])), _ROWS_ABOVE_HEADER):
        for separator in "\t;,|:":
            if is_header(line.split(separator)):
                check_count(name, len(re.findall(r"(?m)^[^\w\n]*\w", text)) - _ROWS_ABOVE_HEADER)
                return Sheet("", list(_delimited_rows(name, text, separator)))
    return None


def _delimited_rows(name: str, text: str, separator: str) -> Iterator[tuple[int, Sequence[object]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            # A quote that is never closed would swallow the rows below it without a word.
            if any(separator in cell.partition("\n")[2] and text.count('"') % 2 for cell in cells):
                raise csv.Error
            if any(map(str.strip, cells)):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise RefusalError(
            _("{file}, line {line}: a quotation mark is never closed.", file=name, line=number)
        ) from None


def is_workbook(name: str, data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RefusalError(
            _("{file}: an old or locked Office file. Save it as xlsx or CSV, with no password.", file=name)
        )
    return data.startswith(b"PK\x03\x04")


def workbook_sheets(name: str, data: bytes) -> list[Sheet]:
    try:
        _check_size(name, data)
        sheets = _sheets(data, results=False)
        if any(isinstance(cell, Formula) for sheet in sheets for _number, cells in sheet.rows for cell in cells):
            sheets = list(map(_with_results, sheets, _sheets(data, results=True)))
    except RefusalError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        cause = _(
            "{file}: this is no xlsx file, or it is damaged ({cause}). Save it as xlsx or CSV.",
            file=name,
            cause=excerpt(error),
        )
        raise RefusalError(cause) from None
    return sheets


def _check_size(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            size = LARGEST_UNPACKED // 1_000_000
            raise RefusalError(_("{file}: it unpacks to more than the limit of {size} MB.", file=name, size=size))
        for part in archive.namelist():
            if "worksheets/" in part and (content := archive.read(part)).count(b"row>") > MOST_CARDS:
                filled = sum(b"v>" in row or b"is>" in row for row in content.split(b"row>"))
                check_count(name, filled - _ROWS_ABOVE_HEADER)


def _sheets(data: bytes, *, results: bool) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to load

    sheets = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
        for page in (page for page in book.worksheets if page.sheet_state == "visible"):
            page.reset_dimensions()  # some programs state the sheet's size wrongly
            rows: list[tuple[int, Sequence[object]]] = []
            for number, row in enumerate(islice(page.iter_rows(), 1 << 20), start=1):
                cells = [Formula(str(c.value)) if c.data_type == "f" else c.value for c in row[:_MOST_COLUMNS]]
                if any(cell is not None and str(cell).strip() for cell in cells):
                    rows.append((number, cells))
            sheets.append(Sheet(page.title, rows))
    return sheets


def _with_results(sheet: Sheet, results: Sheet) -> Sheet:
    known = {(number, n): cell for number, cells in results.rows for n, cell in enumerate(cells) if cell is not None}
    rows = [(number, [known.get((number, n), cell) for n, cell in enumerate(cells)]) for number, cells in sheet.rows]
    return Sheet(sheet.name, list(rows))
