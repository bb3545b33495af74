"""The pages, as they will be printed."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from voevoda.base.language import _
from voevoda.documents.sheet import Booklet
from voevoda.painting.fonts import font, write_centred

_GAP = 14
_MOST_KEPT = 8  # painted pages


class Preview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.sides: list[tuple[Booklet, int, bool]] = []
        self._painted: dict[int, QPixmap] = {}
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_booklets(self, booklets: Sequence[Booklet], *, duplex: bool = False) -> None:
        self.sides = [(booklet, *side) for booklet in booklets for side in booklet.sides(duplex=duplex)]
        self.verticalScrollBar().setValue(0)
        self._measure()

    def turn_to(self, faction: str) -> None:
        owners = [booklet.heading.faction and booklet.heading.faction.id for booklet, _page, _back in self.sides]
        if faction in owners:
            self.verticalScrollBar().setValue(round(owners.index(faction) * (self._size().height() + _GAP)))

    def _size(self) -> QSizeF:
        page = self.sides[0][0].paper.page if self.sides else QSizeF(1, 1)
        return page * min(1.2, (self.viewport().width() - 2 * _GAP) / page.width())

    def _measure(self) -> None:
        self._painted = {}
        whole = round(_GAP + len(self.sides) * (self._size().height() + _GAP))
        self.verticalScrollBar().setRange(0, max(0, whole - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.viewport().update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._measure()

    def _picture(self, number: int) -> QPixmap:
        if number not in self._painted:
            (booklet, page, back), ratio = self.sides[number], self.devicePixelRatioF()
            picture = QPixmap((self._size() * ratio).toSize())
            picture.fill(Qt.GlobalColor.white)
            with QPainter(picture) as painter:
                painter.scale(*[picture.width() / booklet.paper.page.width()] * 2)
                booklet.paint(painter, page, back)
            picture.setDevicePixelRatio(ratio)
            self._painted = dict(list(self._painted.items())[-_MOST_KEPT:]) | {number: picture}
        return self._painted[number]

    def paintEvent(self, _event: QPaintEvent) -> None:
        size, top, port = self._size(), self.verticalScrollBar().value(), self.viewport()
        step = size.height() + _GAP
        with QPainter(port) as painter:
            painter.fillRect(port.rect(), self.palette().mid())
            for number in range(int(top // step), min(len(self.sides), int((top + port.height()) // step) + 1)):
                corner = QPointF((port.width() - size.width()) / 2, _GAP + number * step - top)
                painter.drawPixmap(corner.toPoint(), self._picture(number))
            if not self.sides:
                write_centred(
                    painter, QRectF(port.rect()), _("Nothing to print."), font(15), self.palette().text().color()
                )
