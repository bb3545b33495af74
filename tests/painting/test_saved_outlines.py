"""The outlines that are kept on disk between runs."""

from random import Random

import pytest
from PySide6.QtCore import QRectF

from voevoda.base.paths import user_data_folder
from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.painting.map.saved_outlines import SavedOutlines


def first_picture(sit, path):
    master = sit(path)
    picture = master.map.grab().toImage()
    master.press("Ctrl+W")
    return picture


def saved_file():
    (file,) = (user_data_folder() / "outlines").iterdir()
    return file


def test_a_map_is_painted_the_same_from_its_file_with_nothing_worked_out(sit, demo, monkeypatch):
    worked_out = first_picture(sit, demo.path)
    monkeypatch.setattr(SavedOutlines, "load_mesh", lambda _outlines: None)
    monkeypatch.setattr(MeshOutlines, "__init__", lambda *_arguments: pytest.fail("The mesh was needed."))
    assert first_picture(sit, demo.path) == worked_out


@pytest.mark.parametrize("spoil", [lambda data: data[:-40], lambda data: data[:900] + b"?" + data[901:], lambda _: b""])
def test_a_spoilt_file_is_passed_over(sit, demo, spoil):
    worked_out = first_picture(sit, demo.path)
    saved_file().write_bytes(spoil(saved_file().read_bytes()))
    assert first_picture(sit, demo.path) == worked_out


def test_another_shape_has_another_file(demo, qapp):
    board = demo.game.board
    geometry = demo.geometry()
    SavedOutlines(board, geometry).save()
    geometry.labels["A1"] = (1.0, 2.0)
    moved = SavedOutlines(board, geometry)
    moved.save()
    assert len(list((user_data_folder() / "outlines").iterdir())) == 2


def test_the_sectors_in_a_window_are_those_that_the_mesh_finds(demo, qapp):
    saved = SavedOutlines(demo.game.board, demo.geometry())
    exact = MeshOutlines(EditableMap.from_board(demo.game.board, demo.geometry()))
    bounds = exact.bounds
    dice = Random(1)
    for _ in range(200):
        left = dice.uniform(bounds.left(), bounds.right())
        top = dice.uniform(bounds.top(), bounds.bottom())
        window = QRectF(left, top, dice.uniform(1, 400), dice.uniform(1, 400))
        assert saved.sectors_in(window) == exact.sectors_in(window)
