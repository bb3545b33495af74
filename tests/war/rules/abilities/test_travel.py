"""Cards that let a unit move by a zone, in place of along a link (X14, X15)."""

import pytest
from hypothesis import given

from tests.war.games import play, scenario_from_file, scenario_of, steps_of, unit_places
from tests.war.random_decks import ALL_SHAPES, SHAPES_FOR_COUNTIES, random_zone, with_abilities
from tests.war.random_worlds import random_game, seeds
from tests.war.rules.abilities.common import faults, game_with_cards, owned, report_text, scenario_with_cards, turn_of
from voevoda.base.language import Name
from voevoda.war.rules.abilities.reach import sectors_to_travel_to
from voevoda.war.rules.abilities.travel import moves_by_zone
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Card, Move
from voevoda.war.rules.model.rulings import AllowAction
from voevoda.war.rules.turn.intention import EmptyWorld
from voevoda.war.rules.visibility.person_secrecy import person_report
from voevoda.war.rules.visibility.public_game import make_public_game
from voevoda.war.rules.visibility.secrecy import faction_view, opening_report
from voevoda.war.text.printed_cards import order_cards

SQUARES = {"grid": "........\n" * 4}
FLYERS = {"eagle": {"like": "army", "travels": "air"}}


def gait(zone, unit="L1"):
    return {"K1": owned(f"[passive] {zone}\ntravel, self", unit)}


def test_x14_a_knight_jumps_in_every_phase_and_may_still_walk():
    game = game_with_cards("L1 A1, T1 A2", gait("N1"), map=SQUARES)
    assert unit_places(play(game, "L1: B3, D4"))["L1"] == "D4"
    assert unit_places(play(game, "L1: B1, C3"))["L1"] == "C3"
    assert faults(play(game, "L1: C3")) == [("L1", 1, "out-of-zone")]


def test_x14_only_the_cards_owner_moves_so():
    assert faults(turn_of("L1 A1, L2 A1", gait("D2"), "L1: A3\nL2: A3")) == [("L2", 1, "not-linked")]


def test_x14_a_played_card_lasts_its_turns():
    first = turn_of("L1 A1", {"K1": "D2 travel, 2 turns"}, "L1: #K1, A3")
    second = play(first.after, "L1: A5")
    assert unit_places(second) == {"L1": "A5"}
    assert faults(play(second.after, "L1: A3")) == [("L1", 1, "not-linked")]


def test_x14_a_card_played_on_a_sector_goes_with_its_units():
    turn = turn_of("L1 A1, L2 A1", {"K1": "[side] D2 travel, sector"}, "L1: #K1 A1\nL2: A3, A5")
    assert unit_places(turn)["L2"] == "A5"


def test_x14_enemies_that_jump_past_each_other_do_not_meet():
    cards = gait("D2") | {"M1": owned("[passive] D2 travel", "T1")}
    assert unit_places(turn_of("L1 A1, T1 A3", cards, "L1: A3\nT1: A1")) == {"L1": "A3", "T1": "A1"}


def test_x14_a_move_to_a_linked_sector_still_meets_the_enemy_on_the_border():
    assert len(steps_of(turn_of("L1 A1, T1 A2", gait("D2"), "L1: A2\nT1: A1"), steps.MetOnBorder)) == 2


def test_x14_only_the_last_sector_is_entered():
    cards = gait("D2") | {"M1": "ban enter, sector"}
    turn = turn_of("L1 A3, T1 A4", cards, "@blue: #M1 A4\nL1: A5")
    assert unit_places(turn)["L1"] == "A5"


def test_x14_an_enemy_in_the_last_sector_stops_it():
    assert unit_places(turn_of("L1 3 A1, T1 A3", gait("D2"), "L1: A3, A5")) == {"L1": "A3"}


@pytest.mark.parametrize("ban", [("ban enter, sector", "A3"), ("ban move, unit", "L1")])
def test_x14_bans_hold(ban):
    text, target = ban
    turn = turn_of("L1 A1, T1 A5", gait("D2") | {"M1": text}, f"@blue: #M1 {target}\nL1: A3")
    assert faults(turn) == [("L1", 1, "banned")]


def test_x14_an_engine_needs_an_escort_which_may_come_by_a_zone():
    game = game_with_cards("L1 engine A1, L2 3 A1, T1 A3", {"K1": owned("[passive] D2 travel", "L1", "L2")})
    assert faults(play(game, "L1: A3")) == [("L1", 1, "no-escort")]
    assert faults(play(game, "L1: A3\nL2: A3")) == []


def test_x14_a_fleet_takes_its_passenger_along():
    assert unit_places(turn_of("X1 fleet S1, L1 X1", gait("D2", "X1"), "X1: S3")) == {"X1": "S3", "L1": "S3"}


def test_x14_an_ally_is_told_of_the_zone_but_not_of_the_card():
    cards = {"K1": owned("[passive] D2 travel, zone, allied", "L1")}
    turn = turn_of("L1 A1, G1 A2, T1 B1", cards, "", alliances=[["red", "green"]])
    assert "Now allowed: G1: may move by the zone D2" in report_text(turn, "green")
    assert "K1" not in report_text(turn, "green")
    assert "zone" not in report_text(turn, "blue")


