"""Larger type. Every length in the window's code is written as it is at 100%, and is enlarged here.

Layouts, the style sheet and text pages do that by themselves. A length that is given straight to a widget goes through
`scaled`, and a widget that paints itself is a `DrawnWidget`. Paper never comes this way.
"""

import re
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QMouseEvent, QPainter, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from voevoda.painting.inks import antialiased_painter

SCALES = (100, 115, 125, 150, 175, 200)  # per cent

_PIXELS_IN_CSS = re.compile(r"\b(\d+)px\b")

_percent = 100


def use_scale(percent: int) -> None:
    """Set the scale of the widgets that are built from now on. One that is not on offer counts as 100%."""
    global _percent
    _percent = percent if percent in SCALES else 100


def scale_percent() -> int:
    """Return the scale that is in use."""
    return _percent


def scale_factor() -> float:
    """Return how many of a widget's pixels go to one pixel of the code's."""
    return _percent / 100


def scaled(length: float) -> int:
    """Return a length of the code's in a widget's pixels."""
    return round(length * scale_factor())


def unscaled(box: QRect, percent: int | None = None) -> QRectF:
    """Return a box of a widget's pixels in the code's, at this scale or else at the one in use."""
    factor = (percent or _percent) / 100
    return QRectF(QPointF(box.topLeft()) / factor, QSizeF(box.size()) / factor)


def scaled_css(css: str) -> str:
    """Return a style with each of its lengths in `px` enlarged."""
    return _PIXELS_IN_CSS.sub(lambda length: f"{scaled(int(length[1]))}px", css)


@runtime_checkable
class OutlastsScale(Protocol):
    """A window of its own that stays open while the main one is built again."""

    def take_scale(self) -> None:
        """Set again whatever lengths were given to its widgets, now that the scale has changed."""


class DrawnWidget(QWidget):
    """A widget that paints itself as if at 100%, and is shown enlarged.

    Its `area`, its `painter` and the mouse's events are all in the code's pixels. Qt's own `rect` and `width` are not.
    """

    @property
    def percent(self) -> int:
        """The scale at which it is shown. A widget for a projector works out one of its own."""
        return _percent

    @property
    def area(self) -> QRectF:
        """The whole of the widget."""
        return unscaled(self.rect(), self.percent)

    @property
    def pixel_ratio(self) -> float:
        """The ratio that a kept picture needs, to be as sharp as the screen."""
        return self.devicePixelRatioF() * (self.percent / 100)

    def painter(self) -> QPainter:
        """Return an antialiasing painter on the widget."""
        painter = antialiased_painter(self)
        if self.percent != 100:
            # Unlike `scale`, a window and a viewport outlast a later `setTransform`.
            painter.setWindow(0, 0, 100, 100)
            painter.setViewport(0, 0, self.percent, self.percent)
        return painter

    def update_part(self, part: QRegion) -> None:
        """Have a part of the area painted again."""
        factor = self.percent / 100
        self.update(QTransform.fromScale(factor, factor).map(part))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or self.percent == 100:
            return super().event(event)
        point = event.position() / (self.percent / 100)
        moved = QMouseEvent(
            event.type(), point, event.globalPosition(), event.button(), event.buttons(), event.modifiers()
        )
        is_known = super().event(moved)
        event.setAccepted(moved.isAccepted())
        return is_known
