"""Drags and zooms a map. Each event of the mouse is timed to the end of its repaint."""

import math
import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.common import timed

LEFT = Qt.MouseButton.LeftButton
NO_BUTTON = Qt.MouseButton.NoButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


def rest(master, seconds):
    """Let the window run for a while, and return how long each turn of its event loop took."""
    end = time.perf_counter() + seconds
    turns = []
    while time.perf_counter() < end:
        turns.append(timed(time.sleep, 0.002) + timed(master.settle))
    return turns


def pan_and_zoom(master, view, name):
    """Zoom a map in and out again, drag it in a circle at each size, and yield the times."""
    middle = QPointF(view.rect().center())

    def send(event):
        QApplication.sendEvent(view, event)
        master.settle()

    def turn_wheel(steps):
        send(QWheelEvent(middle, middle, QPoint(), QPoint(0, steps), NO_BUTTON, NO_KEYS, Qt.NoScrollPhase, False))

    def use_mouse(kind, pixel, button, held):
        send(QMouseEvent(kind, pixel, view.mapToGlobal(pixel), button, held, NO_KEYS))

    frames = []
    rests = []
    for direction in (1, 1, 1, -1, -1, -1):
        frames += [timed(turn_wheel, 20 * direction) for _ in range(20)]
        rests.append(max(rest(master, 0.4)))
        use_mouse(QEvent.Type.MouseButtonPress, middle, LEFT, LEFT)
        for step in range(1, 41):
            way = QPointF(math.cos(step * math.tau / 40) - 1, math.sin(step * math.tau / 40)) * 120
            frames.append(timed(use_mouse, QEvent.Type.MouseMove, middle + way, NO_BUTTON, LEFT))
        use_mouse(QEvent.Type.MouseButtonRelease, middle, LEFT, NO_BUTTON)
        rests.append(max(rest(master, 0.4)))
    yield f"{name}: a frame of pan or zoom", frames
    yield f"{name}: the sharp painting, once the map rests", rests
