"""Finds which of the system libraries that Qt needs on Linux are missing. Qt itself aborts, and blames another.

The launcher runs this file before anything is installed, so it imports only the standard library.
"""

import os
import sys

# Each library, and the Debian or Ubuntu package that has it.
_FOR_ALL_OF_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


def missing_packages(*, for_window: bool) -> list[str]:
    """Return the packages that Qt lacks, to paint pages or to open a window on the present display."""
    if not sys.platform.startswith("linux"):
        return []
    libraries = _FOR_ALL_OF_QT | _libraries_for_display() if for_window else _FOR_ALL_OF_QT
    return [package for library, package in libraries.items() if not _loads(library)]


def install_command(packages: list[str]) -> str:
    """Return the command that installs these packages on Debian or Ubuntu."""
    return f"sudo apt-get update && sudo apt-get install {' '.join(packages)}"


def _libraries_for_display() -> dict[str, str]:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform.startswith("wayland") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return _FOR_WAYLAND
    if platform.startswith("xcb") or (not platform and os.environ.get("DISPLAY")):
        return _FOR_X11
    return {}


def _loads(library: str) -> bool:
    import ctypes  # only Linux needs it

    try:
        ctypes.CDLL(library, os.RTLD_LAZY)
    except OSError:
        return False
    return True
