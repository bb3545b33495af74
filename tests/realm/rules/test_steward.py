"""The steward under rules that the master has changed."""

from typing import get_args

import pytest
from msgspec.structs import replace

from tests.realm.board import Board
from voevoda.realm.rules.model.rules import Sector
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.visibility.secrecy import state_view


@pytest.mark.parametrize("sector", [sector for sector in get_args(Sector) if sector != "palace"])
def test_it_builds_though_the_rules_have_no_building_of_a_sector(sector):
    board = Board()
    board["C1"].people = 3000
    board.stock(wood=5000, stone=5000)
    if sector != "farming":
        for _farm in range(6):
            board.building("C1", "farm")  # or it would think of nothing but food
    buildings = {key: kind for key, kind in board.rules.buildings.items() if kind.sector != sector}
    game = replace(board.game, rules=replace(board.rules, buildings=buildings))
    assert "BUILD C1" in write_orders(state_view(game, "1"))
