"""A table in a file of its own, for use with no campaign."""

from pathlib import Path
from typing import Self

import msgspec

from voevoda.base.errors import RefusalError, already_exists, excerpt
from voevoda.base.language import Name, _
from voevoda.base.reading import decode_text, read_text
from voevoda.base.writing import name_for_own_version, write_whole
from voevoda.tabletop.rules.acts import Act, Laid, TableHistory
from voevoda.tabletop.rules.table import Table, is_sound

FORMAT_VERSION = 1


class _Stamp(msgspec.Struct):
    """The version alone. It is read first, because the rest of a newer file may mean nothing to this program."""

    voevoda_table: int


class _Stored(_Stamp):
    """The whole file, which is JSON."""

    acts: list[Act]


class TableFile:
    """An open table file. It holds every act that was ever recorded, and `sitting` is what they come to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read()

    @classmethod
    def create(cls, path: Path) -> Self:
        """Make the file of an empty table, and open it. A file that exists is refused."""
        if path.exists():
            raise already_exists(path)
        write_whole(path, _encode([Laid(Table(), title=Name(path.stem))]))
        return cls(path)

    def record(self, act: Act) -> None:
        """Add an act, and save it. If another program has changed the file, read it again and refuse the act."""
        if self.path.exists() and read_text(self.path) != self._text:
            notes = self._take_other_version()
            raise RefusalError(
                _("{file}: another program has just changed it. Look again, then repeat.", file=self.path), *notes
            )
        acts = [*self._acts, act]
        data = _encode(acts)
        write_whole(self.path, data)
        text = decode_text(data, self.path)
        if text != data.decode():  # reading tidies what was typed
            acts = msgspec.json.decode(text, type=_Stored).acts
        self._remember(text, acts, TableHistory(acts))

    def _take_other_version(self) -> list[str]:
        """Read the file again. If it lacks acts that it had, keep the old version too, and return a word of that."""
        old_acts = self._acts
        self._read()
        if self._acts[: len(old_acts)] == old_acts:
            return []
        kept = name_for_own_version(self.path)
        write_whole(kept, _encode(old_acts))
        return [_("The version that was open is saved as {file}", file=kept)]

    def _read(self) -> None:
        text = read_text(self.path)
        try:
            if msgspec.json.decode(text, type=_Stamp).voevoda_table > FORMAT_VERSION:
                raise RefusalError(_("{file}: its rules need a newer Voevoda. Update the program.", file=self.path))
            acts = msgspec.json.decode(text, type=_Stored).acts
            sitting = TableHistory(acts)
            if not all(map(is_sound, sitting.tables)):
                raise ValueError(_("a size, a speed or a place is past its limit"))
        except (ValueError, KeyError, RecursionError) as error:
            cause = excerpt(error, limit=120)
            raise RefusalError(
                _("{file}: this is not a Voevoda table, or it is damaged ({cause}).", file=self.path, cause=cause)
            ) from None
        self._remember(text, acts, sitting)

    def _remember(self, text: str, acts: list[Act], sitting: TableHistory) -> None:
        self._text = text  # by which another program's change is noticed
        self._acts = acts
        self.history = sitting


def _encode(acts: list[Act]) -> bytes:
    return msgspec.json.encode(_Stored(FORMAT_VERSION, acts))
