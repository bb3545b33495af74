"""The tables of units, enterprises and cards, in and out of a paste or a sheet."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.files import as_meant, decode
from voevoda.base.language import LANGUAGES, _, by_look, speaking, words_of
from voevoda.war.files.order_sheet import write_sheet
from voevoda.war.files.orders import Source
from voevoda.war.files.rosters import COLUMNS, Roster, Row, heading, rows_of
from voevoda.war.files.sheets import Formula, Sheet, delimited_sheet, is_workbook, workbook_sheets
from voevoda.war.rules.model.state import Game

MOST_ROWS = 2000

_ALSO = {
    "code": "unit отряд",
    "at": "sector location сектор где",
    "name": "имя",
    "kind": "type тип вид",
    "serial": "card карточка",
}


def _column_of(roster: Roster) -> dict[str, str]:
    found = {by_look(word): column for column in COLUMNS[roster] for word in (column, *_ALSO.get(column, "").split())}
    for language in LANGUAGES:
        with speaking(language):
            found |= {by_look("".join(words_of(heading(column)))): column for column in COLUMNS[roster]}
    return found


def _text(cell: object, place: str) -> str:
    if isinstance(cell, Formula):
        raise RefusalError(_("{place}: a formula has no stored result. Save the sheet again.", place=place))
    return as_meant(str(int(cell) if isinstance(cell, float) and cell.is_integer() else "" if cell is None else cell))


def read_roster(roster: Roster, source: Source) -> list[tuple[str, Row]]:
    """Rows with their places. Columns go by their headings, in any order; others are ignored, as is all above them."""
    known, (name, data) = _column_of(roster), source

    def columns_in(cells: Sequence[object]) -> list[str | None]:
        return [known.get(by_look("".join(words_of(str(cell)[:60])))) for cell in cells]

    def is_header(cells: Sequence[object]) -> bool:
        return len(set(columns_in(cells)) - {None}) > 1

    sheets: list[Sheet | None]
    sheets = (
        [*workbook_sheets(name, data)]
        if is_workbook(name, data)
        else [delimited_sheet(name, decode(data, name), is_header)]
    )
    for sheet in filter(None, sheets):
        top = next((index for index, (_number, cells) in enumerate(sheet.rows) if is_header(cells)), None)
        if top is None:
            continue
        if len(sheet.rows) - top - 1 > MOST_ROWS:
            raise RefusalError(_("{file}: a table has up to {limit} rows.", file=name, limit=MOST_ROWS))
        columns, rows = columns_in(sheet.rows[top][1]), []
        for cell, column in zip(sheet.rows[top][1], columns, strict=True):
            if (
                not column
                and (near := get_close_matches(by_look(str(cell)[:60]), known, 1, 0.75))
                and known[near[0]] not in columns
            ):
                cause = _(
                    "{file}: is the heading “{typed}” meant to be “{name}”?",
                    file=name,
                    typed=excerpt(str(cell)),
                    name=heading(known[near[0]]),
                )
                raise RefusalError(cause)
        for number, cells in sheet.rows[top + 1 :]:
            place = f"{name}, " + _("Row {row}", row=number).lower()
            padded = [*cells, *[""] * len(columns)]
            row = {column: _text(cell, place) for column, cell in zip(columns, padded, strict=False) if column}
            rows += [(place, row)] * any(map(str.strip, row.values()))
        return rows
    wanted = ", ".join(map(heading, COLUMNS[roster]))
    raise RefusalError(_("{file}: no row has the table's headings: {headings}.", file=name, headings=wanted))


def write_roster(game: Game, roster: Roster, path: Path) -> None:
    columns = COLUMNS[roster]
    write_sheet([list(map(heading, columns)), *([row[one] for one in columns] for row in rows_of(game, roster))], path)
