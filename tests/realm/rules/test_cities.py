"""Sections 1 to 7 of the rules. "Example" is one of the fifteen worked examples."""

from collections import Counter
from fractions import Fraction as F  # noqa: N817
from typing import get_args

import pytest

from tests.realm.board import Board
from voevoda.realm.rules.deeds.planet_generator import generate
from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.model.rules import Branch, default_rules

RULES = default_rules()


def test_r1_1_both_axes_wrap(b):
    b.ground("plains", (29, 23))
    army, _ = b.army((0, 0))
    assert b.play(f"MOVE {army} NW")[army].at == (29, 23)


def test_r1_2_king_moves_curves_and_truncation(b):
    planet = generate("1", RULES)
    assert (planet.width, planet.height, len(set(planet.neighbours((0, 0))))) == (60, 40, 8)
    assert (planet.distance((0, 0), (3, 2)), planet.distance((1, 1), (58, 39))) == (3, 3)
    assert formulas.on_curve(RULES.cities.morale_curve, 30) == -3
    assert (formulas.growth(999, 70), formulas.growth(999, 20)) == (54, -54)
    assert planet == generate("1", RULES) != generate("2", RULES)


@pytest.mark.parametrize(("kind", "raised"), [("fish", "food"), ("grain", "food"), ("gold", "money")])
def test_r1_3_a_resource_raises_its_yield(b, kind, raised):
    before = b.survey.yields((3, 3), "1")
    b.deposit((3, 3), kind, F(3, 2))
    assert b.survey.yields((3, 3), "1") == before | {raised: before[raised] + F(3, 2)}


def test_r1_3_some_need_research(b):
    b.deposit((3, 3), "ruins")
    assert b.survey.yields((3, 3), "1")["science"] == 1
    b.teach("writing")
    assert b.survey.yields((3, 3), "1")["science"] == 2


def test_r1_4_minerals_are_hidden_until_researched(b):
    b.deposit((3, 3), "copper")
    shop = b.building("C1", "workshop", 100)
    assert not b.play(f"MAKE {shop} bronze", faults=["technology"]).view().planet.deposits
    b.teach("masonry")
    assert [one.kind for one in b.view().planet.deposits] == ["copper"]
    assert b.play(f"MAKE {shop} bronze")["C1"].goods["bronze"] == 45


def test_r1_5_a_cell_in_ten_and_where_forces_go(b):
    deposits = [one for seed in "abc" for one in generate(seed, RULES).deposits]
    assert 0.09 < len(deposits) / (3 * 2400) < 0.11
    assert (min(one.productivity for one in deposits), max(one.productivity for one in deposits)) == (0.5, 1.5)
    b.ground("river", (19, 5))
    b.city((19, 8))
    cells = (5, 5), (19, 5), (20, 5), (19, 8)
    assert [b.survey.cost(cell, "1", sails=False) for cell in cells] == [1, 2, None, 1]
    assert [b.survey.cost(cell, "1", sails=True) for cell in cells] == [None, 1, 1, 1]
    assert b.survey.cost((19, 8), "2", sails=True) is None


def test_r2_1_thirty_technologies_in_six_branches_each_unlock_something():
    branches = Counter(one.branch for one in RULES.technologies.values())
    assert (set(branches), min(branches.values()) >= 5) == (set(get_args(Branch)), True)
    assert all(RULES.unlocks.values())
    assert all(one.cost and one.after for key, one in RULES.technologies.items() if key != "crafts")


def test_r2_2_hearing_and_prerequisites(b):
    b.army((4, 2), "2", weapon="pike")
    b.play("STUDY C1 phalanx", faults=["unheard"])
    assert b["1"].heard == ("phalanx",)
    b.play("STUDY C1 phalanx", faults=["technology"]).teach("warfare")
    assert b.play("STUDY C1 phalanx")["C1"].subjects == {"military": "phalanx"}


def test_r2_3_points_pool_survive_a_pause_and_surplus_is_lost(b):
    other, b["1"].heard = b.city((6, 6)), ("herbalism",)
    school = b.building("C1", "natural-school", 100)
    b.building(other, "natural-school", 80)
    b.building(other, "navy-school", 100)
    assert b.play(f"STUDY C1 herbalism; STUDY {other} herbalism")["1"].points == {"herbalism": 180}
    assert b.play(f"WORK {school} 0")["1"].points == {"herbalism": 260}
    b.play(f"WORK {school} 100").play()
    assert (b["1"].known, b["1"].points, b["1"].heard) == (
        ("crafts", "herbalism"),
        {},
        ("husbandry", "rotation", "medicine"),
    )


def test_r2_4_making_needs_the_technology_and_using_does_not(b):
    shop = b.building("C1", "workshop")
    b.stock(bow=10, wood=10, stone=20)
    b.play(f"MAKE {shop} bow; BUILD C1 wall 10; RECRUIT C1 10 bow", faults=["technology"] * 2)
    assert [one.weapon for one in b.world.units.values()] == ["bow"]


