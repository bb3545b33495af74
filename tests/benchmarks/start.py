"""Whole processes: the start, `voevoda show`, and a window left alone."""

import os
import subprocess
import sys
import time

from PySide6.QtCore import QEventLoop, QTimer

from tests.benchmarks.common import Figure, median
from tests.master import Master
from voevoda.war.campaign.demo import make_demo

EMPTY = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Empty(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: os._exit(0))
application = QApplication([])
window = Empty()
window.resize(1366, 740)
window.show()
application.exec()
"""
# The program loads Qt itself, as in a real start. Then a method is made to call `finish` once its work is on screen.
DEMO = """
import os, sys
from importlib import import_module
from voevoda.cli import main, window as command
def load_qt(load_qt=command.load_qt):
    load_qt()
    from PySide6.QtCore import QTimer
    widget_type = getattr(import_module({module!r}), {name!r})
    def method(widget, *arguments, method=getattr(widget_type, {method!r})):
        method(widget, *arguments)
        QTimer.singleShot(0, lambda: {finish})
    setattr(widget_type, {method!r}, method)
command.load_qt = load_qt
sys.argv[1:] = ["--demo", "--lang", "ru"]
main()
"""
_MAP_PAINTED = {"module": "voevoda.ui.map.view", "name": "MapView", "method": "paintEvent"}
_DESK_OPENED = {"module": "voevoda.ui.campaign.session", "name": "BaseSession", "method": "greet"}
TO_MAP = DEMO.format(**_MAP_PAINTED, finish="os._exit(0)")
TO_DESK = DEMO.format(**_DESK_OPENED, finish="(widget.tasks.parent().repaint(), os._exit(0))")
# It leaves behind what any earlier run would: the demo's file, and the saved outlines of its map.
EARLIER_RUN = DEMO.format(**_DESK_OPENED, finish="widget.tasks.parent().close()")


def run(*words):
    usual = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *map(str, words)], env=usual, check=True, capture_output=True, text=True, timeout=60
    )
    return time.perf_counter() - start, done.stderr


def rest(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def left_alone(path):
    """Yield, for each workspace, the number of running timers and the share of a core that is used."""
    master = Master(path)
    for number in range(1, 8):
        master.press(f"Ctrl+{number}")
        rest(2)
        start = time.process_time()
        rest(5)
        share = (time.process_time() - start) / 5
        yield sum(timer.isActive() for timer in master.window.findChildren(QTimer)), share
    master.close()


def measure(folder):
    run("-c", EARLIER_RUN)
    rounds = [[run("-c", program)[0] for program in (EMPTY, TO_MAP, TO_DESK)] for _ in range(26)][1:]
    empty, to_map, to_desk = map(median, zip(*rounds, strict=True))
    yield Figure(
        "from start to the demo's map, beside an empty PySide6 window",
        f"{to_map:.2f} s against {empty:.2f}: {to_map / empty:.1f} times",
        "3",
    )
    yield Figure("from start to the desk, ready for keys", f"{to_desk:.2f} s: {to_desk / empty:.1f} times", "")
    path = folder / "idle.voevoda"
    make_demo(path).close()
    imports = run("-X", "importtime", "-m", "voevoda", "show", path)[1]
    yield Figure("Qt modules that `voevoda show` imports", str(imports.count("PySide6")), "0")
    timers, shares = zip(*left_alone(path), strict=True)
    yield Figure("an idle window, at its worst workspace", f"{max(timers)} timers, {max(shares):.2%} of a core", "none")
