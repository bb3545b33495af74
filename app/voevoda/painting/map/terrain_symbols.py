"""Paints mountains and fords, for a map and for its key."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from voevoda.painting.inks import Inks, blend, pen

_PEAK_SPACING = 8.5
_PEAK_SIZES = (1.0, 0.78, 0.92, 0.7)  # in turn, so that a ridge is uneven
_PEAK_HALF_WIDTH = 6.0
_PEAK_HEIGHT = 9.5


def paint_mountains(painter: QPainter, ridge: QPainterPath, inks: Inks, unit: float) -> None:
    """Paint upright peaks along a line. `unit` is the length of one pixel."""
    count = max(1, round(ridge.length() / (_PEAK_SPACING * unit)))
    feet = [ridge.pointAtPercent((number + 0.5) / count) for number in range(count)]
    peaks = [(foot, _PEAK_SIZES[number % len(_PEAK_SIZES)] * unit) for number, foot in enumerate(feet)]
    # The nearer ones hide the further.
    for foot, size in sorted(peaks, key=lambda peak: peak[0].y()):
        top = foot + QPointF(0, -0.6 * _PEAK_HEIGHT) * size
        left = foot + QPointF(-_PEAK_HALF_WIDTH, 0.4 * _PEAK_HEIGHT) * size
        right = foot + QPointF(_PEAK_HALF_WIDTH, 0.4 * _PEAK_HEIGHT) * size
        painter.setPen(pen(inks.text, 0.9 * unit))
        painter.setBrush(QColor(inks.land))
        painter.drawPolygon(QPolygonF([left, top, right]))
        painter.setBrush(QColor("black") if inks.mono else blend(inks.land, inks.text, 0.62))
        painter.drawPolygon(QPolygonF([top, right, right * 0.62 + left * 0.38]))


def paint_ford(painter: QPainter, line: QPainterPath, inks: Inks, unit: float) -> None:
    """Paint stepping stones along a line, on a strip of shallow water."""
    painter.strokePath(line, pen(inks.shallows[-1] if inks.shallows else "white", 8.5 * unit))
    spacing = 6.4
    for colour, width in ((inks.text, 5.4), (inks.land, 3.4)):
        painter.strokePath(line, pen(colour, width * unit, dashes=(0.01, spacing / width - 0.01)))
