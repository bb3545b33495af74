"""The program's start, in which the map is shown before the first workspace is loaded."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.start import DEMO, EARLIER_RUN
from voevoda.shell.window import Window
from voevoda.ui.preferences import Preferences

SLOW_TO_LOAD = {
    *("shapely", "numpy", "networkx", "scipy", "cv2", "flask", "sqlite_utils", "openpyxl", "click"),
    *("voevoda.war.rules.turn.resolve", "voevoda.war.ui.cards.panel"),
}


def test_the_map_is_painted_before_anything_slow_is_loaded():
    tell_modules = "(print(*sys.modules, flush=True), os._exit(0))"
    start = DEMO.format(module="voevoda.ui.map.view", name="MapView", method="paintEvent", finish=tell_modules)
    subprocess.run([sys.executable, "-c", EARLIER_RUN], check=True, timeout=100)
    loaded = subprocess.run([sys.executable, "-c", start], check=True, timeout=100, capture_output=True, text=True)
    assert "voevoda.war.ui.screen" in loaded.stdout.split()
    assert SLOW_TO_LOAD.intersection(loaded.stdout.split()) == set()


@pytest.fixture
def start(qtbot, demo):
    """A function that opens the demo as the program's start does, and returns the window before it is painted."""

    def start():
        window = Window(Preferences(), "en")
        qtbot.addWidget(window)
        window.open_file(demo.path)
        window.tasks.finish()
        window.show()
        return window

    yield start
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_the_desk_follows_the_map_and_takes_the_keyboard(start, qtbot):
    screen = start().content
    assert "34 cards in" in screen.title.text()
    qtbot.waitUntil(lambda: screen.side.isAncestorOf(screen.focusWidget()))
    assert screen.desk.form.field.hasFocus()


def test_a_window_that_was_left_locked_has_no_secret_in_its_first_picture(start, demo):
    preferences = Preferences()
    preferences.set_pin("1234")
    preferences.change(covered=True)
    screen = start().content
    assert demo.game.state.units["D5"].hidden
    assert "D5" not in screen.stage.map.picture.view.tokens
    assert "cards in" not in screen.title.text()


def test_a_window_can_be_closed_before_its_desk_is_built(start):
    window = start()
    window.content.repaint()
    window.close()
    QApplication.processEvents()
    assert window.session is None


def test_a_window_that_is_never_painted_still_opens_its_desk(qtbot, demo):
    window = Window(Preferences(), "en")
    qtbot.addWidget(window)
    window.open_file(demo.path)
    window.tasks.finish()
    qtbot.waitUntil(lambda: "34 cards in" in window.content.title.text() and window.content.focusWidget() is not None)
    assert window.content.focusWidget() is window.content.desk.form.field
