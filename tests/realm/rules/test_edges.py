"""Where rules meet, and what a turn must not forget."""

from fractions import Fraction

import pytest

from tests.realm.board import Board, check_letter
from voevoda.realm.rules.deeds.apply_deed import do
from voevoda.realm.rules.model import deeds, steps
from voevoda.realm.rules.orders.letter import body_of, masked, unmasked
from voevoda.realm.rules.visibility.secrecy import turn_reports


def test_a_lost_city_stays_on_its_former_owners_map_and_its_caravans_are_not_the_captors(b):
    b.relate("war")
    b.relate("neutral", "2", "3")
    city, (army, _) = b.city((6, 10), "2"), b.army((5, 10))
    convoy, caravan = b.caravan((8, 10), "3")
    b[caravan].bound_for, b[convoy].route = city, ((7, 10), (6, 10))
    assert (b.play(f"MOVE {army} E").view("2").world.cities[city].owner, b.all(steps.Delivered)) == ("1", [])


@pytest.mark.parametrize("chain", ["123", "321"])
def test_a_map_brings_what_is_new_and_goes_one_link_a_turn(b, chain):
    first, middle, last = chain
    b.relate("neutral", first, middle)
    b.relate("neutral", middle, last)
    scout, _ = b.army((6, 12), middle)
    b.play().play(*({middle: f"DISBAND {scout}"}.get(code, "") for code in "123"))
    city = b.city((6, 12), first)
    b.play().play(*({first: f"MAP {middle}", middle: f"MAP {last}"}.get(code, "") for code in "123"))
    assert [city in b.view(code).world.cities for code in (middle, last)] == [True, False]


def test_a_map_does_not_replace_newer_knowledge(b):
    b.relate("neutral", "1", "3")
    (old, _), (new, _) = b.army((10, 2)), b.army((10, 3), "3")
    b.play().play(f"DISBAND {old}").play("", "NAME C2 Renamed").play("", "", f"DISBAND {new}").play("MAP 3")
    assert str(b.view("3").world.cities["C2"].name) == "Renamed"


def test_an_allys_delivery_is_in_time_for_an_offer(b):
    b.relate("alliance")
    b.play("SELL C1 10 wood FOR 1", f"DELIVER {b.caravan((2, 2), '2')[1]}").one(steps.Posted)


def test_cargo_is_not_handed_along_a_line_of_fleets(b):
    (one, _), (other, _), (_, unit) = b.fleet((20, 8)), b.fleet((20, 9)), b.army((19, 8))
    orders = f"LOAD {unit} INTO {one}; LOAD {unit} INTO {other}; UNLOAD {unit} SW; LOAD {unit} INTO {other}"
    b.play(orders, faults=["apart", "landed"])


def test_a_landed_spy_has_its_fleets_clock_and_works_only_when_it_stops(b):
    (fleet, ship), spy = b.fleet((21, 2)), b.spy((21, 2))
    b[spy].aboard = ship
    b.play(f"MOVE {fleet} W; UNLOAD {spy} W AT 6; MOVE {spy} 9W AT 6; MISSION {spy} scout")
    assert [step.tick for step in b.all(steps.Moved, code=spy)] == [11, 17]
    b.city((14, 2), "2")
    assert (b.play()[spy].at, b.all(steps.Spied)) == ((14, 2), [])


def test_what_is_seen_in_battle_or_by_a_scout_is_heard_of():
    b = Board(spies={"success": 100})
    b.relate("war")
    b.building("C2", "temple")
    b.spy((12, 2), mission="scout")
    (army, _), _foe = b.army((5, 8), people=900), b.army((6, 8), "2", 5, "sabre", "defence")
    assert set(b.play(f"MOVE {army} E")["1"].heard) == {"blades", "worship"}
    battle = next(step for step in turn_reports(b.turn)["1"].events if isinstance(step, steps.Battle))
    assert [one.tactic for one in battle.fighters] == ["advance", None]


def test_slow_repairs_add_up(b):
    b.teach("sailing")
    b.building(b.city((19, 8)), "shipyard", 10)
    _, ship = b.fleet((19, 8), hits=20)
    assert b.play(f"REPAIR {ship}").play().play().play()[ship].hits == 22


