"""The stamp that says which turn of which campaign a blank sheet of orders is for.

It is the heading of the sheet's last column, which is empty. A heading is the one place that outlives every format,
a spreadsheet's saving, sorting and pasting, and a script that goes through the rows.
"""

import hashlib
import re
from typing import NamedTuple

from voevoda.base.language import _

_PURPOSE = b"voevoda: the mark of a campaign on its sheets of orders\0"
_MARK_LENGTH = 8
# Any words will do, so that a stamp is read in either language, and even in the wrong encoding.
_STAMP = re.compile(rf"\S+ ([0-9]{{1,9}}) / \S+ ([0-9a-f]{{{_MARK_LENGTH}}})", re.IGNORECASE)


class Stamp(NamedTuple):
    """A turn, and the mark of its campaign."""

    turn: int
    mark: str

    @classmethod
    def of(cls, turn: int, secret: str) -> "Stamp":
        """Return the stamp of a turn. The campaign's secret cannot be worked out from it."""
        return cls(turn, hashlib.sha256(_PURPOSE + secret.encode()).hexdigest()[:_MARK_LENGTH])

    @property
    def heading(self) -> str:
        """The stamp as a sheet has it."""
        return _("Turn {turn} / campaign {mark}", turn=self.turn, mark=self.mark)


def stamp_in(cell: object) -> Stamp | None:
    """Return the stamp that a cell holds, if it holds one."""
    match = _STAMP.fullmatch(" ".join(cell.split())) if isinstance(cell, str) else None
    return Stamp(int(match[1]), match[2].lower()) if match else None


def describe_wrong_stamp(file: str, found: Stamp, wanted: Stamp) -> str:
    """Say how a sheet's stamp differs from that of the turn which is being entered."""
    if found.mark != wanted.mark:
        return _("{file}: this sheet was made for another campaign.", file=file)
    return _(
        "{file}: this sheet was made for turn {found}, and it is now turn {turn}.",
        file=file,
        found=found.turn,
        turn=wanted.turn,
    )
