"""Draws the icon in the sizes and formats that the packages need. It needs Qt and Pillow."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from workshop import BuildError

_SIDES = (16, 32, 48, 64, 128, 256, 512)
_LARGEST_IN_ICO = 256
_PANEL_SIZE = (328, 628)  # twice that of the installer's side panel, so that it is sharp on any screen
_PANEL_COLOUR = "#f4f1e8"
_ICON_ON_PANEL = (36, 80)


def draw(source: Path, folder: Path) -> None:
    """Write a PNG for each size, an icon for Windows, and the picture at the installer's side."""
    for side in _SIDES:
        image = QImage(side, side, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(source)).render(painter)
        if not image.save(str(folder / f"{side}.png")):
            raise BuildError(f"The icon could not be written to {folder}.")
    with Image.open(folder / f"{_LARGEST_IN_ICO}.png") as icon:
        icon.save(folder / "voevoda.ico", bitmap_format="bmp")
        panel = Image.new("RGB", _PANEL_SIZE, _PANEL_COLOUR)
        panel.paste(icon, _ICON_ON_PANEL, mask=icon)
    panel.save(folder / "panel.bmp")
