"""Paints the boxes of a card, in which a player writes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from voevoda.documents.sheet import SMALLEST_TYPE
from voevoda.painting.fonts import elided, font, write
from voevoda.painting.inks import pen
from voevoda.war.text.content import MOST_BOXES_ACROSS, CardFace

_PLAIN_BOX_HEIGHT = 44
_BOX_HEADING_HEIGHT = 16
_LOWEST_RULED_ROW = 24


def tier_height(face: CardFace) -> float:
    """Return the height that a tier of a card's boxes needs, with all its ruled rows."""
    return _BOX_HEADING_HEIGHT + face.rows * (_LOWEST_RULED_ROW + 1) if face.rows > 1 else _PLAIN_BOX_HEIGHT


def paint_boxes(painter: QPainter, face: CardFace, space: QRectF, across: int = MOST_BOXES_ACROSS) -> float:
    """Paint the boxes, and return their bottom. Ruled ones fill the card, and plain ones leave space for the notes."""
    starts = range(0, len(face.boxes), across)
    tiers = [face.boxes[start : start + across] for start in starts]
    width = space.width() / len(tiers[0])
    if face.rows > 1:
        height = space.height() / len(tiers)
        ruled_rows = max(1, min(face.rows, int((height - _BOX_HEADING_HEIGHT) // _LOWEST_RULED_ROW)))
    else:
        height = _PLAIN_BOX_HEIGHT
        ruled_rows = 0
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for number, heading in enumerate(face.boxes):
        tier, column = divmod(number, across)
        box = QRectF(space.left() + column * width, space.top() + tier * height, width, height)
        if number < len(face.boxes) - face.spare_boxes:
            _paint_box(painter, box, heading, ruled_rows)
        else:
            _paint_spare_box(painter, box, heading, begins_tier=column == 0)
    return space.top() + len(tiers) * height


def _paint_spare_box(painter: QPainter, box: QRectF, heading: str, *, begins_tier: bool) -> None:
    """Paint a dashed box, with a place for the serial of the operation that adds its action."""
    small = font(SMALLEST_TYPE)
    write(painter, box.left() + 3, box.top() + 8, elided(heading, small, box.width() - 3), small, "black")
    write(painter, box.left() + 3, box.top() + 21, "#", small, "black")
    painter.setPen(pen("black", 0.8, dashes=(4, 4)))
    painter.drawPolyline([box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()])
    if begins_tier:  # otherwise its neighbour closes it
        painter.drawLine(box.topLeft(), box.bottomLeft())


def _paint_box(painter: QPainter, box: QRectF, heading: str, ruled_rows: int) -> None:
    small = font(SMALLEST_TYPE)
    write(painter, box.left() + 4, box.top() + 8, elided(heading, small, box.width() - 5), small, "black")
    painter.setPen(pen("black", 1))
    painter.drawRect(box)
    painter.setPen(pen("black", 0.5))
    for row in range(ruled_rows):
        y = box.top() + _BOX_HEADING_HEIGHT + row * (box.height() - _BOX_HEADING_HEIGHT) / ruled_rows
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
