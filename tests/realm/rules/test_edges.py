"""Where rules meet, and what a turn must not forget."""

from fractions import Fraction

import pytest

from tests.realm.board import Board
from voevoda.realm.rules.deeds.apply_deed import apply_deed
from voevoda.realm.rules.model import deeds, steps
from voevoda.realm.rules.visibility.secrecy import turn_reports


def test_a_lost_city_stays_on_its_former_owners_map_and_its_caravans_are_not_the_captors(board):
    board.relate("war")
    board.relate("neutral", "2", "3")
    city = board.city((6, 10), "2")
    army = board.army((5, 10)).force
    convoy, caravan = board.caravan((8, 10), "3")
    board[caravan].bound_for = city
    board[convoy].route = ((7, 10), (6, 10))
    board.play(f"MOVE {army} E")
    assert board.view("2").world.cities[city].owner == "1"
    assert board.all(steps.Delivered) == []


@pytest.mark.parametrize("chain", ["123", "321"])
def test_a_map_brings_what_is_new_and_goes_one_link_a_turn(board, chain):
    first, middle, last = chain
    board.relate("neutral", first, middle)
    board.relate("neutral", middle, last)
    scout = board.army((6, 12), middle).force
    board.play()
    board.play(*({middle: f"DISBAND {scout}"}.get(code, "") for code in "123"))
    city = board.city((6, 12), first)
    board.play()
    board.play(*({first: f"MAP {middle}", middle: f"MAP {last}"}.get(code, "") for code in "123"))
    assert [city in board.view(code).world.cities for code in (middle, last)] == [True, False]


def test_a_map_does_not_replace_newer_knowledge(board):
    board.relate("neutral", "1", "3")
    old = board.army((10, 2)).force
    new = board.army((10, 3), "3").force
    board.play()
    board.play(f"DISBAND {old}")
    board.play("", "NAME C2 Renamed")
    board.play("", "", f"DISBAND {new}")
    board.play("MAP 3")
    assert str(board.view("3").world.cities["C2"].name) == "Renamed"


def test_an_allys_delivery_is_in_time_for_an_offer(board):
    board.relate("alliance")
    board.play("SELL C1 10 wood FOR 1", f"DELIVER {board.caravan((2, 2), '2').member}")
    board.one(steps.Posted)


def test_cargo_is_not_handed_along_a_line_of_fleets(board):
    fleet = board.fleet((20, 8)).force
    other = board.fleet((20, 9)).force
    unit = board.army((19, 8)).member
    orders = f"LOAD {unit} INTO {fleet}; LOAD {unit} INTO {other}; UNLOAD {unit} SW; LOAD {unit} INTO {other}"
    board.play(orders, faults=["apart", "landed"])


def test_a_landed_spy_has_its_fleets_clock_and_works_only_when_it_stops(board):
    fleet, ship = board.fleet((21, 2))
    spy = board.spy((21, 2))
    board[spy].aboard = ship
    board.play(f"MOVE {fleet} W; UNLOAD {spy} W AT 6; MOVE {spy} 9W AT 6; MISSION {spy} scout")
    assert [step.tick for step in board.all(steps.Moved, code=spy)] == [11, 17]
    board.city((14, 2), "2")
    board.play()
    assert board[spy].at == (14, 2)
    assert board.all(steps.Spied) == []


def test_what_is_seen_in_battle_or_by_a_scout_is_heard_of():
    board = Board(spies={"success": 100})
    board.relate("war")
    board.building("C2", "temple")
    board.spy((12, 2), mission="scout")
    army = board.army((5, 8), people=900).force
    board.army((6, 8), "2", 5, "sabre", "defence")
    board.play(f"MOVE {army} E")
    assert set(board["1"].heard) == {"blades", "worship"}
    battle = next(step for step in turn_reports(board.turn)["1"].events if isinstance(step, steps.Battle))
    assert [fighter.tactic for fighter in battle.fighters] == ["advance", None]


def test_slow_repairs_add_up(board):
    board.teach("sailing")
    board.building(board.city((19, 8)), "shipyard", 10)
    ship = board.fleet((19, 8), hits=20).member
    board.play(f"REPAIR {ship}")
    board.play()
    board.play()
    board.play()
    assert board[ship].hits == 22


def test_an_enemys_caravan_in_a_city_blocks_nobody_and_surrenders(board):
    board.relate("war")
    army = board.army((3, 2), weapon="").force
    caravan = board.caravan((2, 2), "2").member
    board[caravan].bound_for = "C2"
    board.play(f"MOVE {army} W")
    assert board[army].at == (2, 2)
    assert board[caravan].owner == "1"
    assert board[caravan].bound_for == ""


def test_militia_alone_seize_a_beaten_escorts_caravan(board):
    board.relate("war")
    board.stock("C2", spear=250)
    army = board.army((11, 2), people=5).force
    caravan = board.caravan((11, 2), into=army).member
    board.play(f"MOVE {army} E")
    assert board[caravan].owner == "2"


def test_ships_alone_keep_no_state_in_the_game(board):
    board["C3"].people = 5
    fleet = board.fleet((22, 2), "3").force
    board.play()
    assert board["3"].is_out
    assert board[fleet] is None


def test_the_newest_within_a_turn_is_lost_first(board):
    port = board.city((19, 8), goods={"galley": 1, "coins": 900, "food": 20})
    board.play(f"SHIP {port} galley 20; RECRUIT {port} 20")
    assert len(board.world.ships) == 1
    assert len(board.world.units) == 0


