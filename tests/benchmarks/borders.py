"""Drags and drops borders on a map of 3,221 counties. VOEVODA_LARGE_MAP names a file to import in place of its own."""

import time
from functools import partial
from random import Random

from PySide6.QtCore import QEvent, QPointF

from tests.benchmarks.common import timed
from tests.benchmarks.editor import large_map
from tests.benchmarks.moving_maps import rest
from tests.map_editor.cartographer import Cartographer
from voevoda.maps.model.shapes import lines_of, points_of

DROPS = 100
PAUSES = (0.15, 0.6)  # in seconds, between two drags, so that many begin while the last edit is still being checked
FRAME = 1 / 60  # between two events of the mouse


def _open_large_map(master, folder):
    master.window.open_file(large_map(folder))
    master.wait_for_preview()
    master.push("Edit this map")
    master.flaws()


def _look_at_a_border(master, dice):
    """Bring a random border to the middle of the view, and return the pixel of its middle."""
    mesh = master.editable_map.mesh
    line = lines_of(mesh.borders[dice.choice(list(mesh.borders))])[0]
    point = points_of(line.interpolate(0.5, normalized=True))[0]
    master.canvas.look_at(point, mesh.usual_sector_size)
    rest(master, dice.uniform(*PAUSES))
    return master.canvas.pixel_of(point)


def measure(folder):
    master = Cartographer()
    master.waits_for_maps = False  # a large map is painted in another thread, and the window goes on meanwhile
    _open_large_map(master, folder)
    master.take("Borders")
    dice = Random(1)
    moves = []
    drops = []
    own_times = []
    while len(drops) < DROPS:
        steps = len(master.document.past)
        start = _look_at_a_border(master, dice)
        master.mouse(QEvent.Type.MouseButtonPress, start, held=True)
        for to in (start + QPointF(step, step) for step in range(3, 8)):
            moves.append(timed(partial(master.mouse, QEvent.Type.MouseMove, to, held=True)))
            time.sleep(FRAME)
        own_time = time.thread_time()
        seconds = timed(master.mouse, QEvent.Type.MouseButtonRelease, start + QPointF(4, 4))
        if len(master.document.past) > steps:
            drops.append(seconds)
            own_times.append(time.thread_time() - own_time)
    name = f"{len(master.editable_map.sectors):,} counties"
    yield f"{name}: a border follows the mouse", moves
    yield f"{name}: it is dropped, checked, journalled and painted", drops
    yield f"{name}: the processor's time for that, in the window's thread", own_times
    master.close()
