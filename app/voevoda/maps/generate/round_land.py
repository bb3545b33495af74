"""Makes a round land that looks the same when it is turned by one province, so that no province has a better place.

A wheel of small cells is parted into land and water. One wedge's centres are spread out among their own turned
copies, and a sector grows from each. The coast, the going and the bends all come from noise that turns with the wheel.
"""

import math
from collections.abc import Sequence

import networkx as nx
import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.generate.continent import cells_in_a_county, with_edges_halved
from voevoda.maps.generate.wheel import Places, Wheel, WheelNoise, as_places, as_points, hub_radius, with_copies
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import COUNTY_SIZE
from voevoda.maps.model.shapes import Points, join_pieces, rounded, warped

_FEWEST_CELLS_IN_A_SEA = 10
_RELAXING_ROUNDS = 12
_ROUGHNESS = 0.3  # of the going, which keeps the sectors from being a honeycomb
_DETOUR_COST = 1000  # of a step that leaves the provinces, against one within them

# These are shares of the land's radius.
_DEEPEST_BAY = 0.36
_COAST_WAVES = ((1.2, 0.8), (0.6, 0.7), (0.3, 0.4))  # the wavelength and the weight of each

# These are measured in cells.
_WATER_MARGIN = 2
_GOING_WAVELENGTH = 6
_BENDS = ((9.0, 0.36), (2.6, 0.1), (0.9, 0.036))  # the wavelength and the height of each
_CALM_MARGIN = 1.5  # the bends die away this near to the middle and to the rim


def nearest_round_counts(counties: int, provinces: int) -> list[int]:
    """Return the count of counties itself if it suits a round land, or else the good ones just below and above it."""
    left_over = counties % max(1, provinces)
    if counties < provinces:
        return [provinces]
    if left_over <= 1:
        return [counties]
    return [counties - left_over + 1, counties - left_over + provinces]


