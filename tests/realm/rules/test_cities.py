"""Sections 1 to 7 of the rules. "Example" is one of the fifteen worked examples."""

from collections import Counter
from fractions import Fraction
from typing import get_args

import pytest

from tests.realm.board import Board
from voevoda.realm.rules.deeds.planet_generator import generate_planet
from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.model.rules import Branch, classic_rules

RULES = classic_rules()


def test_r1_1_both_axes_wrap(board):
    board.ground("plains", (29, 23))
    army = board.army((0, 0)).force
    board.play(f"MOVE {army} NW")
    assert board[army].at == (29, 23)


def test_r1_2_king_moves_curves_and_truncation(board):
    planet = generate_planet("1", RULES)
    assert planet.width == 60
    assert planet.height == 40
    assert len(set(planet.neighbours((0, 0)))) == 8
    assert planet.distance((0, 0), (3, 2)) == 3
    assert planet.distance((1, 1), (58, 39)) == 3
    assert formulas.on_curve(RULES.cities.morale_curve, 30) == -3
    assert formulas.growth(999, 70) == 54
    assert formulas.growth(999, 20) == -54
    assert planet == generate_planet("1", RULES) != generate_planet("2", RULES)


@pytest.mark.parametrize(("kind", "raised"), [("fish", "food"), ("grain", "food"), ("gold", "money")])
def test_r1_3_a_resource_raises_its_yield(board, kind, raised):
    before = board.survey.yields((3, 3), "1")
    board.deposit((3, 3), kind, Fraction(3, 2))
    assert board.survey.yields((3, 3), "1") == before | {raised: before[raised] + Fraction(3, 2)}


def test_r1_3_some_need_research(board):
    board.deposit((3, 3), "ruins")
    assert board.survey.yields((3, 3), "1")["science"] == 1
    board.teach("writing")
    assert board.survey.yields((3, 3), "1")["science"] == 2


def test_r1_4_minerals_are_hidden_until_researched(board):
    board.deposit((3, 3), "copper")
    shop = board.building("C1", "workshop", 100)
    board.play(f"MAKE {shop} bronze", faults=["technology"])
    assert not board.view().planet.deposits
    board.teach("masonry")
    assert [deposit.kind for deposit in board.view().planet.deposits] == ["copper"]
    board.play(f"MAKE {shop} bronze")
    assert board["C1"].goods["bronze"] == 45


def test_r1_5_a_cell_in_ten_and_where_forces_go(board):
    deposits = [deposit for seed in "abc" for deposit in generate_planet(seed, RULES).deposits]
    assert 0.09 < len(deposits) / (3 * 2400) < 0.11
    assert min(deposit.productivity for deposit in deposits) == 0.5
    assert max(deposit.productivity for deposit in deposits) == 1.5
    board.ground("river", (19, 5))
    board.city((19, 8))
    cells = (5, 5), (19, 5), (20, 5), (19, 8)
    assert [board.survey.step_cost(cell, "1", sails=False) for cell in cells] == [1, 2, None, 1]
    assert [board.survey.step_cost(cell, "1", sails=True) for cell in cells] == [None, 1, 1, 1]
    assert board.survey.step_cost((19, 8), "2", sails=True) is None


def test_r2_1_thirty_technologies_in_six_branches_each_unlock_something():
    branches = Counter(technology.branch for technology in RULES.technologies.values())
    assert set(branches) == set(get_args(Branch))
    assert min(branches.values()) >= 5
    assert all(RULES.unlocks.values())
    assert all(
        technology.cost and technology.after for key, technology in RULES.technologies.items() if key != "crafts"
    )


def test_r2_2_hearing_and_prerequisites(board):
    board.army((4, 2), "2", weapon="pike")
    board.play("STUDY C1 phalanx", faults=["unheard"])
    assert board["1"].heard == ("phalanx",)
    board.play("STUDY C1 phalanx", faults=["technology"])
    board.teach("warfare")
    board.play("STUDY C1 phalanx")
    assert board["C1"].subjects == {"military": "phalanx"}


def test_r2_3_points_pool_survive_a_pause_and_surplus_is_lost(board):
    other = board.city((6, 6))
    board["1"].heard = ("herbalism",)
    school = board.building("C1", "natural-school", 100)
    board.building(other, "natural-school", 80)
    board.building(other, "navy-school", 100)
    board.play(f"STUDY C1 herbalism; STUDY {other} herbalism")
    assert board["1"].points == {"herbalism": 180}
    board.play(f"WORK {school} 0")
    assert board["1"].points == {"herbalism": 260}
    board.play(f"WORK {school} 100")
    board.play()
    assert board["1"].known == ("crafts", "herbalism")
    assert board["1"].points == {}
    assert board["1"].heard == ("husbandry", "rotation", "medicine")


def test_r2_4_making_needs_the_technology_and_using_does_not(board):
    shop = board.building("C1", "workshop")
    board.stock(bow=10, wood=10, stone=20)
    board.play(f"MAKE {shop} bow; BUILD C1 wall 10; RECRUIT C1 10 bow", faults=["technology"] * 2)
    assert [unit.weapon for unit in board.world.units.values()] == ["bow"]


