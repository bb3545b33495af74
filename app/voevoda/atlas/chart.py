"""How a map looks, as plain numbers. y grows northwards."""

from typing import NamedTuple

from msgspec import Struct

from voevoda.game.board import Board, Place

Point = tuple[float, float]
Ring = list[Point]
Shape = list[list[Ring]]  # polygons, each an outer ring and its holes

MOST_SECTORS = 20_000


class Chart(Struct, omit_defaults=True):
    """Empty for a map that is only a graph."""

    shapes: dict[str, Shape] = {}
    labels: dict[str, Point] = {}
    fords: tuple[Place, ...] = ()  # links made by hand
    barriers: tuple[Place, ...] = ()  # borders that make no link


class WorldMap(NamedTuple):
    board: Board
    chart: Chart