def test_r3_1_a_new_palace_takes_the_place_of_the_old(b):
    other, b["1"].treasury = b.city((6, 6), goods={"stone": 20, "coins": 500, "food": 5000}), 70
    b.play(f"BUILD {other} palace 200; COUNTRY Nova Terra; LEADER Ada")
    assert (b["B1"], b.survey.capital_of("1").code, b["1"].treasury) == (None, other, 70)
    assert (str(b["1"].name), b["1"].leader) == ("Nova Terra", "Ada")


def test_r3_2_grants_the_treasurys_loss_and_elimination(b):
    b["1"].treasury, b["C1"].share, b["C3"].people = 100, 50, 5
    b.play("GRANT C1 60; GRANT C1 41; DEMOLISH B1", faults=["treasury"])
    assert (b.one(steps.TreasuryLost).amount, b["1"].treasury, b["C1"].goods["coins"]) == (40, 0, 50_260)
    assert [one.is_out for one in b.world.states.values()] == [False, False, True]


def test_r4_1_the_zone_gives_the_powers_but_for_armed_enemies(b):
    b.ground("hills", (1, 1))
    b.ground("desert", (4, 2))
    assert b.survey.powers((2, 2), "1")["food"] == F("10.2") / 9
    b.army((1, 1), "2")
    b.army((3, 3), "2", weapon="")
    assert b.survey.powers((2, 2), "1")["money"] == 1
    b.relate("war")
    assert b.survey.powers((2, 2), "1")["money"] == F(8, 9)


def test_r4_1_cities_stand_three_apart(b):
    (_, near), (_, far) = b.army((4, 2)), b.army((2, 5))
    assert b.play(f"FOUND {near}; FOUND {far}", faults=["crowded"]).one(steps.Founded).at == (2, 5)


def test_r4_2_tax_and_finance_are_shared_and_caravans_are_not(b):
    b.building("C1", "market", 100)
    _, caravan = b.caravan((2, 2), coins=1000)
    b.play(f"TAX C1 15; SHARE C1 10; DELIVER {caravan}")
    assert (b["1"].treasury, b["C1"].goods["coins"]) == (25, 50_000 + 150 + 100 - 25 + 1000 - 10)


def test_r4_3_morale_and_example_3():
    b = Board(cities={"morale_curve": ((F(0), F(-2)), (F(100), F(-2)))})
    b["C1"].morale, b["C1"].tax, b["C1"].last_tax = F(80), 10, 10
    assert b.play("TAX C1 25")["C1"].morale == 63
    assert b.play("TAX C1 5")["C1"].morale == 61
    b.building("C1", "temple", 90)
    assert b.play("RECRUIT C1 100")["C1"].morale == 61 - 10 - 2 + 3


def test_r4_4_health_follows_what_is_eaten(b):
    b.building("C1", "clinic", 30)
    b.stock("C2", food=250)
    b["C3"].health = F(99)
    b.play("RATION C1 1,5; RATION C1 2.1", "RATION C2 2", "RATION C3 2", faults=["at-most"])
    assert [b[code].health for code in ("C1", "C2", "C3")] == [45 + 2 + 1, 45 - 11, 100]
    assert (b["C1"].goods["food"], "food" in b["C2"].goods) == (48_500, False)


@pytest.mark.parametrize(("people", "health", "change"), [(1000, 70, 55), (2000, 30, -66)])
def test_r4_5_growth_uses_last_turns_values_and_examples_1_and_2(b, people, health, change):
    b["C1"].people, b["C1"].health = people, F(health)
    assert b.play("RATION C1 2; RECRUIT C1 100")["C1"].people == people - 100 + change


def test_r4_6_upkeep_is_paid_in_order_and_the_newest_is_lost(b):
    (_, old), (_, new) = b.army((2, 2)), b.army((2, 2), since=1)
    b["C1"].tax, b["C1"].goods = 0, {"food": 5000, "coins": 16, "wood": 300}
    b.play()
    assert (b[old].people, b[new].people, b["B1"], b["C1"].goods) == (50, 30, None, {"food": 3920})
    farm = b.building("C2", "farm")
    b["C2"].tax, b["C2"].goods = 0, {"food": 5000, "coins": 7, "wood": 250, "stone": 150}
    b.play()
    assert (b["B2"].kind, b[farm], b["C2"].goods) == ("palace", None, {"food": 4000, "wood": 200})


@pytest.mark.parametrize(("people", "stands"), [(11, True), (10, False)])
def test_r4_6_a_city_of_under_eleven_vanishes(b, people, stands):
    city = b.city((6, 6), people=people)
    assert bool(b.play()[city]) == stands


