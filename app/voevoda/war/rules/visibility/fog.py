"""Works out how far a faction sees (I5)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.kinds import UnitKind
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import LostSight

# A faction, a kind of its units, and a sector in which they stand. All such units see the same.
Post = tuple[str, UnitKind, str]


def sectors_in_sight(game: Game, faction: str) -> set[str]:
    """Return the sectors that a faction sees. Without fog that is all of them."""
    return _sight_from(game, faction, _posts_in(game))


def _posts_in(game: Game) -> Iterator[Post]:
    return ((unit.faction, unit.kind, unit.at) for unit in game.state.units.values())


def _sight_from(game: Game, faction: str, posts: Iterable[Post]) -> set[str]:
    """A faction and its allies see one link from their counties, and as many links from a unit as it has actions."""
    if game.rules.settings.fog == "open":
        return set(game.board.sectors)
    state = game.state
    friends = {other for other in state.factions if other == faction or game.stances.allied(faction, other)}
    lookouts: dict[int, set[str]] = defaultdict(set)  # sectors, by how many links can be seen from them
    lookouts[1] = {code for code, county in state.counties.items() if county.holder in friends}
    for owner, kind, sector in posts:
        if owner in friends:
            lookouts[game.rules.kinds[kind].actions].add(sector)
    seen: set[str] = set()
    for links, sectors in lookouts.items():
        seen.update(game.board.around(sectors, links))
    return seen


def sight_lost(before: Game, after: Game) -> list[LostSight]:
    """Return a step for each faction that no longer sees some counties, with the holders that it will remember."""
    if before.rules.settings.fog == "open":
        return []
    return sight_lost_from(before, set(_posts_in(before)), after, set(_posts_in(after)))


def sight_lost_from(
    before: Game, old_posts: Collection[Post], after: Game, new_posts: Collection[Post]
) -> list[LostSight]:
    """Return what `sight_lost` does under fog, from these posts. The two games' units are not looked at."""
    losses = []
    for faction in sorted(before.state.factions):
        lost_sectors = _sight_from(before, faction, old_posts) - _sight_from(after, faction, new_posts)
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
