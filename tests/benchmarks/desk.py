"""Keys fall due at a quick typist's pace. Each is timed from when it is due to the end of its repaint."""

import time

from tests.benchmarks.common import crowded_demo
from tests.master import Master
from voevoda.war.rules.orders.writer import write_card

PACE = 0.08  # seconds from key to key
NEXT_CARD = 0.5  # seconds to pick up a card


def measure(folder):
    for units in (100, 2_000):
        path = folder / f"desk-{units}.voevoda"
        yield from type_cards(path, crowded_demo(path, units, to_come=30), f"desk, {units:,} units")


def type_cards(path, cards, name, language="en"):
    """Type these cards at a campaign's desk, and yield the times."""
    typing = []
    storing = []
    master = Master(path, language)
    master.waits_for_maps = False
    due = time.perf_counter() + 1
    for line in map(write_card, cards):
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
    yield f"{name}: any key, Enter included", typing + storing
    yield f"{name}: Enter alone, with its write to disk", storing
