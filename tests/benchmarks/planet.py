"""Realm in the window: the frames of its map."""

import time

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks import large_campaigns
from tests.benchmarks.common import timed
from tests.master import Master


def _sharpen(view):
    """End a zoom, and wait for the other thread to paint every tile."""
    view.sharpen()
    view.repaint()
    while not view.is_painted:
        time.sleep(0.001)
        QApplication.processEvents()
    view.repaint()


def _frames(master):
    """Drag the map right round the planet and zoom in, three times. Return the times of frames and of sharpening."""
    view = master.map
    button = Qt.MouseButton.LeftButton
    frames = []
    sharp = []

    def frame(work, *args):
        frames.append(timed(work, *args) + timed(view.repaint))

    for _round in range(3):
        QTest.mousePress(view, button, pos=QPoint(50, 50))
        for step in range(1, 150):
            frame(QTest.mouseMove, view, QPoint(50 + 12 * step, 50 + 7 * step))
        QTest.mouseRelease(view, button, pos=QPoint(50, 50))
        for _notch in range(8):
            frame(view.zoom, 1.07)
        sharp.append(timed(_sharpen, view))
    return frames, sharp


def measure(folder):
    for states, target in ((8, "16.7 ms"), (80, "33 ms")):
        path = folder / f"planet-{states}.voevoda"
        size = large_campaigns.realm(path, states)
        master = Master(path)
        master.press("Ctrl+1")
        frames, sharp = _frames(master)
        yield f"a planet of {size}: a frame of pan or zoom (target {target})", frames
        yield f"a planet of {size}: the sharp painting, once it rests", sharp
        master.close()
