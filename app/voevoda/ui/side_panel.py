"""The panel at the right of the map. The master drags its edge, and it widens by itself for a table."""

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTableView, QWidget

from voevoda.base.language import _
from voevoda.painting.inks import antialiased_painter
from voevoda.ui.menu_items import SEPARATOR, MenuItem
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import scale_factor, scaled
from voevoda.ui.widgets import column

_GRIP_WIDTH = 8  # it lies in the margin of whatever the panel holds
_GRIP_MARK = QSize(3, 44)
_MENU_STEP = 80
_MOST_ADDED = 4000
_SHARE_FOR_TABLES = 0.62  # of the window's width, at most; the master may drag further


class SidePanel(QWidget):
    """Holds one widget. Its usual width is also its least, since the forms are laid out for that.

    The width that the master has added is one preference for all panels, kept as at 100%. It is only a wish:
    in a small window the layout keeps the map's least width first.
    """

    def __init__(self, content: QWidget, usual_width: int, preferences: Preferences) -> None:
        super().__init__()
        self._usual_width = scaled(usual_width)
        self._preferences = preferences
        self._chosen_width = self._usual_width + scaled(min(max(preferences.values.wider_panel, 0), _MOST_ADDED))
        self._needs: dict[QObject, int] = {}  # the widths that the tables on show need
        self._is_overruled = False  # the master has chosen a width while those tables were on show
        self._asked_width = 0
        self.setMinimumWidth(self._usual_width)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.setLayout(column(content))
        self.grip = _Grip(self)

    def sizeHint(self) -> QSize:
        needed = 0 if self._is_overruled else max(self._needs.values(), default=0)
        allowed = round(self.window().width() * _SHARE_FOR_TABLES)
        return QSize(max(self._chosen_width, self._asked_width, min(needed, allowed)), super().sizeHint().height())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.grip.resize(scaled(_GRIP_WIDTH), self.height())

    # The master's choice

    def choose_width(self, width: int) -> None:
        """Take this width, whatever the tables on show need."""
        self._chosen_width = max(width, self._usual_width)
        self._is_overruled = bool(self._needs)
        self.updateGeometry()

    def keep_width(self, width: int) -> None:
        """Take this width, and remember it for the next run."""
        self.choose_width(width)
        self._preferences.change(wider_panel=round((self._chosen_width - self._usual_width) / scale_factor()))

    def take_usual_width(self) -> None:
        """Forget the master's choice."""
        self.keep_width(self._usual_width)
        self._is_overruled = False

    def menu_items(self) -> list[MenuItem]:
        """Return the View menu's items, which do by keys what the edge does by the mouse."""
        step = scaled(_MENU_STEP)
        return [
            MenuItem(_("Wider panel"), lambda: self.keep_width(self.width() + step), master_only=False),
            MenuItem(_("Narrower panel"), lambda: self.keep_width(self.width() - step), master_only=False),
            MenuItem(_("The panel's usual width"), self.take_usual_width, master_only=False),
            SEPARATOR,
        ]

    # Room for tables

    def ask_for(self, width: int) -> None:
        """Be at least this wide, as far as the map allows, until another width is asked for."""
        self._asked_width = width
        self.updateGeometry()

    def watch_tables(self, holder: QWidget) -> None:
        """Widen for each table in this widget, for as long as it is on show and its columns would not fit."""
        for table in holder.findChildren(QTableView):
            if not table.property("isWatched"):
                table.setProperty("isWatched", True)
                table.installEventFilter(self)

    def eventFilter(self, table: QObject, event: QEvent) -> bool:
        # A table paints its frame when it is shown or resized, and when a scroll bar comes.
        if event.type() == QEvent.Type.Paint and isinstance(table, QTableView):
            self._make_room_for(table)
        elif event.type() == QEvent.Type.Hide and not event.spontaneous() and table in self._needs:
            del self._needs[table]
            self._is_overruled = self._is_overruled and bool(self._needs)
            self.updateGeometry()
        return False

    def _make_room_for(self, table: QTableView) -> None:
        """Note what a table lacks. The need never shrinks while it is on show, or the panel would move at each edit."""
        lacking = table.horizontalHeader().length() - table.viewport().width()
        needed = self.width() + lacking
        if lacking > 0 and needed > self._needs.get(table, 0):
            self._needs[table] = needed
            self.updateGeometry()


class _Grip(QWidget):
    """The panel's left edge."""

    def __init__(self, panel: SidePanel) -> None:
        super().__init__(panel)
        self._panel = panel
        self._width_at_left: int | None = None  # during a drag: the width if the mouse were at the screen's left
        self._has_moved = False
        self.setCursor(Qt.CursorShape.SplitHCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setToolTip(_("Drag to change the panel's width. A double click brings back the usual one."))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._width_at_left = self._panel.width() + round(event.globalPosition().x())
            self._has_moved = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._width_at_left is not None:
            self._has_moved = True
            self._panel.choose_width(self._width_at_left - round(event.globalPosition().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._width_at_left is not None and self._has_moved:
            self._panel.keep_width(self._width_at_left - round(event.globalPosition().x()))
        self._width_at_left = None

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self._panel.take_usual_width()

    def paintEvent(self, _event: QPaintEvent) -> None:
        mark = QRectF(0, 0, scaled(_GRIP_MARK.width()), scaled(_GRIP_MARK.height()))
        mark.moveCenter(QRectF(self.rect()).center())
        colour = QPalette.ColorRole.Link if self.underMouse() else QPalette.ColorRole.PlaceholderText
        with antialiased_painter(self) as painter:
            painter.setOpacity(1 if self.underMouse() else 0.5)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().color(colour))
            painter.drawRoundedRect(mark, mark.width() / 2, mark.width() / 2)
