"""What the master does between turns."""

import pytest
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.realm.rules.deeds.apply_deed import apply_deed
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.survey import Survey


def test_each_deed_does_what_it_says(board):
    army, unit = board.army((5, 5))
    game = board.game
    for deed in (
        deeds.Paint(((6, 6),), "hills"),
        deeds.Paint(((6, 6),), resource="gold"),
        deeds.SetFigure("C1", "people", 70),
        deeds.SetFigure(unit, "xp", 40),
        deeds.Give("C1", {"food": -50_000, "bow": 3}),
        deeds.SetStance("1", "2", "war"),
        deeds.Put(army, (6, 6)),
        deeds.Remove("C3"),
    ):
        game = apply_deed(game, deed)
    world = game.world
    survey = Survey(game)
    assert survey.terrain_key((6, 6)) == "hills"
    assert survey.deposit_at((6, 6)).kind == "gold"
    assert world.cities["C1"].people == 70
    assert world.units[unit].xp == 40
    assert world.cities["C1"].goods == {"coins": 50_000, "bow": 3}
    assert survey.at_war("1", "2")
    assert world.forces[army].at == (6, 6)
    assert "C3" not in world.cities


def test_a_deed_that_could_not_be_played_is_refused(board):
    army = board.army((5, 5)).force
    for deed in (
        deeds.Paint(((2, 2),), "sea"),
        deeds.Paint(((99, 2),), "hills"),
        deeds.SetFigure("C1", "morale", 101),
        deeds.Give("C1", {"wood": -1}),
        deeds.Put(army, (25, 5)),
        deeds.Remove("1"),
        deeds.Describe("1", email=f"a@{'я' * 60}.org"),
        deeds.Describe("1", email="a@example.org\nBcc: b@example.org"),
        deeds.SetRules(replace(board.rules, items={})),
    ):
        with pytest.raises(RefusalError):
            apply_deed(board.game, deed)
