"""The desk, the resolver and the map of the large demo, in Russian."""

from tests.benchmarks.common import timed
from tests.benchmarks.desk import type_cards
from tests.benchmarks.moving_maps import pan_and_zoom, rest
from tests.master import Master
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.campaign.entries import CardWithdrawn

NAME = "the large demo"
CARDS_TYPED = 40
SECONDS_TO_READ = 0.3  # a step


def measure(folder):
    path = folder / "large-demo.voevoda"
    with make_demo(path, LARGE_DEMO) as campaign:
        cards = [card for head, card in campaign.draft.cards.items() if head in campaign.game.state.units]
        to_type = cards[::2][:CARDS_TYPED]
        campaign.record([CardWithdrawn(card.head) for card in to_type])
    yield from type_cards(path, to_type, f"{NAME}, the desk", "ru")

    master = Master(path, "ru")
    master.press("Ctrl+4", "Home")
    rest(master, 1)
    master.waits_for_maps = False  # looking for them would be timed too
    steps = len(master.resolver.steps_tab.moments) - 1
    keys = ["Right"] * steps + ["Left"] * steps
    times = []
    for key in keys:
        times.append(timed(master.press, key))
        rest(master, SECONDS_TO_READ)
    yield f"{NAME}: a step in the resolver", times
    yield f"{NAME}: a step, with no pause between keys", [timed(master.press, key) for key in keys]

    master.press("Ctrl+1")
    rest(master, 1)
    yield from pan_and_zoom(master, master.map, NAME)
    master.close()
