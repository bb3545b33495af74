"""Steering a picture's import, through the window."""

import pytest
from PIL import Image
from PySide6.QtCore import QSizeF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.map_editor.picture_importer import PictureImporter
from tests.maps.draughtsman import Draughtsman
from tests.maps.formats.test_tracing import PICTURES, SIX_PINS


@pytest.fixture
def master(qtbot):
    master = PictureImporter()
    yield master
    master.close()


def test_a_painted_picture_of_forty_counties_is_a_named_campaign_in_sixty_gestures(master, answer, tmp_path):
    drawer = Draughtsman(counties=40, seed=2)
    Image.fromarray(drawer.painted()).save(tmp_path / "painted.jpg")
    answer(tmp_path / "painted.jpg")
    master.push_under_more("New map")
    master.push("Choose a file…")
    master.wait_for_picture()
    assert "probably gone wrong" in master.text()

    *counties, sea = drawer.pins()
    for pin in counties:
        master.tap(pin.point)
        master.type(pin.name)
    master.push("Pin a sea")
    master.tap(sea.point)
    master.type(sea.name)
    master.choose(master.form.province_field, "by colour")
    master.wait_for_picture()
    answer(tmp_path / "game")
    for text in ("Start a campaign", "Next", "Next", "Create the campaign"):
        master.push(text)

    board = master.campaign.game.board
    assert {str(sector.name) for sector in board.sectors.values()} == {pin.name for pin in drawer.pins()}
    assert len(board.provinces) == 7
    assert {str(province.name) for province in board.provinces.values()} < {pin.name for pin in counties}
    choosing_files_and_from_a_list = 4
    assert master.gestures + choosing_files_and_from_a_list <= 60
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    assert master.campaign.turn == 2


def test_a_title_box_goes_with_one_click_and_comes_back(master):
    master.import_picture(PICTURES / "cartouche-and-island.png")
    master.push("Strike out")
    master.tap((60, 470))
    assert master.counts() == (7, 1)
    master.press("Ctrl+Z")
    assert master.counts() == (8, 1)


def test_a_sea_is_picked_by_its_colour(master):
    master.import_picture(PICTURES / "inland-sea-blue-land.png")
    master.push("Sea's colour")
    master.tap((50, 50))
    assert master.counts() == (4, 2)


def test_a_frame_is_dragged_round_the_map_and_its_corner_is_moved(master):
    master.import_picture(PICTURES / "jpeg-borders.jpg")
    master.push("Crop and straighten")
    master.drag((130, 130), (430, 410))
    assert master.counts() == (4, 0)
    master.drag((430, 130), (590, 130))
    master.drag((430, 410), (590, 410))
    assert master.counts() == (6, 0)


def test_a_pin_is_removed_and_a_stroke_gives_its_ground_to_a_neighbour(master):
    master.import_picture(PICTURES / "river.png")
    master.push("Pin a county")
    master.tap(*(pin.point for pin in SIX_PINS))
    assert master.counts() == (6, 0)
    QTest.mouseClick(master.canvas, Qt.MouseButton.RightButton, pos=master.pixel_of((520, 195)).toPoint())
    assert master.counts() == (5, 0)
    for start in ((560, 380), (330, 160)):
        master.drag(start, (560, 160))
        master.wait_for_picture()
        sketch = master.canvas.shown.sketch
        assert sketch.label_at((580, 230)) == sketch.label_at(start)
        master.push("Take back a step")
        master.wait_for_picture()


def test_a_picture_in_which_nothing_is_found_can_be_pinned(master, tmp_path):
    Image.new("RGB", (300, 200), "white").save(tmp_path / "blank.png")
    master.import_picture(tmp_path / "blank.png")
    master.tap((50, 50), (250, 150))
    assert master.counts() == (2, 0)
    assert "their border is a guess" in master.text()


def test_the_slider_makes_a_line_count(master):
    master.import_picture(PICTURES / "squared-paper.jpg")
    master.form.picture.controls.darkness.setFocus()
    master.press("Home")
    assert master.counts() != (6, 1)
    master.push("Start over")
    assert master.counts() == (6, 1)


def test_undo_takes_back_a_stray_pin_while_its_name_is_asked_for(master):
    master.import_picture(PICTURES / "river.png")
    master.push("Pin a county")
    master.tap((200, 195), (520, 345))
    master.press("Ctrl+Z")
    assert master.counts() == (1, 0)


def test_pins_are_not_lost_to_a_close_or_to_another_language(master, monkeypatch):
    master.import_picture(PICTURES / "river.png")
    master.push("Pin a county")
    master.tap((200, 195))
    master.type("Липки")
    monkeypatch.setattr(QMessageBox, "question", lambda *_args: QMessageBox.StandardButton.No)
    master.push("Close")
    master.window.build()
    master.wait_for_picture()
    assert [str(sector.name) for sector in master.form.editable_map.sectors.values()] == ["Липки"]


def test_the_name_of_a_pin_in_a_corner_is_not_cut_off(master):
    master.import_picture(PICTURES / "river.png")
    area = master.canvas.area
    for corner in (area.topLeft(), area.bottomRight()):
        assert area.contains(master.canvas.name_box(corner, QSizeF(100, 16)))
