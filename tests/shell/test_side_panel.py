"""The side panel's width."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.realm.board import Board
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.preferences import Preferences

LEFT = Qt.MouseButton.LeftButton


def drag_left(master, distance):
    grip = master.screen.side.grip
    start = grip.rect().center()
    end = grip.mapToGlobal(start) - QPoint(distance, 0)
    QTest.mousePress(grip, LEFT, pos=start)
    QTest.mouseMove(grip, grip.mapFromGlobal(end))
    master.settle()
    QTest.mouseRelease(grip, LEFT, pos=grip.mapFromGlobal(end))
    master.settle()


def test_a_dragged_width_is_remembered_at_any_scale_until_a_double_click(sit, demo):
    master = sit(demo.path)
    drag_left(master, 104)
    assert master.screen.side.width() == PANEL_WIDTH + 104
    assert Preferences().values.wider_panel == 104
    master.window.set_scale(125)
    master.settle()
    master.window.resize(1366, 740)
    master.settle()
    assert master.screen.side.width() == (PANEL_WIDTH + 104) * 1.25
    QTest.mouseDClick(master.screen.side.grip, LEFT)
    master.settle()
    assert master.screen.side.width() == PANEL_WIDTH * 1.25


@pytest.mark.parametrize("distance", [2000, -2000])
def test_a_drag_in_realm_squeezes_neither_the_map_nor_the_panel(sit, tmp_path, distance):
    RealmCampaign.create(tmp_path / "realm.voevoda", Board().play().game).close()
    master = sit(tmp_path / "realm.voevoda")
    drag_left(master, distance)
    assert master.window.width() == 1366
    assert master.map.width() >= master.map.minimumWidth()
    assert (master.screen.side.width() > PANEL_WIDTH) == (distance > 0)


def test_the_map_gives_way_to_a_table_while_it_is_on_show(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+6")
    master.open_tab("Tables")
    master.settle()
    assert master.screen.side.width() > PANEL_WIDTH
    assert not master.screen.world.rosters.table.horizontalScrollBar().maximum()
    master.press("Ctrl+1")
    assert master.screen.side.width() == PANEL_WIDTH
