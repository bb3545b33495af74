"""Opens the window. It stands apart from the other commands, so that the start loads none of them."""

import os
import stat
import sys
from pathlib import Path

from voevoda.atlas.chart import MAP_SUFFIXES
from voevoda.campaign.opening import open_campaign
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.tabletop.table import SUFFIX as TABLE_SUFFIX


def _errors_are_read() -> bool:
    """By someone at a terminal, or by a script."""
    try:
        return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    except (AttributeError, OSError):
        return False


def open_console(game: Path | None, language: str | None, *, demo: bool = False) -> int:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    has_display = sys.platform in ("win32", "darwin") or any(map(os.environ.get, variables))
    is_campaign = game and not (game.suffix.lower() in (*MAP_SUFFIXES, TABLE_SUFFIX) and game.is_file())
    is_unseen = not has_display or os.environ.get("QT_QPA_PLATFORM") == "offscreen"
    if game and is_campaign and (is_unseen or _errors_are_read()):
        open_campaign(
            game
        ).close()  # a refused file is told here, with exit 1; after a double click, on the first screen
    if not has_display:
        raise RefusalError(_("There is no display to open the window on. The other commands need none: see --help."))
    from voevoda.console import run_console

    return run_console(game, language, demo=demo)
