"""Measures the text of a tick card, and fits it to its place. Lengths are in millimetres."""

from voevoda.documents.sheet import MM, SMALLEST_TYPE
from voevoda.painting.fonts import elided, font, width_of
from voevoda.war.printing.ticks.layout import Words

NARROWEST = 0.68  # the most that text is squeezed before it is cut short


def text_width(text: str, size: int = SMALLEST_TYPE, *, bold: bool = False) -> float:
    """Return the width of a text that is not squeezed."""
    return width_of(text, font(size, bold=bold)) / MM


def fit_words(
    left: float, middle: float, text: str, room: float, size: int = SMALLEST_TYPE, *, bold: bool = False
) -> Words:
    """Return a text that is no wider than the room: squeezed if need be, and cut short if that is not enough."""
    width = text_width(text, size, bold=bold)
    squeeze = min(1, room / width) if width else 1
    if squeeze < NARROWEST:
        squeeze = NARROWEST
        text = elided(text, font(size, bold=bold), room * MM / NARROWEST)
    return Words(round(left, 1), round(middle, 1), text, size, bold, round(squeeze, 2))


def width_of_words(words: Words) -> float:
    """Return the width of a text as it is printed."""
    return text_width(words.text, words.size, bold=words.is_bold) * words.squeeze
