"""The master of the rehearsal, whose keys, clicks, sheets and waits are counted."""

import time
from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMenu

from tests.map_editor.cartographer import Cartographer
from tests.master import IN_RUSSIAN_LAYOUT, Master
from tests.rehearsal.counts import SETTING_UP, Count
from tests.war.printing.common import page_texts
from tests.war.ui.test_cards import drop
from voevoda.ui.campaign.print_preview import PrintPreview
from voevoda.ui.tasks import Task
from voevoda.war.ui.printing import paper_sender

_TICK_BOX = 9  # how far it is from the left of its row, in pixels


class CountedMaster(Cartographer):
    """Works in Russian, and leaves screenshots and papers in a folder. The system's dialogs are answered for it."""

    open_tab = Master.open_tab

    def __init__(self, folder, day_number):
        self.folder = folder
        self.count = Count(SETTING_UP, "")
        self._day_number = day_number
        self._screenshots = 0
        self._is_in_gesture = False
        super().__init__(language="ru")

    @property
    def canvas(self):
        """The picture that is being imported, or else the editor's map."""
        form = getattr(self.screen, "import_form", None)
        return form.picture.board if form else super().canvas

    # Counting

    @contextmanager
    def working_at(self, part, cycle):
        """Count all that is done within as this part of this cycle."""
        self.count = Count(cycle, part)
        yield
        self.count.add_to_file(self.folder.counts)

    @contextmanager
    def gesture(self, keys=0, clicks=0):
        """Count one gesture, and the time until the window has answered it. Those that it is made of do not count."""
        if self._is_in_gesture:
            yield
            return
        self._is_in_gesture = True
        start = time.perf_counter()
        yield
        seconds = time.perf_counter() - start
        self._is_in_gesture = False
        self.count.keys += keys
        self.count.clicks += clicks
        self.count.waiting += seconds
        self.count.longest_wait = max(self.count.longest_wait, seconds)

    @contextmanager
    def free_for_other_work(self):
        """Count no waiting while others work at their phones, since the window stays in the master's hands."""
        waiting = self.count.waiting
        longest_wait = self.count.longest_wait
        yield
        self.count.waiting = waiting
        self.count.longest_wait = longest_wait

    def press(self, *keys):
        for key in keys:
            with self.gesture(keys=1):
                super().press(key)

    def type(self, text):
        for character in text:
            with self.gesture(keys=1):
                super().type(character)

    def click(self, widget, at=None):
        with self.gesture(clicks=1):
            super().click(widget, at)

    def choose(self, box, text):
        with self.gesture(clicks=2):
            super().choose(box, text)

    def tap(self, *places):
        for place in places:
            with self.gesture(clicks=1):
                super().tap(place)

    def drag(self, *places):
        with self.gesture(clicks=1):
            super().drag(*places)

    def wait_until(self, is_done, seconds=300):
        with self.gesture():
            super().wait_until(is_done, seconds)

    def is_working(self):
        """Return whether any of the window's work is under way in another thread, or is about to begin."""
        return any(task.is_busy for task in self.window.findChildren(Task))

    def wait_for_work(self):
        self.wait_until(lambda: not self.is_working())

    # More gestures

    def retype(self, field, text):
        self.click(field)
        self.press("Ctrl+A")
        self.type(text)

    def type_codes(self, text):
        """Type Latin codes with the keyboard left in the Russian layout."""
        self.type(text.lower().translate(IN_RUSSIAN_LAYOUT))

    def paste(self, rows):
        QGuiApplication.clipboard().setText("\n".join("\t".join(map(str, row)) for row in rows))
        self.press("Ctrl+V")

    def drop_files(self, paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        with self.gesture(clicks=1):
            drop(self, data)

    def tick(self, box):
        self.click(box, QPoint(_TICK_BOX, box.height() // 2))

    def click_row(self, listing, text, *, on_tick_box=False):
        """Click the first row of a list that begins with this text."""
        row = next(row for row in range(listing.count()) if listing.item(row).text().startswith(text))
        listing.scrollToItem(listing.item(row))
        rect = listing.visualItemRect(listing.item(row))
        x = rect.left() + _TICK_BOX if on_tick_box else rect.center().x()
        self.click(listing.viewport(), QPoint(x, rect.center().y()))

    def use_menu(self, text):
        """Click the menu that has this item, and then the item."""
        bar = self.window.menuBar()
        menu, item = next(
            (menu, item) for menu in bar.findChildren(QMenu) for item in menu.actions() if item.text() == text
        )
        self.click(bar, bar.actionGeometry(menu.menuAction()).center())
        self.click(menu, menu.actionGeometry(item).center())

    def turn_to(self, window):
        """Give a window the keyboard, as a desktop would. The rehearsal's screen has none."""
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        self.settle()

    # The system's dialogs

    def names_file(self, path):
        """Answer the next dialog for a file with this one."""

        def answer(*_arguments, **_options):
            self.count.keys += 1
            return str(path), ""

        QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = answer

    def print_as(self, name):
        """Press Ctrl+P, have the printer write a PDF of this name, and return the text of its pages."""
        pdf = self.folder.papers / f"{name}.pdf"
        pdf.unlink(missing_ok=True)

        def answer(printer, _parent):
            self.count.keys += 1
            printer.setOutputFileName(str(pdf))
            return True

        paper_sender.run_print_dialog = answer
        self.press("Ctrl+P")
        assert pdf.exists(), self.text()
        pages = page_texts(pdf.read_bytes())
        self.count.sheets += len(pages)
        return pages

    # Looking

    def sees(self, text, screenshot=""):
        """Check that the window shows this text, first taking a screenshot if one is named."""
        if screenshot:
            self.take_screenshot(screenshot)
        assert text in self.text(), f"no {text!r} in\n{self.text()}"

    def take_screenshot(self, name, window=None):
        """Save a picture of the window, once it has caught up as it does when the master pauses to look."""
        for preview in self._visible(PrintPreview):
            preview.viewport().repaint()  # this is what asks for a page
        while self.is_working():
            time.sleep(0.005)
            self.settle()
        self._screenshots += 1
        path = self.folder.screenshots / f"{self._day_number}-{self._screenshots:02}-{name}.png"
        assert (window or self.window).grab().save(str(path))
