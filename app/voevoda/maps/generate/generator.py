"""Makes a map from a seed: a continent with islands, or a grid of squares or hexagons."""

import math
from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

import numpy as np
import shapely
from msgspec import structs
from scipy.spatial import Delaunay
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.analysis.checks import SHORTEST_BORDER, central
from voevoda.maps.edit.attributes import mark_province, recolour
from voevoda.maps.edit.border_points import without_short_borders
from voevoda.maps.edit.seas import MOST_SEAS, add_sea
from voevoda.maps.edit.sector_codes import letters, renamed, suggested_codes
from voevoda.maps.generate import names as naming
from voevoda.maps.model.board import Province, Sector
from voevoda.maps.model.cells import Cells
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import COUNTY_SIZE
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import Points, joined, polygons_of, warped

Pattern = Literal["land", "square", "hex"]

MOST_COUNTIES = 4000
MOST_PROVINCES = 400


class Wishes(NamedTuple):
    seed: int = 1
    provinces: int = 6
    counties: int = 42
    seas: int = 12
    pattern: Pattern = "land"
    columns: int = 0  # of a grid; 0 leaves it to the program


class _Noise:
    """A smooth field of about unit height, made of waves of about this length."""

    def __init__(self, dice: np.random.Generator, length: float) -> None:
        angles = dice.uniform(0, math.tau, 14)
        self._waves = np.stack([np.cos(angles), np.sin(angles)]) * dice.uniform(0.6, 1.4, 14) * math.tau / length
        self._phases = dice.uniform(0, math.tau, 14)

    def __call__(self, points: Points) -> Points:
        # No matrix product: a point must get the very same value wherever it stands in a list.
        turns = points[:, :1] * self._waves[0] + points[:, 1:] * self._waves[1] + self._phases
        return np.asarray(np.sin(turns).sum(axis=1) / 7**0.5)


def generate(wishes: Wishes) -> Plan:
    if not (
        1 <= wishes.counties <= MOST_COUNTIES
        and 0 <= wishes.provinces <= min(wishes.counties, MOST_PROVINCES)
        and 0 <= wishes.seas <= MOST_SEAS
    ):
        cause = _(
            "Ask for 1 to {counties} counties, up to {seas} sea sectors, "
            "and up to {provinces} provinces but no more than there are counties.",
            counties=MOST_COUNTIES,
            seas=MOST_SEAS,
            provinces=MOST_PROVINCES,
        )
        raise RefusalError(cause)
    dice = np.random.default_rng(abs(wishes.seed))
    land, water = (_continent(wishes, dice), []) if wishes.pattern == "land" else _grid(wishes, dice)
    shapes = {str(number): shape for number, shape in enumerate([*land, *water])}
    plan = Plan({code: Sector(code, sea=int(code) >= len(land)) for code in shapes}, mesh=Mesh(shapes))
    progress.report(0.7)
    if wishes.pattern == "land":
        plan = add_sea(plan, wishes.seas)[0] if wishes.seas else plan
        progress.report(0.8)
        plan = without_short_borders(plan, 3 * SHORTEST_BORDER * min(COUNTY_SIZE, plan.mesh.size))
    progress.report(0.9)
    return _named(_in_provinces(plan, wishes.provinces), Random(wishes.seed))


def _heights(places: Points, dice: np.random.Generator) -> Points:
    """Hills that fall away towards the edges."""
    size = np.ptp(places, axis=0) + 1e-9
    across = np.abs(2 * (places - places.min(axis=0)) / size - 1)
    hills = sum(_Noise(dice, size.max() * 0.6 / 2**n)(places) / 1.6**n for n in range(5))
    return np.asarray(hills - 3.2 * (across**4).sum(axis=1) ** 0.75)


