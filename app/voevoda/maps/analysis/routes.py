"""The map as a graph: its parts, and the routes that units can take across it."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

import networkx as nx
import numpy as np

from voevoda.base.codes import code_key, in_code_order
from voevoda.maps.model.board import Board, Place, Sector, border
from voevoda.maps.model.editable_map import LINK_LENGTH, EditableMap
from voevoda.maps.model.geometry import Point
from voevoda.maps.model.graph_layout import spread_out

MapPart = Literal["counties", "seas", "everything", "provinces"]

_WATER_PENALTY = 1e-3  # so small that it only decides between routes of the same length

# The busiest counties are found from the shortest routes that start in a sample of the counties.
_LARGEST_SAMPLE = 150
_MOST_ROUTES_COUNTED = 50_000
_BUSIEST_COUNT = 5


def graph_of(board: Board, codes: Iterable[str] | None = None) -> "nx.Graph[str]":
    """Return the graph of these sectors, or of all, with the links among them."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(board.sectors if codes is None else codes)
    graph.add_edges_from([(first, second) for first, second in board.links if first in graph and second in graph])
    return graph


def _land_graph(board: Board) -> "nx.Graph[str]":
    return graph_of(board, (code for code, sector in board.sectors.items() if not sector.sea))


def _sea_graph(board: Board) -> "nx.Graph[str]":
    return graph_of(board, (code for code, sector in board.sectors.items() if sector.sea))


def connected_pieces(graph: "nx.Graph[str]") -> list[list[str]]:
    """Return the pieces of a graph between which no link leads, the largest first."""
    pieces = (in_code_order(piece) for piece in nx.connected_components(graph))
    return sorted(pieces, key=lambda piece: (-len(piece), code_key(piece[0])))


def part_as_graph(world: EditableMap, part: MapPart) -> EditableMap:
    """Return part of a map as a graph, with each sector near its place on the map.

    In the graph of provinces, each province stands as one sector.
    """
    if part == "provinces":
        return _graph_of_provinces(world)
    sectors = world.sectors
    links = world.links
    if part == "seas":
        links = frozenset(link for link in links if any(sectors[code].sea for code in link))
        on_water = {code for link in links for code in link}
        sectors = {code: sector for code, sector in sectors.items() if sector.sea or code in on_water}
    elif part == "counties":
        sectors = {code: sector for code, sector in sectors.items() if not sector.sea}
        links = _links_among(links, sectors)

    places = {code: _as_floats(world.label_place(code)) for code in sectors}
    if not world.is_graph:
        places = _spaced_out(places, links, world.mesh.usual_sector_size)
    barriers = _links_among(world.barriers, sectors)
    fords = frozenset() if world.is_graph else links & world.fords
    return EditableMap(
        sectors, world.provinces, labels=places, fords=links, barriers=barriers, is_graph=True, drawn_as_fords=fords
    )


def _graph_of_provinces(world: EditableMap) -> EditableMap:
    sectors = {}
    places = {}
    for province_id, counties in world.counties_of.items():
        if counties:
            sectors[province_id] = Sector(province_id, name=world.provinces[province_id].name, province=province_id)
            places[province_id] = _as_floats(np.mean([world.label_place(code) for code in counties], axis=0))
    ends = ([world.sectors[code].province for code in link] for link in world.links)
    links = frozenset(border(first, second) for first, second in ends if first and second and first != second)
    places = _spaced_out(places, links, world.mesh.usual_sector_size)
    return EditableMap(sectors, world.provinces, labels=places, fords=links, is_graph=True)


def _links_among(links: Iterable[Place], sectors: dict[str, Sector]) -> frozenset[Place]:
    return frozenset((first, second) for first, second in links if first in sectors and second in sectors)


def _as_floats(place: Iterable[float]) -> Point:
    x, y = place
    return float(x), float(y)