def test_r3_1_a_new_palace_takes_the_place_of_the_old(board):
    other = board.city((6, 6), goods={"stone": 20, "coins": 500, "food": 5000})
    board["1"].treasury = 70
    board.play(f"BUILD {other} palace 200; COUNTRY Nova Terra; LEADER Ada")
    assert board["B1"] is None
    assert board.survey.capital_of("1").code == other
    assert board["1"].treasury == 70
    assert str(board["1"].name) == "Nova Terra"
    assert board["1"].leader == "Ada"


def test_r3_2_grants_the_treasurys_loss_and_elimination(board):
    board["1"].treasury = 100
    board["C1"].share = 50
    board["C3"].people = 5
    board.play("GRANT C1 60; GRANT C1 41; DEMOLISH B1", faults=["treasury"])
    assert board.one(steps.TreasuryLost).amount == 40
    assert board["1"].treasury == 0
    assert board["C1"].goods["coins"] == 50_260
    assert [state.is_out for state in board.world.states.values()] == [False, False, True]


def test_r4_1_the_zone_gives_the_powers_but_for_armed_enemies(board):
    board.ground("hills", (1, 1))
    board.ground("desert", (4, 2))
    assert board.survey.powers((2, 2), "1")["food"] == Fraction("10.2") / 9
    board.army((1, 1), "2")
    board.army((3, 3), "2", weapon="")
    assert board.survey.powers((2, 2), "1")["money"] == 1
    board.relate("war")
    assert board.survey.powers((2, 2), "1")["money"] == Fraction(8, 9)


def test_r4_1_cities_stand_three_apart(board):
    near = board.army((4, 2)).member
    far = board.army((2, 5)).member
    board.play(f"FOUND {near}; FOUND {far}", faults=["crowded"])
    assert board.one(steps.Founded).at == (2, 5)


def test_r4_2_tax_and_finance_are_shared_and_caravans_are_not(board):
    board.building("C1", "market", 100)
    caravan = board.caravan((2, 2), coins=1000).member
    board.play(f"TAX C1 15; SHARE C1 10; DELIVER {caravan}")
    assert board["1"].treasury == 25
    assert board["C1"].goods["coins"] == 50_000 + 150 + 100 - 25 + 1000 - 10


def test_r4_3_morale_and_example_3():
    board = Board(cities={"morale_curve": ((Fraction(0), Fraction(-2)), (Fraction(100), Fraction(-2)))})
    board["C1"].morale = Fraction(80)
    board["C1"].tax = 10
    board["C1"].last_tax = 10
    board.play("TAX C1 25")
    assert board["C1"].morale == 63
    board.play("TAX C1 5")
    assert board["C1"].morale == 61
    board.building("C1", "temple", 90)
    board.play("RECRUIT C1 100")
    assert board["C1"].morale == 61 - 10 - 2 + 3


def test_r4_4_health_follows_what_is_eaten(board):
    board.building("C1", "clinic", 30)
    board.stock("C2", food=250)
    board["C3"].health = Fraction(99)
    board.play("RATION C1 1,5; RATION C1 2.1", "RATION C2 2", "RATION C3 2", faults=["at-most"])
    assert [board[code].health for code in ("C1", "C2", "C3")] == [45 + 2 + 1, 45 - 11, 100]
    assert board["C1"].goods["food"] == 48_500
    assert "food" not in board["C2"].goods


@pytest.mark.parametrize(("people", "health", "change"), [(1000, 70, 55), (2000, 30, -66)])
def test_r4_5_growth_uses_last_turns_values_and_examples_1_and_2(board, people, health, change):
    board["C1"].people = people
    board["C1"].health = Fraction(health)
    board.play("RATION C1 2; RECRUIT C1 100")
    assert board["C1"].people == people - 100 + change


def test_r4_6_upkeep_is_paid_in_order_and_the_newest_is_lost(board):
    old = board.army((2, 2)).member
    new = board.army((2, 2), since=1).member
    board["C1"].tax = 0
    board["C1"].goods = {"food": 5000, "coins": 16, "wood": 300}
    board.play()
    assert board[old].people == 50
    assert board[new].people == 30
    assert board["B1"] is None
    assert board["C1"].goods == {"food": 3920}
    farm = board.building("C2", "farm")
    board["C2"].tax = 0
    board["C2"].goods = {"food": 5000, "coins": 7, "wood": 250, "stone": 150}
    board.play()
    assert board["B2"].kind == "palace"
    assert board[farm] is None
    assert board["C2"].goods == {"food": 4000, "wood": 200}


@pytest.mark.parametrize(("people", "stands"), [(11, True), (10, False)])
def test_r4_6_a_city_of_under_eleven_vanishes(board, people, stands):
    city = board.city((6, 6), people=people)
    board.play()
    assert bool(board[city]) == stands


