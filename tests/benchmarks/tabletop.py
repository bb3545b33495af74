"""The referee for miniatures: judging a marker, and its searches."""

import math
from random import Random

from tests.benchmarks.common import Figure, timed
from tests.tabletop.common import random_move, random_table, table_of, unit
from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.referee import Referee
from voevoda.tabletop.rules.search import places_in_reach, shortest_charge


def near_misses(dice):
    """Yield tables whose target is close by, and cannot be charged by a hair. They are the worst for a search."""
    crowd = {f"c{n}": unit("blue", (6 + 3 * n, 78), 90, ranks=1) for n in range(34)}
    for spare in (0.02, 0.1, 0.3):
        for distance in (9, 13, 17):
            x = 60 + dice.random()
            y = 30 + distance
            gap = 4 - spare
            walls = {
                "w": unit("red", (x - 2 - spare, y - 1), 90, 2, 1),
                "e": unit("red", (x + 2 + spare, y - 1), 270, 2, 1),
                "n": unit("red", (x, y + 3.1), 180, 3, 1),
                "s": unit("red", (x - 4 - gap / 2, y - 5.1), 0, 2, 1),
            }
            for files in (1, 2, 3):
                yield table_of(u0=unit("red", (60, 30), 0, files, 2, 6), u1=unit("blue", (x, y)), **walls, **crowd)


def judge(table, move):
    Referee(table, "u0").judge(move)


def measure(_folder):
    dice = Random(1)
    tables = [random_table(dice, 40, (120, 80), 6) for _ in range(40)]
    moves = [(table, random_move(dice)) for table in tables for _ in range(10)]
    yield "table, 40 units: a marker judged", [timed(judge, table, move) for table, move in moves]
    searches = {True: [], False: []}

    def search(table, target):
        found = []
        seconds = timed(lambda: found.append(shortest_charge(Ground(table, "u0", target), "u0", 6)))
        searches[found[0] is not None].append(seconds)

    for table in tables:
        enemies = [key for key, formation in table.units.items() if formation.side == "blue"]
        for target in sorted(enemies, key=lambda key: math.dist(table.units[key].at, table.units["u0"].at))[:4]:
            search(table, target)
    for table in near_misses(dice):
        search(table, "u1")
    yield "table, 40 units, speed 6: a charge that is found", searches[True]
    yield "table, 40 units, speed 6: a charge that there is not", searches[False]
    yield (
        "table, 40 units, speed 6: where it can go",
        [timed(places_in_reach, Ground(table, "u0"), "u0") for table in tables],
    )
    yield Figure("the slowest search for a charge at speed 6", f"{max(searches[True] + searches[False]):.2f} s", "1 s")
