"""A map with no game on it."""

from typing import TYPE_CHECKING

from voevoda.maps.model.board import Board
from voevoda.painting.map.content import County, MapContent

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.maps.model.editable_map import EditableMap


def bare_content(editable_map: "EditableMap", capital_fort: int) -> MapContent:
    """Return a map's own forts, and nothing else. A capital for which the map gives none has the usual one."""
    usual_forts = dict.fromkeys(editable_map.capitals, capital_fort)
    counties = {
        code: County(holder=None, fort=usual_forts.get(code, 0) if sector.fort is None else sector.fort)
        for code, sector in editable_map.sectors.items()
        if not sector.sea
    }
    # With no tokens nothing asks for the links, and putting them in order after each edit would be slow.
    board = Board(editable_map.sectors, links=(), provinces=editable_map.provinces)
    return MapContent(board, factions={}, counties=counties, tokens={}, items={})
