"""Who fights whom (B2)."""

from collections.abc import Callable, Iterable
from itertools import combinations

from voevoda.base.factions import Stances

Group = tuple[str, ...]


def battles_among(factions: Iterable[str], stances: Stances) -> list[Group]:
    """The factions of each separate battle. One with no enemy here is in none."""
    return [group for group in _chains(factions, stances.at_war) if len(group) > 1]


def default_sides(factions: Group, stances: Stances) -> tuple[tuple[Group, ...], bool]:
    """The sides of one battle, and whether they are in doubt because peace chains two enemies."""
    sides: list[Group] = []
    in_doubt = False
    for chain in _chains(factions, lambda one, other: not stances.at_war(one, other)):
        if not _has_enemies(chain, stances):
            sides.append(chain)
            continue
        in_doubt = True
        for allies in _chains(chain, stances.allied):
            sides += [(faction,) for faction in allies] if _has_enemies(allies, stances) else [allies]
    return tuple(sorted(sides)), in_doubt


def _has_enemies(group: Group, stances: Stances) -> bool:
    return any(stances.at_war(one, other) for one, other in combinations(group, 2))


def _chains(factions: Iterable[str], joined: Callable[[str, str], bool]) -> list[Group]:
    left, chains = sorted(factions), []
    while left:
        chain = [left.pop(0)]
        for faction in chain:  # grows as it is walked
            apart: list[str] = []
            for other in left:
                (chain if joined(faction, other) else apart).append(other)
            left = apart
        chains.append(tuple(sorted(chain)))
    return chains
