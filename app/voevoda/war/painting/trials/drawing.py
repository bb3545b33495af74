"""What the drawings of a trial's report have in common."""

from typing import NamedTuple, Protocol

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from voevoda.base.factions import Faction
from voevoda.painting.fonts import elided, font, write
from voevoda.painting.inks import PAPER, Inks, blend
from voevoda.painting.symbols import paint_shield

SMALL_TYPE = 11
TITLE_TYPE = 12

_SHIELD = QSizeF(14, 16)


class ChartInks(NamedTuple):
    """The colours of charts. Nothing is told by hue alone, so they can be printed in black and white."""

    map: Inks
    page: str
    text: str
    faint: str
    rule: str
    data: str

    def tint(self, share: float) -> QColor:
        """Return the data's colour, thinned with the page's."""
        return blend(self.page, self.data, share)


PAPER_CHARTS = ChartInks(PAPER, page="#ffffff", text="#000000", faint="#3c3c3c", rule="#bdbdbd", data="#1f5a8a")


class ChartDrawing(Protocol):
    """A chart that has been fitted to a width. It is painted with its corner at the origin."""

    size: QSizeF

    def paint(self, painter: QPainter, /) -> None: ...


def paint_faction_name(painter: QPainter, box: QRectF, faction: Faction, inks: ChartInks) -> None:
    """Paint a faction's shield, and as much of its name as fits a box."""
    middle = box.center().y()
    shield = QRectF(box.left() + 1, middle - _SHIELD.height() / 2, _SHIELD.width(), _SHIELD.height())
    paint_shield(painter, shield, faction)
    typeface = font(TITLE_TYPE, bold=True)
    left = shield.right() + 6
    write(painter, left, middle, elided(str(faction.name), typeface, box.right() - left), typeface, inks.text)
