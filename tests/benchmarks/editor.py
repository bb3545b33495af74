"""Each event is timed to the end of its repaint. VOEVODA_LARGE_MAP names a file to use in place of a generated one."""

import json
import os
import time
from pathlib import Path

from tests.benchmarks.moving_maps import pan_and_zoom, rest
from tests.map_editor.cartographer import Cartographer
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.war.files.scenario import bundled_maps


def large_map(folder):
    if given := os.environ.get("VOEVODA_LARGE_MAP"):
        return Path(given)
    editable_map = generate(GeneratorOptions(1, 50, 3221, 0))
    features = [
        {
            "properties": {"name": sector.name.en, "state": sector.province},
            "geometry": editable_map.mesh.shapes[code].__geo_interface__,
        }
        for code, sector in editable_map.sectors.items()
    ]
    (folder / "large.json").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return folder / "large.json"


def measure(folder):
    master = Cartographer()
    master.waits_for_maps = False  # a large map is painted in another thread, and the window goes on meanwhile
    path = large_map(folder)
    master.window.open_file(bundled_maps()["amber-sea"])
    master.settle()
    master.flaws()
    yield from pan_and_zoom(master, master.canvas, "the demo's map")
    imports = []
    pauses = []
    for _ in range(3):
        start = time.perf_counter()
        master.window.open_file(path)
        master.settle()
        while master.screen.form.task.is_busy:
            pauses += rest(master, 0.01)
        imports.append(time.perf_counter() - start)
    name = f"{len(master.screen.form.editable_map.sectors):,} counties"
    yield f"{name}: import, to the painted preview", imports
    yield f"{name}: a turn of the event loop meanwhile", pauses
    yield f"{name}: the three longest of those turns", sorted(pauses)[-3:]
    master.push("Edit this map")
    master.flaws()
    yield from pan_and_zoom(master, master.canvas, name)
    master.close()
