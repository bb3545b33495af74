"""A crowded map is painted in another thread."""

import threading

import pytest
from PySide6.QtCore import QPoint, QRect

from tests.benchmarks.common import crowded_demo
from voevoda.ui.map import layers, painted_view


@pytest.fixture
def crowded(tmp_path):
    path = tmp_path / "crowded.voevoda"
    crowded_demo(path, 400)
    return path


def map_picture(master):
    master.press("Ctrl+1")
    return master.map.grab().toImage()


def shown_map(master):
    """Return the map as it stands on the screen, without having it painted again."""
    shown = master.window.screen().grabWindow(master.window.winId()).toImage()
    return shown.copy(QRect(master.map.mapTo(master.window, QPoint()), master.map.size()))


def test_it_looks_the_same_as_when_it_is_painted_at_once(sit, crowded, monkeypatch):
    master = sit(crowded)
    in_another_thread = map_picture(master)
    master.press("Ctrl+W")
    monkeypatch.setattr(layers.LayerCache, "is_slow_to_prepare", lambda *_arguments: False)
    assert map_picture(sit(crowded)) == in_another_thread


def test_a_card_is_drawn_at_once_while_the_other_routes_wait_for_a_pause(sit, crowded, qtbot, monkeypatch):
    monkeypatch.setattr(layers, "_MOST_ARROWS_AT_ONCE", 0)
    master = sit(crowded)
    qtbot.waitUntil(lambda: bool(master.map.picture.faint_routes), timeout=20_000)
    master.settle()
    before = shown_map(master)
    monkeypatch.setattr(painted_view, "_PAUSE_MS", 60_000)
    master.waits_for_maps = False
    master.type(master.map.picture.faint_routes[0].unit + " ")
    assert not master.map.is_painted
    shown = shown_map(master)
    assert shown != before
    assert shown == master.map.grab().toImage().convertToFormat(shown.format())


def test_no_token_of_the_masters_view_shows_while_the_public_one_is_painted(sit, crowded, monkeypatch):
    master = sit(crowded)
    with_secrets = map_picture(master)
    assert master.map.token_boxes()
    may_paint = threading.Event()

    def paint_when_told(*arguments):
        may_paint.wait(30)
        return layers.new_layers(*arguments)

    monkeypatch.setattr(painted_view, "new_layers", paint_when_told)
    monkeypatch.setattr(layers, "_MOST_PAINTED_AT_ONCE", 10)
    stamped = []
    monkeypatch.setattr(painted_view, "stamp_token", lambda _painter, _scene, box, *_others: stamped.append(box))
    master.waits_for_maps = False
    master.press("F9")
    meanwhile = master.map.grab().toImage()
    assert not master.map.is_painted
    assert meanwhile != with_secrets
    assert stamped == []
    assert master.map.token_boxes() == {}

    may_paint.set()
    master.waits_for_maps = True
    master.settle()
    assert master.map.token_boxes()
