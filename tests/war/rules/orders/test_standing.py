"""The cards that wild units write for themselves (F3)."""

import pytest

from tests.war.games import game_of
from tests.war.rules.test_economy import after
from voevoda.base.errors import RefusalError
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.orders import write_card
from voevoda.war.rules.orders.standing_orders import standing_card


def test_a_unit_with_no_standing_order_writes_no_card():
    assert standing_card(game_of("W1 A1"), "W1") is None


@pytest.mark.parametrize(("start", "card"), [("A2", "W1: A3, A4"), ("A1", "W1: A2, A3"), ("B1", "W1: A1, A2")])
def test_a_patrol_first_makes_for_its_circuit(start, card):
    game = after(game_of(f"W1 {start}"), deeds.SetStanding("W1", StandingOrder("patrol", ("A3", "A5"))))
    assert write_card(standing_card(game, "W1")) == card


def test_p1_a_land_unit_cannot_patrol_the_sea():
    with pytest.raises(RefusalError, match="has no way"):
        after(game_of("W1 A1"), deeds.SetStanding("W1", StandingOrder("patrol", ("A1", "S2"))))
