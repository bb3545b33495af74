"""From a key's event, or a ruling's Enter, to the end of the repaint that it causes."""

from tests.benchmarks.common import crowded_demo, timed
from tests.master import Master
from voevoda.war.campaign.demo import make_demo


def measure(folder):
    path = folder / "demo.voevoda"
    make_demo(path).close()
    master = Master(path)
    master.waits_for_maps = False  # looking for them would be timed too
    master.press("Ctrl+4", "Home")
    steps = len(master.resolver.steps_tab.moments) - 1
    yield "resolver, the demo: a step", [timed(master.press, key) for key in ["Right"] * steps + ["Left"] * steps]
    master.close()

    path = folder / "resolver.voevoda"
    crowded_demo(path, 100)
    rulings = []
    master = Master(path)
    master.waits_for_maps = False  # looking for them would be timed too
    master.press("Ctrl+4", "Home")
    for _ in range(20):
        master.press("B", "R", "Down")
        master.type("\t\t9\tseen in the field")
        rulings.append(timed(master.type, "\n"))
    assert len(master.campaign.draft.rulings) > 15
    master.close()
    yield "resolver, 100 units: a ruling stored, resolved and shown", rulings