def test_an_enemys_caravan_in_a_city_blocks_nobody_and_surrenders(b):
    b.relate("war")
    (army, _), (_, caravan) = b.army((3, 2), weapon=""), b.caravan((2, 2), "2")
    b[caravan].bound_for = "C2"
    assert (b.play(f"MOVE {army} W")[army].at, b[caravan].owner, b[caravan].bound_for) == ((2, 2), "1", "")


def test_militia_alone_seize_a_beaten_escorts_caravan(b):
    b.relate("war")
    b.stock("C2", spear=250)
    army, _ = b.army((11, 2), people=5)
    _, caravan = b.caravan((11, 2), into=army)
    assert b.play(f"MOVE {army} E")[caravan].owner == "2"


def test_ships_alone_keep_no_state_in_the_game(b):
    b["C3"].people, (fleet, _) = 5, b.fleet((22, 2), "3")
    assert (b.play()["3"].is_out, b[fleet]) == (True, None)


def test_the_newest_within_a_turn_is_lost_first(b):
    port = b.city((19, 8), goods={"galley": 1, "coins": 900, "food": 20})
    b.play(f"SHIP {port} galley 20; RECRUIT {port} 20")
    assert (len(b.world.ships), len(b.world.units)) == (1, 0)


def test_a_river_is_not_terraformed_under_a_fleet_and_a_fleet_blocks_no_zone(b):
    b.relate("war")
    b.teach("herbalism")
    b.ground("river", (3, 2))
    (army, _), _fleet = b.army((3, 2), people=500), b.fleet((3, 2), "2", weapons=1)
    survey = b.play(f"IMPROVE {army} terraform").survey
    assert (survey.terrain_key((3, 2)), survey.powers((2, 2), "1")["money"]) == ("river", 1)


def test_a_hidden_deposit_that_is_painted_leaves_no_trace(b):
    b.play().world = do(b.game, deeds.Paint(((3, 3),), resource="copper")).state
    assert b.play().view().world.plots == {}


def test_a_captured_workshop_needs_the_technology_and_a_rise_in_tax_is_paid_once(b):
    b.stock(wood=50)
    b.building("C1", "workshop", 100, product="bow")
    b["C1"].last_tax = 10
    assert ("bow" in b.play().play()["C1"].goods, b["C1"].morale) == (False, 90)


def test_a_sabotaged_palace_takes_the_treasury_with_it():
    b = Board(spies={"success": 100})
    b["2"].treasury, _spy = 500, b.spy((12, 2), mission="sabotage")
    assert b.play()["2"].treasury == 0


def test_a_crew_dilutes_experience_and_must_fit_beside_the_cargo(b):
    b.city((19, 8))
    fleet, ship = b.fleet((19, 8), people=5)
    b[ship].xp = 40
    b.army((19, 8), people=70, into=fleet, aboard=ship)
    assert b.play(f"CREW {ship} 11; CREW {ship} 10", faults=["overloaded"])[ship].xp == 20


def test_an_attack_takes_a_steps_time_and_ends_the_defenders_route(b):
    b.relate("war")
    (army, _), (foe, _) = b.army((5, 8), tactic="defence"), b.army((6, 8), "2", tactic="defence")
    b.ground("mountains", (7, 8))
    b.play(f"MOVE {army} E; MOVE {army} S AT 9", f"MOVE {foe} E")
    assert (b.one(steps.Moved).tick, b[foe].at) == (16, (6, 8))


def test_sight_is_from_every_cell_on_the_way(b):
    army, _ = b.army((8, 12), weapon="", gear="cart")
    assert b.play(f"MOVE {army} 2E 2W").view().planet.is_known((15, 12))


def test_a_river_gives_a_ship_no_cover(b):
    b.relate("war")
    b.ground("river", (19, 8))
    (fleet, _), _foe = b.fleet((20, 8), weapons=1), b.fleet((19, 8), "2", weapons=1)
    assert [one.defence for one in b.play(f"MOVE {fleet} W").one(steps.Battle).fighters] == [1, 1]


