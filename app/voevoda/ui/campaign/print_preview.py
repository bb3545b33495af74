"""The pages, as they will be printed."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from voevoda.base.language import _
from voevoda.documents.sheet import Booklet
from voevoda.painting.fonts import font, write_centred

_GAP = 14
_LARGEST_SCALE = 1.2
_MOST_PICTURES_KEPT = 9


class Side(NamedTuple):
    """One side of a sheet."""

    booklet: Booklet
    page: int
    is_back: bool


class Preview(QAbstractScrollArea):
    """A column of pages. Each is painted only when it is scrolled into sight."""

    def __init__(self) -> None:
        super().__init__()
        self.sides: list[Side] = []
        self._pictures: dict[int, QPixmap] = {}  # by the index of the side, the oldest first
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_booklets(self, booklets: Sequence[Booklet], *, duplex: bool = False) -> None:
        self.sides = [Side(booklet, *side) for booklet in booklets for side in booklet.sides(duplex=duplex)]
        self.verticalScrollBar().setValue(0)
        self._measure()

    def turn_to(self, faction: str) -> None:
        """Scroll to a faction's first page, if it has any."""
        for index, side in enumerate(self.sides):
            owner = side.booklet.heading.faction
            if owner and owner.id == faction:
                self.verticalScrollBar().setValue(round(index * (self._page_size().height() + _GAP)))
                return

    def _page_size(self) -> QSizeF:
        page = self.sides[0].booklet.paper.page if self.sides else QSizeF(1, 1)
        return page * min(_LARGEST_SCALE, (self.viewport().width() - 2 * _GAP) / page.width())

    def _measure(self) -> None:
        self._pictures = {}
        whole_height = round(_GAP + len(self.sides) * (self._page_size().height() + _GAP))
        self.verticalScrollBar().setRange(0, max(0, whole_height - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.viewport().update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._measure()

    def _picture(self, index: int) -> QPixmap:
        if index not in self._pictures:
            if len(self._pictures) >= _MOST_PICTURES_KEPT:
                del self._pictures[next(iter(self._pictures))]
            self._pictures[index] = self._paint_side(self.sides[index])
        return self._pictures[index]

    def _paint_side(self, side: Side) -> QPixmap:
        pixel_ratio = self.devicePixelRatioF()
        picture = QPixmap((self._page_size() * pixel_ratio).toSize())
        picture.fill(Qt.GlobalColor.white)
        scale = picture.width() / side.booklet.paper.page.width()
        with QPainter(picture) as painter:
            painter.scale(scale, scale)
            side.booklet.paint(painter, side.page, side.is_back)
        picture.setDevicePixelRatio(pixel_ratio)
        return picture

    def paintEvent(self, _event: QPaintEvent) -> None:
        viewport = self.viewport()
        size = self._page_size()
        step = size.height() + _GAP
        scrolled = self.verticalScrollBar().value()
        first = int(scrolled // step)
        last = min(len(self.sides) - 1, int((scrolled + viewport.height()) // step))
        with QPainter(viewport) as painter:
            painter.fillRect(viewport.rect(), self.palette().mid())
            for index in range(first, last + 1):
                corner = QPointF((viewport.width() - size.width()) / 2, _GAP + index * step - scrolled)
                painter.drawPixmap(corner.toPoint(), self._picture(index))
            if not self.sides:
                colour = self.palette().text().color()
                write_centred(painter, QRectF(viewport.rect()), _("Nothing to print."), font(15), colour)
