"""Units, items, enterprises and cards follow the master's decisions when a county leaves the map."""

import pytest

from tests.war.games import cards_of, game_of, play
from tests.war.rules.abilities.common import game_with_cards, owned
from tests.war.rules.test_economy import after
from voevoda.base.language import Name
from voevoda.maps.model.board import Board
from voevoda.war.rules.deeds.redraw import NOWHERE, Redrawing, redraw_card, redraw_game
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.cards import Nonsense
from voevoda.war.rules.model.facts import Item, StandingOrder

CROWN = Name("Crown")


def without(game, gone, refuge, **decisions):
    """Return the state after a sector has been taken off the map, and its contents sent to a refuge."""
    sectors = {code: sector for code, sector in game.board.sectors.items() if code != gone}
    links = tuple(link for link in game.board.links if gone not in link)
    return redraw_game(game, Redrawing(Board(sectors, links), base=1, refuges={gone: refuge}, **decisions)).state


def test_s1_a_passenger_goes_where_its_fleet_is_sent():
    state = without(game_of("X1 fleet S1, L1 X1"), "S1", "S2", units={"X1": ("S1", "S5")})
    assert state.units["L1"].at == "S5"


def test_a_unit_that_is_sent_nowhere_falls_with_its_standing_order():
    game = game_of("W1 A5, W2 A1")
    game = after(game, *(deeds.SetStanding(code, StandingOrder("hold")) for code in ("W1", "W2")))
    state = without(game, "A5", NOWHERE)
    assert list(state.fallen) == ["W1"]
    assert list(state.standing) == ["W2"]


def test_an_enterprise_that_joins_a_namesake_is_named_after_its_old_county():
    game = game_of(
        counties={"A4": {"enterprises": {"Mill": "other"}}, "A5": {"enterprises": {"Mill": "other", "Inn": "other"}}}
    )
    enterprises = without(game, "A5", "A4").counties["A4"].enterprises
    assert {enterprise.name for enterprise in enterprises} == {Name("Mill"), Name("Mill A5"), Name("Inn")}


@pytest.mark.parametrize(("refuge", "at"), [("B1", "B1"), (NOWHERE, "A4")])
def test_x7_an_item_goes_to_the_refuge_or_else_to_the_nearest_sector(refuge, at):
    game = after(game_with_cards("", {}), deeds.PutItem("R1", CROWN, "A5"), deeds.PutItem("R2", CROWN, "A2"))
    assert without(game, "A5", refuge).items == {"R1": Item(CROWN, at), "R2": Item(CROWN, "A2")}


def test_x7_an_item_stays_with_its_bearer():
    game = after(
        game_with_cards("L1 A5", {}), deeds.PutItem("R1", CROWN, bearer="L1"), deeds.PutItem("R2", CROWN, "A1")
    )
    items = without(game, "A5", "A4").items
    assert {code: item.bearer for code, item in items.items()} == {"R1": "L1", "R2": None}


@pytest.mark.parametrize(
    ("written", "rewritten"),
    [
        ("L1: A2, A3", "L1: B1, A3"),
        ("L1: B1, A2", "L1: B1, wait"),
        ("L1: embark S1", "L1: embark S2"),
        ("X1: unload A2", "X1: unload B1"),
        ("L1: #K1 A2 A3", "L1: #K1 B1 A3"),
        ("L1: #K1 A3 A2", "L1: #K1 A3 B1"),
    ],
)
def test_a_card_names_the_new_sectors_in_place_of_the_old(written, rewritten):
    game = game_with_cards("L1 A1, X1 fleet S1", {"K1": "report, 2 sectors"})
    card, expected = cards_of(game, f"{written}\n{rewritten}")
    assert redraw_card(card, {"A2": "B1", "S1": "S2"}, at="A1") == expected


def test_a_move_to_a_sector_that_is_gone_becomes_void():
    (card,) = cards_of(game_of("L1 A1"), "L1: A2")
    assert redraw_card(card, {"A2": NOWHERE}, at="A1").actions == (Nonsense("A2", lost_its_sector=True),)


def test_an_enterprise_with_only_a_russian_name_is_renamed_in_russian():
    mills = [deeds.PutEnterprise(county, f"mill-{county}", "other", Name(ru="Мельница")) for county in ("A4", "A5")]
    enterprises = without(after(game_of(), *mills), "A5", "A4").counties["A4"].enterprises
    assert enterprises[1].name == Name(ru="Мельница A5")


def test_g2_a_card_is_spent_when_its_last_owner_is_sent_nowhere():
    game = game_with_cards("L1 A5", {"K1": owned("attack +1", "L1")})
    assert without(game, "A5", NOWHERE).cards["K1"].spent


def test_x4_an_effect_stays_with_those_of_its_sectors_that_are_left():
    game = play(game_with_cards("", {"K1": "strength +1, 2 sectors, 2 turns"}), "@red: #K1 A4 A5").after
    (spell,) = without(game, "A5", "A4").spells
    assert spell.sectors == ("A4",)


def test_i5_a_faction_forgets_only_the_counties_that_are_gone():
    game = play(game_of("L1 A3", settings={"fog": "sight"}), "L1: A2, A1").after
    remembered = game.state.estates["red"].last_seen.keys()
    assert "A5" in remembered
    assert without(game, "A5", "A4").estates["red"].last_seen.keys() == remembered - {"A5"}
