"""Checks that a map is one mesh with true links, by slower and simpler means than the program's own."""

from itertools import combinations

import shapely

from voevoda.maps.model.board import border
from voevoda.maps.model.shapes import extent_of, polygons_of

SHARE_A_LINE = "****1****"  # as a DE-9IM pattern


def holes_in(world):
    shapes = list(world.mesh.shapes.values())
    sheet = shapely.box(*extent_of(shapes)).buffer(1)
    empty_places = polygons_of(sheet.difference(shapely.union_all(shapes)))
    return [place for place in empty_places if not place.intersects(sheet.boundary)]


def assert_sound(world):
    shapes = world.mesh.shapes
    assert shapes.keys() == world.sectors.keys()
    assert all(shape.is_valid and shape.area for shape in shapes.values())
    assert shapely.coverage_is_valid(list(shapes.values()))
    assert not holes_in(world)
    borders = {
        border(first, second)
        for first, second in combinations(shapes, 2)
        if shapes[first].relate_pattern(shapes[second], SHARE_A_LINE)
    }
    assert world.links == (borders | world.fords) - world.barriers
    assert world.barriers <= borders
    assert {code for link in world.fords for code in link} <= shapes.keys()
    assert world.labels.keys() <= shapes.keys()
    assert world.capitals <= shapes.keys()
