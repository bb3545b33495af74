"""Drives the map editor with the mouse. A place is a point in the map's own units, or a sector's code."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.master import Master

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier

MOVES_IN_A_LEG = 4  # how many events take the mouse from one place of a drag to the next


class Cartographer(Master):
    """A master who also uses the map editor."""

    @property
    def editor(self):
        return self.window.map_editor.editor

    @property
    def document(self):
        return self.window.map_editor.document

    @property
    def editable_map(self):
        return self.document.editable_map

    @property
    def canvas(self):
        """The graph if it is on show, and otherwise the map."""
        return self.editor.views.canvases[-1]

    def close(self):
        self.window.remove_mode(self.window.map_editor)
        super().close()

    def wait_for_preview(self):
        self.wait_until(lambda: not self.screen.form.task.is_busy)

    def flaws(self):
        """Wait for the map to be checked, and return its flaws."""
        self.wait_until(lambda: not self.editor.checks_panel.task.is_busy)
        return self.editor.checks_panel.flaws

    def open_tab(self, text):
        bar = self.editor.tabs.tabBar()
        index = next(index for index in range(bar.count()) if bar.tabText(index).startswith(text))
        self.click(bar, bar.tabRect(index).center())

    def take(self, text):
        """Take the tool with this title."""
        self.click(next(button for button in self.editor.tool_buttons.values() if button.text() == text))

    def fill_in(self, line, text):
        self.click(line)
        line.selectAll()
        self.type(text + "\n")

    def pixel_of(self, place):
        point = self.canvas.outlines.editable_map.label_place(place) if isinstance(place, str) else place
        pixel = self.canvas.pixel_of(point)
        assert self.canvas.rect().contains(pixel.toPoint()), place
        return pixel

    def mouse(self, kind, place, keys=NO_KEYS, *, held=False):
        """Send the canvas one event of the left button. Here a place may also be a pixel."""
        button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else LEFT
        pixel = place if isinstance(place, QPointF) else self.pixel_of(place)
        buttons = LEFT if held else Qt.MouseButton.NoButton
        if kind == QEvent.Type.MouseButtonPress:
            self.canvas.setFocus(Qt.FocusReason.MouseFocusReason)
        event = QMouseEvent(kind, pixel, self.canvas.mapToGlobal(pixel), button, buttons, keys)
        QApplication.sendEvent(self.canvas, event)
        self.settle()

    def tap(self, *places, keys=NO_KEYS):
        """Click each of these places in turn."""
        for pixel in [self.pixel_of(place) for place in places]:
            self.mouse(QEvent.Type.MouseMove, pixel, keys)
            self.mouse(QEvent.Type.MouseButtonPress, pixel, keys, held=True)
            self.mouse(QEvent.Type.MouseButtonRelease, pixel, keys)

    def tap_twice(self, place):
        pixel = self.pixel_of(place)
        self.tap(place)
        self.mouse(QEvent.Type.MouseButtonDblClick, pixel, held=True)
        self.mouse(QEvent.Type.MouseButtonRelease, pixel)

    def drag(self, *places, keys=NO_KEYS, drop=True):
        """Drag from the first of these places through the others."""
        first, *rest = [self.pixel_of(place) for place in places]
        self.mouse(QEvent.Type.MouseMove, first, keys)
        self.mouse(QEvent.Type.MouseButtonPress, first, keys, held=True)
        for start, end in zip([first, *rest], rest, strict=False):
            for step in range(1, MOVES_IN_A_LEG + 1):
                self.mouse(QEvent.Type.MouseMove, start + (end - start) * step / MOVES_IN_A_LEG, keys, held=True)
        if drop:
            self.mouse(QEvent.Type.MouseButtonRelease, rest[-1], keys)
