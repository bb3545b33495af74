"""What the console remembers between runs. None of it belongs to a campaign."""

import hashlib
import json
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.paths import user_data_folder
from voevoda.base.writing import write_whole

_MOST_RECENT = 8


class Remembered(msgspec.Struct):
    """The contents of `preferences.json`."""

    language: str | None = None
    dark: bool = False
    scale: int = 100  # per cent, of the type and all else
    keys_first: bool | None = None  # how the master types, once asked
    recent: list[str] = []
    pin: str = ""  # salt:digest
    map_layers: list[str] = []  # those that are switched on
    wider_panel: int = 0  # than usual, in pixels at 100%
    covered: bool = False  # the window was left in a view for players
    demo_hints: bool = True


class Preferences:
    """Reads the preferences once, and writes them after each change. A file that cannot be read gives the defaults."""

    def __init__(self) -> None:
        self._path = user_data_folder() / "preferences.json"
        try:
            self.values = msgspec.convert(json.loads(self._path.read_bytes()), Remembered)
        except (OSError, ValueError, msgspec.MsgspecError):
            self.values = Remembered()

    def change(self, **changes: object) -> bool:
        """Change some of the preferences, and return whether they are on disk."""
        before = self.values
        self.values = msgspec.structs.replace(before, **changes)
        if before == self.values:
            return True
        with suppress(RefusalError):  # the game can go on without them
            make_folder(self._path.parent)
            write_whole(self._path, json.dumps(msgspec.to_builtins(self.values)).encode())
            return True
        return False

    def add_recent(self, path: Path) -> None:
        """Put a file at the top of the recent ones."""
        latest = str(path.resolve())
        others = [name for name in self.values.recent if name != latest]
        self.change(recent=[latest, *others][:_MOST_RECENT])

    def set_pin(self, pin: str) -> None:
        self.change(pin=_digest(secrets.token_hex(8), pin) if pin else "")

    def pin_fits(self, pin: str) -> bool:
        """Return whether this is the PIN. If none is set, anything fits."""
        if not self.values.pin:
            return True
        salt = self.values.pin.partition(":")[0]
        return _digest(salt, pin) == self.values.pin


def _digest(salt: str, pin: str) -> str:
    return f"{salt}:{hashlib.sha256((salt + pin).encode()).hexdigest()}"
