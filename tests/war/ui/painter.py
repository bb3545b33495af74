"""Paints on a map with the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def stroke(master, view, *sectors, button=Qt.MouseButton.LeftButton):
    """Drag from the first of these sectors through the others, with one event of the mouse for each."""
    first, *rest = [view.scene.anchor(code).toPoint() for code in sectors]
    QTest.mousePress(view, button, pos=first)
    for point in rest:
        QTest.mouseMove(view, point)
    QTest.mouseRelease(view, button, pos=[first, *rest][-1])
    master.settle()


def choose_holder(master, brush, name):
    """Click the brush's row that begins with this name."""
    holders = brush.holders
    index = next(index for index in range(holders.count()) if holders.item(index).text().startswith(name))
    master.click(holders.viewport(), holders.visualItemRect(holders.item(index)).center())
