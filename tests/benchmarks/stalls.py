"""How long the window goes without a turn of its event loop, in large campaigns."""

import compileall
import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import voevoda
from tests.benchmarks import large_campaigns
from tests.benchmarks.common import Figure, median

TOURS = 3


def tour(path):
    command = [sys.executable, "-m", "tests.benchmarks.stall_tour", path]
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def measure(folder):
    compileall.compile_dir(Path(voevoda.__file__).parent, quiet=1)  # as an installed program is
    campaigns = {
        "turn 200": large_campaigns.long_war,
        "2,000 units": large_campaigns.crowded_war,
        "3,200 counties": large_campaigns.wide_war,
        "Realm, 8 states": partial(large_campaigns.realm, states=8),
        "Realm, 80 states": partial(large_campaigns.realm, states=80),
    }
    for number, (name, make) in enumerate(campaigns.items()):
        path = folder / f"stalls-{number}.voevoda"
        make(path)
        tours = [tour(path) for _ in range(TOURS)]
        stalls = {gesture: median([stalls[gesture] for stalls in tours]) for gesture in tours[0]}
        worst = max(stalls, key=stalls.get)
        measured = f"{stalls[worst]:.2f} s ({worst}); {stalls['opening']:.2f} s on opening"
        yield Figure(f"{name}: the window's longest stall", measured, "0.1 s")
