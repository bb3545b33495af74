"""What the console remembers between runs. None of it belongs to a campaign."""

import hashlib
import json
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.files import write_whole
from voevoda.base.home import home

_MOST_RECENT = 8


SCALES = (100, 115, 125, 150, 175, 200)


class Remembered(msgspec.Struct):
    language: str | None = None
    dark: bool = False
    scale: int = 100  # per cent, of the type and all else
    keys_first: bool | None = None  # how the master types, once asked
    recent: list[str] = []
    pin: str = ""  # salt:digest
    covered: bool = False  # the window was left in a view for players


class Preferences:
    def __init__(self) -> None:
        self._path = home() / "preferences.json"
        try:
            self.now = msgspec.convert(json.loads(self._path.read_bytes()), Remembered)
        except (OSError, ValueError, msgspec.MsgspecError):
            self.now = Remembered()

    def change(self, **changes: object) -> bool:
        """Says whether it is on disk."""
        before, self.now = self.now, msgspec.structs.replace(self.now, **changes)
        if before == self.now:
            return True
        with suppress(RefusalError):  # the game can go on without them
            make_folder(self._path.parent)
            write_whole(self._path, json.dumps(msgspec.to_builtins(self.now)).encode())
            return True
        return False

    def add_recent(self, path: Path) -> None:
        self.change(recent=list(dict.fromkeys([str(path.resolve()), *self.now.recent]))[:_MOST_RECENT])

    def set_pin(self, pin: str) -> None:
        self.change(pin=_digest(secrets.token_hex(8), pin) if pin else "")

    def pin_fits(self, pin: str) -> bool:
        return not self.now.pin or _digest(self.now.pin.partition(":")[0], pin) == self.now.pin


def _digest(salt: str, pin: str) -> str:
    return f"{salt}:{hashlib.sha256((salt + pin).encode()).hexdigest()}"
