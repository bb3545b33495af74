"""A sheet of paper, and the heading that every page has. Lengths are in 96ths of an inch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter

from voevoda.base.factions import Faction
from voevoda.base.language import _, current_language, speaking
from voevoda.documents.model import Heading
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import MONO, PAPER, Inks, pen
from voevoda.painting.symbols import paint_shield, picture_of

Painting = Callable[[QPainter], None]

SMALLEST = 11  # 8¼ points

_MARGIN = 42
_HEADER = 46


class Paper(NamedTuple):
    size: str = "a4"  # or "letter"
    mono: bool = False

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QPageSize.PageSizeId.Letter if self.size == "letter" else QPageSize.PageSizeId.A4)

    @property
    def page(self) -> QSizeF:
        return self.page_size.size(QPageSize.Unit.Inch) * 96

    @property
    def body(self) -> QSizeF:
        return self.page - QSizeF(2 * _MARGIN, 2 * _MARGIN + _HEADER)

    @property
    def inks(self) -> Inks:
        return MONO if self.mono else PAPER

    def worn(self, faction: Faction) -> Faction:
        return replace(faction, colour="#000000") if self.mono else faction


class Booklet:
    """Pages that belong together. Each is painted with the corner of its body at the origin."""

    def __init__(self, heading: Heading, paper: Paper, pages: Sequence[Painting], *, is_cut: bool = False) -> None:
        self.heading = heading
        self.paper = paper
        self._pages = pages
        self._is_cut = is_cut
        self._language = current_language()

    def sides(self, *, duplex: bool) -> list[tuple[int, bool]]:
        """Each page's number from 0, and whether this is its blank back. What is to be cut out has blank backs."""
        last = len(self._pages) - 1
        backed = range(last + 1) if self._is_cut else [last] * (last % 2 == 0)
        return [(page, back) for page in range(last + 1) for back in (False, True)[: 1 + (duplex and page in backed)]]

    def paint(self, painter: QPainter, page: int, back: bool = False) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(_MARGIN, _MARGIN)
        with speaking(self._language):
            place = _("page {page} of {pages}", page=page + 1, pages=len(self._pages))
            self._paint_heading(painter, _("{page}, blank back", page=place) if back else place)
            painter.translate(0, _HEADER)
            if not back:
                self._pages[page](painter)
        painter.restore()

    def _paint_heading(self, painter: QPainter, place: str) -> None:
        heading, right, left = self.heading, self.paper.body.width(), 0.0
        if not (picture := picture_of(heading.picture)).isNull():
            painter.drawImage(QRectF(0, 0, 33, 33), picture)
            left = 40
        elif heading.faction:
            paint_shield(painter, QRectF(0, 0, 29, 33), self.paper.worn(heading.faction))
            left = 38
        title, small, stamp = font(19, bold=True), font(12), font(13, bold=True)
        mark = width_of(heading.mark, stamp) + 16 if heading.mark else 0
        write(painter, left, 8, elided(heading.whose, title, right - left - mark - 8), title, "black")
        write(
            painter,
            left,
            27,
            elided(heading.subtitle, small, right - left - width_of(place, small) - 20),
            small,
            "black",
        )
        write(painter, right - width_of(place, small), 27, place, small, "black")
        if mark:
            painter.fillRect(box := QRectF(right - mark, -2, mark, 20), Qt.GlobalColor.black)
            write_centred(painter, box, heading.mark, stamp, "white")
        painter.setPen(pen("black", 1))
        painter.drawLine(QPointF(0, 38), QPointF(right, 38))


def paint_cut_marks(painter: QPainter, cell: QSizeF, columns: int, rows: int) -> None:
    """A cross at each corner, and a dotted line for the scissors between them."""
    xs, ys = [n * cell.width() for n in range(columns + 1)], [n * cell.height() for n in range(rows + 1)]
    painter.setPen(pen("black", 0.5, (0.1, 9)))
    for x in xs:
        painter.drawLine(QPointF(x, 0), QPointF(x, ys[-1]))
    for y in ys:
        painter.drawLine(QPointF(0, y), QPointF(xs[-1], y))
    painter.setPen(pen("black", 0.6))
    for corner in (QPointF(x, y) for x in xs for y in ys):
        for arm in (QPointF(5, 0), QPointF(0, 5)):
            painter.drawLine(corner - arm, corner + arm)
