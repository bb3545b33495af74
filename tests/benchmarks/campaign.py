from itertools import combinations
from random import Random

from tests.benchmarks.common import Figure, crowded_demo, median, timed
from tests.benchmarks.stalls import longest_stall
from tests.war.random_worlds import random_cards
from voevoda.war.campaign import Campaign, CardEntered
from voevoda.war.rules.model import deeds
from voevoda.war.rules.orders import write_card


def measure(folder):
    """The factions are at peace, and the wild one is retired, so that the units last."""
    crowded_demo(path := folder / "long.voevoda", 120, to_come=1000)
    dice, commits, sizes = Random(1), [], []
    with Campaign(path) as campaign:
        tame = [key for key, one in campaign.game.state.factions.items() if not one.wild]
        units = sorted(campaign.game.state.units.values(), key=lambda one: not one.aboard)
        campaign.do(*(deeds.Treaty(*pair, "alliance") for pair in combinations(tame, 2)))
        campaign.do(*(deeds.RemoveUnit(one.code) for one in units if one.aboard), deeds.Retire("bandits"))
        while (count := len(campaign.game.state.units)) < 112:  # a few are lost early on
            campaign.do(deeds.PlaceUnit(f"N{count}", "red", "army", 1, "A1"))
        while campaign.turn < 205:
            campaign.record([CardEntered(write_card(card), card) for card in random_cards(dice, campaign.game)])
            commits.append(timed(campaign.commit))
            if campaign.turn % 50 == 1:
                sizes.append(f"{path.stat().st_size / 1e6:.1f}")
        count = len(campaign.game.state.units)
    opening = median([timed(lambda: Campaign(path).close()) for _ in range(9)])
    yield Figure(f"turn 200, {count} units: opening the file", f"{opening:.2f} s", "0.5 s")
    yield Figure("the same: a commit, with its verified backup", f"{median(commits[-9:]):.2f} s", "0.5 s")
    yield Figure("the file after 50, 100, 150 and 200 turns", f"{', '.join(sizes)} MB", "in step")
    yield longest_stall("turn 200", path)
    crowded_demo(path := folder / "crowded.voevoda", 2_000)
    yield longest_stall("2,000 units", path)
