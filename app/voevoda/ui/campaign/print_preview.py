"""The pages, as they will be printed."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from voevoda.base.language import _
from voevoda.documents.job import Side, sides_of
from voevoda.documents.sheet import Booklet
from voevoda.painting.fonts import font, write_centred
from voevoda.ui.scale import scale_factor, scaled
from voevoda.ui.tasks import AFTER_PAINTING_MS, Task

_GAP = 14
_LARGEST_SCALE = 1.2
_MOST_PICTURES_KEPT = 9


class PrintPreview(QAbstractScrollArea):
    """A column of pages. Each is painted in another thread once it is scrolled into sight, and is blank until then."""

    def __init__(self) -> None:
        super().__init__()
        self.sides: list[Side] = []
        self._pictures: dict[int, QImage] = {}  # by the index of the side, the oldest first
        self._scale = 1.0
        self._tops: list[float] = [_GAP]  # of each side, and then the end of the column
        self._picture_scale = 0.0  # to the screen's own pixels
        self._index_being_painted = 0
        self._painting = Task(self)
        self._painting.done.connect(self._keep_picture)
        # A page that cannot be painted stays blank, or it would be tried again without end.
        self._painting.refused.connect(lambda: self._keep_picture(QImage()))
        self._painting.stopped.connect(lambda: self._keep_picture(QImage()))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    @property
    def is_painting(self) -> bool:
        return self._painting.is_busy

    def show_booklets(self, booklets: Sequence[Booklet], *, duplex: bool = False, numbered: bool = False) -> None:
        """Show these from their first page. Another thread paints them, so painting must not read the campaign."""
        sides = sides_of(booklets, duplex=duplex, numbered=numbered)
        if sides != self.sides:
            self.sides = sides
            self._forget_pictures()
        self.verticalScrollBar().setValue(0)
        self._measure()

    def turn_to(self, faction: str) -> None:
        """Scroll to a faction's first page, if it has any."""
        for index, side in enumerate(self.sides):
            owner = side.booklet.heading.faction
            if owner and owner.id == faction:
                self.verticalScrollBar().setValue(round(self._tops[index] - _GAP))
                return

    def _measure(self) -> None:
        sizes = [side.size for side in self.sides]
        widest = max((size.width() for size in sizes), default=1)
        self._scale = min(_LARGEST_SCALE * scale_factor(), max(self.viewport().width() - 2 * _GAP, 1) / widest)
        self._tops = list(accumulate((size.height() * self._scale + _GAP for size in sizes), initial=float(_GAP)))
        whole_height = round(self._tops[-1])
        self.verticalScrollBar().setRange(0, max(0, whole_height - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.viewport().update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._measure()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._painting.abandon()

    def _forget_pictures(self) -> None:
        self._painting.abandon()
        self._pictures = {}

    def _keep_picture(self, picture: QImage) -> None:
        in_sight = self._indexes_in_sight()
        out_of_sight = [index for index in self._pictures if index not in in_sight]
        if out_of_sight and len(self._pictures) >= _MOST_PICTURES_KEPT:
            del self._pictures[out_of_sight[0]]
        self._pictures[self._index_being_painted] = picture
        self.viewport().update()

    def _indexes_in_sight(self) -> range:
        scrolled = self.verticalScrollBar().value()
        first = max(0, bisect_right(self._tops, scrolled + _GAP) - 1)
        end = bisect_right(self._tops, scrolled + self.viewport().height() + _GAP)
        return range(first, min(end, len(self.sides)))

    def _ask_for_missing_picture(self) -> None:
        """Begin to paint the first page in sight that has no picture, unless one of them is being painted."""
        pixel_ratio = self.devicePixelRatioF()
        if self._scale * pixel_ratio != self._picture_scale:
            self._picture_scale = self._scale * pixel_ratio
            self._forget_pictures()
        missing = [index for index in self._indexes_in_sight() if index not in self._pictures]
        if not missing or (self.is_painting and self._index_being_painted in missing):
            return
        self._index_being_painted = missing[0]
        side = self.sides[missing[0]]
        picture_size = (side.size * self._picture_scale).toSize()
        self._painting.start(partial(_picture_of, side, picture_size, pixel_ratio), AFTER_PAINTING_MS)

    def paintEvent(self, _event: QPaintEvent) -> None:
        self._ask_for_missing_picture()
        viewport = self.viewport()
        scrolled = self.verticalScrollBar().value()
        with QPainter(viewport) as painter:
            painter.fillRect(viewport.rect(), self.palette().mid())
            for index in self._indexes_in_sight():
                size = self.sides[index].size * self._scale
                corner = QPointF((viewport.width() - size.width()) / 2, self._tops[index] - scrolled).toPoint()
                picture = self._pictures.get(index)
                if picture is None or picture.isNull():
                    painter.fillRect(QRect(corner, size.toSize()), Qt.GlobalColor.white)
                else:
                    painter.drawImage(corner, picture)
            if not self.sides:
                colour = self.palette().text().color()
                write_centred(painter, QRectF(viewport.rect()), _("Nothing to print."), font(scaled(15)), colour)


def _picture_of(side: Side, size: QSize, pixel_ratio: float) -> QImage:
    picture = QImage(size, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    scale = picture.width() / side.size.width()
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        side.paint(painter)
    picture.setDevicePixelRatio(pixel_ratio)
    return picture