def _continent(wishes: Wishes, dice: np.random.Generator) -> list[BaseGeometry]:
    each = max(7, min(24, 12_000 // wishes.counties), 300 // wishes.counties)  # cells to a county
    total, step = round(wishes.counties * each / 0.52), COUNTY_SIZE / each**0.5
    columns = round((total * 1.2) ** 0.5)
    places = np.array([(x + y % 2 / 2, y) for y in range(total // columns + 1) for x in range(columns)])
    places = (places + dice.uniform(-0.36, 0.36, places.shape)) * step
    shapes = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(places), ordered=True))
    progress.report(0.15)
    triangles = Delaunay(places).simplices
    links = {(min(pair), max(pair)) for one in triangles.tolist() for pair in (one[:2], one[1:], one[::2])}
    cells = Cells(list(shapes), sorted(links))
    inland = ((places > places.min(axis=0) + 1.6 * step) & (places < places.max(axis=0) - 1.6 * step)).all(axis=1)
    heights = np.where(inland, _heights(places, dice), -np.inf)
    dry = set(np.argsort(-heights, kind="stable")[: wishes.counties * each].tolist())
    for lake in cells.pieces([cell for cell in range(len(places)) if cell not in dry]):
        dry |= set(lake) if inland[lake].all() else set()
    main, *islands = cells.pieces(sorted(dry))
    # With no sea, no unit could reach an island.
    members = [
        cell for piece in (main, *(one for one in islands if wishes.seas and len(one) > each / 2)) for cell in piece
    ]
    progress.report(0.3)
    counties = [joined([shapes[cell] for cell in group]) for group in cells.groups(members, wishes.counties)]
    progress.report(0.5)
    waves = [(_Noise(dice, length * step), _Noise(dice, length * step), length) for length in (2.6, 0.9)]

    def bend(points: Points) -> Points:
        for along, across, length in waves:
            points = points + np.stack([along(points), across(points)], axis=1) * 0.04 * length * step
        return points

    finer = [_halved(_halved(county) if wishes.counties <= 1000 else county) for county in counties]
    return warped(finer, bend) or warped(finer, lambda points: points) or finer


def _halved(shape: BaseGeometry) -> BaseGeometry:
    """A point in the middle of each edge. Unlike `segmentize`, it is the same from either side."""

    def ring(line: BaseGeometry) -> Points:
        points = shapely.get_coordinates(line)
        return np.stack([points[:-1], (points[:-1] + points[1:]) / 2], axis=1).reshape(-1, 2)

    pieces = [shapely.Polygon(ring(one.exterior), [ring(hole) for hole in one.interiors]) for one in polygons_of(shape)]
    return shapely.MultiPolygon(pieces)


def _grid(wishes: Wishes, dice: np.random.Generator) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
    total = wishes.counties + wishes.seas
    near = (total * 1.3) ** 0.5
    exact = [n for n in range(round(0.75 * near), round(1.35 * near) + 1) if n and not total % n]
    columns = wishes.columns or min(exact or [round(near)], key=lambda n: abs(n - near))
    corners: Sequence[tuple[int, int]] = ((0, 0), (100, 0), (100, -100), (0, -100))
    width, height, shift = 100, 100, 0
    if wishes.pattern == "hex":
        corners, width, height, shift = ((0, 62), (54, 31), (54, -31), (0, -62), (-54, -31), (-54, 31)), 108, 93, 54
    places = [(n % columns * width + n // columns % 2 * shift, -(n // columns) * height) for n in range(total)]
    shapes = [shapely.Polygon([(x + dx, y + dy) for dx, dy in corners]) for x, y in places]
    order = np.argsort(-_heights(np.array(places, dtype=float), dice), kind="stable").tolist()
    return [shapes[n] for n in order[: wishes.counties]], [shapes[n] for n in order[wishes.counties :]]


def _in_provinces(plan: Plan, count: int) -> Plan:
    if not count:
        return plan
    codes = [code for code, sector in plan.sectors.items() if not sector.sea]
    shapes = [plan.mesh.shapes[code] for code in codes]
    index = {code: number for number, code in enumerate(codes)}
    links = [(index[a], index[b]) for a, b in sorted(plan.links) if a in index and b in index]
    cells = Cells(shapes, links)
    groups = cells.groups(range(len(codes)), count, least=cells.area(range(len(codes))) / count / 2)
    row = cells.area(groups[0]) ** 0.5
    groups.sort(key=lambda group: (-round(cells.places[group, 1].mean() / row), cells.places[group, 0].mean()))
    keys = dict(zip(letters(), groups, strict=False))
    sectors = plan.sectors | {codes[n]: Sector(codes[n], province=key) for key, group in keys.items() for n in group}
    provinces = {key: Province(key, Name(), "") for key in keys}
    plan = recolour(Plan(sectors, provinces, plan.mesh, barriers=plan.barriers))
    for key, counties in plan.counties_of.items():
        plan = mark_province(plan, key, capital=central(plan, counties))
    return plan


def _named(plan: Plan, dice: Random) -> Plan:
    plan = renamed(plan, suggested_codes(plan, plan.sectors))
    names = {False: naming.county_names(dice), True: naming.sea_names(dice)}
    plan = plan.with_sectors(structs.replace(one, name=next(names[one.sea])) for one in plan.board.sectors.values())
    for key, name in zip(plan.provinces, naming.province_names(dice), strict=False):
        plan = mark_province(plan, key, name=name)
    return plan
