"""The Picture tool and its panel, the form of an export, and the picture on the campaign's screen."""

import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QCheckBox, QSlider

from voevoda.base.errors import RefusalError
from voevoda.base.paths import bundled_maps
from voevoda.maps.edit.picture_fit import Match, fit_picture
from voevoda.maps.model.geometry import UPRIGHT, BackgroundPicture, PictureLook
from voevoda.war.campaign.demo import make_demo

GREEN = (0, 200, 0)
SQUARE = BackgroundPicture(b"", (0, 0, 100, 100))


def fitted(*pairs, picture=SQUARE):
    return fit_picture(picture, [Match(*pair) for pair in pairs])


def test_one_pair_of_points_moves_a_picture():
    assert fitted(((10, 10), (15, 30))).picture == BackgroundPicture(b"", (5, 20, 105, 120), UPRIGHT)


def test_two_pairs_move_size_and_turn_it():
    corners = fitted(((0, 0), (10, 10)), ((100, 0), (10, 210))).picture.corners
    assert np.allclose(corners, [(10, 10), (10, 210), (-190, 210), (-190, 10)])


def test_three_pairs_stretch_it_even_if_it_was_fitted_before():
    turned = fitted(((0, 0), (10, 10)), ((100, 0), (50, 210))).picture
    places = [(0, 0), (200, 0), (220, 100), (20, 100)]
    stretched = fitted(*zip(turned.corners[:3], places, strict=False), picture=turned).picture
    assert np.allclose(stretched.corners, places, atol=1e-5)


def test_more_pairs_share_their_error():
    fit = fitted(*zip(SQUARE.corners, [(0, 0), (100, 0), (108, 100), (0, 100)], strict=True))
    assert fit.largest_miss == pytest.approx(2)


def test_points_in_a_line_do_not_stretch_it():
    fit = fitted(((0, 0), (0, 0)), ((50, 1), (50, 4)), ((100, 0), (100, 0)))
    assert np.allclose(fit.picture.matrix, UPRIGHT, atol=0.01)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([], "Click a spot"),
        ([((5, 5), (0, 0)), ((5, 5), (90, 0))], "too close"),
        ([((0, 0), (5, 5)), ((90, 0), (5, 5))], "too close"),
        ([((0, 0), (0, 0)), ((90, 0), (0, 90)), ((0, 90), (90, 0))], "mirror"),
    ],
)
def test_points_that_cannot_be_meant_are_refused(pairs, cause):
    with pytest.raises(RefusalError, match=cause):
        fitted(*pairs)


def lay_green_picture(master, folder):
    Image.new("RGB", (300, 200), GREEN).save(folder / "green.png")
    master.window.open_file(folder / "green.png")
    master.settle()


@pytest.fixture
def editing(master, tmp_path):
    master.window.open_file(bundled_maps()["three-crowns"])
    master.settle()
    lay_green_picture(master, tmp_path)
    return master


def tick(master, text):
    box = next(box for box in master.window.findChildren(QCheckBox) if box.isVisible() and box.text().startswith(text))
    master.click(box, box.rect().topLeft() + box.rect().bottomLeft() / 2 + box.rect().topRight() / 30)


def green_share(master, view):
    master.settle()
    image = view.grab().toImage()
    pixels = [image.pixelColor(x, y) for x in range(0, image.width(), 20) for y in range(0, image.height(), 20)]
    return sum(pixel.getRgb()[:3] == GREEN for pixel in pixels) / len(pixels)


def test_a_picture_is_fitted_by_clicks_and_the_fit_is_undone(editing):
    before = editing.editable_map.backdrop
    first, second, third = list(editing.editable_map.sectors)[:3]
    places = [editing.editable_map.label_place(code) for code in (first, second)]
    editing.tap(before.corners[0], first, third)
    editing.press("Backspace")
    editing.tap(before.corners[2], second)
    editing.press("Return")
    assert np.allclose(editing.editable_map.backdrop.corners[::2], places, atol=1)
    editing.press("Ctrl+Z")
    assert editing.editable_map.backdrop is before


def test_the_switches_are_edits_and_are_shown_at_once(editing):
    assert green_share(editing, editing.canvas) > 0.3
    tick(editing, "Draw the borders")
    assert editing.editable_map.backdrop.look == PictureLook(borders=False)
    tick(editing, "The picture is the look")
    assert green_share(editing, editing.canvas) == 0
    editing.press("Ctrl+Z")
    assert editing.editable_map.backdrop.look == PictureLook(borders=False)


def test_the_slider_keeps_its_place_between_tools(editing):
    slider = editing.editor.findChild(QSlider)
    slider.setValue(18)
    corner = slider.mapTo(editing.editor, slider.rect().topLeft())
    for tool in ("Provinces", "Picture", "Select"):
        editing.take(tool)
        assert slider.value() == 18
        assert slider.mapTo(editing.editor, slider.rect().topLeft()) == corner


def test_an_export_is_asked_for_in_a_form(editing, answer, tmp_path):
    editing.press("Ctrl+E")
    editing.type("Three crowns\tlarge\n")
    assert "“large” is not a size" in editing.text()
    path = answer(tmp_path / "crowns.png")
    editing.press("Ctrl+A")
    editing.type("600x400\n")
    assert Image.open(io.BytesIO(path.read_bytes())).size == (600, 400)


def test_a_running_campaign_is_given_a_picture(master, tmp_path):
    make_demo(tmp_path / "demo.voevoda").close()
    master.window.open_file(tmp_path / "demo.voevoda")
    master.settle()
    master.push("Map")
    master.push("Edit the map")
    lay_green_picture(master, tmp_path)
    master.push("Apply to the campaign")
    master.push("Apply the map")
    assert green_share(master, master.map) > 0.15
    master.screen.stage.layers.switch("drawn")
    assert green_share(master, master.map) == 0
