"""Units, items, enterprises and cards follow the master's decisions when a county leaves the map."""

import pytest

from tests.war.games import cards_of, game_of
from tests.war.rules.abilities.common import world
from tests.war.rules.test_economy import after
from voevoda.base.language import Name
from voevoda.maps.model.board import Board
from voevoda.war.rules.deeds.redraw import NOWHERE, Redrawing, redraw, repointed
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.cards import Nonsense
from voevoda.war.rules.model.facts import Item, StandingOrder

CROWN = Name("Crown")


def without(game, gone, refuge, **decisions):
    """Return the state after a sector has been taken off the map, and its contents sent to a refuge."""
    sectors = {code: sector for code, sector in game.board.sectors.items() if code != gone}
    links = tuple(link for link in game.board.links if gone not in link)
    return redraw(game, Redrawing(Board(sectors, links), base=1, refuges={gone: refuge}, **decisions)).state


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
    game = after(world("", {}), deeds.PutItem("R1", CROWN, "A5"), deeds.PutItem("R2", CROWN, "A2"))
    assert without(game, "A5", refuge).items == {"R1": Item(CROWN, at), "R2": Item(CROWN, "A2")}


def test_x7_an_item_stays_with_its_bearer():
    game = after(world("L1 A5", {}), deeds.PutItem("R1", CROWN, bearer="L1"))
    assert without(game, "A5", "A4").items["R1"].bearer == "L1"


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
    game = world("L1 A1, X1 fleet S1", {"K1": "report, 2 sectors"})
    card, expected = cards_of(game, f"{written}\n{rewritten}")
    assert repointed(card, {"A2": "B1", "S1": "S2"}, at="A1") == expected


def test_a_move_to_a_sector_that_is_gone_becomes_void():
    (card,) = cards_of(game_of("L1 A1"), "L1: A2")
    assert repointed(card, {"A2": NOWHERE}, at="A1").actions == (Nonsense("A2"),)
