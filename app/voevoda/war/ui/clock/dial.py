"""The two painted countdowns. Each keeps its size, and repaints only itself when its words change."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintEvent

from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.theme import Theme
from voevoda.war.campaign.clock_face import Face, face_of
from voevoda.war.campaign.countdown import Countdown

# The bar is dark in both themes, so these serve for both. Each is a ground, and the ink on it.
_ALARM_COLOURS = {"closing": ("#f0b65a", "#221d15"), "over": ("#b3261e", "#ffffff")}

_HEADER_WIDTH = 190
_NARROWEST_HEADER = 80  # where the header is crowded, only the figures are left
_HEADER_HEIGHT = 28
_HEADER_PADDING = 8

_HALL_WIDTH = 640  # it is laid out for at least this room, and enlarged or shrunk to fit
_HALL_HEIGHT = 84
_HALL_PADDING = 20
_SMALLEST_PERCENT = 10


def _steady_font(size: int) -> QFont:
    """Return a bold font whose figures are all of one width, so that a countdown does not shiver."""
    typeface = QFont(font(size, bold=True))
    typeface.setFeature(QFont.Tag("tnum"), 1)
    return typeface


class _Dial(DrawnWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.face = Face("running", "", "", "")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # or whatever is behind it would be painted too

    def show_countdown(self, countdown: Countdown) -> None:
        """Show how a countdown stands now."""
        face = face_of(countdown)
        if face != self.face:
            self.face = face
            self.setAccessibleName(" ".join(filter(None, (face.figures, face.state, face.deadline))))
            self.update()

    @property
    def _ground_and_ink(self) -> tuple[str, str]:
        return _ALARM_COLOURS.get(self.face.stage, (self._theme.bar, self._theme.on_bar))


class HeaderDial(_Dial):
    """The time left and the deadline, in the window's header."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.setMinimumSize(scaled(_NARROWEST_HEADER), scaled(_HEADER_HEIGHT))
        self.setMaximumSize(self.sizeHint())

    def sizeHint(self) -> QSize:
        return QSize(scaled(_HEADER_WIDTH), scaled(_HEADER_HEIGHT))

    def paintEvent(self, _event: QPaintEvent) -> None:
        face = self.face
        area = self.area
        ground, ink = self._ground_and_ink
        figures = face.state if face.stage == "night" else face.figures
        caption = face.deadline or face.state
        large = _steady_font(17)
        figures_width = QFontMetricsF(large).horizontalAdvance(figures)
        small = font(12)
        right = area.right() - _HEADER_PADDING
        caption = elided(caption, small, right - 2 * _HEADER_PADDING - figures_width)
        caption_left = right - width_of(caption, small)
        figures_left = caption_left - _HEADER_PADDING - figures_width
        with self.painter() as painter:
            painter.fillRect(area.adjusted(-1, -1, 1, 1), QColor(self._theme.bar))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ground))
            painter.drawRoundedRect(area.adjusted(figures_left - _HEADER_PADDING, 0, 0, 0), 5, 5)
            write(painter, figures_left, area.center().y(), figures, large, ink)
            write(painter, caption_left, area.center().y() + 1, caption, small, ink)


class HallDial(_Dial):
    """The same across the top of the public window, in figures that can be read from the back of a hall."""

    @property
    def percent(self) -> int:
        return max(_SMALLEST_PERCENT, int(100 * min(self.width() / _HALL_WIDTH, self.height() / _HALL_HEIGHT)))

    def paintEvent(self, _event: QPaintEvent) -> None:
        face = self.face
        area = self.area
        ground, ink = self._ground_and_ink
        large = _steady_font(76)
        left = 2 * _HALL_PADDING + QFontMetricsF(large).horizontalAdvance(face.figures)
        words = QRectF(left, 0, area.width() - left - _HALL_PADDING, area.height())
        middle = words.center().y()
        with self.painter() as painter:
            painter.fillRect(area.adjusted(-1, -1, 1, 1), QColor(ground))
            write(painter, _HALL_PADDING, middle, face.figures, large, ink)
            main = font(34, bold=True)
            if face.deadline:
                write(painter, left, middle - 20, face.state or _("Hand in your cards"), font(20), ink)
                write(painter, left, middle + 15, elided(face.deadline, main, words.width()), main, ink)
            else:
                write(painter, left, middle, elided(face.state, main, words.width()), main, ink)
