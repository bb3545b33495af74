"""Chance. Each matter has dice of its own, so that what happens out of a state's sight never changes its luck."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import blake2b
from random import Random
from typing import TypeVar

T = TypeVar("T")


def lot(*matter: object) -> int:
    """One throw, from 0 to 2⁶⁴."""
    return int.from_bytes(blake2b(repr(matter).encode(), digest_size=8).digest())


class Dice:
    def __init__(self, *matter: object) -> None:
        # Python promises the same numbers in every version only of `random`.
        self.throw = Random(lot(*matter)).random

    def below(self, count: int) -> int:
        return int(self.throw() * count)

    def chance(self, share: Fraction) -> bool:
        return self.throw() < share

    def pick(self, some: Sequence[T]) -> T:
        return some[self.below(len(some))]

    def sample(self, some: Sequence[T], count: int) -> list[T]:
        left = list(some)
        return [left.pop(self.below(len(left))) for _draw in range(min(count, len(left)))]
