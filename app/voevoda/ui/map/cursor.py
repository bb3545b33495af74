"""The keyboard's way to click the map: arrows choose a sector, Space a unit in it, and Enter clicks."""

import math

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.painting.inks import pen
from voevoda.ui.map.view import MapView
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.widgets import column, label

# Each is a step to the east and to the south.
_DIRECTIONS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_CLICK_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CLAIMED_KEYS = (*_DIRECTIONS, *_CLICK_KEYS, Qt.Key.Key_Escape)
_COST_OF_GOING_ASIDE = 2  # as against going the same distance ahead


class MapCursor(DrawnWidget):
    """A clear sheet over the map, which outlines a sector or a unit while it has the focus."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._map = view
        self.sector = ""
        self.unit = ""
        self._came_from: QWidget | None = None
        self._hint = label(_("Arrows: a sector. Space: a unit in it. Enter: choose. Esc: back."), wrap=False)
        self._hint.setProperty("floats", True)
        self._hint.setParent(self)
        self._hint.move(scaled(8), scaled(8))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.setLayout(column(self))
        self.hide()

    def activate(self) -> None:
        """Take the focus, and stand where the cursor last stood, or else on a lit sector or the first one."""
        if not self._map.isVisible() or self.hasFocus():
            return
        sectors = self._map.content.board.sectors
        lit = self._map.overlay.lit
        self._came_from = QApplication.focusWidget()
        self.show()
        self.raise_()
        self.setFocus()
        self._go_to(next(code for code in (self.sector, *lit, *sectors) if code in sectors))

    @property
    def _is_on_the_map(self) -> bool:
        """Whether its sector still exists, for the map may have been changed under it."""
        return self.sector in self._map.content.board.sectors

    def _go_to(self, sector: str) -> None:
        self.sector = sector
        self.unit = ""
        self._map.follow([sector])
        self.update()

    def _next_sector(self, east: int, south: int) -> str:
        """Return the nearest sector in a direction, or the present one if there is none."""
        outlines = self._map.outlines
        here = outlines.anchor(self.sector)
        costs = {}
        for code in self._map.content.board.sectors:
            step = outlines.anchor(code) - here
            ahead = step.x() * east + step.y() * south
            aside = abs(step.x() * south + step.y() * east)
            if ahead > 0:
                costs[code] = math.hypot(ahead, _COST_OF_GOING_ASIDE * aside)
        return min(costs, key=lambda code: costs[code], default=self.sector)

    def _choose_next_unit(self) -> None:
        """Go round the sector's units, and then back to the sector itself."""
        units = in_code_order(code for code, token in self._map.content.tokens.items() if token.at == self.sector)
        choices = ["", *units]
        if self.unit in choices:
            self.unit = choices[(choices.index(self.unit) + 1) % len(choices)]
        else:
            self.unit = ""
        self.update()

    def _leave(self) -> None:
        if self._came_from in self.window().findChildren(QWidget):
            self._came_from.setFocus()
        self.hide()

    def event(self, event: QEvent) -> bool:
        may_be_shortcut = event.type() == QEvent.Type.ShortcutOverride
        if may_be_shortcut and isinstance(event, QKeyEvent) and event.key() in _CLAIMED_KEYS:
            event.accept()  # or the resolver would take the arrows
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape or not self._is_on_the_map:
            self._leave()
        elif key in _CLICK_KEYS:
            unit = self.unit if self.unit in self._map.content.tokens else ""
            self._leave()
            self._map.clicked.emit(self.sector, unit)
        elif key in _DIRECTIONS:
            self._go_to(self._next_sector(*_DIRECTIONS[Qt.Key(key)]))
        elif key == Qt.Key.Key_Space:
            self._choose_next_unit()

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self.hide()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._is_on_the_map:
            return
        outline = self._map.camera.transform.map(self._map.outlines.area(self.sector))
        token_box = self._map.token_boxes().get(self.unit)
        with self.painter() as painter:
            for stroke in (pen("white", 6), pen("#111111", 2.5)):
                painter.setPen(stroke)
                if token_box is None:
                    painter.drawPath(outline)
                else:
                    painter.drawRoundedRect(token_box.adjusted(-4, -4, 4, 4), 6, 6)
