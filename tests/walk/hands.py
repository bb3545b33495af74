"""Mouse and key events that come in as the system's do, through a window.

So Qt itself finds the widget under the pointer, moves the focus, tries the shortcuts and closes popups.

A press and its release are sent by separate calls. If a widget's handler raises an exception, and the same call of
QTest's goes on to another handler, PySide6 spoils Python's memory, and the process crashes instead of failing.
"""

from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
NO_KEYS = Qt.KeyboardModifier.NoModifier

_WHEEL_NOTCH = 120
_TEXT_OF_KEYS = {"Return": "\r", "Enter": "\r", "Space": " ", "Tab": "\t"}


def _in_window(widget, point):
    """Return the system's window that a widget is in, and where a point of the widget is in that."""
    window = widget.window()
    return window.windowHandle(), widget.mapTo(window, point)


def _release(window, button, modifier, position):
    """Let a button go, on any window if its own has closed meanwhile. Qt would otherwise think it held for ever."""
    QTest.mouseRelease(window if isValid(window) else QGuiApplication.topLevelWindows()[0], button, modifier, position)


def click(widget, point=None, button=LEFT, modifier=NO_KEYS):
    """Click at a point of a widget, or else in its middle."""
    window, position = _in_window(widget, widget.rect().center() if point is None else point)
    QTest.mouseMove(window, position)
    QTest.mousePress(window, button, modifier, position)
    _release(window, button, modifier, position)


def double_click(widget, point):
    window, position = _in_window(widget, point)
    QTest.mousePress(window, LEFT, NO_KEYS, position)
    QTest.mouseRelease(window, LEFT, NO_KEYS, position, delay=1)  # with no delay given, QTest keeps two clicks apart
    if isValid(window):
        QTest.mousePress(window, LEFT, NO_KEYS, position)
        _release(window, LEFT, NO_KEYS, position)


def drag(widget, points, modifier=NO_KEYS, key_on_the_way=""):
    """Press at the first point, move through the others, and let go. A key may be pressed before that."""
    window, corner = _in_window(widget, QPoint())
    QTest.mousePress(window, LEFT, modifier, corner + points[0])
    for point in points[1:]:
        QTest.mouseMove(window, corner + point)
    if key_on_the_way:
        press(key_on_the_way)
    _release(window, LEFT, modifier, corner + points[-1])


def turn_wheel(widget, point, notches):
    window, position = _in_window(widget, point)
    if widget.window().rect().contains(position):  # an empty message has no height, and may lie on the very edge
        QTest.wheelEvent(window, QPointF(position), QPoint(0, notches * _WHEEL_NOTCH))


def press(key):
    """Press and release a key, which is written as in a menu."""
    combination = QKeySequence(key)[0]
    text = key.lower() if len(key) == 1 else _TEXT_OF_KEYS.get(key, "")
    _send_key(combination.key(), text, combination.keyboardModifiers())


def type_character(character):
    if character in "\n\t":
        press("Return" if character == "\n" else "Tab")
    else:
        _send_key(Qt.Key(ord(character.upper()[0])), character, NO_KEYS)


def _send_key(key, text, modifiers):
    for action in (QTest.KeyAction.Press, QTest.KeyAction.Release):
        if window := QGuiApplication.focusWindow():  # the press may have closed the last one
            QTest.sendKeyEvent(action, window, key, text, modifiers)


def drop(window, files=(), text=""):
    """Drag files or text over a window, and drop them if it will have them."""
    data = QMimeData()
    if files:
        data.setUrls([QUrl.fromLocalFile(str(file)) for file in files])
    else:
        data.setText(text)
    middle = QPointF(window.rect().center())
    entry_point = middle if __version_info__ >= (6, 12) else middle.toPoint()
    entry = QDragEnterEvent(entry_point, Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
    QApplication.sendEvent(window, entry)
    if entry.isAccepted():
        QApplication.sendEvent(window, QDropEvent(middle, Qt.DropAction.CopyAction, data, LEFT, NO_KEYS))
