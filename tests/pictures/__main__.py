"""Retakes the manual's pictures, in both languages: `python3 packaging/run.py pictures [NAME...]`."""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication

from tests.pictures.scenes import SCENES
from tests.pictures.studio import Studio
from voevoda.base.language import using_language

DOCS = Path(__file__).parents[2] / "docs"
FOLDERS = {"en": DOCS / "pictures", "ru": DOCS / "ru" / "pictures"}
COLOURS = 256  # a palette makes a file a quarter of the size


def main(names):
    if unknown := set(names) - SCENES.keys():
        sys.exit(f"No such picture: {', '.join(sorted(unknown))}. There are: {', '.join(SCENES)}.")
    application = QApplication([])
    application.setCursorFlashTime(0)
    for language, pictures in FOLDERS.items():
        for name in names or SCENES:
            with tempfile.TemporaryDirectory() as folder, using_language(language):
                os.environ["VOEVODA_HOME"] = folder
                studio = Studio(Path(folder), language)
                picture = SCENES[name](studio)
                studio.close()
            path = pictures / f"{name}.png"
            picture.quantize(COLOURS, method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
            print(path)


main(sys.argv[1:])
