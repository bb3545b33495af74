"""Finds the tick cards on a job's pages, and writes where their boxes are, for anyone who wants to test a reader."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QRectF

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.writing import write_whole
from voevoda.documents.sheet import MM, Booklet
from voevoda.war.printing.cutouts import places_of
from voevoda.war.printing.print_queue import PrintItem
from voevoda.war.printing.ticks.deck import place_in_cell
from voevoda.war.printing.ticks.register import TickCard
from voevoda.war.text.content import TickDeck


def tick_cards_in(booklets: Sequence[Booklet]) -> list[TickCard]:
    """Return the tick cards of a job."""
    return [card for _page, _cell, card in _placed_cards(booklets, duplex=False)]


def check_marks_file(path: Path, items: Sequence[PrintItem]) -> None:
    """Refuse, before anything is printed, a file of marks that could not be written."""
    if path.suffix.lower() != ".json":  # or a slip of the hand could replace the campaign
        raise RefusalError(_("{file}: the name of a file of marks ends in .json.", file=path))
    if not any(isinstance(item.content, TickDeck) for item in items):
        raise RefusalError(_("There are no tick cards in this job. Add --what ticks."))


def write_marks_file(path: Path, booklets: Sequence[Booklet], *, duplex: bool) -> None:
    """Write where each card, box and line to write on is, in millimetres from its page's top left."""
    cards = []
    for page, cell, card in _placed_cards(booklets, duplex=duplex):
        boxes = [
            {"phase": box.phase, "action": box.action, "rect": _in_millimetres(place_in_cell(card, box.rect, cell))}
            for box in card.layout.boxes
        ]
        write_in = [{"rect": _in_millimetres(place_in_cell(card, card.layout.write_in, cell))}]
        unit = card.layout.unit
        if card.is_on_roll:  # the printer cuts it, so it has the whole page
            cell = cell.adjusted(-cell.x(), -cell.y(), cell.x(), cell.y())
        cards.append({"unit": unit, "page": page, "rect": _in_millimetres(cell), "boxes": boxes, "write_in": write_in})
    write_whole(path, json.dumps({"cards": cards}, ensure_ascii=False).encode())


def _placed_cards(booklets: Sequence[Booklet], *, duplex: bool) -> Iterator[tuple[int, QRectF, TickCard]]:
    for page, cell, label in places_of(booklets, duplex=duplex):
        if isinstance(label, TickCard):
            yield page, cell, label


def _in_millimetres(rect: QRectF) -> list[float]:
    return [round(length / MM, 2) for length in (rect.x(), rect.y(), rect.width(), rect.height())]
