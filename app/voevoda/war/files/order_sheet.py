"""Writes a blank sheet, a row a unit, for a second master to fill in and hand back."""

import csv
import io
from collections.abc import Container
from pathlib import Path

from voevoda.base.codes import code_key
from voevoda.base.errors import RefusalError
from voevoda.base.files import FORMULA_STARTS, harmless, write_whole
from voevoda.base.language import _, current_language
from voevoda.war.rules.model.cards import form_of
from voevoda.war.rules.model.state import Game


def write_order_sheet(game: Game, entered: Container[str], path: Path) -> None:
    """The boxes stay blank even where a card is in, so a stale sheet can never undo a correction."""
    write_sheet(_rows(game, entered), path)


def write_sheet(rows: list[list[str]], path: Path) -> None:
    form = path.suffix.lower()
    if form not in (".xlsx", ".csv", ".tsv"):
        raise RefusalError(_("{file}: a sheet's name ends in .xlsx, .csv or .tsv.", file=path))
    write_whole(path, _workbook(rows) if form == ".xlsx" else _delimited(rows, form))


def _rows(game: Game, entered: Container[str]) -> list[list[str]]:
    state, rules = game.state, game.rules
    # A side operation takes a box of its own, besides those that it adds.
    cards = [*rules.operations.values(), *(rules.abilities.values() if rules.settings.abilities else ())]
    added = (
        max(0, *(one.amount * (one.kind == "actions") for one in card.effects)) for card in cards if card.tags.side
    )
    spare = max((1 + actions for actions in added), default=0)
    boxes = max(kind.actions for kind in rules.kinds.values()) + spare
    phases = [_("Phase {number}", number=number) for number in range(1, boxes + 1)]
    rows = [[_("Unit"), *phases, _("Note"), _("Faction"), _("Name"), _("Owner"), _("Place"), _("Already in")]]
    units = sorted(state.units.values(), key=lambda unit: code_key(unit.code))
    for key, faction in state.factions.items():
        own = [(unit.code, str(unit.name), str(unit.owner), unit.at) for unit in units if unit.faction == key]
        for head, *facts in [*own, (form_of(key), _("Global form"), "", "")]:
            rows.append([head, *[""] * (boxes + 1), str(faction.name), *facts, "✓" * (head in entered)])
    return rows


def _delimited(rows: list[list[str]], form: str) -> bytes:
    # A Russian Excel splits at semicolons, and any Excel needs the mark to see UTF-8.
    separator = "\t" if form == ".tsv" else ";" if current_language() == "ru" else ","
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(map(harmless, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: list[list[str]]) -> bytes:
    from openpyxl import Workbook  # slow to load
    from openpyxl.styles import Font

    book = Workbook()
    page = book.worksheets[0]
    page.title, page.freeze_panes, bold = _("Cards"), "B2", Font(bold=True)
    for number, row in enumerate(rows, start=1):
        for column, text in enumerate(row, start=1):
            cell = page.cell(number, column, text or None)
            # Text format, so that what is typed in later does not become a number or a date either.
            cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", text.startswith(FORMULA_STARTS)
            if number == 1:
                cell.font = bold
                page.column_dimensions[cell.column_letter].width = min(
                    30, 3 + max(11, *(len(r[column - 1]) for r in rows))
                )
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()
