"""A table as rows of cells, and how one is read from CSV or TSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.files.card_batch import check_card_count

Cells = Sequence[object]
NumberedRow = tuple[int, Cells]  # the first row of a file is number 1

MOST_ROWS_ABOVE_HEADER = 100
_HEADER_SEARCH_LENGTH = 100_000  # characters
_SEPARATORS = "\t;,|:"
_SPREADSHEET_ERROR = re.compile(r"#(?:[^\W\d]+[?!]|DIV/0!|ДЕЛ/0!|N/A|Н/Д)|Err:\d+|Ошибка:\d+")
_DITTO_MARK = re.compile(r'[-–— ]*(?:["«»“”„〃]|//)[-–— ]*')


class Formula(NamedTuple):
    """A formula for which the file holds no result."""

    text: str


class Struck(NamedTuple):
    """A cell whose text is struck through, in whole or in part."""

    text: str
    struck_text: str


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[NumberedRow]  # the empty ones are left out
    is_hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()  # by number
    hidden_columns: frozenset[int] = frozenset()  # by index
    covered: frozenset[tuple[int, int]] = frozenset()  # the row and column of each cell merged with one to its left


def text_of(cell: object) -> str:
    """Return a cell as text, with single spaces between its words."""
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = cell.text if isinstance(cell, Formula | Struck) else str(cell)
    return " ".join(unicodedata.normalize("NFC", text).split())  # macOS may store й as two characters


def describe_unusable(cell: object) -> str | None:
    """Say why a cell cannot be taken, whatever column it is in. Return None if it can."""
    text = text_of(cell)
    if isinstance(cell, Struck):
        return _("“{typed}” is struck through. Clear the cell, or take the line off.", typed=excerpt(cell.struck_text))
    if isinstance(cell, Formula) or _SPREADSHEET_ERROR.fullmatch(text):
        return _("“{typed}” is a formula or its error. Format the cell as text and type it again.", typed=excerpt(text))
    if _DITTO_MARK.fullmatch(text):
        return _("“{typed}” is a ditto mark. Write out what it stands for.", typed=excerpt(text))
    return None


def describe_converted(text: str) -> str:
    """Say that a spreadsheet has turned what was typed into a number or a date."""
    return _(
        "“{typed}” is a number or a date: the spreadsheet may have made it out of a code. "
        "Format the cell as text and type the code again.",
        typed=excerpt(text),
    )


def sheet_place(file_name: str, sheet: Sheet, sheets: Sequence[Sheet]) -> str:
    """Name a file and, if it has several, one of its sheets."""
    if len(sheets) > 1:
        return _("{file}, sheet “{sheet}”", file=file_name, sheet=sheet.name)
    return file_name


def describe_skipped_sheet(place: str, sheet: Sheet) -> str:
    """Say why a sheet that has something on it is not read."""
    if sheet.is_hidden:
        return _("{place}: this sheet is hidden, so it is not read.", place=place)
    return _("{place}: this sheet has not the table's headings, so it is not read.", place=place)


def header_index(sheet: Sheet, is_header: Callable[[Cells], bool]) -> int | None:
    """Return the index in `rows` of a sheet's first header, if it has one."""
    return next((index for index, (_number, cells) in enumerate(sheet.rows) if is_header(cells)), None)


def delimited_sheet(file_name: str, text: str, is_header: Callable[[Cells], bool]) -> Sheet | None:
    """Read text as a table, whose header tells the separator. Return None if it has no header, and so is no table."""
    headers = [
        (index, _SEPARATORS.index(separator), separator)
        for separator, top in tops_by_separator(text).items()
        if (index := header_index(top, is_header)) is not None
    ]
    if not headers:
        return None
    _index, _preference, separator = min(headers)
    filled_rows = len(re.findall(r"(?m)^[^\w\n]*\w", text))
    check_card_count(file_name, filled_rows - MOST_ROWS_ABOVE_HEADER)
    return Sheet("", list(_delimited_rows(file_name, text, separator)))


def tops_by_separator(text: str) -> dict[str, Sheet]:
    """Return the first rows of a text as each separator would cut them."""
    start = text[:_HEADER_SEARCH_LENGTH]
    # With a quotation mark that is never closed, the header must still be found, so that the mark can be told of.
    if text.count('"') % 2 == 1:
        start = re.sub(r'(?m)^([^"\n]*(?:"[^"\n]*"[^"\n]*)*)"([^"\n]*)$', r"\1\2", start)
    tops = {}
    for separator in _SEPARATORS:
        tops[separator] = Sheet("", [])
        with suppress(csv.Error):
            tops[separator].rows.extend(islice(_filled_rows(start, separator), MOST_ROWS_ABOVE_HEADER))
    return tops


def _filled_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    for cells in reader:
        if any(map(str.strip, cells)):
            yield number, cells
        number = reader.line_num + 1


def _delimited_rows(file_name: str, text: str, separator: str) -> Iterator[NumberedRow]:
    lines = text.split("\n")
    number = 0
    try:
        for number, cells in _filled_rows(text, separator):
            if _swallows_rows(cells, lines, number, separator):
                raise _unclosed_quote(file_name, number)
            yield number, cells
    except csv.Error:  # a cell has run past the library's limit
        raise _unclosed_quote(file_name, number + 1) from None


def _swallows_rows(cells: list[str], lines: list[str], number: int, separator: str) -> bool:
    """Return whether a stray quotation mark has made one cell of the rows below the line with this number."""
    tall_cells = [cell for cell in cells if separator in cell.partition("\n")[2]]
    if not tall_cells:
        return False
    # Two marks that each stand alone in a cell make sound CSV of all that is between them.
    if any(cell.startswith((separator, "\n")) and cell.endswith(separator) for cell in tall_cells):
        return True
    last_number = number + sum(cell.count("\n") for cell in cells)
    try:
        next(csv.reader(lines[number - 1 : last_number], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _unclosed_quote(file_name: str, line: int) -> RefusalError:
    return RefusalError(_("{file}, line {line}: a quotation mark is never closed.", file=file_name, line=line))
