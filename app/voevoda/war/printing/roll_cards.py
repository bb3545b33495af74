"""Lays a card out for a roll, where it is narrow but may be as long as it needs, so that nothing is left off."""

import math
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.model import Heading, Line
from voevoda.documents.narrow import ROLL_TEXT_SIZE, NarrowHead
from voevoda.documents.page_flow import PageFlow
from voevoda.documents.sheet import SMALLEST_TYPE, Painting, Paper
from voevoda.painting.inks import MONO
from voevoda.war.painting.zone_diagram import paint_diagram
from voevoda.war.printing.card_boxes import paint_boxes, tier_height
from voevoda.war.printing.cutouts import Cutout
from voevoda.war.text.content import CardFace, Ways

_ENDLESS = 100_000  # a card is never split
_NARROWEST_BOX = 88
_DIAGRAM_SIDE = 110
_GAP = 5


def roll_card(face: CardFace, heading: Heading, paper: Paper) -> Cutout:
    """Return a card of the deck that has this heading."""
    width = paper.body.width()
    flow = PageFlow(QSizeF(width, _ENDLESS), SMALLEST_TYPE, paragraph_gap=2)
    faction = Line(str(heading.faction.name) if heading.faction else "")
    title = heading._replace(whose=f"{face.title or '________'} {face.name}".strip())
    head = NarrowHead(title, paper, width, [faction])
    flow.add_block(head.height, head.paint)
    flow.add_lines([Line(fact) for fact in face.facts], ROLL_TEXT_SIZE)
    if face.diagram:
        square = QRectF((width - _DIAGRAM_SIDE) / 2, _GAP, _DIAGRAM_SIDE, _DIAGRAM_SIDE)
        sketch, lit = face.diagram
        flow.add_block(square.bottom() + _GAP, lambda painter: paint_diagram(painter, square, sketch, lit, MONO))
    if face.boxes:
        across = int(width // _NARROWEST_BOX)
        space = QRectF(0.5, _GAP, width - 1, math.ceil(len(face.boxes) / across) * tier_height(face))
        flow.add_block(space.bottom() + _GAP, partial(_paint_boxes, face, space, across))
    if face.ways:
        flow.add_lines(list(_way_lines(face.ways)))
    if face.notes:
        flow.add_lines(face.notes[0])
    return Cutout(partial(_paint, flow.pages[0]), _ENDLESS - flow.height_left)


def _way_lines(ways: Ways) -> Iterator[Line]:
    if not ways.rows:
        yield Line("—", ways.heading)
        return
    yield Line("", ways.heading)
    for way in ways.rows:
        yield Line(f"{way.name} → {way.beyond}" if way.beyond else way.name, way.code)


def _paint_boxes(face: CardFace, space: QRectF, across: int, painter: QPainter) -> None:
    paint_boxes(painter, face, space, across)


def _paint(card: Painting, painter: QPainter, cell: QRectF) -> None:
    painter.translate(cell.topLeft())
    card(painter)