def test_r5_1_construction_and_example_4(b):
    b.ground("hills", (2, 2))
    b.stock(stone=20)
    market = b.play("BUILD C1 market 120 AS New; BUILD C1 market 1", faults=["lacks"]).one(steps.Begun).building
    assert (b[market].to_build, b["C1"].goods) == (300 - 120, {"food": 49_000, "coins": 50_095})
    assert b.play("WORK New 0")[market].to_build == 180
    assert (b.play("WORK New 200")[market].to_build, b["C1"].jobs) == (0, {market: 100})
    assert (b.play("DEMOLISH New")[market], "stone" in b["C1"].goods) == (None, False)


def test_r5_2_six_a_sector_one_job_each_and_the_newest_are_emptied(b):
    farms = [b.building("C1", "farm", 200 * (n < 5)) for n in range(6)]
    b["C1"].health = F(20)
    b.play(f"BUILD C1 farm 0; WORK {farms[5]} 1", faults=["sector-full", "not-free"])
    assert list(b["C1"].jobs.values()) == [200, 200, 200, 200, 145]


@pytest.mark.parametrize(
    ("sector", "facts", "result"),
    [
        ("industry", (2, 50, 80, F("1.5")), 20 * 6),
        ("science", (F("1.5"), 40, 10, F("1.2")), 72),
        ("farming", (4, 200, 75, F("1.1")), 660),
        ("finance", (2, 30, 90, F("1.5")), 81),
        ("social", (2, 45, 10), 3),
        ("health", (2, 45, 10), 3),
    ],
)
def test_r5_3_examples_5_to_9(sector, facts, result):
    assert formulas.output(sector, *facts) == result


def test_r5_3_output_in_a_turn(b):
    b.ground("forest", (1, 1))
    b["C1"].morale, b["C1"].subjects, b["1"].heard = F(50), {"natural": "herbalism"}, ("herbalism",)
    for kind in ("farm", "market", "natural-school"):
        b.building("C1", kind, 90)
    b.building("C1", "workshop", 90, product="wood")
    made = {step.product: step.amount for step in b.play().all(steps.Produced)}
    assert made == {"food": 208, "coins": 45, "wood": 19, "herbalism": 90}


def test_r5_4_trades_inputs_and_remainders(b):
    b.teach("sailing")
    b.ground("sea", (1, 1))
    yard, shop = b.building("C1", "shipyard", 100), b.building("C1", "workshop", 100)
    b.stock(wood=3)
    b.play(f"MAKE {shop} galley; MAKE {shop} spear; MAKE {yard} galley", faults=["other-trade"])
    assert (b["C1"].goods["spear"], b[yard].work) == (3, F(640, 9))
    b.stock(wood=50)
    b.play(f"MAKE {shop}").play().play().play()
    assert (b["C1"].goods["galley"], b[yard].work, b[shop].work) == (1, 5 * F(640, 9) - 300, 0)


def test_r6_1_improvements(b):
    b.teach("herbalism")
    b.ground("hills", (5, 5))
    (digger, _), (walker, _), (home, _) = b.army((5, 5), people=60), b.army((6, 6)), b.army((2, 2))
    orders = f"IMPROVE {digger} irrigation AT 11; IMPROVE {walker} road; MOVE {walker} S; IMPROVE {home} road"
    b.play(orders, faults=["unfit-ground"])
    assert [(one.at, one.works) for one in b.world.plots.values()] == [((5, 5), {"irrigation": 30})]
    b.play().play()
    assert b.survey.yields((5, 5), "1")["food"] == F("1.1")
    b.play(f"IMPROVE {digger} irrigation; IMPROVE {digger} road", faults=["improved"])
    assert b.survey.cost((5, 5), "1", sails=False) == 0.5
    b.army((5, 5), people=340, into=digger)
    assert b.play(f"IMPROVE {digger} terraform").survey.terrain_key((5, 5)) == "plains"


def test_r7_1_a_material_needs_its_source(b):
    shop = b.building("C1", "workshop", 100)
    b.play(f"MAKE {shop} stone", faults=["no-source"]).ground("mountains", (3, 3))
    assert b.play(f"MAKE {shop} stone")["C1"].goods["stone"] == 43


def test_r7_2_the_starter_set():
    first = {
        key: [name for name, _ in RULES.unlocks[key]] for key, one in RULES.technologies.items() if one.cost == 500
    }
    assert list(first.values()) == [
        ["clinic", "irrigation", "terraform"],
        ["temple"],
        ["cart"],
        ["wall", "bronze", "bridge", "mine", "copper"],
        ["bow", "sword", "mail"],
        ["shipyard", "ballista", "galley"],
    ]
    farm, galley = RULES.buildings["farm"], RULES.items["galley"]
    assert (farm.cost, farm.labour, farm.jobs, farm.efficiency) == ({"coins": 100}, 200, 200, 4)
    assert (galley.labour, galley.speed, galley.crew, galley.capacity, galley.hits) == (300, 4, 20, 150, 30)