def test_destroy_spares_an_own_city(b):
    b.army((2, 2), order="destroy")
    assert b.play()["C1"].people == 1000


def test_a_partner_learns_of_a_skipped_shipment_and_war_closes_the_route(b):
    near = b.city((6, 2), "2")
    route = b.play().play(f"TRADE C1 {near} 60 wood FOR 30 coins").one(steps.RouteChanged).route
    assert b.play("", f"ACCEPT {route}").one(steps.Shipped, city="C1").told == ("1", "2")
    assert b.play("STANCE 2 war").world.routes == {}


def test_the_procedures_in_the_data():
    b = Board(
        upkeep={"order": ("buildings", "stores", "service")},
        trade={"skip_short_shipments": False},
        forces={"step_ticks": (1, 5), "sight_cost": Fraction(2)},
    )
    (army, unit), other = b.army((8, 8)), b.city((2, 6))
    b["C1"].tax, b["C1"].goods = 0, {"food": 5000, "coins": 9, "wood": 7}
    b.play(f"FREIGHT C1 {other} 20 wood; MOVE {army} 9E")
    assert (bool(b["B1"]), b[unit].people, b.one(steps.Shipped).goods, b[army].at) == (True, 20, {"wood": 7}, (12, 8))


COMMENT = "# Next turn, if the neighbours stay quiet and money runs short, I may well"


def test_a_wrapped_comment_is_neither_obeyed_nor_swallows_anything(b):
    army, _ = b.army((5, 5))
    body, has_end = body_of([COMMENT, f"disband {army}", COMMENT, "end", COMMENT, "TXA C1 5", "TAX C1 7", "END", "bye"])
    b.play(body, faults=["comment", "comment", "verb"])
    assert (has_end, bool(b[army]), b["C1"].tax) == (True, True, 7)


@pytest.mark.parametrize("after", ["From: Master", "Sent from my iPhone", "On Friday A <a@example.org> wrote:", ""])
def test_with_no_end_an_old_letter_below_is_not_read(after):
    assert body_of(["TAX C1 15", after, "REALM test 1 secret01 1", "TAX C1 50", "END"]) == ("TAX C1 15", False)


def test_the_check_doubts_a_doomed_route_and_reads_to_as_to(b):
    army, unit = b.army((18, 8))
    faults = check_letter(b.play().view(), f"MOVE {army} north\nИДТИ {unit} В (20,8)\nRESEARCH C1 wheel\nCOUNTRY C1234")
    for fault, part in zip(
        faults, ("Line 3 replaces", "cannot enter 20,8", "Nearest: STUDY", "like a code"), strict=True
    ):
        assert part in fault


def test_the_master_edits_a_letter_without_seeing_its_passwords():
    body = "TAX C1 5\nPASSWORD newpass1\nPASWORD newpass2\nNAME C1 secret01"
    shown = masked(body, "secret01")
    assert ("newpass" in shown, "secret01" in shown) == (False, False)
    assert unmasked(shown.replace("TAX C1 5", "TAX C1 6"), body, "secret01") == body.replace("5", "6")


def test_more_procedures_in_the_data():
    b = Board(
        cities={"treasury_falls": False, "most_points": 120},
        forces={"clocks_restart": False, "improvements_a_type": 2},
        battle={"shots_refill": False},
    )
    b.relate("war")
    b.teach("masonry")
    b.improved((8, 12), "mine")
    (walker, _), (digger, _), b["1"].treasury = b.army((5, 8)), b.army((8, 12), people=100), 70
    (archers, bows), _foe = b.army((5, 15), weapon="bow", tactic="defence"), b.army((6, 15), "2", people=20)
    b.play(f"DEMOLISH B1; TAX C1 0; MOVE {walker} 9E; IMPROVE {digger} mine; MOVE {archers} E")
    assert (b["1"].treasury, b["C1"].morale, b.survey.improvements_at((8, 12))) == (70, 104, ("mine", "mine"))
    assert b[bows].spent == sum(one.act == "shoot" for one in b.one(steps.Battle).bouts) > 0
    assert [step.tick for step in b.play().all(steps.Moved, code=walker)] == [4, 12, 20]
