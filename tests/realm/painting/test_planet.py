"""The names and the rivers of a planet's map, which the screen and paper share."""

import random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from voevoda.painting.inks import DAY
from voevoda.realm.painting.grid import Patch
from voevoda.realm.painting.planet import PlanetPainter
from voevoda.realm.rules.visibility.secrecy import master_view

pytestmark = pytest.mark.usefixtures("qapp")

ROUND_THE_EDGES = Patch(range(-6, 36), range(-6, 30))


def crowd(board, seed):
    """Add cities, some at the planet's edges, and armies all round each."""
    dice = random.Random(seed)
    for at in ((0, 23), (5, 2), (8, 3), (5, 6), (12, 0)):
        board.city(at)
    planet = board.game.planet
    for city in board.world.cities.values():
        for cell in dice.choices(planet.zone(city.at), k=6):
            board.army(cell, owner=dice.choice("123"))


def on_map(painter, cell, box):
    return [box.translated(painter.box(*at).topLeft()) for at in painter.repeats_of(cell, ROUND_THE_EDGES)]


@pytest.mark.parametrize(("seed", "size"), list(enumerate((13, 16, 22, 26, 40))))
def test_no_token_or_other_name_covers_a_citys_name(board, seed, size):
    crowd(board, seed)
    pieces = PlanetPainter(master_view(board.game), DAY, size).pieces
    plates = [plate for name in pieces.names for plate in on_map(pieces, name.at, name.plate)]
    tokens = [shown for token in pieces.tokens for box in token.boxes for shown in on_map(pieces, token.at, box)]
    covered = [plate for plate in plates for other in plates + tokens if other is not plate and plate.intersects(other)]
    assert len(pieces.names) == len(board.world.cities)
    assert covered == []


def test_an_army_below_and_one_above_leave_every_dot_of_a_name(board):
    def painted():
        image = QImage(200, 200, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            pieces.paint(painter, Patch(range(10), range(10)))
        return image.copy(pieces.names[0].plate.translated(40, 40).toRect())

    board.army((2, 1))
    board.army((2, 3))
    pieces = PlanetPainter(master_view(board.game), DAY, 20).pieces
    with_armies = painted()
    pieces.tokens = []
    assert with_armies == painted()


def test_a_name_stays_inside_the_frame_of_a_printed_map(board):
    pieces = PlanetPainter(master_view(board.game), DAY, 20).pieces
    pieces.frame = Patch(range(2, 8), range(3))  # the city is in its bottom left corner
    assert QRectF(40, 0, 120, 60).contains(pieces.names[0].plate.translated(40, 40))


def ways_of(board, cells):
    board.ground("river", *cells)
    rivers = PlanetPainter(master_view(board.game), DAY, 20).ground.rivers
    return {cell: rivers.ways_out(cell) for cell in cells}


def test_a_river_along_the_coast_has_one_mouth(board):
    ways = ways_of(board, [(19, y) for y in range(5, 11)])
    assert [cell for cell in ways if (1, 0) in ways[cell]] == [(19, 5)]


def test_two_rivers_side_by_side_are_joined_once(board):
    ways = ways_of(board, [(x, y) for x in (7, 8) for y in range(5, 11)])
    assert sum((1, 0) in steps for steps in ways.values()) == 1


def test_a_river_from_sea_to_sea_and_round_the_edge_is_unbroken(board):
    ways = ways_of(board, [(x, 9) for x in range(20)])
    assert {frozenset(steps) for steps in ways.values()} == {frozenset({(1, 0), (-1, 0)})}
