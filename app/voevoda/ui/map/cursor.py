"""The keyboard's way to click the map: arrows choose a sector, Space a unit in it, and Enter clicks."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.painting.inks import pen, smoothly
from voevoda.ui.map.view import MapView
from voevoda.ui.widgets import column, label

_WAYS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_CLICKS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class MapCursor(QWidget):
    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._map = view
        self.sector = self.unit = ""
        self._came_from: QWidget | None = None
        self._hint = label(_("Arrows: a sector. Space: a unit in it. Enter: choose. Esc: back."), wrap=False)
        self._hint.setProperty("floats", True)
        self._hint.setParent(self)
        self._hint.move(8, 8)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.setLayout(column(self))
        self.hide()

    def summon(self) -> None:
        if self._map.isVisible() and not self.hasFocus():
            picture = self._map.picture
            sectors = picture.view.board.sectors
            self._came_from = QApplication.focusWidget()
            self.show()
            self.raise_()
            self.setFocus()
            self._go(next(code for code in (self.sector, *picture.lit, *sectors) if code in sectors))

    def _go(self, sector: str) -> None:
        self.sector, self.unit = sector, ""
        self._map.follow([sector])
        self.update()

    def _towards(self, east: int, south: int) -> str:
        anchor = self._map.outlines.anchor
        costs = {}
        for code in self._map.picture.view.board.sectors:
            step = anchor(code) - anchor(self.sector)
            ahead, aside = step.x() * east + step.y() * south, abs(step.x() * south + step.y() * east)
            if ahead > 0:
                costs[code] = math.hypot(ahead, 2 * aside)
        return min(costs, key=costs.__getitem__, default=self.sector)

    def event(self, event: QEvent) -> bool:
        is_asked = event.type() == QEvent.Type.ShortcutOverride
        if is_asked and isinstance(event, QKeyEvent) and event.key() in (*_WAYS, *_CLICKS, Qt.Key.Key_Escape):
            event.accept()  # or the resolver would take the arrows
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, view = event.key(), self._map.picture.view
        if self.sector not in view.board.sectors or key in (*_CLICKS, Qt.Key.Key_Escape):
            if self._came_from in self.window().findChildren(QWidget):
                self._came_from.setFocus()
            self.hide()
            if key in _CLICKS and self.sector in view.board.sectors:
                self._map.clicked.emit(self.sector, self.unit if self.unit in view.tokens else "")
        elif key in _WAYS:
            self._go(self._towards(*_WAYS[Qt.Key(key)]))
        elif key == Qt.Key.Key_Space:
            ring = ["", *in_code_order(code for code, token in view.tokens.items() if token.at == self.sector)]
            self.unit = ring[(ring.index(self.unit) + 1) % len(ring)] if self.unit in ring else ""
            self.update()

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self.hide()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.sector not in self._map.picture.view.board.sectors:
            return
        shape = self._map.camera.transform.map(self._map.outlines.fill(self.sector))
        token = self._map.token_boxes().get(self.unit, QRectF(QPointF(), QPointF()))
        with smoothly(self) as painter:
            for stroke in (pen("white", 6), pen("#111111", 2.5)):
                painter.setPen(stroke)
                if token.isEmpty():
                    painter.drawPath(shape)
                else:
                    painter.drawRoundedRect(token.adjusted(-4, -4, 4, 4), 6, 6)