def test_a_river_is_not_terraformed_under_a_fleet_and_a_fleet_blocks_no_zone(board):
    board.relate("war")
    board.teach("herbalism")
    board.ground("river", (3, 2))
    army = board.army((3, 2), people=500).force
    board.fleet((3, 2), "2", weapons=1)
    board.play(f"IMPROVE {army} terraform")
    survey = board.survey
    assert survey.terrain_key((3, 2)) == "river"
    assert survey.powers((2, 2), "1")["money"] == 1


def test_a_hidden_deposit_that_is_painted_leaves_no_trace(board):
    board.play()
    board.world = apply_deed(board.game, deeds.Paint(((3, 3),), resource="copper")).world
    board.play()
    assert board.view().world.plots == {}


def test_a_captured_workshop_needs_the_technology_and_a_rise_in_tax_is_paid_once(board):
    board.stock(wood=50)
    board.building("C1", "workshop", 100, product="bow")
    board["C1"].last_tax = 10
    board.play()
    board.play()
    assert "bow" not in board["C1"].goods
    assert board["C1"].morale == 90


def test_a_sabotaged_palace_takes_the_treasury_with_it():
    board = Board(spies={"success": 100})
    board["2"].treasury = 500
    board.spy((12, 2), mission="sabotage")
    board.play()
    assert board["2"].treasury == 0


def test_a_crew_dilutes_experience_and_must_fit_beside_the_cargo(board):
    board.city((19, 8))
    fleet, ship = board.fleet((19, 8), people=5)
    board[ship].xp = 40
    board.army((19, 8), people=70, into=fleet, aboard=ship)
    board.play(f"CREW {ship} 11; CREW {ship} 10", faults=["overloaded"])
    assert board[ship].xp == 20


def test_an_attack_takes_a_steps_time_and_ends_the_defenders_route(board):
    board.relate("war")
    army = board.army((5, 8), tactic="defence").force
    foe = board.army((6, 8), "2", tactic="defence").force
    board.ground("mountains", (7, 8))
    board.play(f"MOVE {army} E; MOVE {army} S AT 9", f"MOVE {foe} E")
    assert board.one(steps.Moved).tick == 16
    assert board[foe].at == (6, 8)


def test_sight_is_from_every_cell_on_the_way(board):
    army = board.army((8, 12), weapon="", gear="cart").force
    board.play(f"MOVE {army} 2E 2W")
    assert board.view().planet.is_known((15, 12))


def test_a_river_gives_a_ship_no_cover(board):
    board.relate("war")
    board.ground("river", (19, 8))
    fleet = board.fleet((20, 8), weapons=1).force
    board.fleet((19, 8), "2", weapons=1)
    board.play(f"MOVE {fleet} W")
    assert [fighter.defence for fighter in board.one(steps.Battle).fighters] == [1, 1]


def test_destroy_spares_an_own_city(board):
    board.army((2, 2), order="destroy")
    board.play()
    assert board["C1"].people == 1000


def test_a_partner_learns_of_a_skipped_shipment_and_war_closes_the_route(board):
    near = board.city((6, 2), "2")
    board.play()
    board.play(f"TRADE C1 {near} 60 wood FOR 30 coins")
    route = board.one(steps.RouteChanged).route
    board.play("", f"ACCEPT {route}")
    assert board.one(steps.Shipped, city="C1").told == ("1", "2")
    board.play("STANCE 2 war")
    assert board.world.routes == {}


def test_the_procedures_in_the_data():
    board = Board(
        upkeep={"order": ("buildings", "stores", "service")},
        trade={"skip_short_shipments": False},
        forces={"step_ticks": (1, 5), "sight_cost": Fraction(2)},
    )
    army, unit = board.army((8, 8))
    other = board.city((2, 6))
    board["C1"].tax = 0
    board["C1"].goods = {"food": 5000, "coins": 9, "wood": 7}
    board.play(f"FREIGHT C1 {other} 20 wood; MOVE {army} 9E")
    assert board["B1"]
    assert board[unit].people == 20
    assert board.one(steps.Shipped).goods == {"wood": 7}
    assert board[army].at == (12, 8)


def test_more_procedures_in_the_data():
    board = Board(
        cities={"treasury_falls": False, "most_points": 120},
        forces={"clocks_restart": False, "improvements_a_type": 2},
        battle={"shots_refill": False},
    )
    board.relate("war")
    board.teach("masonry")
    board.improved((8, 12), "mine")
    walker = board.army((5, 8)).force
    digger = board.army((8, 12), people=100).force
    board["1"].treasury = 70
    archers, bows = board.army((5, 15), weapon="bow", tactic="defence")
    board.army((6, 15), "2", people=20)
    board.play(f"DEMOLISH B1; TAX C1 0; MOVE {walker} 9E; IMPROVE {digger} mine; MOVE {archers} E")
    assert board["1"].treasury == 70
    assert board["C1"].morale == 104
    assert board.survey.improvements_at((8, 12)) == ("mine", "mine")
    assert board[bows].spent == sum(bout.act == "shoot" for bout in board.one(steps.Battle).bouts) > 0
    board.play()
    assert [step.tick for step in board.all(steps.Moved, code=walker)] == [4, 12, 20]
