"""The window. Widgets hold no game data: they show the session's campaign, and ask it for changes."""

import gc
import os
import sys
from pathlib import Path

from voevoda.bundled import bundled


def run_console(game: Path | None, language: str | None, *, demo: bool) -> int:
    # Neither a search for garbage nor numpy's pool of threads is worth its tenth of a second at the start.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from voevoda.console.preferences import SCALES, Preferences
    from voevoda.console.window import Window

    preferences = Preferences()
    own_factor = os.environ.get("QT_SCALE_FACTOR")
    if own_factor is None and preferences.now.scale in SCALES[1:]:
        os.environ["QT_SCALE_FACTOR"] = str(preferences.now.scale / 100)
    application = QApplication(["voevoda"])
    if own_factor is None:
        os.environ.pop("QT_SCALE_FACTOR", None)  # or the next start would inherit it
    application.setDesktopFileName("voevoda")
    application.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))
    window = Window(preferences, language, game, demo=demo)
    sys.excepthook = window.report_crash
    window.show_sized()
    gc.enable()
    return application.exec()
