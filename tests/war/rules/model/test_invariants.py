"""The check of a game finds each kind of impossible position."""

import pytest
from msgspec.structs import replace

from tests.war.games import game_of
from voevoda.base.language import Name
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.state import Game, OperationCard, Unit

GAME = game_of("L1 A1, X1 fleet S1, X2 fleet S2, L2 X2")


def problems_with(**changes):
    return list(broken_invariants(Game(GAME.board, GAME.rules, replace(GAME.state, **changes))))


@pytest.mark.parametrize(
    ("unit", "cause"),
    [
        (Unit("L9", "purple", "army", 1, "A1"), "unknown"),
        (Unit("L9", "red", "army", 1, "Z9"), "unknown"),
        (Unit("L9", "red", "army", 1, "S2", aboard="X1"), "cannot be aboard"),
        (Unit("L9", "red", "army", 1, "A1", aboard="L1"), "cannot be aboard"),
        (Unit("L9", "red", "army", 1, "S1", aboard="X1", hidden=True), "cannot be aboard"),
        (Unit("X9", "red", "fleet", 1, "S1", aboard="X1"), "cannot be aboard"),
        (Unit("L9", "red", "army", 1, "S2", aboard="X2"), "more than one"),
    ],
)
def test_an_impossible_unit_is_found(unit, cause):
    (problem,) = problems_with(units=GAME.state.units | {unit.code: unit})
    assert cause in problem


@pytest.mark.parametrize("card", [OperationCard("purple", "attack"), OperationCard("red", "flight")])
def test_a_card_of_an_unknown_faction_or_operation_is_found(card):
    (problem,) = problems_with(cards={"K1": card})
    assert "#K1" in problem


def test_x7_an_item_whose_bearer_is_gone_is_found():
    assert problems_with(items={"R1": Item(Name("Crown"), "A1", bearer="L9")}) == ["Item R1 is nowhere."]
