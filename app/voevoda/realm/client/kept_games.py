"""Lists the games that the client keeps, and knows a report's ZIP. The first screen uses it, so it loads no rules."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from voevoda.base.language import Name
from voevoda.base.paths import user_data_folder

LABEL_FILE = "game.json"

_FIRST_NAME_AT = 30  # in a ZIP, in bytes
_TAIL_BYTES = 500_000  # a ZIP's list of entries is at its end


class GameLabel(msgspec.Struct):
    """What the first screen says of a game."""

    title: Name
    state: Name
    turn: int  # that orders are due for


class KeptGame(NamedTuple):
    folder: Path
    label: GameLabel


def games_folder() -> Path:
    """Return the folder that has a folder for each game and state."""
    return user_data_folder() / "realm-client"


def kept_games() -> list[KeptGame]:
    """Return the games that have a report, the one that was last given one first."""
    dated = []
    for path in games_folder().glob(f"*/{LABEL_FILE}"):
        with suppress(OSError, ValueError, msgspec.MsgspecError):  # its next report writes the label again
            label = msgspec.json.decode(path.read_bytes(), type=GameLabel)
            dated.append((path.stat().st_mtime, KeptGame(path.parent, label)))
    return [game for _time, game in sorted(dated, key=lambda pair: -pair[0])]


def looks_like_report(path: Path) -> bool:
    """Return whether a file is meant as a report's ZIP, even one that is cut short. Other ZIPs may be maps."""
    if path.suffix.lower() != ".zip" or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            head = file.read(2 * _FIRST_NAME_AT)
            file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
            tail = file.read()
    except OSError:
        return False
    return head.startswith(b"report.html", _FIRST_NAME_AT) or (b"report.json" in tail and b"orders.txt" in tail)