def _spaced_out(places: dict[str, Point], links: Iterable[Place], sector_size: float) -> dict[str, Point]:
    """Scale the places so that even a shortish link has room to be seen, and move apart those that still crowd."""
    if not places:
        return places
    lengths = [np.hypot(*np.subtract(places[first], places[second])) for first, second in links]
    short_link = float(np.quantile(lengths, 0.3)) if lengths else 0
    points = np.array(list(places.values())) / (short_link or sector_size)
    points = spread_out(points, least_distance=0.85) * 1.3 * LINK_LENGTH
    return {code: (x, y) for code, (x, y) in zip(places, points.tolist(), strict=True)}


def turns_to_reach(board: Board, start: str, moves: int, turns: int = 3) -> dict[str, int]:
    """Return the turn in which a unit with so many moves a turn can be in each sector, with no ferry."""
    graph = _sea_graph(board) if board.is_sea(start) else _land_graph(board)
    distances = nx.single_source_shortest_path_length(graph, start, cutoff=moves * turns)
    return {code: math.ceil(links / moves) for code, links in distances.items()}


class Route(NamedTuple):
    """The sectors through which a unit goes, and the stretches on which it must be carried."""

    sectors: list[str]
    ferries: list[list[str]]  # each from the county where the unit embarks to the one where it lands


def shortest_route(board: Board, start: str, end: str) -> Route | None:
    """Return the route with the fewest links and, among those, the least water. A fleet keeps to the sea."""

    def cost(first: str, second: str, _edge: object) -> float:
        sea_ends = sum((board.is_sea(first), board.is_sea(second)))
        return 1 + _WATER_PENALTY * sea_ends

    is_fleet = board.is_sea(start) and board.is_sea(end)
    graph = _sea_graph(board) if is_fleet else graph_of(board)
    try:
        sectors = nx.shortest_path(graph, start, end, weight=cost)
    except nx.NetworkXNoPath:
        return None
    return Route(sectors, _ferries_along(board, sectors))


def _ferries_along(board: Board, sectors: list[str]) -> list[list[str]]:
    ferries: list[list[str]] = []
    for here, there in pairwise(sectors):
        if board.is_sea(there) and not board.is_sea(here):
            ferries.append([here])
        if ferries and (board.is_sea(here) or board.is_sea(there)):
            ferries[-1].append(there)
    return ferries


def shortest_land_route(board: Board, start: str, end: str) -> list[str] | None:
    """Return the shortest route by land alone, if there is one."""
    try:
        return nx.shortest_path(_land_graph(board), start, end)
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return None


class Chokepoints(NamedTuple):
    """The places through which much of a map's traffic must pass."""

    sectors: list[str]  # whoever holds one cuts the land, or the sea, in two
    links: list[Place]  # each is the only way between two parts
    busiest: list[str]  # the other counties that are on the most shortest routes


def find_chokepoints(board: Board) -> Chokepoints:
    """Find the chokepoints of the land and of the sea."""
    land = _land_graph(board)
    sea = _sea_graph(board)
    sectors = in_code_order(code for graph in (land, sea) for code in nx.articulation_points(graph))
    links = sorted(border(*ends) for graph in (land, sea) for ends in nx.bridges(graph))

    sample_size = min(_LARGEST_SAMPLE, 1 + _MOST_ROUTES_COUNTED // max(len(land), 1))
    traffic = nx.betweenness_centrality(land, k=sample_size if sample_size < len(land) else None, seed=0)
    busy = [code for code in traffic if traffic[code] and code not in sectors]
    busy.sort(key=lambda code: -traffic[code])
    return Chokepoints(sectors, links, busy[:_BUSIEST_COUNT])


def capital_distances(
    board: Board, starts: list[str], capitals: list[str]
) -> dict[tuple[str, str], tuple[int | None, int | None]]:
    """Return the links from each start to each other capital: by land alone, and with ferries. None is no way."""
    land = _land_graph(board)
    whole = graph_of(board)
    distances = {}
    for start in starts:
        by_land = nx.single_source_shortest_path_length(land, start)
        with_ferries = nx.single_source_shortest_path_length(whole, start)
        for end in capitals:
            if end != start:
                distances[start, end] = by_land.get(end), with_ferries.get(end)
    return distances
