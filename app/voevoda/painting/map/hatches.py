"""Tells holders apart with no colour. The hatches are real lines, since Qt would make a picture of a brush."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from voevoda.base.factions import Faction
from voevoda.painting.inks import pen


class _Hatch(NamedTuple):
    angles: tuple[int, ...]  # in degrees; there is a set of lines for each
    gap: float
    width: float = 0.45
    dash: tuple[float, ...] = ()  # in the page's units


_HATCHES = (
    _Hatch((45,), gap=5),
    _Hatch((0,), gap=5.5, width=1.3, dash=(0.01, 5.5)),
    _Hatch((90,), gap=5),
    _Hatch((135,), gap=5),
    _Hatch((0, 90), gap=8),
    _Hatch((0,), gap=4.5),
    _Hatch((45, 135), gap=8),
    _Hatch((0,), gap=6, width=0.7, dash=(4, 5)),
    _Hatch((45,), gap=11, width=1.5),
    _Hatch((90,), gap=6, width=0.7, dash=(4, 5)),
    _Hatch((135,), gap=11, width=1.5),
    _Hatch((45,), gap=9, width=2.4, dash=(0.01, 9)),
)
_INK = "#8a8a8a"  # paler than the borders, so that they are never taken for one another
_WIDER_WHEN_REUSED = 0.6  # of its gap, each time that the hatches run out
_LINES_AT_ONCE = 4  # no other Python thread runs during a call to Qt, so a long one would hold the window up


def _hatch_of(holder: str, factions: Mapping[str, Faction]) -> _Hatch:
    # The wild hold nothing, so they come last.
    number = sorted(factions, key=lambda key: factions[key].wild).index(holder)
    reuses, index = divmod(number, len(_HATCHES))
    hatch = _HATCHES[index]
    return hatch._replace(gap=hatch.gap * (1 + _WIDER_WHEN_REUSED * reuses))


def paint_hatch(
    painter: QPainter, area: QPainterPath, holder: str, factions: Mapping[str, Faction], within: QRectF
) -> None:
    """Fill an area with its holder's hatch."""
    hatch = _hatch_of(holder, factions)
    box = area.boundingRect() & within
    painter.save()
    painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
    painter.setPen(pen(_INK, hatch.width, dashes=tuple(length / hatch.width for length in hatch.dash)))
    for degrees in hatch.angles:
        lines = _lines_across(box, hatch, math.radians(degrees))
        for first in range(0, len(lines), _LINES_AT_ONCE):
            painter.drawLines(lines[first : first + _LINES_AT_ONCE])
    painter.restore()


def _lines_across(box: QRectF, hatch: _Hatch, angle: float) -> list[QLineF]:
    radius = math.hypot(box.width(), box.height()) / 2
    along = QPointF(math.cos(angle), -math.sin(angle))
    across = QPointF(math.sin(angle), math.cos(angle))
    # A line that is further from the centre than this would miss the box.
    reach = (box.width() * abs(across.x()) + box.height() * abs(across.y())) / 2 + hatch.width
    last = int(min(radius, reach) / hatch.gap)
    even_line = QLineF(box.center() - along * radius, box.center() + along * radius)
    odd_line = even_line.translated(along * (sum(hatch.dash) / 2))  # as bricks are laid
    lines = []
    for number in range(-last, last + 1):
        line = odd_line if number % 2 else even_line
        lines.append(line.translated(across * (number * hatch.gap)))
    return lines
