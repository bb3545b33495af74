"""Naming sectors one after another, cutting them up, and the game on a campaign's map, through the real window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from tests.map_editor.cartographer import CTRL
from tests.maps.small_maps import squares
from tests.war.campaign.test_redrawn_map import started
from voevoda.base.language import Name
from voevoda.maps.edit.attributes import add_province, set_sector_fields
from voevoda.maps.formats.map_file import write_map_file
from voevoda.maps.model.geometry import BackgroundPicture

PAINT = "#3366cc"


@pytest.fixture
def edit(master, tmp_path):
    """Give a function that opens a map in the editor."""

    def edit(world):
        write_map_file(world, tmp_path / "map.geojson")
        master.window.open_file(tmp_path / "map.geojson")
        master.settle()

    return edit


def names(master):
    return {code: str(sector.name) for code, sector in master.editable_map.sectors.items() if sector.name}


def painted(world, folder):
    picture = QImage(40, 40, QImage.Format.Format_RGB32)
    picture.fill(QColor(PAINT))
    picture.save(str(folder / "picture.png"))
    return replace(world, backdrop=BackgroundPicture((folder / "picture.png").read_bytes(), world.mesh.extent))


def colours_at_label(master, code):
    picture = master.canvas.grab().toImage()
    middle = master.pixel_of(code).toPoint()
    return {picture.pixelColor(middle.x() + x, middle.y() + y).name() for x in range(-20, 20) for y in range(-12, 12)}


def test_enter_goes_through_the_unnamed_counties_and_then_the_seas(master, edit):
    edit(set_sector_fields(squares("S1 B1 A2 A1 A10"), ["A2"], name=Name("Old")))
    master.push("Type them")
    master.type("Ash\n")
    assert "Without a name: 3" in master.text()
    master.type("\nBirch\nDeep\nElm\n")
    assert names(master) == {"A1": "Ash", "A2": "Old", "A10": "Elm", "B1": "Birch", "S1": "Deep"}
    assert "Every sector has a name." in master.text()
    assert len(master.document.past) == 4


def test_a_slip_is_mended_by_going_back_or_by_undo_and_esc_stores_nothing(master, edit):
    edit(squares("A1 A2 A3"))
    master.tap_twice("A1")
    master.type("Ahs\n")
    master.press("Shift+Return")
    master.type("Ash\nBrich\n")
    master.press("Ctrl+Z")
    assert master.document.selection == ("A2",)
    master.type("Birch\nEl")
    master.press("Esc")
    assert names(master) == {"A1": "Ash", "A2": "Birch"}
    assert master.editor.sector_panel.form.name_field.text() == ""


def test_nothing_covers_the_picture_of_the_sector_that_is_being_named(master, edit, tmp_path):
    edit(painted(squares("A1 A2"), tmp_path))
    master.push("Type them")
    assert colours_at_label(master, "A1") == {PAINT}
    master.type("Ash\n")
    assert colours_at_label(master, "A2") == {PAINT}
    assert PAINT not in colours_at_label(master, "A1")
    master.press("Esc")
    assert len(colours_at_label(master, "A2")) > 1


def test_the_next_sector_is_brought_into_view(master, edit, tmp_path):
    edit(painted(squares("A1 " + " ".join(f"B{number}" for number in range(1, 20)) + " A2"), tmp_path))
    master.push("Type them")
    master.type("Ash\n")
    assert master.canvas.area.contains(master.canvas.scene.sector_bounds("A2"))
    assert master.canvas.scene.county_size > 100


def test_names_are_made_up_in_both_languages_as_one_step(master, edit):
    world, province = add_province(set_sector_fields(squares("N1 N2 N3 S1"), ["N1"], name=Name("Old")))
    edit(set_sector_fields(world, ["N2"], province=province))
    master.push("Make them up")
    assert len(set(names(master).values())) == 4
    assert master.editable_map.sectors["S1"].name.ru
    assert "Province" not in str(master.editable_map.provinces[province].name)
    master.press("Ctrl+Z")
    assert names(master) == {"N1": "Old"}


def test_one_name_is_suggested_until_it_pleases(master, edit):
    edit(squares("A1"))
    master.tap("A1")
    master.push("Suggest a name")
    first = names(master)
    master.push("Suggest a name")
    assert names(master) != first


def test_a_list_pasted_into_the_name_is_shown_and_then_taken_as_one_step(master, edit):
    edit(set_sector_fields(squares("A1 A2 A3 A4"), ["A3"], name=Name("Old")))
    QApplication.clipboard().setText("1. Ash\r\n2. Birch\r\n\r\n3. Cedar\r\n4. Spare\r\n")
    master.tap_twice("A2")
    master.press("Ctrl+V")
    assert "no sector to take them: 1" in master.text()
    master.press("Return")
    assert names(master) == {"A1": "Cedar", "A2": "Ash", "A3": "Old", "A4": "Birch"}
    assert len(master.document.past) == 1


def test_a_list_goes_to_several_sectors_in_the_order_of_their_selection(master, edit):
    edit(squares("A1 A2 A3"))
    QApplication.clipboard().setText("Ash, Birch")
    master.tap("A3", "A1", keys=CTRL)
    master.push("Paste a list")
    master.press("Return")
    assert names(master) == {"A3": "Ash", "A1": "Birch"}


def test_a_table_is_not_taken_for_a_list(master, edit):
    edit(squares("A1 A2"))
    QApplication.clipboard().setText("A1\tAsh\nA2\tBirch")
    master.push("Paste a list")
    assert "several columns" in master.text()


def sketched_pixels(master):
    """Wait for any cut to be worked out, and return the places of the pixels that are in the colour of its lines."""
    master.wait_until(lambda: "Drawing the borders" not in master.text())
    picture = master.canvas.grab().toImage()
    pixels = np.frombuffer(picture.constBits(), np.uint32)
    return set(np.flatnonzero(pixels == QColor(master.canvas.scene.inks.wash).rgb()).tolist())


def test_a_cut_is_previewed_tried_again_and_made_as_one_step(master, edit):
    edit(squares("N1 S1"))
    master.tap("N1")
    master.push("Cut into parts")
    first = sketched_pixels(master)
    master.push("Try another way")
    assert len(sketched_pixels(master) - first) > len(first) / 2
    assert not master.document.past

    master.editor.side_stack.currentWidget().count.selectAll()
    master.type("4\n")
    master.wait_until(lambda: master.document.past)
    assert master.editable_map.counties_of == {"A": ["A1", "A2", "A3", "A4"]}
    master.push("Type them")
    assert master.document.selection == ("A1",)
    master.press("Ctrl+Z")
    assert master.editable_map.sectors.keys() == {"N1", "S1"}


def test_a_cut_that_is_dropped_leaves_no_trace(master, edit):
    edit(squares("N1 S1"))
    master.tap("N1")
    master.push("Cut into parts")
    assert sketched_pixels(master)
    master.press("Esc")
    assert not sketched_pixels(master)
    assert not master.document.past


def test_a_campaign_s_holders_and_units_are_shown_and_follow_the_edits(master, tmp_path):
    started(tmp_path).close()
    master.window.open_campaign(tmp_path / "g.voevoda")
    master.settle()
    master.press("Ctrl+1")
    master.push("Edit the map")
    assert master.canvas.token_boxes().keys() == {"L1", "L2", "L3", "T1", "X1"}

    master.take("Split")
    master.drag((90, 170), (210, 170))
    assert master.canvas.content.counties["A3"].holder == "red"
    master.take("Select")
    master.tap("A2")
    master.tap("B1", keys=CTRL)
    master.press("Ctrl+M")
    assert master.canvas.content.tokens["T1"].at == "A2"

    master.push("Units and holders")
    assert not master.canvas.token_boxes()
    assert master.canvas.content.counties["A1"].holder is None


def test_the_check_waits_while_a_border_is_held(master, edit):
    edit(squares("A1 A2 . A3"))
    master.take("Borders")
    master.drag((100, 50), (110, 50))
    master.drag((110, 50), (120, 50), drop=False)
    assert not master.editor.checks_panel.task.is_busy
    master.press("Esc")
    master.mouse(QEvent.Type.MouseButtonRelease, (120, 50))
    assert [flaw.kind for flaw in master.flaws()] == ["unreachable", "pieces"]


def test_enter_takes_the_cut_that_is_shown_without_working_it_out_again(master, edit):
    edit(squares("N1 S1"))
    master.tap("S1")
    master.push("Cut into parts")
    sketched_pixels(master)
    master.press("Return")
    assert len(master.editable_map.sectors) == 7
