"""Sets up all of PySide6's types in the window's thread, before any other thread can need one.

PySide6 sets each type up when it is first used, and crashes if two threads come to do that at once. Setting them all
up takes a tenth of a second, which the start does without, so it is done bit by bit once the window is on screen.
"""

import time
from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtPrintSupport")
_DELAY_MS = 120  # so that the window is painted first
_SLICE_SECONDS = 0.005


def _set_up_one_by_one() -> Iterator[object]:
    for module_name in _MODULES:
        module = import_module(f"PySide6.{module_name}")
        for name in dir(module):
            yield getattr(module, name)


_remaining_types = _set_up_one_by_one()


def set_up_gradually(owner: QObject) -> None:
    """Set the types up in slices, between the window's events."""
    timer = QTimer(owner, singleShot=True)

    def do_slice() -> None:
        end = time.monotonic() + _SLICE_SECONDS
        for _type in _remaining_types:
            if time.monotonic() > end:
                timer.start(1)
                return
        timer.deleteLater()

    timer.timeout.connect(do_slice)
    timer.start(_DELAY_MS)


def finish_setting_up() -> None:
    """Set up whatever is left. There is no need before a window is on screen, since its thread only waits."""
    if any(window.isVisible() for window in QGuiApplication.topLevelWindows()):
        for _type in _remaining_types:
            pass
