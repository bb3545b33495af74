"""Sections 8 to 11 of the rules."""

from fractions import Fraction

import pytest

from tests.realm.board import Board
from voevoda.realm.rules.model import formulas, steps


def test_r8_1_a_unit_and_its_speed(board):
    board.stock(spear=30, mail=30, cart=30, bow=30)
    orders = "RECRUIT C1 4; RECRUIT C1 10 spear bow; RECRUIT C1 31 spear; RECRUIT C1 30 spear mail cart"
    board.play(orders, faults=["at-least", "equipment", "lacks"])
    unit = board[board.one(steps.Raised).code]
    assert board["C1"].people == 970
    assert board.survey.speed_of(unit) == 3.5
    assert "spear" not in board["C1"].goods
    assert (
        board.survey.speed_of(board[board.army((3, 3), weapon="halberd", armour="plate", goods={"food": 900}).member])
        == 1
    )


def test_r8_2_a_quarter_of_the_city_and_half_of_the_state(board):
    board.army((12, 2), "2", people=800)
    board.play(
        "RECRUIT C1 200; RECRUIT C1 51; RECRUIT C1 50", "RECRUIT C2 101; RECRUIT C2 100", faults=["quarter", "half"]
    )
    assert board["C1"].people == 750
    assert board["C2"].people == 900


def test_r8_3_colonists_found_a_city_and_example_10(board):
    board.stock(spear=50)
    board.play("COLONISTS C1 50 spear; COLONISTS C1 50 AS Folk; MOVE Folk 3S", faults=["armed-colonists"])
    assert board.one(steps.Raised).goods == {"food": 300, "coins": 100}
    board.play()
    board.play("FOUND Folk AS Newtown")
    board.play()
    city = board[board.one(steps.Grew, people=50).city]
    assert str(city.name) == "Newtown"
    assert city.at == (2, 5)
    assert city.morale == 80
    assert city.health == 60
    assert city.tax == 20
    assert city.ration == 1
    assert city.share == 10
    assert city.goods["food"] == 200
    assert board.world.units == {}


def test_r8_4_refits_and_example_11(board):
    unit = board.army((2, 2), people=40, xp=30).member
    away = board.army((5, 5)).member
    gone = board.army((2, 2), people=10).member
    board.stock(bow=60)
    board.play(f"REFIT {unit} 60 bow; REFIT {away} 0; DISBAND {away}; REFIT {gone} 0", faults=["not-in-city"])
    assert list(board.world.units) == [unit]
    assert board[unit].xp == 20 + 1
    assert board[unit].weapon == "bow"
    assert board["C1"].people == 990
    assert board["C1"].goods["spear"] == 50


def test_r8_5_the_unpaid_leave_and_the_nearest_city_takes_over(board):
    doomed = board.city((6, 12), people=5)
    near = board.city((6, 8))
    unit = board.army((2, 2), home=doomed).member
    fleet = board.fleet((22, 2), "2").force
    board.stock("C2", food=0)
    board.play()
    assert board[unit].home == near
    assert board[fleet] is None
    assert board.one(steps.Lost, at=(22, 2)).cause == "crewless"


def test_r8_6_experience(board):
    board.relate("war")
    idle = board.army((2, 2)).member
    civilian = board.army((2, 2), weapon="").member
    old = board.army((2, 2), xp=100).member
    fighter = board.army((7, 7), people=500).member
    foes = [board.army(at, "2", people=5).force for at in ((8, 7), (6, 7))]
    board.play("", f"MOVE {foes[0]} W; MOVE {foes[1]} E")
    assert [board[code].xp for code in (idle, civilian, old, fighter)] == [1, 0, 100, 5]
    assert len(board.all(steps.Battle)) == 2
    assert [board.rules.factor(xp) * 10 for xp in (9, 10, 20, 39, 40, 70, 100)] == [10, 11, 12, 12, 13, 14, 15]


