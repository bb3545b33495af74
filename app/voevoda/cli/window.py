"""Opens the window. It stands apart from the other commands, so that the start loads none of them."""

import os
import stat
import sys
from collections.abc import Sequence
from pathlib import Path

from voevoda.base.errors import RefusalError
from voevoda.base.garbage import collector_paused
from voevoda.base.language import _
from voevoda.maps.formats.file_names import is_named_as_map
from voevoda.shell.qt_loading import check_qt_libraries, load_qt
from voevoda.tabletop import SUFFIX as TABLE_SUFFIX


def run_window(file: Path | None, language: str | None, *, demo: bool = False, reports: Sequence[Path] = ()) -> int:
    """Show the window until it is closed, and return the exit code. With reports, it is a Realm player's client."""
    if file and _may_be_campaign(file) and (not _window_is_seen() or _errors_are_read()):
        from voevoda.shell.rulesets import open_campaign

        # A script or a terminal is told of a bad file here, with exit 1. After a double click the first screen tells.
        open_campaign(file).close()
    if not _has_display():
        raise RefusalError(_("There is no display to open the window on. The other commands need none: see --help."))
    check_qt_libraries(for_window=True)
    # numpy's pool of threads is not worth the tenth of a second that it takes to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with collector_paused():
        load_qt()
        from voevoda.shell import application

        # Qt does not keep it alive.
        _window = application.open_window(file, language, demo=demo, reports=reports)
    return application.run_event_loop()


def _may_be_campaign(file: Path) -> bool:
    is_map_or_table = (is_named_as_map(file) or file.suffix.lower() == TABLE_SUFFIX) and file.is_file()
    return not is_map_or_table


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(variable) for variable in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))


def _window_is_seen() -> bool:
    return _has_display() and os.environ.get("QT_QPA_PLATFORM") != "offscreen"


def _errors_are_read() -> bool:
    """Return whether standard error goes to someone at a terminal, or to a script."""
    try:
        return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    except (AttributeError, OSError):
        return False
