"""A user's text never reverses what follows it, and Hebrew, Arabic and emoji are left whole."""

import json

import pytest
from PySide6.QtGui import QTextLayout

from voevoda.base.checked_fields import Field
from voevoda.base.language import Name, _, ngettext
from voevoda.base.reading import decode_text
from voevoda.painting.fonts import font

CONTROLS = ["\u202b", "\u202e", "\u2067", "\u200f", "\u061c"]
REAL_NAMES = ["בית דוד", "قلعة الشمس", "می\u200cخانه", "👩\u200d🌾 🏴\u200d☠️"]


def is_in_order(text, *words):
    """Return whether Qt lays these words of a text out from left to right."""
    layout = QTextLayout(text, font(12))
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    # The middle of a word is asked for, since each of its ends belongs to a neighbour too.
    places = [len(text[: text.index(word) + 1].encode("utf-16-le")) // 2 for word in words]
    lefts = [line.cursorToX(place)[0] for place in places]
    return lefts == sorted(lefts)


@pytest.mark.parametrize("name", [f"Red{control}" for control in CONTROLS] + REAL_NAMES[:3])
def test_a_name_does_not_reorder_the_rest_of_a_sentence(name):
    assert is_in_order(_("{name}: 12 / 34 left", name=name), name[:2], "12", "34", "left")
    assert is_in_order(ngettext("", "{name}: {n} / 34", 12, name=Name(name)), name[:2], "12", "34")
    assert is_in_order(f"{Name(name)} 12 / 34", name[:2], "12", "34")


@pytest.mark.parametrize("control", [*CONTROLS, "\u202a", "\u202c", "\u202d", "\u2066", "\u2068", "\u2069"])
def test_direction_controls_are_dropped_from_files_fields_and_names(control):
    assert decode_text(f"Red{control} Host".encode(), "file") == "Red Host"
    assert Field(json.loads(json.dumps(f"Red{control} Host"))).text() == "Red Host"
    assert str(Name(f"Red{control} Host")) == "Red Host"


@pytest.mark.parametrize("name", REAL_NAMES)
def test_real_names_are_left_whole(name):
    assert decode_text(name.encode(), "file") == name
    assert Field(name).text() == name
    assert str(Name(name)) == name
    assert name in _("{name}: 12", name=name)
