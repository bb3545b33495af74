"""Sections 8 to 11 of the rules."""

from fractions import Fraction as F  # noqa: N817

import pytest

from tests.realm.board import Board
from voevoda.realm.rules.model import formulas, steps


def test_r8_1_a_unit_and_its_speed(b):
    b.stock(spear=30, mail=30, cart=30, bow=30)
    orders = "RECRUIT C1 4; RECRUIT C1 10 spear bow; RECRUIT C1 31 spear; RECRUIT C1 30 spear mail cart"
    unit = b[b.play(orders, faults=["at-least", "equipment", "lacks"]).one(steps.Raised).code]
    assert (b["C1"].people, b.survey.speed_of(unit), "spear" in b["C1"].goods) == (970, 3.5, False)
    assert b.survey.speed_of(b[b.army((3, 3), weapon="halberd", armour="plate", goods={"food": 900})[1]]) == 1


def test_r8_2_a_quarter_of_the_city_and_half_of_the_state(b):
    b.army((12, 2), "2", people=800)
    b.play("RECRUIT C1 200; RECRUIT C1 51; RECRUIT C1 50", "RECRUIT C2 101; RECRUIT C2 100", faults=["quarter", "half"])
    assert (b["C1"].people, b["C2"].people) == (750, 900)


def test_r8_3_colonists_found_a_city_and_example_10(b):
    b.stock(spear=50)
    b.play("COLONISTS C1 50 spear; COLONISTS C1 50 AS Folk; MOVE Folk 3S", faults=["armed-colonists"])
    assert b.one(steps.Raised).goods == {"food": 300, "coins": 100}
    city = b[b.play().play("FOUND Folk AS Newtown").play().one(steps.Grew, people=50).city]
    assert (str(city.name), city.at, city.morale, city.health) == ("Newtown", (2, 5), 80, 60)
    assert (city.tax, city.ration, city.share, city.goods["food"], b.world.units) == (20, 1, 10, 200, {})


def test_r8_4_refits_and_example_11(b):
    (_, unit), (_, away), (_, gone) = b.army((2, 2), people=40, xp=30), b.army((5, 5)), b.army((2, 2), people=10)
    b.stock(bow=60)
    b.play(f"REFIT {unit} 60 bow; REFIT {away} 0; DISBAND {away}; REFIT {gone} 0", faults=["not-in-city"])
    assert (list(b.world.units), b[unit].xp, b[unit].weapon) == ([unit], 20 + 1, "bow")
    assert (b["C1"].people, b["C1"].goods["spear"]) == (990, 50)


def test_r8_5_the_unpaid_leave_and_the_nearest_city_takes_over(b):
    doomed, near = b.city((6, 12), people=5), b.city((6, 8))
    (_, unit), (fleet, _) = b.army((2, 2), home=doomed), b.fleet((22, 2), "2")
    b.stock("C2", food=0)
    assert (b.play()[unit].home, b[fleet], b.one(steps.Lost, at=(22, 2)).cause) == (near, None, "crewless")


def test_r8_6_experience(b):
    b.relate("war")
    (_, idle), (_, civilian), (_, old) = b.army((2, 2)), b.army((2, 2), weapon=""), b.army((2, 2), xp=100)
    (_, fighter), foes = b.army((7, 7), people=500), [b.army(at, "2", people=5)[0] for at in ((8, 7), (6, 7))]
    b.play("", f"MOVE {foes[0]} W; MOVE {foes[1]} E")
    assert ([b[code].xp for code in (idle, civilian, old, fighter)], len(b.all(steps.Battle))) == ([1, 0, 100, 5], 2)
    assert [b.rules.factor(xp) * 10 for xp in (9, 10, 20, 39, 40, 70, 100)] == [10, 11, 12, 12, 13, 14, 15]