def test_r5_1_construction_and_example_4(board):
    board.ground("hills", (2, 2))
    board.stock(stone=20)
    board.play("BUILD C1 market 120 AS New; BUILD C1 market 1", faults=["lacks"])
    market = board.one(steps.Begun).building
    assert board[market].to_build == 300 - 120
    assert board["C1"].goods == {"food": 49_000, "coins": 50_095}
    board.play("WORK New 0")
    assert board[market].to_build == 180
    board.play("WORK New 200")
    assert board[market].to_build == 0
    assert board["C1"].jobs == {market: 100}
    board.play("DEMOLISH New")
    assert board[market] is None
    assert "stone" not in board["C1"].goods


def test_r5_2_six_a_sector_one_job_each_and_the_newest_are_emptied(board):
    farms = [board.building("C1", "farm", workers) for workers in (200, 200, 200, 200, 200, 0)]
    board["C1"].health = Fraction(20)
    board.play(f"BUILD C1 farm 0; WORK {farms[5]} 1", faults=["sector-full", "not-free"])
    assert list(board["C1"].jobs.values()) == [200, 200, 200, 200, 145]


@pytest.mark.parametrize(
    ("sector", "facts", "result"),
    [
        ("industry", (2, 50, 80, Fraction("1.5")), 20 * 6),
        ("science", (Fraction("1.5"), 40, 10, Fraction("1.2")), 72),
        ("farming", (4, 200, 75, Fraction("1.1")), 660),
        ("finance", (2, 30, 90, Fraction("1.5")), 81),
        ("social", (2, 45, 10), 3),
        ("health", (2, 45, 10), 3),
    ],
)
def test_r5_3_examples_5_to_9(sector, facts, result):
    assert formulas.building_output(sector, *facts) == result


def test_r5_3_output_in_a_turn(board):
    board.ground("forest", (1, 1))
    board["C1"].morale = Fraction(50)
    board["C1"].subjects = {"natural": "herbalism"}
    board["1"].heard = ("herbalism",)
    for kind in ("farm", "market", "natural-school"):
        board.building("C1", kind, 90)
    board.building("C1", "workshop", 90, product="wood")
    board.play()
    made = {step.product: step.amount for step in board.all(steps.Produced)}
    assert made == {"food": 208, "coins": 45, "wood": 19, "herbalism": 90}


def test_r5_4_trades_inputs_and_remainders(board):
    board.teach("sailing")
    board.ground("sea", (1, 1))
    yard = board.building("C1", "shipyard", 100)
    shop = board.building("C1", "workshop", 100)
    board.stock(wood=3)
    board.play(f"MAKE {shop} galley; MAKE {shop} spear; MAKE {yard} galley", faults=["other-trade"])
    assert board["C1"].goods["spear"] == 3
    assert board[yard].work == Fraction(640, 9)
    board.stock(wood=50)
    board.play(f"MAKE {shop}")
    board.play()
    board.play()
    board.play()
    assert board["C1"].goods["galley"] == 1
    assert board[yard].work == 5 * Fraction(640, 9) - 300
    assert board[shop].work == 0


def test_r6_1_improvements(board):
    board.teach("herbalism")
    board.ground("hills", (5, 5))
    digger = board.army((5, 5), people=60).force
    walker = board.army((6, 6)).force
    home = board.army((2, 2)).force
    orders = f"IMPROVE {digger} irrigation AT 11; IMPROVE {walker} road; MOVE {walker} S; IMPROVE {home} road"
    board.play(orders, faults=["unfit-ground"])
    assert [(plot.at, plot.works) for plot in board.world.plots.values()] == [((5, 5), {"irrigation": 30})]
    board.play()
    board.play()
    assert board.survey.yields((5, 5), "1")["food"] == Fraction("1.1")
    board.play(f"IMPROVE {digger} irrigation; IMPROVE {digger} road", faults=["improved"])
    assert board.survey.step_cost((5, 5), "1", sails=False) == 0.5
    board.army((5, 5), people=340, into=digger)
    board.play(f"IMPROVE {digger} terraform")
    assert board.survey.terrain_key((5, 5)) == "plains"


def test_r7_1_a_material_needs_its_source(board):
    shop = board.building("C1", "workshop", 100)
    board.play(f"MAKE {shop} stone", faults=["no-source"])
    board.ground("mountains", (3, 3))
    board.play(f"MAKE {shop} stone")
    assert board["C1"].goods["stone"] == 43


def test_r7_2_the_starter_set():
    first = {
        key: [name for name, _definition in RULES.unlocks[key]]
        for key, technology in RULES.technologies.items()
        if technology.cost == 500
    }
    assert list(first.values()) == [
        ["clinic", "irrigation", "terraform"],
        ["temple"],
        ["cart"],
        ["wall", "bronze", "bridge", "mine", "copper"],
        ["bow", "sword", "mail"],
        ["shipyard", "ballista", "galley"],
    ]
    farm = RULES.buildings["farm"]
    galley = RULES.items["galley"]
    assert farm.cost == {"coins": 100}
    assert farm.labour == 200
    assert farm.jobs == 200
    assert farm.efficiency == 4
    assert galley.labour == 300
    assert galley.speed == 4
    assert galley.crew == 20
    assert galley.capacity == 150
    assert galley.hits == 30
