"""Reads rows of cells from CSV, TSV or xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.files.card_batch import MOST_CARDS, check_card_count

Cells = Sequence[object]
NumberedRow = tuple[int, Cells]  # the first row of a file is number 1

_LARGEST_UNPACKED = 100_000_000  # bytes
_MOST_ROWS_ABOVE_HEADER = 100
_HEADER_SEARCH_LENGTH = 100_000  # characters
_MOST_WORKBOOK_ROWS = 1 << 20  # as in Excel
_MOST_COLUMNS = 200
_SEPARATORS = "\t;,|:"
_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


class Formula(NamedTuple):
    """A formula for which the file holds no result."""

    text: str


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[NumberedRow]  # the empty ones are left out


def header_index(sheet: Sheet, is_header: Callable[[Cells], bool]) -> int | None:
    """Return the index in `rows` of a sheet's first header, if it has one."""
    return next((index for index, (_number, cells) in enumerate(sheet.rows) if is_header(cells)), None)


def delimited_sheet(file_name: str, text: str, is_header: Callable[[Cells], bool]) -> Sheet | None:
    """Read text as a table, whose header tells the separator. Return None if it has no header, and so is no table."""
    lines_with_words = re.finditer(r"[^\n]*\w[^\n]*", text[:_HEADER_SEARCH_LENGTH])
    for line in islice(lines_with_words, _MOST_ROWS_ABOVE_HEADER):
        for separator in _SEPARATORS:
            if is_header(line.group().split(separator)):
                filled_rows = len(re.findall(r"(?m)^[^\w\n]*\w", text))
                check_card_count(file_name, filled_rows - _MOST_ROWS_ABOVE_HEADER)
                return Sheet("", list(_delimited_rows(file_name, text, separator)))
    return None


def _delimited_rows(file_name: str, text: str, separator: str) -> Iterator[NumberedRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            # A quote that is never closed would swallow the rows below it without a word.
            seems_to_hold_rows = any(separator in cell.partition("\n")[2] for cell in cells)
            if seems_to_hold_rows and text.count('"') % 2 == 1:
                raise csv.Error
            if any(map(str.strip, cells)):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        problem = _("{file}, line {line}: a quotation mark is never closed.", file=file_name, line=number)
        raise RefusalError(problem) from None


def is_workbook(file_name: str, data: bytes) -> bool:
    """Return whether the data may be an xlsx file. An old or locked Office file is refused."""
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        problem = _("{file}: an old or locked Office file. Save it as xlsx or CSV, with no password.", file=file_name)
        raise RefusalError(problem)
    return data.startswith(_ZIP_SIGNATURE)


def workbook_sheets(file_name: str, data: bytes) -> list[Sheet]:
    """Read the visible sheets of an xlsx file. A formula is read as its stored result, if it has one."""
    try:
        _check_size(file_name, data)
        sheets = _read_sheets(data, as_results=False)
        if any(map(_has_formula, sheets)):
            sheets = list(map(_with_results, sheets, _read_sheets(data, as_results=True)))
    except RefusalError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        problem = _(
            "{file}: this is no xlsx file, or it is damaged ({cause}). Save it as xlsx or CSV.",
            file=file_name,
            cause=excerpt(error),
        )
        raise RefusalError(problem) from None
    return sheets


def _check_size(file_name: str, data: bytes) -> None:
    """Refuse a workbook that is too large, before any time is spent on parsing it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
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
                check_card_count(file_name, filled_rows - _MOST_ROWS_ABOVE_HEADER)


def _read_sheets(data: bytes, *, as_results: bool) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to load

    sheets = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they are about styles and extensions, which do not matter here
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=as_results, keep_links=False)
        for worksheet in workbook.worksheets:
            if worksheet.sheet_state != "visible":
                continue
            worksheet.reset_dimensions()  # some programs state the sheet's size wrongly
            rows: list[NumberedRow] = []
            for number, row in enumerate(islice(worksheet.iter_rows(), _MOST_WORKBOOK_ROWS), start=1):
                values = [
                    Formula(str(cell.value)) if cell.data_type == "f" else cell.value for cell in row[:_MOST_COLUMNS]
                ]
                if any(value is not None and str(value).strip() for value in values):
                    rows.append((number, values))
            sheets.append(Sheet(worksheet.title, rows))
    return sheets


def _has_formula(sheet: Sheet) -> bool:
    return any(isinstance(cell, Formula) for _number, cells in sheet.rows for cell in cells)


def _with_results(sheet: Sheet, results: Sheet) -> Sheet:
    """Return the sheet with each formula replaced by its result, where the file has stored one."""
    stored = {}
    for number, cells in results.rows:
        for column, cell in enumerate(cells):
            if cell is not None:
                stored[number, column] = cell
    rows: list[NumberedRow] = []
    for number, cells in sheet.rows:
        rows.append((number, [stored.get((number, column), cell) for column, cell in enumerate(cells)]))
    return Sheet(sheet.name, rows)