def test_r8_7_ships_and_their_cargo_space(board):
    port = board.city((19, 8), goods={"galley": 1, "ballista": 20, "coins": 900, "food": 5000})
    board.stock(galley=1)
    orders = f"SHIP C1 galley 20; SHIP {port} galley 20 14 ballista; SHIP {port} galley 20 3 ballista AS Tub"
    board.play(orders, faults=["inland", "overloaded"])
    ship = board[board.one(steps.Raised).code]
    assert board.survey.room_left_in(ship) == 100
    fits = board.army((19, 8)).member
    spy = board.spy((19, 8))
    board.play(f"LOAD {fits} INTO Tub; LOAD {spy} INTO Tub", faults=["no-room"])
    assert board[fits].aboard == ship.code


def test_r8_8_a_ships_speed_and_example_12(board):
    assert board.survey.speed_of(board[board.fleet((22, 2), people=15, hits=15).member]) == Fraction("2.5")


def test_r8_9_a_yard_repairs_and_refits(board):
    port = board.city((19, 8), goods={"ballista": 2, "coins": 900, "food": 5000})
    ship = board.fleet((19, 8), hits=20).member
    board.play(f"REPAIR {ship}; ARM {ship} 2 ballista", faults=["no-yard"] * 2)
    board.teach("sailing")
    board.building(port, "shipyard", 100)
    board.play(f"REPAIR {ship}; ARM {ship} 2 ballista")
    assert board[ship].hits == 25
    assert board[ship].weapons == 2
    board.play()
    board.play()
    assert board[ship].hits == 30


def test_r8_10_groups(board):
    army = board.army((5, 5), weapon="").force
    slow = board.army((5, 5)).member
    far = board.army((6, 5)).member
    ship = board.fleet((22, 2)).member
    board.play(f"JOIN {slow} INTO {army}; JOIN {far} INTO {army}; SPLIT {ship}", faults=["apart", "only-ship"])
    assert len(board.world.forces) == 3
    assert board.survey.speed_of(board[army]) == 2.5
    board.play(f"SPLIT {slow}")
    assert board.survey.speed_of(board[army]) == 3


def test_r8_11_orders_begin_as_none_and_advance(board):
    board.play("RECRUIT C1 10")
    army = board.one(steps.Raised).force
    assert board[army].order == "none"
    assert board[army].tactic == "advance"
    board.play(f"ORDER {army} pillage; TACTIC {army} defense")
    assert board[army].order == "pillage"
    assert board[army].tactic == "defence"


def test_r9_1_steps_come_when_their_time_has_passed_and_in_random_order():
    winners = set()
    for seed in range(12):
        board = Board(seed)
        army = board.army((5, 8), weapon="").force
        other = board.army((9, 8), "2", weapon="").force
        board.play(f"MOVE {army} 2E", f"MOVE {other} 2W")
        step = board.one(steps.Moved, to=(7, 8))
        winners.add(step.code)
        assert [move.tick for move in board.all(steps.Moved, code=step.code)] == [6, 12]
    assert len(winners) == 2


def test_r9_2_step_time_and_routes(board):
    assert [
        formulas.step_time(board.rules, *pair)
        for pair in ((2, Fraction("2.5")), (3, Fraction(1)), (Fraction(1, 4), Fraction(7)))
    ] == [16, 20, 1]
    army = board.army((5, 8)).force
    wader = board.army((19, 8)).force
    board.play(f"MOVE {army} 10,8; MOVE {wader} E S")
    assert board[army].at == (7, 8)
    assert board[wader].at == (19, 8)
    assert board[wader].route == ()
    board.play()
    assert [step.tick for step in board.all(steps.Moved)] == [8, 16]


def test_r9_3_a_neutral_blocks_and_an_enemy_is_attacked(board):
    army = board.army((5, 8)).force
    other = board.army((6, 8), "2").force
    board.play(f"MOVE {army} E")
    assert board[army].at == (5, 8)
    assert board.one(steps.Halted).cause == "neutral"
    board.play("", f"MOVE {other} S AT 15")
    assert board.one(steps.Moved, code=army).tick in (15, 16)
    board.relate("war")
    board.play()
    assert not board.all(steps.Battle)
    board.play(f"MOVE {army} S")
    assert board.one(steps.Battle).at == (6, 9)


