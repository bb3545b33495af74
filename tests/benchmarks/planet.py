"""Realm in the window: frames of the map, and how alive it stays while a turn is resolved."""

import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from tests.benchmarks.common import Figure, timed
from tests.master import Master
from tests.realm.long_game import stewards, turns
from voevoda.realm.campaign.campaign import RealmCampaign

TURN = 40


def _frames(master):
    """Dragged right round the planet, and zoomed, first whole and then from near."""
    view, button, frames, sharp = master.map, Qt.MouseButton.LeftButton, [], []

    def frame(work, *args):
        frames.append(timed(lambda: (work(*args), view.repaint())))

    for _round in range(3):
        QTest.mousePress(view, button, pos=QPoint(50, 50))
        for step in range(1, 150):
            frame(QTest.mouseMove, view, QPoint(50 + 12 * step, 50 + 7 * step))
        QTest.mouseRelease(view, button, pos=QPoint(50, 50))
        for _notch in range(8):
            frame(view.zoom, 1.07)
        sharp.append(timed(lambda: (view._sharpen(), view.repaint())))
    return frames, sharp


def _while_resolving(master):
    """The longest wait between turns of the event loop, from Ctrl+4 until the turn is on show; and the whole time."""
    loop, times, clock = QEventLoop(), [time.perf_counter()], QTimer(interval=1)

    def beat():
        times.append(time.perf_counter())
        if master.resolver.commit_button.isVisible():
            loop.quit()

    clock.timeout.connect(beat)
    master.press("Ctrl+4")
    clock.start()
    loop.exec()
    clock.stop()
    return max(after - before for before, after in pairwise(times)), times[-1] - times[0]


def measure(folder):
    for states, target in ((8, "16.7 ms"), (80, "33 ms")):
        *_, game = (turn.after for turn in turns(stewards(1, states), TURN))
        RealmCampaign.create(path := folder / f"planet-{states}.voevoda", game).close()
        master, size = Master(path), f"{game.board.width}×{game.board.height}"
        master.press("Ctrl+1")
        frames, sharp = _frames(master)
        yield f"a planet of {size}: a frame of pan or zoom (target {target})", frames
        yield f"a planet of {size}: the sharp painting, once it rests", sharp
        stall, whole = _while_resolving(master)
        yield Figure(
            f"a planet of {size}: the longest stall while a turn resolves", f"{stall:.2f} s in {whole:.1f} s", "0.5 s"
        )
        master.close()
