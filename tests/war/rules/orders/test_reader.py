"""How names and targets are read, and what an error may suggest."""

import pytest

from tests.war.games import WORLD, game_of
from tests.war.rules.abilities.common import game_with_cards
from tests.war.rules.test_economy import after
from voevoda.base.language import Name
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.cards import Load, Move, Play, Wait
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.tokens import UnreadableError

NAMES = {"A2": "Pine-Wood", "A3": "Pine Hill", "A4": "Wait Awhile", "A5": "Post 12", "B2": "Post 1 North"}
GAME = game_of("L4 A1, X7 fleet S1, T55 hidden A5, G66 A4", "MP12 red attack", map=WORLD["map"] | {"names": NAMES})
CARDS = {"K1": "carry, item", "K2": "report, unit", "K3": "[form] D1\ncarry, item", "K4": "report, sector"}
WITH_ABILITIES = game_with_cards("L1 A1, L2 A2", CARDS, items={"R1": {"name": "Crown", "at": "A1"}})


def error_of(reader, line):
    with pytest.raises(UnreadableError) as caught:
        reader.read_line(line)
    return caught.value.cause


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        pytest.param("L4: pine-wood", (Move("A2"),), id="a hyphen inside a name"),
        pytest.param("L4: wait awhile", (Move("A4"),), id="the longest reading"),
        pytest.param("L4: wait", (Wait(),), id="a whole word before a beginning"),
        pytest.param("L4: post 12", (Move("A5"),), id="a number in a name"),
        pytest.param("L4: post 1", (Move("B2"),), id="a number is never completed"),
        pytest.param("L4:\t\tA2", (Move("A2"),), id="tabs are only spacing after a colon"),
        pytest.param("X7: погрузка", (Load(),), id="a fleet loads"),
    ],
)
def test_a_line_is_read(line, actions):
    assert Reader(GAME).read_line(line).card.actions == actions


def test_a_line_of_commas_is_blank():
    assert Reader(GAME).read_line(",,") is None


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        ("L1: #K1 R1 L2 B1", (Play("K1", unit="L2", item="R1"), Move("B1"))),
        ("L1: #K1 R1 A2 B1", (Play("K1", sector="A2", item="R1"), Move("B1"))),
        ("L1: #K2 L2 B1", (Play("K2", unit="L2"), Move("B1"))),
        ("@red: #K3 R1 A1 L2", (Play("K3", sector="A1", unit="L2", item="R1"),)),
    ],
)
def test_a_card_takes_only_the_targets_that_it_wants(line, actions):
    assert Reader(WITH_ABILITIES).read_line(line).card.actions == actions


@pytest.mark.parametrize("line", ["L1: #K1 R1 A2 L2", "L1: #K2 L2 L1", "L1: #K4 A2 L2", "@red: #K3 R1 A1 A2 L2"])
def test_a_unit_too_many_is_refused(line):
    assert "is a unit" in error_of(Reader(WITH_ABILITIES), line)


def test_i2_where_players_can_see_no_secret_code_is_suggested():
    assert "T55" in error_of(Reader(GAME), "T56: wait")
    assert "MP12" in error_of(Reader(GAME), "L4: #MP13")

    public = Reader(GAME, on_show=["L4", "G66"])
    assert "T55" not in error_of(public, "T56: wait")
    assert "MP12" not in error_of(public, "L4: #MP13")
    assert "G66" in error_of(public, "G67: wait")


def test_a_fallen_units_code_is_not_suggested():
    assert "G66" in error_of(Reader(GAME), "G67: wait")
    assert "G66" not in error_of(Reader(after(GAME, deeds.RemoveUnit("G66"))), "G67: wait")


def test_spellings_are_suggested_in_only_so_many_errors():
    reader = Reader(GAME)
    reader.limit_suggestions(1)
    assert "G66" in error_of(reader, "G67: wait")
    assert "G66" not in error_of(reader, "G67: wait")


def test_i1_a_units_name_is_read_only_where_players_cannot_see():
    game = after(GAME, deeds.ChangeUnit("L4", name=Name("Iron Guard")))
    assert Reader(game).read_line("Iron Guard: wait").card.head == "L4"
    assert "no unit" in error_of(Reader(game, on_show=["L4"]), "Iron Guard: wait")


@pytest.mark.parametrize(("kind", "actions"), [("army", (Load("S2"),)), ("fleet", (Load(), Move("S2")))])
def test_u_a_code_that_a_unit_and_a_sea_share_is_loaded_only_if_the_unit_can_embark(kind, actions):
    game = after(GAME, deeds.PlaceUnit("S2", "red", kind, 1, "A1" if kind == "army" else "S5"))
    assert Reader(game).read_line("X7: load S2").card.actions == actions


def test_a_sea_sector_after_load_is_the_next_move():
    assert Reader(GAME).read_line("X7: load S2").card.actions == (Load(), Move("S2"))
