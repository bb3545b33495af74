from random import Random

from tests.benchmarks.common import timed
from tests.worlds import random_cards, random_game
from voevoda.war.resolve import resolve


def measure(_folder):
    for units, counties in ((100, 50), (1_000, 500), (10_000, 5_000), (10_000, 5)):
        dice = Random(1)
        game = random_game(dice, units, counties, 1 + counties // 4, fog="open")
        cards = random_cards(dice, game)
        yield f"resolve {units:,} units in {counties:,} counties", [timed(resolve, game, cards) for _ in range(9)]
