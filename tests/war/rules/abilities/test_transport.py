"""Cards that move units and items (X6, X7)."""

import pytest

from tests.war.games import steps_of, unit_places
from tests.war.rules.abilities.common import faults, turn_of
from voevoda.war.rules.model import steps


def carrying(orders, text="carry, item", **place):
    """Play a turn in which red holds this card, and a crown lies or is borne as `place` says."""
    units = "L1 A1, L2 B1, L3 A5, T1 A2, T2 hidden B1"
    cards = {"K1": text, "K2": "move, unit, own"}
    return turn_of(units, cards, orders, items={"R1": {"name": "Crown", **place}})


@pytest.mark.parametrize(
    ("orders", "place", "bearer", "at"),
    [
        ("L1: #K1 R1", {"at": "A1"}, "L1", "A1"),
        ("L1: #K1 R1 L2", {"at": "A1"}, "L2", "B1"),
        ("L1: #K1 R1 B1", {"at": "A1"}, None, "B1"),
        ("@red: #K1 R1 A4", {"at": "A1"}, None, "A4"),
        ("@red: #K1 R1 L3", {"at": "A1"}, "L3", "A5"),
        ("L2: A1\nL1: wait, #K1 R1", {"bearer": "L2"}, "L1", "A1"),
        ("L3: A4, A3\nL2: B2, B3\nL1: #K1 R1 L2", {"at": "A1"}, None, "A1"),
    ],
)
def test_x7_an_item_goes_to_the_unit_that_plays_or_to_a_unit_or_sector_within_reach(orders, place, bearer, at):
    state = carrying(orders, **place).state
    assert state.items["R1"].bearer == bearer
    assert state.place_of(state.items["R1"]) == at


@pytest.mark.parametrize(
    ("orders", "at", "misses"),
    [
        pytest.param("L1: #K1 R1", "A1", 0, id="it is taken"),
        pytest.param("L1: #K1 R1", "A5", 1, id="the item is out of reach"),
        pytest.param("L1: #K1 R1 L3", "A1", 1, id="the recipient is out of reach"),
        pytest.param("L1: #K1 R1 T2", "A1", 1, id="the recipient is hidden"),
    ],
)
def test_x3_a_card_finds_nothing_if_its_item_or_its_recipient_is_out_of_reach_or_unseen(orders, at, misses):
    assert len(steps_of(carrying(orders, at=at), steps.FoundNothing)) == misses


def test_x7_an_item_is_reached_where_its_bearer_has_come_to():
    turn = carrying("L3: A4\nL1: #K1 R1", text="D3\ncarry, item", bearer="L3")
    assert turn.state.items["R1"].bearer == "L1"


def test_x3_a_card_that_names_a_far_sector_for_an_item_is_void():
    assert faults(carrying("L1: #K1 R1 A5", at="A1")) == [("L1", 1, "out-of-reach")]


def test_a_card_that_gathers_from_a_sector_does_not_tell_that_it_was_empty():
    assert steps_of(carrying("L1: #K1 A2", text="carry, sector", at="A5"), steps.FoundNothing) == []


@pytest.mark.parametrize(("orders", "place"), [("L1: #K1 R1 A1", {"at": "A1"}), ("L1: B1, #K1 R1", {"bearer": "L1"})])
def test_an_item_that_is_there_already_does_not_move(orders, place):
    assert steps_of(carrying(orders, **place), steps.ItemMoved) == []


def test_x1_an_item_goes_to_where_its_new_bearer_has_just_been_moved():
    (move,) = steps_of(carrying("@red: #K1 R1 L2, #K2 L2 B4", at="A1"), steps.ItemMoved)
    assert move.at == "B4"


def test_x6_only_a_ban_on_entry_keeps_a_moved_unit_out():
    cards = {"K1": "move, self", "M1": "strength -1, sector"}
    turn = turn_of("L1 A1", cards, "@blue: #M1 A2\nL1: #K1 A2")
    assert unit_places(turn) == {"L1": "A2"}
    assert steps_of(turn, steps.FoundNothing) == []


def test_x6_the_units_of_every_sector_go_to_the_sector_that_is_named_last():
    turn = turn_of("L1 A1, L2 A2", {"K1": "move, 2 sectors, own"}, "@red: #K1 A1 A2 B4")
    assert unit_places(turn) == {"L1": "B4", "L2": "B4"}


def test_x7_from_the_global_form_items_are_gathered_on_the_ground_in_the_first_sector():
    item = carrying("@red: #K1 A4 A1", text="carry, 2 sectors", at="A1").state.items["R1"]
    assert item.at == "A4"
    assert item.bearer is None
