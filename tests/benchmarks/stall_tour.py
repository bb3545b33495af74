"""Tours one campaign in a fresh process, and prints the window's longest stall in each gesture, in seconds.

    python -m tests.benchmarks.stall_tour FILE

A stall is a time with no turn of the event loop. The tour works on a copy of the file.
"""

import json
import os
import shutil
import sys
import tempfile
import threading
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.master import Master
from voevoda.base import garbage
from voevoda.shell.rulesets import rule_set_of

REST_MS = 500  # longer than any of the window's delays


def is_at_work(master):
    """Return whether any task is running, by whether another thread has anything to do."""
    frames = sys._current_frames()
    del frames[threading.get_ident()]
    return master.window.tasks.is_busy or any(frame.f_code.co_name != "_worker" for frame in frames.values())


def rest(master):
    """Run the event loop until the work that a gesture has put off, or left to another thread, is over."""
    while True:
        was_at_work = is_at_work(master)
        loop = QEventLoop()
        QTimer.singleShot(REST_MS, loop.quit)
        loop.exec()
        if not was_at_work and not is_at_work(master):
            return


def longest_stall(master, gesture):
    beats = [time.perf_counter()]
    clock = QTimer(interval=1)
    clock.timeout.connect(lambda: beats.append(time.perf_counter()))
    clock.start()
    gesture()
    master.settle()
    rest(master)
    clock.stop()
    return max(later - earlier for earlier, later in pairwise(beats))


def war_gestures(master):
    for number in range(1, 8):
        yield f"Ctrl+{number}", partial(master.press, f"Ctrl+{number}")
    yield "the standings", partial(master.open_tab, "Standings")
    yield "the replay", partial(master.open_tab, "Replay")
    yield "back to Resolve", partial(master.press, "Ctrl+4")
    yield "the steps", partial(master.open_tab, "Steps")
    yield "a commit", partial(master.press, "Ctrl+Return", "Return")
    yield "the cycle's PDF", partial(master.push, "Save as PDF")
    yield "the next turn", partial(master.press, "Ctrl+4")
    yield "turn 1", partial(master.resolver.selection.look_at, 1)
    yield "its history", partial(master.open_tab, "History")
    yield "a correction", partial(master.follow, "Correct a card")
    unit = min(master.campaign.game_at(1).state.units)
    yield "its card", partial(master.type, f"{unit}: wait, wait\n")
    yield "its reason", partial(master.push, "Accept the correction")
    yield "accepting it", partial(master.type, "misread\n")


def realm_gestures(master):
    for number in range(1, 6):
        yield f"Ctrl+{number}", partial(master.press, f"Ctrl+{number}")
    yield "back to Resolve", partial(master.press, "Ctrl+4")
    turn = master.campaign.turn
    yield "a commit", partial(master.press, "Ctrl+Return", "Return")
    assert master.campaign.turn == turn + 1


def gestures(master, path):
    own_gestures = {"war": war_gestures, "realm": realm_gestures}[rule_set_of(path).name]
    yield "opening", partial(master.window.open_campaign, path)
    yield from own_gestures(master)
    yield "secrets off", partial(master.press, "F9")
    yield "secrets on", partial(master.press, "Shift+F9", "Return")
    yield "the dark theme", partial(master.window.set_dark, dark=True)
    yield "Russian", partial(master.window.set_language, "ru")
    yield "closing", partial(master.press, "Ctrl+W")


def main():
    _application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VOEVODA_HOME"] = folder
        path = Path(shutil.copy(sys.argv[1], folder))
        QFileDialog.getSaveFileName = lambda *_arguments: (str(path.with_suffix(".pdf")), "")
        master = Master()
        master.waits_for_maps = False
        rest(master)  # the first screen has been up for a moment, as it would be for a person
        garbage.exempt_living_objects()  # the tour's own modules
        stalls = {name: round(longest_stall(master, gesture), 3) for name, gesture in gestures(master, path)}
        master.close()
    print(json.dumps(stalls))


if __name__ == "__main__":
    main()
