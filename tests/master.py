"""Drives the real window with real key and mouse events, as a master would."""

import re
import time
from html import unescape
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QTextBrowser,
)

from voevoda.base.language import _
from voevoda.shell.window import Window
from voevoda.ui.map.view import MapView
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import scale_factor

# These are the same keys of the keyboard, as each layout reads them.
_US_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,.:#@"
_RUSSIAN_KEYS = 'йцукенгшщзхъфывапролджэячсмитьбюЖ№"'
IN_RUSSIAN_LAYOUT = str.maketrans(_US_KEYS, _RUSSIAN_KEYS)
IN_US_LAYOUT = str.maketrans(_RUSSIAN_KEYS, _US_KEYS)

_PICTURE_IN_TEXT = "\ufffc "  # what a page's plain text has in place of a shield


class Master:
    """Opens a window and works in it. Each gesture returns only when the window has finished answering it."""

    waits_for_maps = True  # a large map is painted in another thread, and a real master need not wait for that

    def __init__(self, path=None, language="en"):
        self.window = Window(Preferences(), language)
        self.window.resize(1366, 740)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.strokes = 0  # how many keys have been pressed
        if path:
            self.window.open_campaign(path)
            self.settle()
        self.settle()

    def close(self):
        """Close the window, saying Yes to any question, and have Qt destroy it."""
        with patch.object(QMessageBox, "question", return_value=QMessageBox.StandardButton.Yes):
            self.window.close()
        self.window.deleteLater()
        _deliver_events()

    @property
    def screen(self):
        return self.window.content

    @property
    def campaign(self):
        return self.window.session.campaign

    @property
    def desk(self):
        return self.screen.desk

    @property
    def resolver(self):
        return self.screen.resolver

    @property
    def map(self):
        return self.screen.stage.map

    def settle(self):
        """Let the window deal with its events, and wait for any blocking task to end."""
        while True:
            while self._is_waiting():
                time.sleep(0.001)  # unlike QTest.qWait, this lets the task's thread run
                QApplication.processEvents()
            _deliver_events()
            if not self._is_waiting():
                return

    def wait_until(self, is_done, seconds=60):
        """Let the window and its threads run until something has happened. Qt's own waiting would starve them."""
        end = time.monotonic() + seconds
        self.settle()
        while not is_done():
            assert time.monotonic() < end, self.text()
            time.sleep(0.003)
            self.settle()
        self.settle()

    def _is_waiting(self):
        if self.window.tasks.is_busy:
            return True
        return self.waits_for_maps and not all(view.is_painted for view in self._visible(MapView))

    def _keyboard_target(self):
        """Return the widget that a key would go to."""
        return (
            QApplication.activePopupWidget() or QApplication.focusWidget() or self.window.focusWidget() or self.window
        )

    def press(self, *keys):
        """Press these keys one after another. Each is written as in a menu, such as "Ctrl+Z"."""
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._keyboard_target(), combination.key(), combination.keyboardModifiers())
            self.strokes += 1
            self.settle()

    def type(self, text):
        """Type this text, a character at a time. A line break presses Enter, and a tab presses Tab."""
        for character in text:
            if character in "\n\t":
                self.press("Return" if character == "\n" else "Tab")
                continue
            # QTest's own typing knows only ASCII.
            event = QKeyEvent(QEvent.Type.KeyPress, ord(character.upper()), Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(self._keyboard_target(), event)
            self.strokes += 1
            self.settle()

    def click(self, widget, at=None):
        """Click a widget at this point, or else in its middle."""
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self.settle()

    def push(self, text):
        """Click the first visible button whose text begins with this."""
        buttons = self._visible(QAbstractButton)
        self.click(next(button for button in buttons if button.text().startswith(text)))

    def push_under_more(self, text):
        """Unfold the rest of the first screen, and click one of its buttons."""
        self.push(_("More"))
        self.push(text)

    def open_tab(self, text):
        """Click the open workspace's tab whose title begins with this text."""
        bar = self.screen.workspace.tabs.tabBar()
        index = next(index for index in range(bar.count()) if bar.tabText(index).startswith(text))
        self.click(bar, bar.tabRect(index).center())

    def choose(self, box, text):
        """Open a drop-down list, and choose the first item that contains this text."""
        box.setFocus()
        index = next(index for index in range(box.count()) if text in box.itemText(index))
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(index, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()
        self.window.activateWindow()
        self.settle()  # with no screen, the closed list counts as the active window until now
        assert QTest.qWaitForWindowActive(self.window)

    def follow(self, text, after=""):
        """Click the first link with this text, on whichever page shows it. It must come below the text `after`."""
        for page in self._visible(QTextBrowser):
            if cursor := _cursor_in_link(page.document(), text, after):
                page.setTextCursor(cursor)  # this scrolls the link into sight
                self.click(page.viewport(), page.cursorRect(cursor).center())
                return
        raise AssertionError(f"no link {text!r} in {self.text()}")

    def table_rows(self, page):
        """Return the rows of a page's tables, each as its cells' texts with bars between them."""
        rows = []
        for row in re.findall(r"<tr>(.*?)</tr>", page.toHtml().replace("<br />", " "), re.DOTALL):
            cells = [unescape(re.sub(r"<[^>]*>", "", cell)) for cell in row.split("</td>")[:-1]]
            rows.append(" | ".join(" ".join(cell.split()) for cell in cells))
        return rows

    def click_sector(self, code):
        """Click a sector of the map, a little above the point where its things are drawn."""
        self.click(self.map, self.map.scene.anchor(code).toPoint() - QPoint(0, 8))

    def point_at_unit(self, code):
        """Move the mouse onto a unit's token, which opens its stack if it is in one."""
        for point in (QPointF(-1, -1), self.map.token_boxes()[code].center()):
            point *= scale_factor()
            nothing = Qt.MouseButton.NoButton
            move = QMouseEvent(QEvent.Type.MouseMove, point, point, nothing, nothing, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(self.map, move)

    def click_unit(self, code):
        """Click a unit's token on the map."""
        self.point_at_unit(code)
        self.click(self.map, self.map.token_boxes()[code].center().toPoint())

    def _visible(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def text(self):
        """Return everything that can be read in the window, but for the map."""
        texts = [label.text() for label in self._visible(QLabel)]
        texts += [button.text() for button in self._visible(QAbstractButton)]
        texts += [field.displayText() for field in self._visible(QLineEdit)]
        texts += [box.currentText() for box in self._visible(QComboBox)]
        texts += [page.toPlainText().replace(_PICTURE_IN_TEXT, "") for page in self._visible(QTextBrowser)]
        for listing in self._visible(QListWidget):
            texts += [listing.item(row).text() for row in range(listing.count())]
        is_war = self.window.session and hasattr(self.screen, "search_box")
        if is_war and self.desk.isVisible():
            banner = self.desk.form.banner  # it paints its own text
            texts += [banner.title, banner.facts]
        return "\n".join(texts)

    def pixels(self):
        """Return a picture of the window."""
        return self.window.grab().toImage()


def _deliver_events():
    """Deliver the waiting events, and destroy the widgets that were to be deleted later."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def _cursor_in_link(document, text, after):
    """Return a cursor inside the first link with this text that comes after the text `after`, or None."""
    start = max(document.find(after).position(), 0)
    found = document.find(text, start)
    while not found.isNull():
        if found.charFormat().isAnchor():
            found.setPosition(found.selectionStart() + 1)
            return found
        found = document.find(text, found.position())
    return None
