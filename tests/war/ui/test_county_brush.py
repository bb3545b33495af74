"""Holders, rulers and forts are painted on the map under World."""

import pytest
from PySide6.QtCore import Qt

from tests.maps.small_maps import squares
from tests.war.ui.painter import choose_holder, stroke
from voevoda.base.language import Name
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.files.starting_kit import DEFAULT_KIT, default_seats, starting_game
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rules import default_rules


@pytest.fixture
def master(sit, tmp_path):
    world = squares("A1 A2 A3 S1 B1", "A4 A5 A6 S2 B2")
    painted = [deeds.ChangeCounty("B2", ruler=Name("Count Umbra"))]
    game = starting_game(
        world.board, Name("T"), default_seats(world.board), DEFAULT_KIT, default_rules(), painted=painted
    )
    Campaign.create(tmp_path / "game.voevoda", game, world.playable.geometry).close()
    master = sit(tmp_path / "game.voevoda")
    master.press("Ctrl+6")
    master.open_tab("Brush")
    choose_holder(master, master.screen.world.painting.brush, "no holder")
    return master


def unheld(master):
    return [code for code, county in master.campaign.game.state.counties.items() if not county.holder]


def test_a_quick_stroke_paints_every_county_on_its_way_and_is_one_act(master):
    stroke(master, master.map, "A1", "B1")
    assert unheld(master) == ["A1", "A2", "A3", "B1"]
    assert {edit.deed.reason for edit in master.campaign.draft.acts[-1]} == {"setting up"}
    master.press("Ctrl+Z")
    assert unheld(master) == []


def test_a_click_paints_one_county_and_a_second_click_stores_nothing(master):
    stroke(master, master.map, "A5")
    stroke(master, master.map, "A5")
    assert unheld(master) == ["A5"]
    assert len(master.campaign.draft.acts) == 1


def test_a_ruler_is_completed_and_undone_with_no_click_in_between(master):
    master.push("Ruler")
    master.type("umb")
    stroke(master, master.map, "A1", "A2")
    assert str(master.campaign.game.state.counties["A2"].ruler) == "Count Umbra"
    assert len(master.campaign.game.state.people) == 1
    master.press("Ctrl+Z")
    assert not master.campaign.game.state.counties["A2"].ruler


def test_a_fort_is_painted(master):
    master.push("Fort")
    master.type("5")
    stroke(master, master.map, "A4", "A5")
    assert [code for code, county in master.campaign.game.state.counties.items() if county.fort == 5] == ["A4", "A5"]


def test_a_stroke_needs_a_reason(master):
    master.screen.world.reason.clear()
    stroke(master, master.map, "A1", "A2")
    assert unheld(master) == []
    assert "Give a reason first" in master.text()


def test_owners_who_lose_their_enterprises_are_told_of(master):
    master.campaign.do_deeds(deeds.PutEnterprise("A2", "mill", "other", Name("Mill"), owner=Name("Ann"), reason="r"))
    stroke(master, master.map, "A1", "A2")
    assert "Enterprises have lost their owners in: A2." in master.text()


def test_the_right_button_moves_the_map(master):
    camera = master.map.camera
    stroke(master, master.map, "A1", "A2", button=Qt.MouseButton.RightButton)
    assert unheld(master) == []
    assert master.map.camera != camera


def test_a_drag_paints_nothing_in_another_workspace(master):
    master.press("Ctrl+1")
    stroke(master, master.map, "A1", "A2")
    assert unheld(master) == []
    assert master.map.content.tokens.keys() == master.campaign.game.state.units.keys()
