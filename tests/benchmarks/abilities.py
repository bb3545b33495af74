import os
import sys
from functools import partial
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen

from tests.benchmarks.common import Figure, median, timed
from tests.war.random_decks import with_abilities
from tests.war.random_worlds import random_cards, random_game
from voevoda.maps.model.grid import Grid, cell_name
from voevoda.war.rules.abilities.reach import zone_on_grid
from voevoda.war.rules.model.zones import SHAPE_LETTERS, Zone
from voevoda.war.rules.turn.resolve import resolve


def measure(_folder):
    dice, cells = Random(1), {cell_name((x, y)): (x, y) for x in range(100) for y in range(100)}
    centre, crowd = cell_name((49, 49)), dice.sample(sorted(cells), 1000)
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
    if baseline := os.environ.get("VOEVODA_BASELINE"):
        yield from against(Path(baseline))


TIMER = """
import sys, time
from tests.benchmarks.engine import crowd
from voevoda.war.resolve import resolve
worlds = {size: crowd(size, size // 2) for size in (100, 1_000, 10_000)}
for size in map(int, sys.stdin):
    start = time.process_time()
    for _ in range(max(1, 4_000 // size)):
        resolve(*worlds[size])
    print(time.process_time() - start, flush=True)
"""


def against(checkout):
    """War turns with no abilities, here and in another checkout, in turns."""

    def timer(root):
        place = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (root / "app", root)))}
        return Popen([sys.executable, "-c", TIMER], cwd=root, env=place, stdin=PIPE, stdout=PIPE, text=True)

    def seconds(process, size):
        print(size, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    with timer(Path(__file__).parents[2]) as ours, timer(checkout) as theirs:
        for size in (100, 1_000, 10_000):
            ratio = median([seconds(ours, size) / seconds(theirs, size) for _ in range(25)])
            yield Figure(f"a War turn of {size:,} units, against the baseline", f"{ratio:.2f} times", "1.1")
