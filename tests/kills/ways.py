"""What a victim is given to do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

GAME = "game.voevoda"


class Way(NamedTuple):
    """One way of writing to a campaign. When `work` returns, the master would be shown that it is stored."""

    name: str
    work: Callable  # it is given the open campaign
    parts: int = 1  # the transactions that it may take; where there are several, a comment says why that is safe


class Script(NamedTuple):
    """A campaign, and the ways in which it is written to, one after another."""

    name: str
    make: Callable  # it is given the path of the campaign's file
    ways: Sequence[Way]
