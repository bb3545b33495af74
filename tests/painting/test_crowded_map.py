"""A crowded map is painted in another thread."""

import threading

import pytest

from tests.benchmarks.common import crowded_demo
from voevoda.ui.map import layers, view


@pytest.fixture
def crowded(tmp_path):
    path = tmp_path / "crowded.voevoda"
    crowded_demo(path, 400)
    return path


def map_picture(master):
    master.press("Ctrl+1")
    return master.map.grab().toImage()


def test_it_looks_the_same_as_when_it_is_painted_at_once(sit, crowded, monkeypatch):
    master = sit(crowded)
    in_another_thread = map_picture(master)
    master.press("Ctrl+W")
    monkeypatch.setattr(layers.LayerCache, "is_slow_to_prepare", lambda *_arguments: False)
    assert map_picture(sit(crowded)) == in_another_thread


def test_no_token_of_the_masters_view_shows_while_the_public_one_is_painted(sit, crowded, monkeypatch):
    master = sit(crowded)
    with_secrets = map_picture(master)
    assert master.map.token_boxes()
    may_paint = threading.Event()

    def paint_when_told(*arguments):
        may_paint.wait(30)
        return layers.new_layers(*arguments)

    monkeypatch.setattr(view, "new_layers", paint_when_told)
    monkeypatch.setattr(layers, "_MOST_PAINTED_AT_ONCE", 10)
    stamped = []
    monkeypatch.setattr(view, "stamp_token", lambda _painter, _scene, box, *_others: stamped.append(box))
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
