"""Tells holders apart with no colour. The hatches are real lines, since Qt would make a picture of a brush."""

import math
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from voevoda.painting.inks import pen
from voevoda.war.rules.visibility.view import View


class _Hatch(NamedTuple):
    angles: tuple[int, ...]
    gap: float
    width: float = 0.45
    dash: tuple[float, ...] = ()  # in the page's units


_HATCHES = (
    _Hatch((45,), 5),
    _Hatch((0,), 5.5, 1.3, (0.01, 5.5)),
    _Hatch((90,), 5),
    _Hatch((135,), 5),
    _Hatch((0, 90), 8),
    _Hatch((0,), 4.5),
    _Hatch((45, 135), 8),
    _Hatch((0,), 6, 0.7, (4, 5)),
    _Hatch((45,), 11, 1.5),
    _Hatch((90,), 6, 0.7, (4, 5)),
    _Hatch((135,), 11, 1.5),
    _Hatch((45,), 9, 2.4, (0.01, 9)),
)


def paint_hatch(painter: QPainter, area: QPainterPath, view: View, faction: str, within: QRectF) -> None:
    """The wild hold nothing, so they come last."""
    number = sorted(view.factions, key=lambda key: view.factions[key].wild).index(faction)
    hatch, box = _HATCHES[number % len(_HATCHES)], area.boundingRect() & within
    gap = hatch.gap * (1 + 0.6 * (number // len(_HATCHES)))
    painter.save()
    painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
    painter.setPen(pen("black", hatch.width, tuple(length / hatch.width for length in hatch.dash)))
    half = math.hypot(box.width(), box.height()) / 2
    for angle in map(math.radians, hatch.angles):
        along, across = QPointF(math.cos(angle), -math.sin(angle)), QPointF(math.sin(angle), math.cos(angle))
        steps = range(-int(half / gap), int(half / gap) + 1)
        middles = [box.center() + across * (step * gap) + along * (step % 2 * sum(hatch.dash) / 2) for step in steps]
        painter.drawLines([QLineF(middle - along * half, middle + along * half) for middle in middles])
    painter.restore()
