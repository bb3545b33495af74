"""Starts Qt and opens the window."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from voevoda.base.paths import bundled_path
from voevoda.shell.window import Window
from voevoda.ui.preferences import Preferences
from voevoda.war.ruleset import WAR

# The style sheet is written for Fusion, which looks the same on every system.
QT_ARGUMENTS = ["voevoda", "-style", "fusion"]
_ICON_DELAY_MS = 500  # Qt draws the icon in several sizes, and the first painting need not wait for that


def open_window(file: Path | None, language: str | None, *, demo: bool, reports: Sequence[Path] = ()) -> Window:
    """Start Qt, and show the window on this file, on these reports, on the demo, or on the first screen."""
    preferences = Preferences()
    _start_qt()
    window = Window(preferences, language)
    sys.excepthook = window.report_crash
    if file:
        window.open_file(file)
    elif reports:
        window.open_reports(reports)
    elif demo:
        window.open_campaign_with(WAR.open_demo)
    window.tasks.finish()
    window.show_sized()
    return window


def _start_qt() -> None:
    """Make the application."""
    application = QApplication(QT_ARGUMENTS)
    application.setDesktopFileName("voevoda")
    icon_timer = QTimer(application, singleShot=True)
    icon_timer.timeout.connect(_set_icon)
    icon_timer.start(_ICON_DELAY_MS)


def _set_icon() -> None:
    QApplication.setWindowIcon(QIcon(str(bundled_path("resources", "icon.svg"))))


def run_event_loop() -> int:
    """Run until the window is closed, and return the exit code."""
    return QApplication.exec()
