"""Decides who fights whom (B2)."""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import NamedTuple

from voevoda.base.factions import Stances

# Some factions, sorted by id.
Group = tuple[str, ...]


class DefaultSides(NamedTuple):
    """The sides of a battle, unless the master says otherwise."""

    sides: tuple[Group, ...]
    in_doubt: bool  # whether peace chains two enemies together, so that the master should be asked


def battles_among(factions: Iterable[str], stances: Stances) -> list[Group]:
    """Return the factions of each separate battle at one place. A faction with no enemy there is in none."""
    group = tuple(sorted(factions))
    if len(group) == 2:  # as at nearly every place
        return [group] if stances.at_war(*group) else []
    return [battle for battle in _connected_groups(group, stances.at_war) if len(battle) > 1]


def default_sides(factions: Group, stances: Stances) -> DefaultSides:
    """Divide the factions of one battle into sides. Those that are not at war with each other stand together."""
    if len(factions) == 2 and stances.at_war(*factions):  # as in nearly every battle
        return DefaultSides(((min(factions),), (max(factions),)), in_doubt=False)

    def are_friends(faction: str, other: str) -> bool:
        return not stances.at_war(faction, other)

    sides: list[Group] = []
    in_doubt = False
    for friends in _connected_groups(factions, are_friends):
        if _includes_enemies(friends, stances):
            in_doubt = True
            sides += _split_into_allies(friends, stances)
        else:
            sides.append(friends)
    return DefaultSides(tuple(sorted(sides)), in_doubt)


def _split_into_allies(factions: Group, stances: Stances) -> list[Group]:
    """Let only allies stand together. Where even alliance chains two enemies, each of those allies stands alone."""
    sides: list[Group] = []
    for allies in _connected_groups(factions, stances.allied):
        if _includes_enemies(allies, stances):
            sides += [(faction,) for faction in allies]
        else:
            sides.append(allies)
    return sides


def _includes_enemies(group: Group, stances: Stances) -> bool:
    return any(stances.at_war(faction, other) for faction, other in combinations(group, 2))


def _connected_groups(factions: Iterable[str], are_joined: Callable[[str, str], bool]) -> list[Group]:
    """Divide factions into groups, so that two are in one group if a chain of joined pairs leads between them."""
    ungrouped = sorted(factions)
    groups = []
    while ungrouped:
        group = [ungrouped.pop(0)]
        for member in group:  # The group grows as it is walked.
            still_ungrouped = []
            for faction in ungrouped:
                if are_joined(member, faction):
                    group.append(faction)
                else:
                    still_ungrouped.append(faction)
            ungrouped = still_ungrouped
        groups.append(tuple(sorted(group)))
    return groups