def make_round_land(counties: int, seas: int, wedges: int, dice: np.random.Generator) -> list[BaseGeometry]:
    """Return the shapes of the counties wedge by wedge, then of the middle county if one is left over, then of seas."""
    has_middle = counties % wedges > 0
    cells_per_county = cells_in_a_county(counties)
    land_radius = math.sqrt(counties * cells_per_county / math.pi + hub_radius(wedges) ** 2)
    furthest_cape = land_radius * (1 + _DEEPEST_BAY)
    radius = max(furthest_cape + _WATER_MARGIN, math.sqrt(furthest_cape**2 + seas * _FEWEST_CELLS_IN_A_SEA / math.pi))
    wheel = Wheel(wedges, radius, dice, has_hub=has_middle)
    progress.report(0.2)

    going = _going(wheel, dice)
    land, water = _land_and_water(wheel, going, land_radius, dice)
    centres = _spread_centres(wheel, land, counties // wedges, wedges, dice, around_hub=has_middle)
    if has_middle:
        centres.append(wheel.hub)
    else:
        land.remove(wheel.hub)
    groups = _grow(going, land, centres)
    progress.report(0.35)
    if seas:
        sea_wedges = 1 if seas % wedges else wedges
        groups += _grow(going, water, _spread_centres(wheel, water, seas // sea_wedges, sea_wedges, dice))
    progress.report(0.45)

    shapes = [join_pieces([wheel.shape(cell) for cell in group]) for group in groups]
    progress.report(0.6)
    return _with_winding_borders(shapes, wheel, COUNTY_SIZE / cells_per_county**0.5, dice)


def _going(wheel: Wheel, dice: np.random.Generator) -> "nx.Graph[int]":
    """Return the graph of the cells, with the cost of each step."""
    starts, ends = wheel.places[wheel.links].T
    roughness = WheelNoise(dice, _GOING_WAVELENGTH, wheel.wedges).at((starts + ends) / 2)
    costs = np.abs(ends - starts) * np.exp(_ROUGHNESS * roughness)
    graph: nx.Graph[int] = nx.Graph()
    for (first, second), cost in zip(wheel.links.tolist(), costs.tolist(), strict=True):
        graph.add_edge(first, second, weight=cost)
    return graph


def _land_and_water(
    wheel: Wheel, going: "nx.Graph[int]", radius: float, dice: np.random.Generator
) -> tuple[set[int], set[int]]:
    """Return the cells of the land, which has no islands and no lakes, and those of the water."""
    hills = sum(
        weight * WheelNoise(dice, wavelength * radius, wheel.wedges).at(wheel.places)
        for wavelength, weight in _COAST_WAVES
    )
    distances = np.abs(wheel.places)
    # The coast keeps clear of the hub, which is wide if the wedges are many.
    deepest_bay = min(_DEEPEST_BAY * radius, (radius - hub_radius(wheel.wedges)) / 2)
    high = np.flatnonzero(distances < radius + deepest_bay * np.tanh(hills)).tolist()
    mainland = nx.node_connected_component(going.subgraph(high), wheel.hub)
    water = nx.node_connected_component(going.subgraph(set(going) - mainland), int(distances.argmax()))
    return set(going) - water, water


def _spread_centres(
    wheel: Wheel, cells: set[int], count: int, wedges: int, dice: np.random.Generator, *, around_hub: bool = False
) -> list[int]:
    """Return so many of the cells for each wedge, wedge by wedge, spread evenly by Lloyd's method."""
    cells_in_wedge = wheel.hub // wedges
    first_wedge = sorted(cell for cell in cells if cell < cells_in_wedge)
    places = wheel.places[first_wedge]
    # The cells are listed ring by ring, so one from each stretch of the list gives every ring its share.
    centres = np.array([dice.choice(stretch) for stretch in np.array_split(places, count)])
    for _round in range(_RELAXING_ROUNDS):
        centres = _relaxed(centres, places, wedges, around_hub=around_hub)
    chosen: list[int] = []
    is_taken = np.zeros(len(places), dtype=bool)
    copies = with_copies(places, wedges).reshape(wedges, -1)
    for centre in centres:
        nearest = np.where(is_taken, np.inf, np.abs(copies - centre).min(axis=0)).argmin()
        is_taken[nearest] = True
        chosen.append(first_wedge[nearest])
    return [wedge * cells_in_wedge + cell for wedge in range(wedges) for cell in chosen]


def _relaxed(centres: Places, places: Places, wedges: int, *, around_hub: bool) -> Places:
    """Move each centre to the middle of the places that are nearest to it or to one of its copies."""
    distances, nearest = KDTree(as_points(with_copies(centres, wedges))).query(as_points(places))
    wedge, owner = np.divmod(nearest, len(centres))
    turned_back = places * np.exp(-1j * math.tau * wedge / wedges)
    if around_hub:
        is_outside_middle = distances < np.abs(places)
        owner = owner[is_outside_middle]
        turned_back = turned_back[is_outside_middle]
    sums = np.zeros_like(centres)
    np.add.at(sums, owner, turned_back)
    counts = np.bincount(owner, minlength=len(centres))
    return np.asarray(np.divide(sums, counts, out=centres.copy(), where=counts > 0))


def _grow(going: "nx.Graph[int]", cells: set[int], centres: Sequence[int]) -> list[list[int]]:
    """Return for each centre the cells that it reaches sooner than any other does."""
    reached = nx.voronoi_cells(going.subgraph(cells).copy(), set(centres))
    return [sorted(reached[centre]) for centre in centres]


def _with_winding_borders(
    shapes: list[BaseGeometry], wheel: Wheel, cell_size: float, dice: np.random.Generator
) -> list[BaseGeometry]:
    """Bring the shapes to the map's scale, and shift every point by noise, outwards and sideways."""
    waves = [
        (WheelNoise(dice, wavelength, wheel.wedges), WheelNoise(dice, wavelength, wheel.wedges), height)
        for wavelength, height in _BENDS
    ]

    def bend(points: Points) -> Points:
        # Each point is shifted only once, so that neighbours surely still share it.
        places, place_of_point = np.unique(as_places(points) / cell_size, return_inverse=True)
        distances = np.abs(places)
        room = np.minimum(distances / hub_radius(wheel.wedges), wheel.radius - distances)
        outwards = np.exp(1j * np.angle(places)) * np.clip(room / _CALM_MARGIN, 0, 1)
        for outward_noise, sideways_noise, height in waves:
            places = places + height * outwards * (outward_noise.at(places) + 1j * sideways_noise.at(places))
        return as_points(places[place_of_point] * cell_size)

    scaled = list(shapely.transform(shapes, lambda points: points * cell_size))
    fine = [with_edges_halved(with_edges_halved(shape)) for shape in scaled]
    return warped(fine, bend) or rounded(scaled)


def round_provinces(world: EditableMap, provinces: int) -> list[list[str]]:
    """Return the counties of each province of a round land. Those that are copies of each other have the same index.

    The map's sectors must be in the order in which `make_round_land` gave their shapes.
    """
    counties = [code for code, sector in world.sectors.items() if not sector.sea]
    size = len(counties) // provinces
    wedges = [counties[wedge * size : (wedge + 1) * size] for wedge in range(provinces)]
    shared_out = set(counties[: size * provinces])
    places = {code: complex(*shape.centroid.coords[0]) for code, shape in world.mesh.shapes.items()}
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(places)
    for first, second in sorted(world.links):
        cost = 1 if {first, second} <= shared_out else _DETOUR_COST
        graph.add_edge(first, second, weight=cost * abs(places[first] - places[second]))

    # A province grows from a county halfway to the coast, and takes the nearest copy of every other.
    heart = sorted(range(size), key=lambda index: abs(places[wedges[0][index]]))[size // 2]
    wedge_of_heart = {wedge[heart]: number for number, wedge in enumerate(wedges)}
    paths = nx.multi_source_dijkstra_path(graph, set(wedge_of_heart))
    offsets = [wedge_of_heart[paths[code][0]] for code in wedges[0]]
    return [
        [wedges[(province - offset) % provinces][index] for index, offset in enumerate(offsets)]
        for province in range(provinces)
    ]
