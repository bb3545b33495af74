"""Tells what is beyond chance in a trial.

Whoever asks many questions will get a striking answer by luck. So each test is told how many are made with it, and
the chance of a false alarm in any of them stays near 5%.
"""

import math
from statistics import NormalDist

from voevoda.war.rules.trials.result import Spread

FEWEST_TO_COMPARE = 10  # games; with fewer, the tests of two trials do not hold

_FALSE_ALARMS = 0.05


def _limit(questions: int) -> float:
    """Return by how many standard errors a figure must stray."""
    return NormalDist().inv_cdf(1 - _FALSE_ALARMS / (2 * questions))


def strays_from(expected: float, share: float, games: int, questions: int) -> bool:
    """Return whether a share of the games differs from what was expected. This is the likelihood-ratio test."""
    pairs = ((share, expected), (1 - share, 1 - expected))
    surprise = 2 * games * sum(seen * math.log(seen / due) for seen, due in pairs if seen)
    return surprise > _limit(questions) ** 2


def shares_differ(first: float, first_games: int, second: float, second_games: int, questions: int) -> bool:
    """Return whether something happens more often in one trial than in another."""
    if min(first_games, second_games) < FEWEST_TO_COMPARE:
        return False
    pooled = (first * first_games + second * second_games) / (first_games + second_games)
    error = math.sqrt(pooled * (1 - pooled) * (1 / first_games + 1 / second_games))
    return abs(first - second) > _limit(questions) * error


def means_differ(first: Spread, second: Spread, questions: int) -> bool:
    """Return whether a figure is greater in one trial than in another."""
    if min(first.total(), second.total()) < FEWEST_TO_COMPARE:
        return False
    error = math.sqrt(_variance_of_mean(first) + _variance_of_mean(second))
    return abs(first.mean() - second.mean()) > _limit(questions) * error


def _variance_of_mean(spread: Spread) -> float:
    mean = spread.mean()
    squares = sum(games * (value - mean) ** 2 for value, games in spread.items())
    return squares / (spread.total() - 1) / spread.total()
