"""The icons of the rail and the other buttons."""

import json
from pathlib import Path

from PySide6.QtGui import QColor, QRawFont

import voevoda
from voevoda.base.paths import bundled_path
from voevoda.painting.fonts import icon_font
from voevoda.ui.icons import IconButton
from voevoda.ui.theme import DARK, LIGHT

CODES = json.loads(bundled_path("resources", "icons", "icons.json").read_bytes())


def has_icon_in(button, colour):
    """Return whether the upper part of a rail's button, which has no words and no stripe, shows this colour."""
    image = button.grab().toImage()
    wanted = QColor(colour).getRgb()
    pixels = (image.pixelColor(x, y).getRgb() for x in range(10, image.width()) for y in range(image.height() // 2))
    return any(max(abs(one - other) for one, other in zip(pixel, wanted, strict=True)) < 16 for pixel in pixels)


def test_the_font_has_every_listed_icon(qtbot):
    font = QRawFont.fromFont(icon_font(16))
    assert [name for name, code in CODES.items() if not font.supportsCharacter(code)] == []


def test_no_icon_is_shipped_unused():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(voevoda.__file__).parent.rglob("*.py"))
    assert [name for name in CODES if f'"{name}"' not in source] == []


def test_an_icon_follows_its_buttons_state_and_the_theme(sit, demo):
    master = sit(demo.path)
    assert has_icon_in(master.screen.rail["desk"], LIGHT.accent)
    assert has_icon_in(master.screen.rail["world"], LIGHT.on_bar)
    master.press("F9")
    assert not has_icon_in(master.screen.rail["world"], LIGHT.on_bar)
    master.window.set_dark(True)
    master.settle()
    assert has_icon_in(master.screen.rail["desk"], DARK.accent)


def test_each_icon_tells_its_name_and_its_key(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+4")
    tips = {button.accessibleName(): button.toolTip() for button in master.screen.findChildren(IconButton)}
    assert tips["Cards"] == "Cards (Ctrl+3)"
    assert tips["A step back"] == "A step back (←)"
    assert [name for name, tip in tips.items() if not name or "(" not in tip] == []
