"""The engine beside the `diplomacy` package, which adjudicates a different game of simultaneous orders."""

from random import Random

from msgspec.structs import replace

from tests.benchmarks.common import Figure, median, timed
from tests.war.random_worlds import random_cards, random_units
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.turn.resolve import resolve


def their_turn(dice):
    """Play one turn of theirs, and return the seconds that an order took and the number of units."""
    from diplomacy import Game

    game = Game()
    possible = game.get_all_possible_orders()
    orders = {
        power: [dice.choice(sorted(possible[place])) for place in places]
        for power, places in game.get_orderable_locations().items()
    }

    def play():
        for power, given in orders.items():
            game.set_orders(power, given)
        game.process()

    units = sum(map(len, orders.values()))
    return timed(play) / units, units


def our_turn(dice, demo, units):
    placed = random_units(dice, demo.board, list(demo.state.factions), units)
    game = replace(demo, state=replace(demo.state, units=placed))
    cards = random_cards(dice, game)
    return timed(resolve, game, cards) / sum(len(card.actions) for card in cards)


def measure(_folder):
    dice = Random(1)
    demo = read_scenario(SCENARIO).game
    theirs = []
    ours = []
    for _ in range(200):
        seconds, units = their_turn(dice)
        theirs.append(seconds)
        ours.append(our_turn(dice, demo, units))
    yield Figure(
        f"resolving {units} units: a written action, beside an order in `diplomacy`",
        f"{1e6 * median(ours):.0f} µs against {1e6 * median(theirs):.0f}: {median(ours) / median(theirs):.2f}",
        "0.15",
    )
