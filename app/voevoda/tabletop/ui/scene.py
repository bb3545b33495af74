"""What a tab asks the table's view to show."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from voevoda.tabletop.rules.table import Formation, Move, Table
from voevoda.tabletop.rules.verdict import Breach

# A tint over the places that a unit can reach: the part of the table that it covers, and its image.
ReachWash = tuple[QRectF, QImage]


class TableScene(NamedTuple):
    """A table, and whatever is to be painted over it."""

    table: Table
    selected_unit: str = ""
    move: Move | None = None  # the move whose markers are shown
    mover: Formation | None = None  # the unit as it stood when that move began
    next_turn: float | None = None  # the turn of a marker that is aimed, but not yet laid
    ghost: Formation | None = None  # an outline of the unit at the other end of its move
    breach: Breach | None = None
    is_draft: bool = False  # the move is being laid, so the distances to keep and the placeholder are shown
    reach_wash: ReachWash | None = None
