"""Reads a file of pins, which has a row of x, y, name and kind for each sector."""

import csv
import io
import math
from pathlib import Path

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError, at_line, excerpt
from voevoda.base.language import _
from voevoda.base.reading import read_text
from voevoda.maps.formats.steering import MOST_PINS, Pin

_COLUMNS = ("x", "y", "name", "kind")
_RUSSIAN_HEADINGS = {"х": "x", "у": "y", "название": "name", "имя": "name", "вид": "kind", "тип": "kind"}
_IS_SEA = {"": False, "land": False, "суша": False, "sea": True, "море": True}
_SEPARATORS = ",;\t"


def read_pins(path: Path) -> tuple[Pin, ...]:
    """Return a file's pins. Its first row may have the headings, in any order."""
    rows = _rows_of(read_text(path), path)
    columns = list(_COLUMNS)
    if rows:
        headings = [_RUSSIAN_HEADINGS.get(cell.casefold(), cell.casefold()) for cell in rows[0][1]]
        if {"x", "y"} <= set(headings):
            columns = headings
            del rows[0]
    if not rows:
        raise RefusalError(_("{file}: it has no pins. Each row is x,y,name,kind.", file=path))
    if len(rows) > MOST_PINS:
        raise RefusalError(_("{file}: more than the limit of {limit} pins.", file=path, limit=MOST_PINS))
    pins = []
    problems = []
    for line, cells in rows:
        try:
            pins.append(_pin_of(cells, columns))
        except RefusalError as refusal:
            problems.append(at_line(path, line, refusal))
    if problems:
        raise RefusalError(*problems)
    return tuple(pins)


def _rows_of(text: str, path: Path) -> list[tuple[int, list[str]]]:
    """Return each row that is not blank, with its line's number."""
    if text.startswith("sep="):  # a spreadsheet's hint
        text = "\n" + text.partition("\n")[2]
    first_line = text.strip().partition("\n")[0]
    # Where commas are decimal points, the separator is another.
    separator = next((other for other in _SEPARATORS[1:] if first_line.count(other) >= 2), ",")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        cause = _("A quotation mark is not closed.")
        raise RefusalError(at_line(path, reader.line_num, cause)) from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _pin_of(cells: list[str], columns: list[str]) -> Pin:
    if any(cells[len(columns) :]):
        raise RefusalError(_("It has too many cells. Put a name that has a comma in quotation marks."))
    row = dict(zip(columns, cells, strict=False))
    kind = row.get("kind", "").casefold()
    if kind not in _IS_SEA:
        raise RefusalError(_("The kind is “{typed}”, and must be land or sea.", typed=excerpt(row["kind"])))
    name = row.get("name", "")
    if len(name) > LONGEST_NAME:
        raise RefusalError(_("{what}: at most {limit} characters fit here.", what=_("Name"), limit=LONGEST_NAME))
    return Pin((_number(row.get("x", "")), _number(row.get("y", ""))), name, _IS_SEA[kind])


def _number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise RefusalError(_("“{typed}” is not a number of pixels.", typed=excerpt(text)))
    return number
