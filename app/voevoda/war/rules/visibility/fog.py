"""Works out how far a faction sees (I5)."""

from collections import defaultdict

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import LostSight


def sectors_in_sight(game: Game, faction: str) -> set[str]:
    """Return the sectors that a faction sees. Without fog that is all of them.

    A faction and its allies see one link from their counties, and as many links from a unit as it has actions.
    """
    if game.rules.settings.fog == "open":
        return set(game.board.sectors)
    state = game.state
    friends = {other for other in state.factions if other == faction or game.stances.allied(faction, other)}
    lookouts: dict[int, set[str]] = defaultdict(set)  # sectors, by how many links can be seen from them
    lookouts[1] = {code for code, county in state.counties.items() if county.holder in friends}
    for unit in state.units.values():
        if unit.faction in friends:
            lookouts[game.kind_of(unit).actions].add(unit.at)
    seen: set[str] = set()
    for links, sectors in lookouts.items():
        seen.update(game.board.around(sectors, links))
    return seen


def sight_lost(before: Game, after: Game) -> list[LostSight]:
    """Return a step for each faction that no longer sees some counties, with the holders that it will remember."""
    if before.rules.settings.fog == "open":
        return []
    losses = []
    for faction in sorted(before.state.factions):
        lost_sectors = sectors_in_sight(before, faction) - sectors_in_sight(after, faction)
        holders = {}
        for code in in_code_order(lost_sectors & before.state.counties.keys()):
            holder = before.state.counties[code].holder
            if holder == faction:
                # A faction knows who has taken a county of its own.
                holder = after.state.counties[code].holder
            holders[code] = holder
        if holders:
            losses.append(LostSight("war.I5", faction, holders))
    return losses
