"""Keys fall due at a quick typist's pace. Each is timed from when it is due to the end of its repaint."""

import time

from tests.benchmarks.common import crowded_demo
from tests.master import Master
from voevoda.war.rules.orders import write_card

PACE = 0.08  # seconds from key to key
NEXT_CARD = 0.5  # seconds to pick up a card


def measure(folder):
    for units in (100, 2_000):
        path = folder / f"desk-{units}.voevoda"
        lines = [write_card(card) for card in crowded_demo(path, units, to_come=30)]
        typing = []
        storing = []
        master = Master(path)
        master.waits_for_maps = False
        due = time.perf_counter() + 1
        for line in lines:
            for character in line.replace(":", "").replace(", ", ",") + "\n":
                while time.perf_counter() < due:
                    master.settle()
                    time.sleep(0.0005)
                master.type(character)
                now = time.perf_counter()
                if character == "\n":
                    storing.append(now - due)
                    due = max(due + NEXT_CARD, now)
                else:
                    typing.append(now - due)
                    due = max(due + PACE, now)
            assert master.desk.form.texts == [""], (line, master.text())
        master.close()
        yield f"desk, {units:,} units: any key, Enter included", typing + storing
        yield f"desk, {units:,} units: Enter alone, with its write to disk", storing
