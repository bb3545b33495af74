"""The sides of a job, in the order in which they leave the printer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.sheet import Booklet, SheetNumber


class Side(NamedTuple):
    """One side of a sheet, or one piece of a roll."""

    booklet: Booklet
    page: int
    is_back: bool
    sheet: SheetNumber | None = None

    @property
    def size(self) -> QSizeF:
        return self.booklet.size_of(self.page)

    def paint(self, painter: QPainter) -> None:
        self.booklet.paint(painter, self.page, self.is_back, self.sheet)


def sides_of(booklets: Sequence[Booklet], *, duplex: bool = False, numbered: bool = False) -> list[Side]:
    """Return a job's sides. If it is numbered, each sheet has its number on its front. Pieces of a roll have none."""
    count = count_sheets(booklets, duplex=duplex)
    sides = []
    sheet = 0
    for booklet in booklets:
        for index, side in enumerate(booklet.sides(duplex=duplex)):
            begins_sheet = not booklet.paper.is_roll and not (duplex and index % 2)
            sheet += begins_sheet
            number = SheetNumber(sheet, count) if numbered and begins_sheet else None
            sides.append(Side(booklet, side.page, side.is_blank_back, number))
    return sides


def count_sheets(booklets: Sequence[Booklet], *, duplex: bool) -> int:
    """Return how many sheets the booklets take. What goes on a roll takes none."""
    sides = sum(len(booklet.sides(duplex=duplex)) for booklet in booklets if not booklet.paper.is_roll)
    return math.ceil(sides / 2) if duplex else sides
