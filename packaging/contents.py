"""What goes into the ready-made folder, of all that PyInstaller finds."""

import re
from pathlib import PurePath

from windows_libraries import is_part_of_windows

LEFT_OUT_MODULES = [
    # These link to libraries under the GPL.
    *("readline", "_gdbm", "_dbm"),
    # The program has no terminal screens, and installs nothing.
    *("curses", "_curses", "tkinter", "pip", "setuptools", "pkg_resources", "_distutils_hack"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL", "PyInstaller", "_uuid"),
    # networkx and scipy mention these, in functions that we never call.
    *(f"scipy.{part}" for part in ("cluster", "fft", "integrate", "interpolate", "io", "optimize", "signal", "stats")),
    # No picture that the program takes needs these.
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
]

# Only Linux's keyring needs these, but pip on Linux gathers them for Windows too.
LINUX_KEYRING_MODULES = ["secretstorage", "jeepney", "cryptography", "cffi", "_cffi_backend", "pycparser"]

# Qt's parts are chosen by name, since some of the others are under the GPL alone.
QT_LIBRARIES = {"Core", "DBus", "Gui", "PrintSupport", "Svg", "WaylandClient", "Widgets", "XcbQpa"}
QT_PLUGINS = {
    *("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen", "qmodernwindowsstyle", "qmacstyle"),
    *("xdg-shell", "adwaita", "bradient", "qxdgdesktopportal"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qjpeg", "qsvg", "qsvgicon", "cupsprintersupport"),
}

# Of a Linux system's libraries: those that Python needs, and the small ones that a desktop often lacks. The rest
# (graphics, fonts, D-Bus, CUPS, the C++ runtime) must match the user's drivers and settings, so they are not copied.
SYSTEM_LIBRARIES = re.compile(
    r"lib(python3[.\d]*|bz2|crypto|expat|ffi|lzma|mpdec|sqlite3|ssl|xcb-(cursor|icccm|image|keysyms|render-util|util))"
    r"\.so[.\d]*"
)


def is_wanted(name: str, source: str) -> bool:
    """Return whether a file is packed. `name` is its place, and `source` is what it is copied from or links to."""
    place = PurePath(name)
    if is_part_of_windows(place.name):
        return False
    if place.name.startswith("opencv_videoio_ffmpeg"):  # Windows' plugin for video files, which a camera does not need
        return False
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?(\w+)\.(?:so\.6|dll|framework)|^Qt(\w+)$", place.as_posix()):
        return (library[1] or library[2]) in QT_LIBRARIES
    if place.parts[0] == "PySide6":
        if "plugins" in place.parts:
            return place.stem.removeprefix("lib") in QT_PLUGINS
        if "translations" in place.parts:
            return place.stem in ("qtbase_ru", "qtbase_en")
        return place.name != "opengl32sw.dll"
    if re.fullmatch(r"lib.*\.so[.\d]*", name) and PurePath(source).is_absolute():
        return "site-packages" in PurePath(source).parts or bool(SYSTEM_LIBRARIES.fullmatch(name))
    return True
