"""From a key's event to the end of the repaint that it causes."""

from tests.benchmarks.common import crowded_demo, timed
from tests.console.master import Master
from voevoda.war.cards import Nonsense
from voevoda.war.grammar import write_card


def measure(folder):
    for units in (100, 2_000):
        path = folder / f"desk-{units}.voevoda"
        cards = [card for card in crowded_demo(path, units) if Nonsense not in map(type, card.actions)]
        master, typing, storing = Master(path), [], []
        for card in cards[:60]:
            for character in write_card(card).replace(":", "").replace(", ", ","):
                typing.append(timed(master.type, character))
            storing.append(timed(master.type, "\n"))
            assert master.desk.form.texts == [""], write_card(card)
        master.close()
        yield f"desk, {units:,} units: any key, Enter included", typing + storing
        yield f"desk, {units:,} units: Enter alone, with the write to disk", storing
