"""Draws the icon as PNG files: icons.py ICON.svg FOLDER. It runs in the build environment, which has Qt."""

import sys
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

if __name__ == "__main__":
    for side in (16, 32, 48, 64, 128, 256, 512):
        image = QImage(side, side, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(sys.argv[1]).render(painter)
        if not image.save(str(Path(sys.argv[2], f"{side}.png"))):
            sys.exit(f"The icon could not be written to {sys.argv[2]}.")
