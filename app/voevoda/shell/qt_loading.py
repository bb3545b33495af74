"""Loads Qt in such a way that it does not slow the loading of everything after it."""

import builtins
from importlib import import_module


def load_qt() -> None:
    """Import PySide6, and take away the hook that it puts on every later import.

    The hook reads each module's source to look for `from __feature__ import …`, which this program never uses. That
    would be a tenth of the start.
    """
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    # If PySide6 was loaded earlier, it has put the plain one aside under this name.
    builtins.__import__ = vars(builtins).get("__orig_import__", plain_import)
