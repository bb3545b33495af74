"""Tours of the real window, which take a screenshot at each stop. They know the window only as Qt shows it."""

import json
import os
import shutil
import sys
import threading
import time
import traceback
from pathlib import Path

from PySide6.QtCore import QAbstractAnimation, QAbstractEventDispatcher, Qt, QThreadPool, QTimer, qInstallMessageHandler
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QProgressBar,
    QTabBar,
    QTextBrowser,
)

from tests.released.recorder import run_command

SCREEN = {"name": "screen", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96, "dpr": 1}
TICK_MS = 5
CALM_TICKS = 4
SHORT_TIMER_MS = 600
PATIENCE_SECONDS = 60
# A thread whose innermost Python function has one of these names is waiting for work.
WAITING_FUNCTIONS = ("wait", "_worker", "get")


def main_window():
    return next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow))


def visible(kind):
    """Return the window's visible widgets of a kind, in reading order, whatever order they were made in."""
    window = main_window()

    def place(widget):
        corner = widget.mapTo(window, widget.rect().topLeft())
        return corner.y(), corner.x()

    return sorted((widget for widget in window.findChildren(kind) if widget.isVisible()), key=place)


def reason_to_wait(own_timer):
    """Say what the program is still doing, or return None if it is idle."""
    for thread, frame in sys._current_frames().items():
        if thread != threading.get_ident() and frame.f_code.co_name not in WAITING_FUNCTIONS:
            return f"a thread is in {frame.f_code.co_name}"
    if QThreadPool.globalInstance().activeThreadCount():
        return "Qt's pool of threads is at work"
    window = main_window()
    for timer in [*window.findChildren(QTimer), *QApplication.instance().findChildren(QTimer)]:
        if timer is not own_timer and timer.isActive() and timer.interval() <= SHORT_TIMER_MS:
            return f"a timer of {timer.interval()} ms is running in {timer.parent()}"
    for child in QAbstractEventDispatcher.instance().children():
        if child.metaObject().className() == "QSingleShotTimer":
            return "a single shot is waiting"
    if any(bar.isVisible() for bar in window.findChildren(QProgressBar)):
        return "a progress bar is showing"
    if any(motion.state() == QAbstractAnimation.State.Running for motion in window.findChildren(QAbstractAnimation)):
        return "an animation is running"
    return None


