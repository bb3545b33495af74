"""Checks that Qt can be loaded, and loads it in such a way that it does not slow the loading of everything after it."""

import builtins
from importlib import import_module

from voevoda.base import qt_libraries
from voevoda.base.errors import RefusalError
from voevoda.base.language import _


def check_qt_libraries(*, for_window: bool) -> None:
    """Refuse to go on if the system lacks a library that Qt needs, and say how to install it."""
    if packages := qt_libraries.missing_packages(for_window=for_window):
        raise RefusalError(
            _("Some system packages are missing. On Debian or Ubuntu, install them with:"),
            f"  {qt_libraries.install_command(packages)}",
        )


def load_qt() -> None:
    """Import PySide6, and take away the hook that it puts on every later import.

    The hook reads each module's source to look for `from __feature__ import …`, which this program never uses. That
    would be a tenth of the start.
    """
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    # If PySide6 was loaded earlier, it has put the plain one aside under this name.
    builtins.__import__ = vars(builtins).get("__orig_import__", plain_import)
