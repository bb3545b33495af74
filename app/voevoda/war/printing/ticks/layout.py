"""Everything that is printed on one tick card, and where. Lengths are in millimetres from the card's top left.

A card is read by the layout that it was printed with, so these records are stored: add to them, never change them.
"""

from msgspec import Struct

Rect = tuple[float, float, float, float]  # x, y, width and height


class TickBox(Struct, frozen=True, array_like=True):
    """A box to tick."""

    phase: int  # counted from 1
    action: str  # as it would be typed, in English
    rect: Rect


class Words(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One line of text."""

    left: float
    middle: float
    text: str
    size: int  # in 96ths of an inch
    is_bold: bool = False
    squeeze: float = 1  # its width, as a share of the usual


class TickLayout(Struct, frozen=True):
    """One unit's card for one turn."""

    unit: str
    faction: str
    turn: int
    phases: int
    size: tuple[float, float]
    frame: Rect
    code: Rect  # of the QR code
    shield: Rect
    write_in: Rect
    boxes: tuple[TickBox, ...]
    words: tuple[Words, ...]
    lines: tuple[Rect, ...]  # each from its x and y, by its width and height
