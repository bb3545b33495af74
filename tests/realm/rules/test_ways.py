"""GO, and FOUND on arrival."""

from random import Random

import pytest

from tests.realm.board import Board, check_letter
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.rules.turn.ways import Traveller, WayFinder


def reveal_planet(board):
    planet = board.game.planet
    board.world.memories["1"].known = f"{planet.mask(planet.cells()):x}"


def way_of(board, code, goal):
    finder = WayFinder(board.view())
    return finder.quickest_way(Traveller.of(finder.survey, board[code]), goal)


def play_until_stopped(board, code, orders):
    board.play(orders)
    while board[code] and board[code].route:
        board.play()


@pytest.mark.parametrize("clocks_restart", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_a_force_arrives_just_when_foretold_and_no_later_than_by_the_straight_way(seed, clocks_restart):
    board = Board(forces={"clocks_restart": clocks_restart})
    dice = Random(seed)
    for x in range(3, 12):
        for y in range(8, 16):
            board.ground(dice.choice(["plains", "plains", "forest", "mountains"]), (x, y))
    reveal_planet(board)
    army = board.army((4, 9)).force
    way = way_of(board, army, (10, 13))
    finder = WayFinder(board.view())
    straight = finder.timed(Traveller.of(finder.survey, board[army]), board.game.planet.line((4, 9), (10, 13)))
    play_until_stopped(board, army, f"GO {army} 10,13")
    assert (board.turn.number, board.all(steps.Moved)[-1].tick) == (way.turn, way.tick)
    assert (way.turn, way.tick) <= (straight.turn, straight.tick)


def test_a_way_goes_round_the_planets_edge(board):
    army = board.army((5, 0)).force
    assert way_of(board, army, (5, 22)).cells == ((5, 23), (5, 22))


def test_a_way_takes_a_road_that_is_longer_but_quicker(board):
    road = ((6, 11), (7, 11), (8, 11))
    for cell in road:
        board.improved(cell, "road")
    army = board.army((5, 10)).force
    board.spy((7, 10))
    assert way_of(board.play(), army, (9, 10)).cells == (*road, (9, 10))


def test_a_way_goes_round_a_neutral_army_and_a_shut_city(board):
    army = board.army((10, 3)).force
    board.army((11, 3), "3")
    cells = way_of(board.play(), army, (14, 3)).cells
    assert len(cells) == 4
    assert {(11, 3), (12, 2)}.isdisjoint(cells)


def test_a_way_is_laid_again_as_the_ground_is_learned(board):
    board.ground("sea", *[(9, y) for y in range(8, 13)])
    army = board.army((4, 10)).force
    board.play()
    play_until_stopped(board, army, f"GO {army} 12,10")
    assert board[army].at == (12, 10)


def test_the_old_way_still_runs_into_the_sea(board):
    board.ground("sea", (6, 10))
    army = board.army((5, 10)).force
    assert board.play().play(f"MOVE {army} 8,10")[army].at == (5, 10)


def test_a_way_tells_nothing_of_what_is_unseen():
    routes = []
    for terrain in ("plains", "sea"):
        board = Board()
        board.ground(terrain, (13, 10), (14, 10))
        army = board.army((4, 10)).force
        board.play()
        foretold = preview_orders(board.view(), f"GO {army} 14,10").ways[2]
        routes.append(board.play(f"GO {army} 14,10")[army].route)
        assert foretold[3:] == routes[-1]
    assert routes[0] == routes[1]


def test_a_fleet_takes_the_unknown_for_sea(board):
    fleet = board.fleet((22, 2)).force
    assert len(way_of(board.play(), fleet, (24, 12)).cells) == 10


def test_go_is_refused_with_its_cause(board):
    reveal_planet(board)
    army = board.army((5, 10)).force
    board.play(f"GO {army} N; GO {army} 25,5; GO {army} 99,5", faults=["cell", "no-way", "off-map"])


def test_a_city_is_founded_on_arrival_turns_later(board):
    army = board.army((5, 10), weapon="").force
    play_until_stopped(board, army, f"FOUND {army} 12,10 AS Newtown")
    founded = board.one(steps.Founded)
    assert (founded.at, str(founded.name)) == ((12, 10), "Newtown")
    assert (board.turn.number, founded.tick) == (3, 6)


def test_halt_ends_the_plan(board):
    army, unit = board.army((5, 10), weapon="")
    assert board.play(f"FOUND {unit} 12,10").play(f"HALT {army}")[unit].site is None


def test_a_site_beside_a_known_city_is_refused_at_once(board):
    unit = board.army((5, 10)).member
    assert "3,3" in check_letter(board.view(), f"FOUND {unit} 3,3")[0]


def test_a_site_beside_an_unseen_city_fails_only_on_arrival(board):
    army, unit = board.army((12, 10))
    play_until_stopped(board, army, f"FOUND {unit} 12,16")
    assert board.one(steps.FoundingFailed).fault.cause == "crowded"
    assert board[unit].site is None