class Guide:
    """Leads a tour inside the program's own event loop. A tour is a generator that yields to wait until all is idle."""

    def __init__(self, recorder, tour):
        self.recorder = recorder
        self.language = "en"
        self._steps = tour(self)
        self._calm_ticks = 0
        self._deadline = 0

    def start(self):
        QApplication.setCursorFlashTime(0)
        self._deadline = time.monotonic() + PATIENCE_SECONDS
        self._timer = QTimer(interval=TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self):
        try:
            reason = reason_to_wait(self._timer)
            if reason and time.monotonic() > self._deadline:
                raise TimeoutError(f"The window never came to rest: {reason}.")
            self._calm_ticks = 0 if reason else self._calm_ticks + 1
            if self._calm_ticks >= CALM_TICKS:
                self._calm_ticks = 0
                next(self._steps)
                self._deadline = time.monotonic() + PATIENCE_SECONDS
        except StopIteration:
            self._leave(0)
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
            self._leave(1)

    def _leave(self, status):
        """End the process at once, since closing the window could ask about unsaved work."""
        shutil.rmtree(os.environ["VOEVODA_HOME"], ignore_errors=True)
        os._exit(status)

    def shoot(self, title):
        window = QApplication.activeModalWidget() or main_window()
        name = self.recorder.next_name(f"{self.language} {title}")
        for page in window.findChildren(QTextBrowser):
            page.document().documentLayout().documentSize()  # Qt lays a long page out bit by bit, unless it is asked
        QApplication.processEvents()
        window.grab().save(f"{name}.png", "PNG", 80)

    def do(self, action, title):
        """Do something from the event loop, so that a dialog cannot block the tour, and shoot the result."""
        QTimer.singleShot(0, action)
        yield
        self.shoot(title)

    def click(self, text):
        button = next(button for button in visible(QAbstractButton) if button.text() == text)
        yield from self.do(button.click, text)

    def choose(self, text):
        """Choose an item of a menu by its text or by its key."""
        actions = main_window().menuBar().findChildren(QAction)
        action = next(action for action in actions if text in (action.text(), action.shortcut().toString()))
        yield from self.do(action.trigger, text)

    def speak_russian(self):
        self.language = "ru"
        yield from self.choose("Русский")

    def note_menus(self):
        def lines(actions, indent):
            for action in actions:
                keys = QKeySequence.listToString(action.shortcuts())
                yield f"{indent}{action.text()} [{keys}] enabled={action.isEnabled()} ticked={action.isChecked()}"
                if action.menu():
                    yield from lines(action.menu().actions(), indent + "  ")

        self.recorder.note(f"{self.language} menus", "\n".join(lines(main_window().menuBar().actions(), "")))

    def visit_tabs(self, title):
        for bar in visible(QTabBar):
            first = bar.currentIndex()
            for index in range(bar.count()):
                if index != first and bar.isTabVisible(index) and bar.isTabEnabled(index):
                    yield from self.do(lambda bar=bar, index=index: bar.setCurrentIndex(index), f"{title} tab {index}")
                    yield from self.pick_rows(f"{title} tab {index}")
            bar.setCurrentIndex(first)
            yield

    def pick_rows(self, title):
        """Choose the middle row of the first list that is showing."""
        for rows in visible(QListWidget)[:1]:
            if rows.count() > 1:
                yield from self.do(lambda rows=rows: rows.setCurrentRow(rows.count() // 2), f"{title} row")

    def visit_workspaces(self, numbers=range(1, 10)):
        for number in numbers:
            for button in visible(QAbstractButton):
                if button.toolTip() == f"Ctrl+{number}" and button.isEnabled():
                    yield from self.do(button.click, f"workspace {number}")
                    yield from self.pick_rows(f"workspace {number}")
                    yield from self.visit_tabs(f"workspace {number}")
                    break

    def press_switches(self):
        """Press each button that stays down, such as the editor's tools."""
        for text in [button.text() for button in visible(QAbstractButton) if is_switch(button)]:
            if any(button.text() == text for button in visible(QAbstractButton)):
                yield from self.click(text)

    def type_text(self, text):
        yield from self.do(lambda: QTest.keyClicks(QApplication.focusWidget(), text), f"typed {text}")

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        widget = QApplication.focusWidget() or main_window()
        yield from self.do(lambda: QTest.keyClick(widget, key, modifier), key.name)


def is_switch(button):
    return button.isCheckable() and button.isEnabled() and not button.inherits("QCheckBox")


def first_screen(guide):
    guide.shoot("first screen")
    guide.note_menus()
    yield from guide.speak_russian()
    yield from guide.choose("English")
    guide.language = "en"
    yield from guide.choose("Ctrl+Shift+N")
    yield from guide.choose("Ctrl+W")
    yield from guide.click("New campaign")
    yield from guide.choose("Ctrl+W")
    yield from guide.choose("Dark theme")


def campaign(guide):
    guide.shoot("opened")
    guide.note_menus()
    yield from guide.visit_workspaces()
    yield from guide.speak_russian()
    guide.note_menus()
    yield from guide.visit_workspaces()
    yield from guide.choose("F9")


def war_demo(guide):
    guide.shoot("opened")
    yield from guide.type_text("L1")
    yield from guide.press(Qt.Key.Key_Return)
    yield from guide.type_text("A6")
    yield from guide.visit_workspaces([4])
    yield from guide.press(Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    if isinstance(QApplication.focusWidget(), QLineEdit):
        yield from guide.type_text("E2")
    yield from guide.choose("Dark theme")
    yield from guide.visit_workspaces([1, 2, 5])
    yield from guide.choose("Ctrl+=")
    yield from guide.choose("F9")
    yield from guide.visit_workspaces([1, 2, 3, 4])


def workspaces(*numbers):
    def tour(guide):
        yield from guide.visit_workspaces(numbers)
        yield from guide.speak_russian()
        yield from guide.visit_workspaces(numbers)

    return tour


def editor(guide):
    """Tour the map editor, or a table in a file of its own."""
    guide.shoot("opened")
    guide.note_menus()
    yield from guide.visit_tabs("editor")
    yield from guide.choose("Ctrl+=")
    yield from guide.press_switches()
    yield from guide.speak_russian()
    yield from guide.visit_tabs("editor")


def open_demo(recorder):
    game = recorder.new_campaign("demo.voevoda", recorder.old / "resources/demo/scenario.toml")
    recorder.must("orders", game, recorder.old / "resources/demo/orders.txt")
    return game


# By name: the fixture to open, or a function that makes the file, and the tour.
TOURS = {
    "first": (None, first_screen),
    "demo": (open_demo, war_demo),
    "war": ("war.voevoda", campaign),
    "abilities": ("war-abilities.voevoda", workspaces(4, 8)),
    "tabletop": ("war-tabletop.voevoda", workspaces(9)),
    "realm": ("realm.voevoda", campaign),
    "map": ("map.geojson", editor),
    "table": ("skirmish.table", editor),
}


def print_qt_message(_kind, _context, message):
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.__stderr__)


def take_tour(recorder, name):
    """Start the program as a user would, and lead the tour once it enters its event loop. This never returns."""
    source, tour = TOURS[name]
    files = []
    if source:
        files.append(source(recorder) if callable(source) else recorder.fixture(source))
    screens = Path(os.environ["VOEVODA_HOME"], "screens.json")
    screens.write_text(json.dumps({"screens": [SCREEN]}))
    os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={screens}"
    qInstallMessageHandler(print_qt_message)
    guide = Guide(recorder, tour)
    enter_event_loop = QApplication.exec

    def start_tour(*_application):
        guide.start()
        return enter_event_loop()

    QApplication.exec = start_tour
    raise RuntimeError(f"The window closed before the tour's end: {run_command('--lang', 'en', *files)}")
