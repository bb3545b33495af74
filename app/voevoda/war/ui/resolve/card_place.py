"""Where a battle's card lies on the map, so that it hides neither the battle nor the map's own controls."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, QSizeF

_BREATHING_ROOM = 16  # around the battlefield, for the tokens that stand over its edge


def place_card(size: QSizeF, room: QRectF, battlefield: QRectF, controls: Sequence[QRectF], last: QRectF) -> QRectF:
    """Return a box in the best corner of the room. It covers the battlefield only if every corner would.

    Of corners that are as good, the one in which the last card lay is kept, so that the eye need not hunt for it.
    """
    surroundings = battlefield.adjusted(-_BREATHING_ROOM, -_BREATHING_ROOM, _BREATHING_ROOM, _BREATHING_ROOM)
    corners = _corners(size, room)
    last_corner = min(corners, key=lambda box: _distance(box, last)) if last.isValid() else None

    def faults(box: QRectF) -> tuple[bool, bool, bool, bool, float]:
        return (
            box.intersects(battlefield),
            box.intersects(surroundings),
            any(map(box.intersects, controls)),
            box is not last_corner,
            -_distance(box, battlefield),
        )

    return min(corners, key=faults)


def room_left_by(card: QRectF, room: QRectF) -> QRectF:
    """Return the strip above, below or beside a card that has room for the largest square."""
    strips = (
        QRectF(room.left(), room.top(), room.width(), card.top() - room.top()),
        QRectF(room.left(), card.bottom(), room.width(), room.bottom() - card.bottom()),
        QRectF(room.left(), room.top(), card.left() - room.left(), room.height()),
        QRectF(card.right(), room.top(), room.right() - card.right(), room.height()),
    )
    strip = max(strips, key=lambda strip: min(strip.width(), strip.height()))
    return strip.adjusted(_BREATHING_ROOM, _BREATHING_ROOM, -_BREATHING_ROOM, -_BREATHING_ROOM)


def _corners(size: QSizeF, room: QRectF) -> list[QRectF]:
    lefts = (room.right() - size.width(), room.left())
    tops = (room.top(), room.bottom() - size.height())
    return [QRectF(left, top, size.width(), size.height()) for left in lefts for top in tops]


def _distance(one: QRectF, other: QRectF) -> float:
    return QLineF(one.center(), other.center()).length()
