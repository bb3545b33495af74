"""A table in a file of its own, for use with no campaign."""

from pathlib import Path
from typing import Self

import msgspec

from voevoda.base.errors import RefusalError, already_there, excerpt
from voevoda.base.files import read_text, write_whole
from voevoda.base.language import Name, _
from voevoda.tabletop.rules.acts import Act, Laid, Sitting
from voevoda.tabletop.rules.table import Table, is_sound

_FORMAT = 1


class _Stamp(msgspec.Struct):
    voevoda_table: int


class _Stored(_Stamp):
    acts: list[Act]


class TableFile:
    """Every act is on disk when `record` returns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read()

    @classmethod
    def create(cls, path: Path) -> Self:
        if path.exists():
            raise already_there(path)
        write_whole(path, msgspec.json.encode(_Stored(_FORMAT, [Laid(Table(), Name(path.stem))])))
        return cls(path)

    def _read(self) -> None:
        text = read_text(self.path)
        try:
            if msgspec.json.decode(text, type=_Stamp).voevoda_table > _FORMAT:
                raise RefusalError(_("{file}: its rules need a newer Voevoda. Update the program.", file=self.path))
            acts = msgspec.json.decode(text, type=_Stored).acts
            sitting = Sitting(acts)
            if not all(map(is_sound, sitting.tables)):
                raise ValueError(_("a size, a speed or a place is past its limit"))
        except (ValueError, KeyError, RecursionError) as error:
            cause = excerpt(error, 120)
            raise RefusalError(
                _("{file}: this is not a Voevoda table, or it is damaged ({cause}).", file=self.path, cause=cause)
            ) from None
        self._text, self._acts, self.sitting = text, acts, sitting

    def record(self, act: Act) -> None:
        if self.path.exists() and read_text(self.path) != self._text:
            self._read()
            raise RefusalError(
                _("{file}: another program has just changed it. Look again, then repeat.", file=self.path)
            )
        data = msgspec.json.encode(_Stored(_FORMAT, acts := [*self._acts, act]))
        write_whole(self.path, data)
        self._text, self._acts, self.sitting = data.decode(), acts, Sitting(acts)
