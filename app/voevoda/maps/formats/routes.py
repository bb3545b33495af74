"""Finds the lines of a file that lead over water from land to land, which the master may take as fords."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.model.board import Place, border
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.shapes import usual_size

# These are shares of a usual region's size.
_REACH_OF_AN_END = 0.2  # artists stop a route short of the shore
_WIDTH_OF_A_SHORE = 0.01  # a line this close to land is a coast or a border
_STEP = 0.02

_MOST_STEPS = 200
_MOST_LINES = 2000  # the longest are looked at; the rest are hatching and waves


def offer_fords(
    world: EditableMap, contents: FileContents, choices: ImportChoices
) -> tuple[EditableMap, ImportChoices]:
    """Settle the choice of routes, and add their fords if it is made. Each code is still its region's index."""
    fords = _routes(world, contents, bool(choices.blue_is_sea)) - world.links if contents.lines else set()
    if not fords:
        return world, choices._replace(routes_are_fords=None)
    if choices.routes_are_fords:
        world = replace(world, fords=world.fords | (fords - world.barriers), barriers=world.barriers - fords)
    return world, choices._replace(routes_are_fords=bool(choices.routes_are_fords))


def _routes(world: EditableMap, contents: FileContents, blue_is_sea: bool) -> set[Place]:
    regions = {code: contents.regions[int(code)] for code in world.sectors}
    land = {
        code: region.shape for code, region in regions.items() if not (region.sea or (blue_is_sea and region.is_blue))
    }
    if len(land) < 2:
        return set()
    codes = list(land)
    shores = _Shores(list(land.values()))
    longest = sorted(contents.lines, key=lambda line: -line.length)[:_MOST_LINES]
    return {border(codes[first], codes[second]) for line in longest for first, second in shores.crossings(line)}


class _Shores:
    """Tells which regions of land a line joins."""

    def __init__(self, shapes: list[BaseGeometry]) -> None:
        self._tree = shapely.STRtree(shapes)
        self._size = usual_size(shapes)
        shapely.prepare(self._tree.geometries)

    def crossings(self, line: BaseGeometry) -> list[tuple[int, int]]:
        """Return the regions on either side of each stretch of water, if the line begins and ends at land."""
        if not line.length or line.is_closed:
            return []
        ends = shapely.points(shapely.get_coordinates(line)[[0, -1]])
        _ends, at_ends = self._tree.query_nearest(ends, _REACH_OF_AN_END * self._size, all_matches=False).tolist()
        if len(at_ends) < 2 or at_ends[0] == at_ends[1]:
            return []
        count = int(min(_MOST_STEPS, line.length / (_STEP * self._size) + 3))
        points = shapely.line_interpolate_point([line], np.linspace(0, 1, count), normalized=True)
        steps, regions = self._tree.query(points)
        is_ashore = shapely.dwithin(self._tree.geometries[regions], points[steps], _WIDTH_OF_A_SHORE * self._size)
        ashore = dict(zip(steps[is_ashore].tolist(), regions[is_ashore].tolist(), strict=True))
        ashore |= {0: at_ends[0], count - 1: at_ends[1]}
        return [
            (ashore[before], ashore[after])
            for before, after in pairwise(sorted(ashore))
            if after > before + 1 and ashore[before] != ashore[after]
        ]