def test_r9_4_at_the_tick_or_not_at_all(board):
    army, unit = board.army((18, 8))
    fleet = board.fleet((20, 8)).force
    board.play(
        f"MOVE {army} E; LOAD {unit} INTO {fleet} AT 8; LOAD {unit} INTO {fleet} AT 9; MOVE {fleet} 3S AT 9",
        faults=["apart"],
    )
    assert [step.tick for step in board.all(steps.Moved, code=fleet)] == [13, 18]
    board.play(f"HALT {fleet}; UNLOAD {fleet} 2W; UNLOAD {fleet} E; UNLOAD {fleet} W AT 2", faults=["no-shore"] * 2)
    assert board.survey.place_of(board[unit]) == (19, 10)


def test_r9_5_destroy_takes_one_improvement_where_movement_ends(board):
    for cell in ((5, 8), (6, 8)):
        board.improved(cell, "mine", "irrigation")
    board.play(f"MOVE {board.army((5, 8), order='destroy').force} E")
    assert [len(plot.improvements) for plot in board.world.plots.values()] == [2, 1]


def test_r10_1_how_far_each_sees(board):
    army = board.army((10, 10)).force
    board.ground("mountains", *((12, y) for y in range(24) if y not in (2, 18)))
    board.play(f"MOVE {army} 2W")
    planet = board.view().planet
    for cell in ((6, 6), (12, 12), (6, 10)):
        assert planet.is_known(cell)
    for cell in ((7, 2), (13, 10), (5, 10)):
        assert not planet.is_known(cell)


def test_r10_2_a_view_shows_composition_and_walls_but_no_stores(board):
    board.building("C2", "wall")
    board.building("C2", "farm")
    board.improved((11, 3), "road")
    board.army((10, 2))
    army, unit = board.army((11, 2), "2", armour="mail")
    spy = board.spy((10, 2), "2")
    board.play()
    world = board.view().world
    assert world.forces[army].at == (11, 2)
    assert world.units[unit].people == 50
    assert world.units[unit].armour == "mail"
    assert [building.kind for building in world.buildings.values() if building.city == "C2"] == ["wall"]
    assert world.cities["C2"].goods == {}
    assert world.plots["11,3"].improvements == ("road",)
    assert spy not in world.spies


def test_r10_3_memory_and_shared_maps(board):
    scout = board.army((10, 2)).force
    other = board.army((11, 2), "2").force
    board.relate("neutral", "1", "3")
    board.play()
    board.play(f"DISBAND {scout}")
    board.play("MAP 3", "NAME C2 Renamed")
    for world in (board.view().world, board.view("3").world):
        assert str(world.cities["C2"].name) == "Town C2"
        assert other not in world.forces
    assert board.view("3").planet.is_known((2, 2))


def test_r11_1_relations_open_on_sight_and_the_lower_stance_governs_next_turn(board):
    army = board.army((8, 2)).force
    board.army((7, 2), "2")
    board.play("STANCE 2 war", faults=["stranger"])
    assert board["2"].stances == {"1": "neutral"}
    assert board["3"].stances == {}
    board.play(f"STANCE 2 war; MOVE {army} W", "STANCE 1 alliance")
    assert not board.all(steps.Battle)
    board.play()
    assert board.all(steps.Battle)


@pytest.mark.parametrize(("stance", "rights"), [("war", 0), ("neutral", 1), ("peace", 2), ("alliance", 4)])
def test_r11_2_what_each_stance_allows(board, stance, rights):
    board.relate(stance)
    board.stock("C2", wood=5)
    board.city((15, 9), "2")
    guest = board.army((5, 8), weapon="").force
    visitor = board.army((11, 2), weapon="").force
    board.army((6, 8), "2", weapon="")
    board.play(f"MOVE {guest} E; MOVE {visitor} E", "SELL C2 5 wood FOR 1")
    view = board.view()
    allowed = [
        bool(view.world.offers),
        board[guest].at == (6, 8),
        board[visitor].at == (12, 2),
        view.planet.is_known((18, 12)),
    ]
    assert allowed == [right < rights for right in range(4)]
