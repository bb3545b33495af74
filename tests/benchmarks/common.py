"""What the benchmarks share. Each has a `measure`, which yields a `Figure`, or a title with a list of times."""

import time
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tests.war.random_worlds import random_cards, random_units
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.writer import write_card


class Figure(NamedTuple):
    work: str
    measured: str
    target: str


def median(values):
    return sorted(values)[len(values) // 2]


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def crowded_demo(path, units, to_come=0):
    """Make a campaign on the demo's map with random units and cards. Return the cards that are left to enter."""
    dice = Random(1)
    game, geometry = read_scenario(SCENARIO)
    placed = random_units(dice, game.board, list(game.state.factions), units)
    game = Game(game.board, game.rules, replace(game.state, units=placed))
    cards = random_cards(dice, game)
    with Campaign.create(path, game, geometry) as campaign:
        campaign.record([CardEntered(write_card(card), card) for card in cards[to_come:]])
    return cards[:to_come]
