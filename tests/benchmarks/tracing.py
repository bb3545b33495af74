"""A painted picture of 12 megapixels: its import, a new pin, moving it, and how right its regions are."""

import time

from PIL import Image
from PySide6.QtCore import QPointF

from tests.benchmarks.common import Figure, timed
from tests.map_editor.picture_importer import PictureImporter
from tests.maps.draughtsman import Draughtsman
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.steering import Steering

_TWELVE_MEGAPIXELS = 4000  # wide
_SEEDS = range(11, 16)  # none was used to choose the thresholds


def _put_pin(master, pin):
    master.tap(pin.point)
    while master.form.picture.task.is_busy:
        time.sleep(0.001)
        master.settle()
    master.canvas.repaint()


def _move(canvas, step):
    canvas.zoom(1.04 if step % 60 < 30 else 1 / 1.04, QPointF(500, 300))
    canvas.pan(QPointF(500, 300), QPointF(503, 302))
    canvas.repaint()


def _in_the_window(folder):
    drawer = Draughtsman(seed=11, width=_TWELVE_MEGAPIXELS)
    path = folder / "painted.jpg"
    Image.fromarray(drawer.painted()).save(path, quality=90)
    master = PictureImporter()
    yield "12 megapixels, from the file to its regions on show", [timed(master.import_picture, path) for _ in range(5)]
    if not master.form.picture.steered.tool.puts_pins:
        master.push("Pin a county")
    times = []
    for index, pin in enumerate(drawer.pins()):
        times.append(timed(_put_pin, master, pin))
        master.type(pin.name)
        time.sleep(0.1 * (index % 10))  # so some pins come while the map is being made
        master.settle()
    yield "12 megapixels, from a new pin to its region on show", times
    master.wait_for_picture()
    yield "12 megapixels, a frame of the import's preview", [timed(_move, master.canvas, step) for step in range(180)]
    master.close()


def _accuracy(folder):
    for style in ("tinted", "dashed", "pencilled", "squared", "painted"):
        unaided = []
        pinned = []
        counts = []
        warned = 0
        for seed in _SEEDS:
            drawer = Draughtsman(seed=seed)
            pixels = drawer.pencilled(squares=True) if style == "squared" else getattr(drawer, style)()
            Image.fromarray(pixels).save(folder / "map.jpg")
            tracer = MapImporter(folder / "map.jpg").tracer()
            sketch = tracer.sketch(Steering())
            counts.append(int(sketch.labels.max()) - 1)
            warned += bool(sketch.warnings)
            unaided.append(drawer.share_right(sketch.labels))
            pinned.append(drawer.share_right(tracer.sketch(Steering(pins=drawer.pins())).labels))
        measured = (
            f"{min(counts)}–{max(counts)} counties, {min(unaided):.0%}–{max(unaided):.0%} right, {warned} warned; "
            f"with pins {min(pinned):.0%}–{max(pinned):.0%}"
        )
        yield Figure(f"five {style} maps of 40 counties", measured, "")


def measure(folder):
    yield from _in_the_window(folder)
    yield from _accuracy(folder)
