"""Writes rows of text as xlsx, CSV or TSV, so that no cell becomes a formula."""

import csv
import io
from pathlib import Path

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, current_language
from voevoda.base.spreadsheets import FORMULA_STARTS, escape_formula
from voevoda.base.writing import write_whole

# A column is as wide as its longest text, in characters, within these bounds.
_SHORTEST_TEXT = 11
_COLUMN_PADDING = 3
_WIDEST_COLUMN = 32


def write_sheet(rows: list[list[str]], path: Path) -> None:
    """Write the rows, the first of which is the header, in the format that the file's name ends in."""
    match path.suffix.lower():
        case ".xlsx":
            data = _as_workbook(rows)
        case ".tsv":
            data = _as_delimited(rows, "\t")
        case ".csv":
            # A Russian Excel splits at semicolons.
            data = _as_delimited(rows, ";" if current_language() == "ru" else ",")
        case _:
            raise RefusalError(_("{file}: a sheet's name ends in .xlsx, .csv or .tsv.", file=path))
    write_whole(path, data)


def _as_delimited(rows: list[list[str]], separator: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow(map(escape_formula, row))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the byte-order mark to see UTF-8


def _as_workbook(rows: list[list[str]]) -> bytes:
    from openpyxl import Workbook  # slow to load
    from openpyxl.styles import Font

    workbook = Workbook()
    worksheet = workbook.worksheets[0]
    worksheet.title = _("Cards")
    worksheet.freeze_panes = "B2"
    bold = Font(bold=True)
    for row_number, row in enumerate(rows, start=1):
        for index, text in enumerate(row):
            cell = worksheet.cell(row_number, index + 1, text or None)
            # The text format keeps what is typed in later from becoming a number or a date either.
            cell.data_type = "s"
            cell.number_format = "@"
            cell.quotePrefix = text.startswith(FORMULA_STARTS)
            if row_number == 1:
                cell.font = bold
                worksheet.column_dimensions[cell.column_letter].width = _column_width(rows, index)
    packed = io.BytesIO()
    workbook.save(packed)
    return packed.getvalue()


def _column_width(rows: list[list[str]], index: int) -> int:
    longest = max(len(row[index]) for row in rows)
    return min(_WIDEST_COLUMN, _COLUMN_PADDING + max(_SHORTEST_TEXT, longest))
