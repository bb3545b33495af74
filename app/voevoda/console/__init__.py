"""The window. Widgets hold no game data: they show the session's campaign, and ask it for changes."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from voevoda.console.preferences import Preferences
from voevoda.console.window import Window


def run_console(game: Path | None, language: str | None, *, demo: bool) -> int:
    application = QApplication(["voevoda"])
    window = Window(Preferences(), language)
    sys.excepthook = window.report_crash
    if game:
        window.open_file(game)
    elif demo:
        window.open_demo()
    window.show_sized()
    return application.exec()
