"""Lays out cards that are to be cut apart."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from voevoda.base.factions import Faction
from voevoda.documents.model import Line
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Paper
from voevoda.documents.wrapped_text import WrappedText
from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.painting.inks import MONO, pen
from voevoda.painting.symbols import paint_shield
from voevoda.war.painting.zone_diagram import paint_diagram
from voevoda.war.printing.cutouts import lay_out_cells
from voevoda.war.text.content import CardFace, Deck

_PADDING = 11
_TITLE_INDENT = 33  # the shield stands before it
_TITLE_SIZES = (19, 15)  # the first that fits is used, or else the smallest type
_HEAD_HEIGHT = 35
_LARGEST_DIAGRAM = 81
_MOST_FACT_LINES = 2

# The boxes in which a player writes.
_MOST_BOXES_ACROSS = 5
_PLAIN_BOX_HEIGHT = 48
_BOX_HEADING_HEIGHT = 16
_LOWEST_RULED_ROW = 24


def lay_out_deck(deck: Deck, paper: Paper) -> Booklet:
    """Lay a deck out as pages of cards."""
    faction = paper.recoloured(deck.heading.faction) if deck.heading.faction else None
    cells = [partial(_paint_card, face, faction) for face in deck.faces]
    return lay_out_cells(deck.heading, paper, cells, columns=deck.columns, rows=_rows_on_a_page(deck))


def _rows_on_a_page(deck: Deck) -> int:
    """Make the cards taller if their boxes need several tiers."""
    tiers = max((math.ceil(len(face.boxes) / _MOST_BOXES_ACROSS) for face in deck.faces), default=1)
    if tiers < 2:
        return deck.rows
    return 3 if tiers < 4 else 2


def _paint_card(face: CardFace, faction: Faction | None, painter: QPainter, cell: QRectF) -> None:
    body = cell.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
    _paint_head(painter, face, faction, body)
    if face.diagram:
        side = min(_LARGEST_DIAGRAM, body.width() / 3)
        corner = QRectF(body.right() - side, body.top(), side, side)
        paint_diagram(painter, corner, face.diagram.sketch, face.diagram.lit, MONO)
        body = body.adjusted(0, 0, -side - 6, 0)
    y = body.top() + _HEAD_HEIGHT
    for fact in face.facts:
        text = WrappedText(Line(fact), 12, body.width())
        text.paint(painter, body.left(), y, last=_MOST_FACT_LINES)
        y += min(text.line_count, _MOST_FACT_LINES) * text.leading
    if face.boxes:
        y = _paint_boxes(painter, face, QRectF(body.left(), y + 4, body.width(), body.bottom() - y - 4))
    for text in _notes_that_fit(face.notes, body.width(), body.bottom() - y):
        lines_left = max(0, int((body.bottom() + 6 - y) // text.leading))
        text.paint(painter, body.left(), y + 4, last=lines_left)
        y += text.height


def _paint_head(painter: QPainter, face: CardFace, faction: Faction | None, body: QRectF) -> None:
    """Paint the faction's shield and name, and the card's title and name."""
    left = body.left() + _TITLE_INDENT
    top = body.top()
    if faction:
        paint_shield(painter, QRectF(body.left(), top, 26, 30), faction)
        small = font(SMALLEST_TYPE)
        write(painter, left, top + 25, elided(str(faction.name), small, body.right() - left), small, "black")
    title_font = _title_font(face.title, body.right() - left)
    write(painter, left, top + 8, face.title or "________", title_font, "black")
    left += width_of(face.title, title_font) + 8
    write(painter, left, top + 10, elided(face.name, font(13), body.right() - left), font(13), "black")


def _title_font(title: str, width: float) -> QFont:
    for size in _TITLE_SIZES:
        if width_of(title, font(size, bold=True)) < width:
            return font(size, bold=True)
    return font(SMALLEST_TYPE, bold=True)


def _notes_that_fit(versions: Sequence[Sequence[Line]], width: float, height: float) -> list[WrappedText]:
    """Return the first version of the notes that fits, or else the last."""
    texts: list[WrappedText] = []
    for lines in versions:
        texts = [WrappedText(line, SMALLEST_TYPE, width) for line in lines]
        if sum(text.height for text in texts) <= height:
            break
    return texts


def _paint_boxes(painter: QPainter, face: CardFace, space: QRectF) -> float:
    """Paint the boxes, and return their bottom. Ruled ones fill the card, and plain ones leave space for the notes."""
    starts = range(0, len(face.boxes), _MOST_BOXES_ACROSS)
    tiers = [face.boxes[start : start + _MOST_BOXES_ACROSS] for start in starts]
    width = space.width() / len(tiers[0])
    if face.rows > 1:
        height = space.height() / len(tiers)
        ruled_rows = max(1, min(face.rows, int((height - _BOX_HEADING_HEIGHT) // _LOWEST_RULED_ROW)))
    else:
        height = _PLAIN_BOX_HEIGHT
        ruled_rows = 0
    painter.setBrush(Qt.BrushStyle.NoBrush)
    y = space.top()
    for headings in tiers:
        for number, heading in enumerate(headings):
            _paint_box(painter, QRectF(space.left() + number * width, y, width, height), heading, ruled_rows)
        y += height
    return y


def _paint_box(painter: QPainter, box: QRectF, heading: str, ruled_rows: int) -> None:
    small = font(SMALLEST_TYPE)
    write(painter, box.left() + 4, box.top() + 8, elided(heading, small, box.width() - 5), small, "black")
    painter.setPen(pen("black", 1))
    painter.drawRect(box)
    painter.setPen(pen("black", 0.5))
    for row in range(ruled_rows):
        y = box.top() + _BOX_HEADING_HEIGHT + row * (box.height() - _BOX_HEADING_HEIGHT) / ruled_rows
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