def test_r8_7_ships_and_their_cargo_space(b):
    port = b.city((19, 8), goods={"galley": 1, "ballista": 20, "coins": 900, "food": 5000})
    b.stock(galley=1)
    orders = f"SHIP C1 galley 20; SHIP {port} galley 20 14 ballista; SHIP {port} galley 20 3 ballista AS Tub"
    ship = b[b.play(orders, faults=["inland", "overloaded"]).one(steps.Raised).code]
    assert b.survey.room_in(ship) == 100
    (_, fits), spy = b.army((19, 8)), b.spy((19, 8))
    assert b.play(f"LOAD {fits} INTO Tub; LOAD {spy} INTO Tub", faults=["no-room"])[fits].aboard == ship.code


def test_r8_8_a_ships_speed_and_example_12(b):
    assert b.survey.speed_of(b[b.fleet((22, 2), people=15, hits=15)[1]]) == F("2.5")


def test_r8_9_a_yard_repairs_and_refits(b):
    port = b.city((19, 8), goods={"ballista": 2, "coins": 900, "food": 5000})
    _, ship = b.fleet((19, 8), hits=20)
    b.play(f"REPAIR {ship}; ARM {ship} 2 ballista", faults=["no-yard"] * 2).teach("sailing")
    b.building(port, "shipyard", 100)
    assert (b.play(f"REPAIR {ship}; ARM {ship} 2 ballista")[ship].hits, b[ship].weapons) == (25, 2)
    assert b.play().play()[ship].hits == 30


def test_r8_10_groups(b):
    (army, _), (_, slow), (_, far), (_, ship) = (
        b.army((5, 5), weapon=""),
        b.army((5, 5)),
        b.army((6, 5)),
        b.fleet((22, 2)),
    )
    b.play(f"JOIN {slow} INTO {army}; JOIN {far} INTO {army}; SPLIT {ship}", faults=["apart", "only-ship"])
    assert (len(b.world.forces), b.survey.speed_of(b[army])) == (3, 2.5)
    assert b.play(f"SPLIT {slow}").survey.speed_of(b[army]) == 3


def test_r8_11_orders_begin_as_none_and_advance(b):
    army = b.play("RECRUIT C1 10").one(steps.Raised).force
    assert (b[army].order, b[army].tactic) == ("none", "advance")
    b.play(f"ORDER {army} pillage; TACTIC {army} defense")
    assert (b[army].order, b[army].tactic) == ("pillage", "defence")


def test_r9_1_steps_come_when_their_time_has_passed_and_in_random_order():
    winners = set()
    for seed in range(12):
        b = Board(seed)
        (one, _), (other, _) = b.army((5, 8), weapon=""), b.army((9, 8), "2", weapon="")
        b.play(f"MOVE {one} 2E", f"MOVE {other} 2W")
        winners.add((step := b.one(steps.Moved, to=(7, 8))).code)
        assert [move.tick for move in b.all(steps.Moved, code=step.code)] == [6, 12]
    assert len(winners) == 2


def test_r9_2_step_time_and_routes(b):
    assert [formulas.step_time(b.rules, *pair) for pair in ((2, F("2.5")), (3, F(1)), (F(1, 4), F(7)))] == [16, 20, 1]
    (army, _), (wader, _) = b.army((5, 8)), b.army((19, 8))
    b.play(f"MOVE {army} 10,8; MOVE {wader} E S")
    assert (b[army].at, b[wader].at, b[wader].route) == ((7, 8), (19, 8), ())
    assert [step.tick for step in b.play().all(steps.Moved)] == [8, 16]


def test_r9_3_a_neutral_blocks_and_an_enemy_is_attacked(b):
    (army, _), (other, _) = b.army((5, 8)), b.army((6, 8), "2")
    assert (b.play(f"MOVE {army} E")[army].at, b.one(steps.Halted).cause) == ((5, 8), "neutral")
    assert b.play("", f"MOVE {other} S AT 15").one(steps.Moved, code=army).tick in (15, 16)
    b.relate("war")
    assert not b.play().all(steps.Battle)
    assert b.play(f"MOVE {army} S").one(steps.Battle).at == (6, 9)


