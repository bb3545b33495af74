"""Makes a map from a seed: a continent with islands, a round land, or a grid of squares or hexagons.

A seed must always give the same map, so the order of the random draws here and in the modules below matters.
"""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

import numpy as np
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.edit.attributes import most_central_county, recolour_provinces, set_province_fields
from voevoda.maps.edit.border_points import SHORTEST_BORDER, shrink_short_borders, without_short_borders
from voevoda.maps.edit.seas import MOST_SEAS, add_sea
from voevoda.maps.edit.sector_codes import province_letters, suggested_codes, with_codes_changed
from voevoda.maps.generate import names
from voevoda.maps.generate.continent import make_continent
from voevoda.maps.generate.round_land import make_round_land, nearest_round_counts, round_provinces
from voevoda.maps.generate.tiles import HEXAGON, SQUARE, make_tiles
from voevoda.maps.model.board import Province, Sector
from voevoda.maps.model.cells import CellGraph
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import COUNTY_SIZE
from voevoda.maps.model.mesh import Mesh

MapPattern = Literal["land", "square", "hex", "round"]

MOST_COUNTIES = 4000
MOST_PROVINCES = 400


class GeneratorOptions(NamedTuple):
    """What the master asks of the generator."""

    seed: int = 1
    provinces: int = 6
    counties: int = 42
    seas: int = 12
    pattern: MapPattern = "land"
    columns: int = 0  # of a grid; 0 leaves it to the program


def generate(options: GeneratorOptions) -> EditableMap:
    """Make a map that has just the counts asked for, with codes, capitals, colours and names."""
    _check_counts(options)
    dice = np.random.default_rng(abs(options.seed))
    makers = {"land": _make_land_and_sea, "round": _make_round_land, "square": _make_grid, "hex": _make_grid}
    world = makers[options.pattern](options, dice)
    progress.report(0.9)
    if options.provinces:
        world = _with_provinces(world, options)
    world = with_codes_changed(world, suggested_codes(world, world.sectors))
    return _with_names(world, Random(options.seed))


def _check_counts(options: GeneratorOptions) -> None:
    if not (
        1 <= options.counties <= MOST_COUNTIES
        and 0 <= options.provinces <= min(options.counties, MOST_PROVINCES)
        and 0 <= options.seas <= MOST_SEAS
    ):
        problem = _(
            "Ask for 1 to {counties} counties, up to {seas} sea sectors, "
            "and up to {provinces} provinces but no more than there are counties.",
            counties=MOST_COUNTIES,
            seas=MOST_SEAS,
            provinces=MOST_PROVINCES,
        )
        raise RefusalError(problem)
    good_counts = nearest_round_counts(options.counties, options.provinces)
    if options.pattern == "round" and options.counties not in good_counts:
        problem = _(
            "On a round land the counties must be a multiple of the provinces, or one more. The nearest that suit: "
            "{counts}.",
            counts=", ".join(str(count) for count in good_counts if count <= MOST_COUNTIES),
        )
        raise RefusalError(problem)


def _make_land_and_sea(options: GeneratorOptions, dice: np.random.Generator) -> EditableMap:
    # With no sea, no unit could reach an island.
    shapes = make_continent(options.counties, dice, with_islands=options.seas > 0)
    world = _numbered_map(shapes, counties=len(shapes))
    progress.report(0.7)
    if options.seas:
        world, _new_codes = add_sea(world, options.seas)
    progress.report(0.8)
    return without_short_borders(world, _shortest_border(world))


def _make_round_land(options: GeneratorOptions, dice: np.random.Generator) -> EditableMap:
    shapes = make_round_land(options.counties, options.seas, max(1, options.provinces), dice)
    world = _numbered_map(shapes, counties=options.counties)
    progress.report(0.8)
    # The shrinking of one border may spare the next, so every wedge must take them in the same order.
    links = sorted(world.mesh.borders, key=lambda link: world.mesh.borders[link].length)
    return shrink_short_borders(world, links, _shortest_border(world))


def _shortest_border(world: EditableMap) -> float:
    """Return a length well above what the checks warn of, so that every link is easy to see."""
    return 3 * SHORTEST_BORDER * min(COUNTY_SIZE, world.mesh.usual_sector_size)


def _make_grid(options: GeneratorOptions, dice: np.random.Generator) -> EditableMap:
    tile = HEXAGON if options.pattern == "hex" else SQUARE
    shapes = make_tiles(tile, options.counties + options.seas, options.columns, dice)
    world = _numbered_map(shapes, counties=options.counties)
    progress.report(0.7)
    return world


def _numbered_map(shapes: Sequence[BaseGeometry], counties: int) -> EditableMap:
    """Return a map with numbers for codes. The first so many shapes are counties, and the rest are sea."""
    sectors = {str(number): Sector(str(number), sea=number >= counties) for number in range(len(shapes))}
    return EditableMap(sectors, mesh=Mesh(dict(zip(sectors, shapes, strict=True))))


def _with_provinces(world: EditableMap, options: GeneratorOptions) -> EditableMap:
    sectors = dict(world.sectors)
    provinces = {}
    is_round = options.pattern == "round"
    groups = round_provinces(world, options.provinces) if is_round else _group_counties(world, options.provinces)
    for province_id, counties in zip(province_letters(), groups, strict=False):
        provinces[province_id] = Province(province_id, Name(), colour="")
        for code in counties:
            sectors[code] = Sector(code, province=province_id)
    world = recolour_provinces(EditableMap(sectors, provinces, world.mesh, barriers=world.barriers))
    if is_round:
        index = groups[0].index(most_central_county(world, groups[0]))
        capitals = [counties[index] for counties in groups]
    else:
        capitals = [most_central_county(world, world.counties_of[province_id]) for province_id in provinces]
    for province_id, capital in zip(provinces, capitals, strict=True):
        world = set_province_fields(world, province_id, capital=capital)
    return world


def _group_counties(world: EditableMap, count: int) -> list[list[str]]:
    """Divide the counties into a group for each province, and list those as a page is read."""
    codes = [code for code, sector in world.sectors.items() if not sector.sea]
    index_of = {code: index for index, code in enumerate(codes)}
    links = [
        (index_of[first], index_of[second])
        for first, second in sorted(world.links)
        if first in index_of and second in index_of
    ]
    cells = CellGraph([world.mesh.shapes[code] for code in codes], links)
    all_cells = range(len(codes))
    groups = cells.divide(all_cells, count, least_area=cells.area(all_cells) / count / 2)
    row_height = cells.area(groups[0]) ** 0.5

    def reading_order(group: list[int]) -> tuple[int, float]:
        x = cells.centres[group, 0].mean()
        y = cells.centres[group, 1].mean()
        return -round(y / row_height), x

    return [[codes[index] for index in group] for group in sorted(groups, key=reading_order)]


def _with_names(world: EditableMap, dice: Random) -> EditableMap:
    county_names = names.county_names(dice)
    sea_names = names.sea_names(dice)
    named_sectors = []
    for sector in world.board.sectors.values():
        name = next(sea_names if sector.sea else county_names)
        named_sectors.append(structs.replace(sector, name=name))
    world = world.with_sectors(named_sectors)
    for province_id, name in zip(world.provinces, names.province_names(dice), strict=False):
        world = set_province_fields(world, province_id, name=name)
    return world
