"""Each event is timed to the end of its repaint. VOEVODA_LARGE_MAP names a file to use in place of a generated one."""

import json
import math
import os
import time
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.common import timed
from tests.map_editor.cartographer import NO_KEYS, Cartographer
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.maps.model.shapes import lines_of, points_of
from voevoda.war.files.scenario import bundled_maps


def _large_map(folder):
    if given := os.environ.get("VOEVODA_LARGE_MAP"):
        return Path(given)
    plan = generate(GeneratorOptions(1, 50, 3221, 0))
    features = [
        {
            "properties": {"name": one.name.en, "state": one.province},
            "geometry": plan.mesh.shapes[code].__geo_interface__,
        }
        for code, one in plan.sectors.items()
    ]
    (folder / "large.json").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return folder / "large.json"


def _rest(master, seconds):
    """Gives how long each turn of the event loop took."""
    end, turns = time.perf_counter() + seconds, []
    while time.perf_counter() < end:
        turns.append(timed(lambda: (time.sleep(0.002), master.settle())))
    return turns


def _wheel(master, steps):
    middle, buttons = QPointF(master.canvas.rect().center()), Qt.MouseButton.NoButton
    event = QWheelEvent(
        middle, middle, QPoint(), QPoint(0, steps), buttons, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(master.canvas, event)
    master.settle()


def _pan_and_zoom(master, name):
    frames, rests, middle = [], [], QPointF(master.canvas.rect().center())
    for direction in (1, 1, 1, -1, -1, -1):
        frames += [timed(_wheel, master, 20 * direction) for _ in range(20)]
        rests.append(max(_rest(master, 0.4)))
        master.mouse(QEvent.Type.MouseButtonPress, middle, held=True)
        for step in range(1, 41):
            way = QPointF(math.cos(step * math.tau / 40) - 1, math.sin(step * math.tau / 40)) * 120
            frames.append(timed(partial(master.mouse, QEvent.Type.MouseMove, middle + way, held=True)))
        master.mouse(QEvent.Type.MouseButtonRelease, middle)
        rests.append(max(_rest(master, 0.4)))
    yield f"{name}: a frame of pan or zoom", frames
    yield f"{name}: the sharp painting, once the map rests", rests


def _drag_borders(master, name):
    moves, drops, dice = [], [], Random(1)
    master.take("Borders")
    while len(drops) < 30:
        plan, steps = master.editable_map, len(master.document.past)
        line = lines_of(plan.mesh.borders[dice.choice(sorted(plan.mesh.borders))])[0]
        point = points_of(line.interpolate(0.5, normalized=True))[0]
        master.canvas.look_at(point, plan.mesh.usual_sector_size)
        _rest(master, 0.3)
        start = master.canvas.pixel_of(point)
        master.mouse(QEvent.Type.MouseButtonPress, start, held=True)
        for to in (start + QPointF(step, step) for step in range(3, 8)):
            moves.append(timed(partial(master.mouse, QEvent.Type.MouseMove, to, held=True)))
        seconds = timed(master.mouse, QEvent.Type.MouseButtonRelease, start + QPointF(4, 4))
        drops += [seconds] * (len(master.document.past) > steps)
    yield f"{name}: a border follows the mouse", moves
    yield f"{name}: it is dropped, checked, journalled and painted", drops


def measure(folder):
    master = Cartographer()
    master.waits_for_maps = False  # a large map is painted in another thread, and the window goes on meanwhile
    path = _large_map(folder)
    master.window.open_file(bundled_maps()["amber-sea"])
    master.settle()
    master.flaws()
    yield from _pan_and_zoom(master, "the demo's map")
    imports, pauses = [], []
    for _ in range(3):
        start, turns = time.perf_counter(), []
        master.window.open_file(path)
        master.settle()
        while master.screen.form.task.is_busy:
            turns += _rest(master, 0.01)
        imports.append(time.perf_counter() - start)
        pauses += turns
    name = f"{len(master.screen.form.editable_map.sectors):,} counties"
    yield f"{name}: import, to the painted preview", imports
    yield f"{name}: a turn of the event loop meanwhile", pauses
    yield f"{name}: the three longest of those turns", sorted(pauses)[-3:]
    master.push("Edit this map")
    master.flaws()
    yield from _pan_and_zoom(master, name)
    yield from _drag_borders(master, name)
    master.close()
