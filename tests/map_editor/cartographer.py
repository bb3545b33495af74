"""Drives the map editor with the mouse. Places are given on the plan."""

import time

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.master import Master

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


class Cartographer(Master):
    @property
    def editor(self):
        return self.window.map_editor.editor

    @property
    def document(self):
        return self.window.map_editor.document

    @property
    def plan(self):
        return self.document.plan

    @property
    def canvas(self):
        """The graph, if it is on show."""
        return self.editor.views.canvases[-1]

    def close(self):
        self.window.remove_mode(self.window.map_editor)
        super().close()

    def wait_until(self, done, seconds=60):
        end = time.monotonic() + seconds
        self.settle()
        while not done():
            assert time.monotonic() < end, self.text()
            time.sleep(0.003)  # QTest.qWait would hold Python's lock, and starve the other thread
            self.settle()
        self.settle()

    def wait_for_preview(self):
        self.wait_until(lambda: not self.screen.form.task.is_busy)

    def flaws(self):
        self.wait_until(lambda: not self.editor.checks.task.is_busy)
        return self.editor.checks.flaws

    def open_tab(self, text):
        bar = self.editor.tabs.tabBar()
        self.click(bar, bar.tabRect(next(n for n in range(bar.count()) if bar.tabText(n).startswith(text))).center())

    def take(self, text):
        self.click(next(one for one in self.editor.rail.values() if one.text() == text))

    def fill_in(self, line, text):
        self.click(line)
        line.selectAll()
        self.type(text + "\n")

    def _pixel(self, place):
        pixel = self.canvas.pixel_of(self.canvas.outlines.plan.place_of(place) if isinstance(place, str) else place)
        assert self.canvas.rect().contains(pixel.toPoint()), place
        return pixel

    def mouse(self, kind, place, keys=NO_KEYS, *, held=False):
        button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else LEFT
        pixel = place if isinstance(place, QPointF) else self._pixel(place)
        buttons = LEFT if held else Qt.MouseButton.NoButton
        if kind == QEvent.Type.MouseButtonPress:
            self.canvas.setFocus(Qt.FocusReason.MouseFocusReason)
        event = QMouseEvent(kind, pixel, self.canvas.mapToGlobal(pixel), button, buttons, keys)
        QApplication.sendEvent(self.canvas, event)
        self.settle()

    def tap(self, *places, keys=NO_KEYS):
        for pixel in [self._pixel(place) for place in places]:
            self.mouse(QEvent.Type.MouseMove, pixel, keys)
            self.mouse(QEvent.Type.MouseButtonPress, pixel, keys, held=True)
            self.mouse(QEvent.Type.MouseButtonRelease, pixel, keys)

    def tap_twice(self, place):
        pixel = self._pixel(place)
        self.tap(place)
        self.mouse(QEvent.Type.MouseButtonDblClick, pixel, held=True)
        self.mouse(QEvent.Type.MouseButtonRelease, pixel)

    def drag(self, *places, keys=NO_KEYS, drop=True):
        first, *rest = [self._pixel(place) for place in places]
        self.mouse(QEvent.Type.MouseMove, first, keys)
        self.mouse(QEvent.Type.MouseButtonPress, first, keys, held=True)
        for start, end in zip([first, *rest], rest, strict=False):
            for step in range(1, 5):
                self.mouse(QEvent.Type.MouseMove, start + (end - start) * step / 4, keys, held=True)
        if drop:
            self.mouse(QEvent.Type.MouseButtonRelease, rest[-1], keys)
