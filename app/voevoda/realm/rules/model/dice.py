"""Chance. Each matter has dice of its own, so that what happens out of a state's sight never changes its luck."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import blake2b
from random import Random
from typing import TypeVar

T = TypeVar("T")


def lot(*matter: object) -> int:
    """Return a number from 0 to 2⁶⁴ that depends only on how the matter's parts are written by `repr`."""
    digest = blake2b(repr(matter).encode(), digest_size=8).digest()
    return int.from_bytes(digest)


class Dice:
    """A run of random throws, which is the same whenever the matter is the same."""

    def __init__(self, *matter: object) -> None:
        # Everything is built on `random`, the only method whose numbers Python promises to keep in every version.
        self.throw = Random(lot(*matter)).random

    def below(self, count: int) -> int:
        """Return a whole number from 0 up to, but not including, `count`."""
        return int(self.throw() * count)

    def succeeds(self, chance: Fraction) -> bool:
        """Throw once, and return whether something with this chance has happened."""
        return self.throw() < chance

    def pick(self, choices: Sequence[T]) -> T:
        """Return one of the choices."""
        return choices[self.below(len(choices))]

    def sample(self, choices: Sequence[T], count: int) -> list[T]:
        """Return so many different choices, or all of them if there are fewer, in the order of drawing."""
        left = list(choices)
        draws = min(count, len(left))
        return [left.pop(self.below(len(left))) for _draw in range(draws)]
