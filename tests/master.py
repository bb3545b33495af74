"""Drives the real window with real key and mouse events, as a master would."""

import time
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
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

from voevoda.shell.window import Window
from voevoda.ui.map.view import MapView
from voevoda.ui.preferences import Preferences

_US = "qwertyuiop[]asdfghjkl;'zxcvbnm,.:#@"
_RUSSIAN = 'йцукенгшщзхъфывапролджэячсмитьбюЖ№"'
IN_RUSSIAN_LAYOUT = str.maketrans(_US, _RUSSIAN)
IN_US_LAYOUT = str.maketrans(_RUSSIAN, _US)


class Master:
    waits_for_maps = True  # a large map is painted in another thread, and a real master need not wait for that

    def __init__(self, path=None, language="en"):
        self.window = Window(Preferences(), language)
        self.window.resize(1366, 740)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.strokes = 0
        if path:
            self.window.open_campaign(path)
            self.settle()
        self.settle()

    def close(self):
        with patch.object(QMessageBox, "question", return_value=QMessageBox.StandardButton.Yes):
            self.window.close()
        self.window.deleteLater()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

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
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            QApplication.processEvents()
            if not self._is_waiting():
                return

    def _is_waiting(self):
        if self.window.tasks.is_busy:
            return True
        return self.waits_for_maps and not all(view.is_painted for view in self._visible(MapView))

    def _focus(self):
        return (
            QApplication.activePopupWidget() or QApplication.focusWidget() or self.window.focusWidget() or self.window
        )

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            self.strokes += 1
            self.settle()

    def type(self, text):
        for character in text:
            if character in "\n\t":
                self.press("Return" if character == "\n" else "Tab")
                continue
            # QTest's own typing knows only ASCII.
            event = QKeyEvent(QEvent.Type.KeyPress, ord(character.upper()), Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(self._focus(), event)
            self.strokes += 1
            self.settle()

    def click(self, widget, at=None):
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self.settle()

    def push(self, text):
        self.click(next(one for one in self._visible(QAbstractButton) if one.text().startswith(text)))

    def open_tab(self, text):
        bar = self.screen.workspace.tabs.tabBar()
        self.click(bar, bar.tabRect(next(n for n in range(bar.count()) if bar.tabText(n).startswith(text))).center())

    def choose(self, box, text):
        box.setFocus()
        wanted = next(n for n in range(box.count()) if text in box.itemText(n))
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(wanted, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()
        self.window.activateWindow()
        self.settle()  # offscreen, the closed list counts as the window until then
        assert QTest.qWaitForWindowActive(self.window)

    def follow(self, text, after=""):
        """Click the link with this text on whichever page shows it."""
        for page in self._visible(QTextBrowser):
            document = page.document()
            found = document.find(after) if after else document.find("")
            while not (found := document.find(text, max(found.position(), 0))).isNull():
                if found.charFormat().isAnchor():
                    found.setPosition(found.selectionStart() + 1)
                    page.setTextCursor(found)
                    return self.click(page.viewport(), page.cursorRect(found).center())
        raise AssertionError(f"no link {text!r} in {self.text()}")

    def click_sector(self, code):
        self.click(self.map, self.map.scene.anchor(code).toPoint() - QPoint(0, 8))

    def click_unit(self, code):
        self.click(self.map, self.map.token_boxes()[code].center().toPoint())

    def _visible(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def text(self):
        """Everything that can be read in the window, but for the map."""
        texts = [one.text() for one in self._visible(QLabel) + self._visible(QAbstractButton)]
        texts += [one.displayText() for one in self._visible(QLineEdit)]
        texts += [one.currentText() for one in self._visible(QComboBox)]
        texts += [one.toPlainText().replace("\ufffc ", "") for one in self._visible(QTextBrowser)]
        texts += [one.item(n).text() for one in self._visible(QListWidget) for n in range(one.count())]
        if self.window.session and hasattr(self.screen, "search") and self.desk.isVisible():
            texts += [self.desk.form.banner.title, self.desk.form.banner.facts]
        return "\n".join(texts)

    def pixels(self):
        return self.window.grab().toImage()