@pytest.mark.parametrize(
    ("kind", "zone", "to", "fault"),
    [
        ("army", "R2", "C1", "out-of-zone"),
        ("army", "R'2", "C1", None),
        ("eagle", "R2", "C1", None),
        ("army", "N1", "C2", None),
        ("eagle", "R'2", "A3", "out-of-zone"),
    ],
)
def test_x15_the_sea_and_walls_block(kind, zone, to, fault):
    turn = turn_of(f"L1 {kind} A1", gait(zone), f"L1: {to}", map={"grid": "....\n#...\n.~..\n.~..\n"}, kinds=FLYERS)
    assert faults(turn) == ([("L1", 1, fault)] if fault else [])


@pytest.mark.parametrize(("zone", "place"), [("D2", "S1"), ("D'3", "S4")])
def test_x15_on_counties_a_fleet_goes_round_the_land_unless_its_zone_has_a_prime(zone, place):
    assert unit_places(turn_of("X1 fleet S1", gait(zone, "X1"), "X1: S4")) == {"X1": place}


@pytest.mark.parametrize(
    ("other", "orders", "place"),
    [
        ("T1 C1", "L1: D1", "A1"),
        ("L2 C1", "L1: D1", "A1"),
        ("L2 C1", "L1: C1", "C1"),
        ("T1 hidden C1", "L1: D1", "D1"),
        ("T1 C1", "L1: wait, D1\nT1: C2", "A1"),
        ("T1 C2", "L1: wait, D1\nT1: C1", "D1"),
    ],
)
def test_x15_pieces_block_where_the_player_saw_them(other, orders, place):
    assert unit_places(turn_of(f"L1 A1, {other}", gait("R*"), orders, map=SQUARES))["L1"] == place


def test_x15_a_unit_does_not_block_itself():
    assert unit_places(turn_of("L1 C1", gait("R*"), "L1: A1, F1", map=SQUARES)) == {"L1": "F1"}


def test_x15_a_piece_in_the_fog_does_not_block():
    turn = turn_of("L1 A1, T1 E1", gait("R*"), "L1: H1", map=SQUARES, settings={"fog": "sight"})
    assert unit_places(turn)["L1"] == "H1"


@given(seeds)
def test_x15_a_factions_own_map_tells_where_a_zone_leads(dice):
    game = with_abilities(dice, random_game(dice, 6))
    zones = [random_zone(dice, ALL_SHAPES if game.board.grid else SHAPES_FOR_COUNTIES)]
    for unit in game.state.units.values():
        others = [token for token in faction_view(game, unit.faction).tokens.values() if token.code != unit.code]
        seen = {token.at for token in others if not token.hidden and not token.aboard}
        by_the_map = sectors_to_travel_to(zones, game.board, game.kind_of(unit), unit.at, seen)
        assert moves_by_zone(game, unit.code, unit.at, zones) == by_the_map


def test_x15_the_master_can_allow_a_move_out_of_the_zone():
    ruling = AllowAction(box=Box("L1", 1), written=Move("A5"), reason="so be it")
    assert unit_places(play(game_with_cards("L1 A1", gait("D2")), "L1: A5", [ruling])) == {"L1": "A5"}


def hints_on_order_card(*, strength):
    report = opening_report(game_with_cards("L1 A1", gait("N1"), map=SQUARES), "red")
    return [" ".join(map(str, version)) for version in order_cards(report, strength=strength).faces[0].notes]


def test_the_order_card_lists_the_jumps_however_short_it_is():
    assert all("By the zone N1: B3, C2" in hint for hint in hints_on_order_card(strength=True))


def test_an_order_card_without_strength_keeps_the_zone_secret():
    assert not any("zone" in hint for hint in hints_on_order_card(strength=False))


def test_the_desk_knows_of_a_neighbours_passive_card_unless_secrets_are_off():
    game = game_with_cards("L1 A1, L2 A2", {"K1": owned("[passive] D2 travel, zone", "L2")})
    card = Card("L1", (Move("A3"),))
    assert EmptyWorld(game).intention_of(card).at == "A3"
    assert EmptyWorld(make_public_game(game, "red")).intention_of(card).zones == []


def test_a_person_is_told_of_the_zone_that_a_fellows_card_gives_their_unit():
    cards = {"K1": owned("[passive] D2 travel, zone", "L2", owner="Bob")}
    units = {"L1": {"faction": "red", "at": "A1", "owner": "Ann"}, "L2": {"faction": "red", "at": "A2", "owner": "Bob"}}
    scenario = scenario_of(**scenario_with_cards(cards, settings={"secrets": "owner"}))
    game = scenario_from_file(scenario | {"units": units}).game
    report = person_report(game, opening_report(game, "red"), game.roll.owner("red", Name("Ann")))
    assert [(spell.serial, spell.units, str(spell.zone)) for spell in report.spells] == [("", ("L1",), "D2")]
