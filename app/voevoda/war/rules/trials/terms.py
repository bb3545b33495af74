"""The terms on which a position is tried, with their defaults and limits."""

from typing import NamedTuple

from voevoda.base.factions import FactionPair
from voevoda.war.rules.computer.styles import Style

USUAL_GAMES = 100
USUAL_TURNS = 20
USUAL_SEED = 1
MOST_GAMES = 100_000
MOST_TURNS = 200


class Terms(NamedTuple):
    """How a position is tried."""

    games: int  # they are numbered from 1
    turns: int
    seed: int
    styles: dict[str, Style]  # of every faction that has not retired
    assumes_treasuries: bool = False  # the campaign has none, and the trial is played as if it had
    known_to_all: frozenset[str] = frozenset()  # the technologies that no faction needs to buy
    treaties: tuple[FactionPair, ...] = ()  # of peace and of alliance
