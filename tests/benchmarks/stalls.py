"""How long the window goes without a turn of its event loop."""

import time
from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog

from tests.benchmarks.common import Figure
from tests.master import Master


def stall(work):
    turns, timer = [time.perf_counter()], QTimer(interval=0)
    timer.timeout.connect(lambda: turns.append(time.perf_counter()))
    timer.start()
    work()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise([*turns, time.perf_counter()]))


def longest_stall(what, path):
    """Of opening, each workspace, a commit, its PDF, and a correction of turn 1."""
    master = Master()
    QFileDialog.getSaveFileName = lambda *_: (str(path.with_suffix(".pdf")), "")
    works = {
        "opening": lambda: (master.window.open_campaign(path), master.settle()),
        **{f"Ctrl+{number}": lambda number=number: master.press(f"Ctrl+{number}") for number in range(1, 8)},
        "the standings": lambda: master.open_tab("Standings"),
        "a commit": lambda: master.press("Ctrl+4", "Ctrl+Return", "Return"),
        "the cycle's PDF": lambda: master.push("Save as PDF"),
        "turn 1": lambda: (master.press("Ctrl+4"), master.resolver.bench.look_at(1), master.open_tab("History")),
        "a correction": lambda: master.follow("Correct a card"),
        "its card": lambda: master.type(f"{min(master.campaign.game_at(1).state.units)}: wait, wait\n"),
        "accepting it": lambda: master.push("Accept the correction"),
    }
    stalls = {name: stall(work) for name, work in works.items()}
    master.close()
    worst = max(stalls, key=stalls.get)
    return Figure(f"{what}: the window's longest stall", f"{stalls[worst]:.2f} s ({worst})", "0.5 s")
