"""How far a faction sees (I5)."""

from collections import defaultdict
from collections.abc import Iterator

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import LostSight


def in_sight(game: Game, faction: str) -> set[str]:
    if game.rules.settings.fog == "open":
        return set(game.board.sectors)
    friends = {other for other in game.state.factions if other == faction or game.stances.allied(faction, other)}
    posts: dict[int, set[str]] = defaultdict(set)  # by how many links is seen from them
    posts[1] = {code for code, county in game.state.counties.items() if county.holder in friends}
    for unit in game.state.units.values():
        if unit.faction in friends:
            posts[game.kind_of(unit).actions].add(unit.at)
    return {code for links, sectors in posts.items() for code in game.board.around(sectors, links)}


def sight_lost(before: Game, after: Game) -> Iterator[LostSight]:
    if before.rules.settings.fog == "open":
        return
    counties = before.state.counties
    for faction in sorted(before.state.factions):
        if lost := (in_sight(before, faction) - in_sight(after, faction)) & counties.keys():
            # It knows who has taken a county of its own.
            seen = {code: (after if counties[code].holder == faction else before).state.counties[code] for code in lost}
            yield LostSight("war.I5", faction, {code: seen[code].holder for code in in_code_order(lost)})
