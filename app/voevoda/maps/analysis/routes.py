"""The map as a graph: its parts, and the ways that units can take across it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

import networkx as nx
import numpy as np

from voevoda.base.codes import code_key, in_code_order
from voevoda.maps.model.board import Board, Place, Sector, border
from voevoda.maps.model.editable_map import LINK_LENGTH, Plan
from voevoda.maps.model.graph_layout import spread_out

Part = Literal["counties", "seas", "everything", "provinces"]
Travels = Literal["land", "sea"]

_MOST_SOURCES = 150  # of the shortest ways that are counted to find the busiest sectors


def graph_of(board: Board, codes: Iterable[str] | None = None) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(board.sectors if codes is None else codes)
    graph.add_edges_from([(one, other) for one, other in board.links if one in graph and other in graph])
    return graph


def pieces_of(graph: "nx.Graph[str]") -> list[list[str]]:
    """The largest first."""
    pieces = (in_code_order(piece) for piece in nx.connected_components(graph))
    return sorted(pieces, key=lambda piece: (-len(piece), code_key(piece[0])))


def part_of(plan: Plan, part: Part) -> Plan:
    """A graph with each sector near its place on the map. In that of provinces, a province stands for a sector."""
    sectors, links = plan.sectors, plan.links
    if part == "provinces":
        keys = [key for key, counties in plan.counties_of.items() if counties]
        places = [np.mean([plan.place_of(code) for code in plan.counties_of[key]], axis=0) for key in keys]
        ends = ([sectors[code].province for code in link] for link in links)
        links = frozenset(border(one, other) for one, other in ends if one and other and one != other)
        sectors = {key: Sector(key, name=plan.provinces[key].name, province=key) for key in keys}
    else:
        if part == "seas":
            links = frozenset(link for link in links if sectors[link[0]].sea or sectors[link[1]].sea)
            coast = {code for link in links for code in link}
            sectors = {code: one for code, one in sectors.items() if one.sea or code in coast}
        elif part == "counties":
            sectors = {code: one for code, one in sectors.items() if not one.sea}
            links = frozenset(link for link in links if link[0] in sectors and link[1] in sectors)
        places = [np.array(plan.place_of(code)) for code in sectors]
    labels = dict(zip(sectors, ((float(x), float(y)) for x, y in places), strict=True))
    if labels and (part == "provinces" or not plan.is_graph):
        lengths = [np.hypot(*np.subtract(labels[one], labels[other])) for one, other in links]
        unit = float(np.quantile(lengths, 0.3) if lengths else 0) or plan.mesh.size
        spaced = spread_out(np.array(places) / unit, least=0.85) * 1.3 * LINK_LENGTH
        labels = {code: (x, y) for code, (x, y) in zip(sectors, spaced.tolist(), strict=True)}
    shown = (link for link in plan.barriers if part != "provinces" and link[0] in sectors and link[1] in sectors)
    return Plan(sectors, plan.provinces, labels=labels, fords=links, barriers=frozenset(shown), is_graph=True)


def _terrain(board: Board, travels: Travels) -> "nx.Graph[str]":
    return graph_of(board, (code for code, sector in board.sectors.items() if sector.sea == (travels == "sea")))


def reach(board: Board, start: str, moves: int, turns: int = 3) -> dict[str, int]:
    """The turn in which a unit with so many moves a turn can be in each sector, on its own feet or keel."""
    graph = _terrain(board, "sea" if board.is_sea(start) else "land")
    found = nx.single_source_shortest_path_length(graph, start, cutoff=moves * turns)
    return {code: -(-links // moves) for code, links in found.items()}


class Way(NamedTuple):
    sectors: list[str]
    ferries: list[list[str]]  # each from the county where the unit embarks to the one where it lands


def shortest_way(board: Board, start: str, end: str) -> Way | None:
    """By links. Of equal ways, the one with less water. A fleet keeps to the sea."""
    graph = _terrain(board, "sea") if board.is_sea(start) and board.is_sea(end) else graph_of(board)
    try:
        sectors = nx.shortest_path(
            graph, start, end, lambda a, b, _data: 1 + 1e-3 * (board.is_sea(a) + board.is_sea(b))
        )
    except nx.NetworkXNoPath:
        return None
    ferries: list[list[str]] = []
    for one, other in pairwise(sectors):
        if board.is_sea(other) and not board.is_sea(one):
            ferries.append([one])
        if ferries and (board.is_sea(one) or board.is_sea(other)):
            ferries[-1].append(other)
    return Way(sectors, ferries)


def dry_way(board: Board, start: str, end: str) -> list[str] | None:
    try:
        return nx.shortest_path(_terrain(board, "land"), start, end)
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return None


class Chokepoints(NamedTuple):
    sectors: list[str]  # whoever holds one cuts the land, or the sea, in two
    links: list[Place]  # the only way between two parts
    busiest: list[str]  # the counties on the most shortest ways


def chokepoints(board: Board) -> Chokepoints:
    land, sea = _terrain(board, "land"), _terrain(board, "sea")
    sectors = in_code_order(code for graph in (land, sea) for code in nx.articulation_points(graph))
    links = sorted(border(*ends) for graph in (land, sea) for ends in nx.bridges(graph))
    sources = min(_MOST_SOURCES, 1 + 50_000 // (len(land) or 1))
    traffic = nx.betweenness_centrality(land, k=sources if sources < len(land) else None, seed=0)
    busiest = sorted((code for code in traffic if traffic[code]), key=lambda code: -traffic[code])
    return Chokepoints(sectors, links, [code for code in busiest if code not in sectors][:5])


def capital_distances(
    board: Board, starts: list[str], capitals: list[str]
) -> dict[tuple[str, str], tuple[int | None, int | None]]:
    """In links: by land alone, and with ferries."""
    land, whole = _terrain(board, "land"), graph_of(board)
    found: dict[tuple[str, str], tuple[int | None, int | None]] = {}
    for start in starts:
        dry, wet = (nx.single_source_shortest_path_length(graph, start) for graph in (land, whole))
        found |= {(start, end): (dry.get(end), wet.get(end)) for end in capitals if end != start}
    return found
