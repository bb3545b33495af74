"""What a faction is told of ability cards, its own and others' (N1, X6, X7, X11)."""

import pytest

from tests.war.games import play
from tests.war.rules.abilities.common import game_with_cards, turn_of
from tests.war.rules.test_economy import after
from tests.war.rules.visibility.test_reports import events
from voevoda.base.language import Name
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.visibility.secrecy import turn_report


def item_move_as_told(orders, faction):
    """Return the giver, the new bearer and the sector that a faction is told of, when red's card takes blue's crown."""
    game = game_with_cards("L1 A1, T1 A2, G1 B1", {"K1": "carry, item, all"})
    game = after(game, deeds.PutItem("R1", Name("Crown"), bearer="T1"))
    return [(move.giver, move.unit, move.at) for move in events(play(game, orders), faction, steps.ItemMoved)]


def test_i2_a_report_lists_only_the_factions_own_unspent_abilities():
    turn = turn_of("L1 A1", {"K1": "attack +1", "K2": "hide", "M1": "hide"}, "L1: #K1")
    report = turn_report(turn, "red")
    assert list(report.abilities) == ["K2"]
    assert report.operation_cards == {}


@pytest.mark.parametrize(
    ("text", "target", "units", "sectors"),
    [
        ("strength -1, unit, 2 turns", "T1", ("T1",), ()),
        ("strength -1, sector, 2 turns", "A2", (), ("A2",)),
        ("D1\nstrength -1, zone, 2 turns", "", (), ()),
        ("strength +1, self, 2 turns", "", ("L1",), ()),
    ],
)
def test_x11_a_player_knows_what_it_named_but_not_whom_a_zone_held(text, target, units, sectors):
    turn = turn_of("L1 A1, T1 A2", {"K1": text}, f"L1: #K1 {target}")
    (spell,) = turn_report(turn, "red").spells
    assert spell.units == units
    assert spell.sectors == sectors


def test_an_effect_on_a_factions_own_unit_is_not_listed_once_that_has_fallen():
    turn = turn_of("L1 A1, T1 3 A1", {"K1": "strength +1, self, 2 turns"}, "L1: #K1")
    assert turn_report(turn, "red").spells == ()


def test_x11_a_player_is_not_told_which_of_others_units_it_has_hidden():
    turn = turn_of("L1 A1, T1 A2", {"K1": "hide, sector, all"}, "L1: #K1 A2")
    assert turn.state.units["T1"].hidden
    assert [event.units for event in events(turn, "red", steps.Camouflaged)] == [()]


def test_x11_a_faction_feels_a_change_to_its_units_but_not_whose_card_it_was():
    cards = {"K1": "strength -1, unit", "M1": "strength -1, unit"}
    turn = turn_of("L1 A1, T1 A2", cards, "L1: #K1 T1\nT1: #M1 L1")
    (felt,) = turn_report(turn, "red").felt
    assert felt.units == ("L1",)
    assert felt.effect.target == "unit"
    assert felt.faction == ""


def test_x11_an_explicit_ban_on_a_sector_is_told_only_to_those_it_touches():
    turn = turn_of("L1 A1", {"K1": "ban enter, explicit, sector, enemy"}, "L1: #K1 A2", peace=[["red", "green"]])
    (felt,) = turn_report(turn, "blue").felt
    assert felt.sectors == ("A2",)
    assert felt.effect.target == "sector"
    assert turn_report(turn, "green").felt == ()


def test_x11_a_faction_is_told_that_its_unit_was_moved_but_not_by_whose_card():
    turn = turn_of("L1 A1, T1 A2", {"K1": "move, unit, enemy"}, "L1: #K1 T1 B1")
    assert [event.serials for event in events(turn, "blue", steps.Displaced)] == [()]
    assert [route.to for route in turn_report(turn, "blue").routes] == ["B1"]
    assert events(turn, "green", steps.Displaced) == []


def test_x6_a_faction_is_told_that_its_unit_stayed_only_if_its_own_card_sent_it():
    cards = {"K1": "move, unit, own", "M1": "move, unit, enemy", "M2": "move, unit, enemy"}
    own_card = turn_of("L1 A1", cards, "@red: #K1 L1 A2\n@blue: #M1 L1 A3")
    assert [event.serials for event in events(own_card, "red", steps.Torn)] == [("K1",)]
    assert events(own_card, "blue", steps.Torn) == []

    others_cards = turn_of("L1 A1", cards, "@blue: #M1 L1 A3, #M2 L1 A4")
    assert events(others_cards, "red", steps.Torn) == []


@pytest.mark.parametrize(
    ("orders", "faction", "told"),
    [
        ("L1: #K1 R1", "red", [(None, "L1", "A1")]),
        ("L1: #K1 R1", "blue", [("T1", None, "")]),
        ("L1: #K1 R1", "green", []),
        ("L1: #K1 R1 G1", "red", [(None, None, "")]),
        ("L1: #K1 R1 G1", "green", [(None, "G1", "B1")]),
        ("L1: #K1 R1 B1", "red", [(None, None, "B1")]),
        ("L1: #K1 R1 B1", "blue", [("T1", None, "")]),
    ],
)
def test_x11_of_an_items_move_a_faction_is_told_only_its_own_part(orders, faction, told):
    assert item_move_as_told(orders, faction) == told


@pytest.mark.parametrize(("target", "named", "sectors"), [("zone", "", ()), ("sector", "B1", ("B1",))])
def test_x11_on_squares_a_player_is_not_told_the_shape_that_others_pieces_gave_its_zone(target, named, sectors):
    card = {"K1": f"R* ban enter, explicit, {target}"}
    turn = turn_of("L1 A1, T1 C1", card, f"L1: #K1 {named}", map={"grid": "...."})
    assert [event.spell.sectors for event in events(turn, "red", steps.Cast)] == [sectors]
