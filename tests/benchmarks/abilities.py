"""Ability cards: the widest zones, and a turn in which every unit holds some."""

from functools import partial
from random import Random

from tests.benchmarks.common import Figure, median, timed
from tests.war.random_decks import with_abilities
from tests.war.random_worlds import random_cards, random_game
from voevoda.maps.model.grid import Grid, cell_name
from voevoda.war.rules.abilities.reach import zone_on_grid
from voevoda.war.rules.model.zones import SHAPE_LETTERS, Zone
from voevoda.war.rules.turn.resolve import resolve


def measure(_folder):
    dice = Random(1)
    cells = {cell_name((x, y)): (x, y) for x in range(100) for y in range(100)}
    centre = cell_name((49, 49))
    crowd = dice.sample(sorted(cells), 1000)
    boards = [
        (Grid(100, 100, cells, tuple(walls), (wraps, wraps)), {code: dice.random() < 0.5 for code in pieces})
        for wraps in (False, True)
        for walls, pieces in (((), ()), (crowd[:500], crowd[500:]))
    ]
    zones = [Zone(shape, None, prime) for shape in SHAPE_LETTERS for prime in (False, True)]
    works = [partial(zone_on_grid, zone, grid, centre, pieces) for zone in zones for grid, pieces in boards]
    slowest = max(median([timed(work) for _ in range(9)]) for work in works)
    yield Figure("the slowest unlimited zone on 100×100 squares", f"{1000 * slowest:.0f} ms", "50 ms")
    game = with_abilities(dice, random_game(dice, 100, 50, 12))
    cards = random_cards(dice, game)
    yield "resolve 100 units that hold 102 random ability cards", [timed(resolve, game, cards) for _ in range(15)]
