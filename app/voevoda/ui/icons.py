"""Buttons with icons. An icon is a letter of a bundled font, so it is sharp at any size and takes any colour."""

import json
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QApplication, QPushButton

from voevoda.base.paths import bundled_path
from voevoda.painting.fonts import icon_font
from voevoda.ui.keys import key_name
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback

_SIZE = 16
_SIZE_ON_RAIL = 22
# The style sheet leaves room for an icon at these places.
_MIDDLE_FROM_TOP_ON_RAIL = 20
_MIDDLE_FROM_LEFT = 18


@cache
def _codes() -> dict[str, int]:
    return dict(json.loads(bundled_path("resources", "icons", "icons.json").read_bytes()))


class IconButton(QPushButton):
    """A button with one of Lucide's icons, by its name. It is alone, before the words, or above them."""

    def __init__(self, icon_name: str, text: str, do: Callback, role: str = "") -> None:
        super().__init__(text.replace("&", "&&"))
        self._letter = chr(_codes()[icon_name])
        self._is_beside_words = bool(text) and role != "rail"
        self.setProperty("role", role)
        self.setProperty("iconBeside", self._is_beside_words)
        self.setAutoDefault(True)  # so that Enter presses it
        self.setAccessibleName(text)
        self.clicked.connect(lambda: do())

    def show_icon(self, icon_name: str) -> None:
        """Show another icon."""
        self._letter = chr(_codes()[icon_name])
        self.update()

    def describe(self, name: str, key: str) -> None:
        """Say what the button does and which key does the same, in its tooltip and to a screen reader."""
        self.setAccessibleName(name)
        self.setAccessibleDescription(key_name(key))
        self.setToolTip(f"{name} ({key_name(key)})")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        middle = QRectF(self.rect()).center()
        size = scaled(_SIZE)
        if self.property("role") == "rail":
            size = scaled(_SIZE_ON_RAIL)
            middle.setY(scaled(_MIDDLE_FROM_TOP_ON_RAIL))
        elif self._is_beside_words:
            middle.setX(scaled(_MIDDLE_FROM_LEFT))
        with QPainter(self) as painter:
            painter.setFont(icon_font(size))
            painter.setPen(self._ink())
            # An icon fills a square of the font's size, which stands on the baseline.
            painter.drawText(QPointF(round(middle.x() - size / 2), round(middle.y() + size / 2)), self._letter)

    def _ink(self) -> QColor:
        """Return the icon's colour. The button's own palette does not follow the style sheet's states."""
        colours = QPalette.ColorRole
        if self.isChecked():
            colour = colours.Link
        elif self.property("role") == "rail":
            colour = colours.BrightText
        elif self.property("role") == "main":
            colour = colours.HighlightedText
        else:
            colour = colours.ButtonText
        group = QPalette.ColorGroup.Active if self.isEnabled() else QPalette.ColorGroup.Disabled
        return QApplication.palette().color(group, colour)


def rail_button(icon_name: str, title: str, do: Callback, key: str = "") -> IconButton:
    """Return a button for the rail, which stays down while its page or its tool is chosen. The caller binds the key."""
    button = IconButton(icon_name, title, do, "rail")
    button.setCheckable(True)
    if key:
        button.describe(title, key)
    return button