def test_r9_4_at_the_tick_or_not_at_all(b):
    (army, unit), (fleet, _) = b.army((18, 8)), b.fleet((20, 8))
    b.play(
        f"MOVE {army} E; LOAD {unit} INTO {fleet} AT 8; LOAD {unit} INTO {fleet} AT 9; MOVE {fleet} 3S AT 9",
        faults=["apart"],
    )
    assert [step.tick for step in b.all(steps.Moved, code=fleet)] == [13, 18]
    b.play(f"HALT {fleet}; UNLOAD {fleet} 2W; UNLOAD {fleet} E; UNLOAD {fleet} W AT 2", faults=["no-shore"] * 2)
    assert b.survey.place_of(b[unit]) == (19, 10)


def test_r9_5_destroy_takes_one_improvement_where_movement_ends(b):
    for cell in ((5, 8), (6, 8)):
        b.improved(cell, "mine", "irrigation")
    b.play(f"MOVE {b.army((5, 8), order='destroy')[0]} E")
    assert [len(one.improvements) for one in b.world.plots.values()] == [2, 1]


def test_r10_1_how_far_each_sees(b):
    army, _ = b.army((10, 10))
    b.ground("mountains", *((12, y) for y in range(24) if y not in (2, 18)))
    planet = b.play(f"MOVE {army} 2W").view().planet
    assert [planet.is_known(cell) for cell in ((6, 6), (7, 2), (12, 12), (13, 10), (6, 10), (5, 10))] == [
        True,
        False,
    ] * 3


def test_r10_2_a_view_shows_composition_and_walls_but_no_stores(b):
    b.building("C2", "wall")
    b.building("C2", "farm")
    b.improved((11, 3), "road")
    b.army((10, 2))
    (army, unit), spy = b.army((11, 2), "2", armour="mail"), b.spy((10, 2), "2")
    world = b.play().view().world
    assert (world.forces[army].at, world.units[unit].people, world.units[unit].armour) == ((11, 2), 50, "mail")
    assert [one.kind for one in world.buildings.values() if one.city == "C2"] == ["wall"]
    assert (world.cities["C2"].goods, world.plots["11,3"].improvements, spy in world.spies) == ({}, ("road",), False)


def test_r10_3_memory_and_shared_maps(b):
    (scout, _), (other, _) = b.army((10, 2)), b.army((11, 2), "2")
    b.relate("neutral", "1", "3")
    b.play().play(f"DISBAND {scout}").play("MAP 3", "NAME C2 Renamed")
    for world in (b.view().world, b.view("3").world):
        assert (str(world.cities["C2"].name), other in world.forces) == ("Town C2", False)
    assert b.view("3").planet.is_known((2, 2))


def test_r11_1_relations_open_on_sight_and_the_lower_stance_governs_next_turn(b):
    (army, _), _other = b.army((8, 2)), b.army((7, 2), "2")
    b.play("STANCE 2 war", faults=["stranger"])
    assert (b["2"].stances, b["3"].stances) == ({"1": "neutral"}, {})
    assert not b.play(f"STANCE 2 war; MOVE {army} W", "STANCE 1 alliance").all(steps.Battle)
    assert b.play().all(steps.Battle)


@pytest.mark.parametrize(("stance", "rights"), [("war", 0), ("neutral", 1), ("peace", 2), ("alliance", 4)])
def test_r11_2_what_each_stance_allows(b, stance, rights):
    b.relate(stance)
    b.stock("C2", wood=5)
    b.city((15, 9), "2")
    (guest, _), (visitor, _) = b.army((5, 8), weapon=""), b.army((11, 2), weapon="")
    b.army((6, 8), "2", weapon="")
    view = b.play(f"MOVE {guest} E; MOVE {visitor} E", "SELL C2 5 wood FOR 1").view()
    found = [bool(view.world.offers), b[guest].at == (6, 8), b[visitor].at == (12, 2), view.planet.is_known((18, 12))]
    assert found == [n < rights for n in range(4)]
