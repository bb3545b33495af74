"""War's engine alone, on random maps with random cards."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

from tests.benchmarks.common import Figure, median, timed
from tests.war.random_worlds import random_cards, random_game
from voevoda.war.rules.turn.resolve import resolve


def crowd(units, counties):
    dice = Random(1)
    game = random_game(dice, units, counties, 1 + counties // 4, fog="open")
    return game, random_cards(dice, game)


def most_megabytes(units, counties):
    """Return the peak memory of a whole process that makes the world and resolves it."""
    resolve(*crowd(units, counties))
    lines = Path("/proc/self/status").read_text().splitlines()
    peak = next(line for line in lines if line.startswith("VmHWM"))
    return int(peak.split()[1]) / 1024


def measure(_folder):
    worlds = {size: crowd(*size) for size in ((100, 50), (1_000, 500), (10_000, 5_000), (10_000, 5))}
    # In turns, so that a slow spell of the machine falls on all alike.
    rounds = [{size: timed(resolve, *world) for size, world in worlds.items()} for _ in range(15)]
    times = {size: [timings[size] for timings in rounds] for size in worlds}
    for (units, counties), seconds in times.items():
        yield f"resolve {units:,} units in {counties:,} counties", seconds
    large = median(times[10_000, 5_000])
    small = median(times[1_000, 500])
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        megabytes = other.submit(most_megabytes, 10_000, 5_000).result()
    yield Figure("a turn of 10,000 units", f"{large:.2f} s, {megabytes:.0f} MB", "2 s, 500 MB")
    yield Figure("the same, against 1,000 units", f"{large / small:.1f} times", "15")
