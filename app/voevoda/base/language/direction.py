"""Keeps a user's text from changing the direction of whatever is written after it."""

import re
import unicodedata

# Unicode's embeddings, overrides and isolates, and its two invisible right-to-left marks. Hebrew and Arabic letters
# carry their own direction, and need none of these. The joiners that emoji and Persian need are not among them.
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f\u061c"
LEFT_TO_RIGHT_MARK = "\u200e"
_RIGHT_TO_LEFT_BLOCKS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"

_RIGHT_TO_LEFT_LETTER = re.compile(f"[{_RIGHT_TO_LEFT_BLOCKS}]")
_CONTROL_OR_LETTER = re.compile(f"[{_DIRECTION_CONTROLS}{_RIGHT_TO_LEFT_BLOCKS}]")


def without_direction_controls(text: str) -> str:
    """Return the text without the invisible characters that would reverse what follows them."""
    if text.isascii():
        return text
    for control in _DIRECTION_CONTROLS:  # on a whole stored turn, this is far quicker than a pattern
        if control in text:
            text = text.replace(control, "")
    return text


def tidy_unicode(text: str) -> str:
    """Return a user's text with no direction controls, and with each accent joined to its letter.

    A Mac may save й as two characters, which would then not equal the й that is typed.
    """
    return unicodedata.normalize("NFC", without_direction_controls(text))


def affects_direction(text: str) -> bool:
    """Return whether the text has a direction control or a right-to-left letter."""
    return not text.isascii() and _CONTROL_OR_LETTER.search(text) is not None


def embedded(text: str) -> str:
    """Return a user's text, made fit to stand inside a sentence.

    A Hebrew or Arabic name would draw the numbers and signs after it into its own direction, so it is fenced off with
    invisible marks. Unlike Unicode's isolates, these do no harm when a line is cut short between them.
    """
    if not affects_direction(text):
        return text
    text = without_direction_controls(text)
    if _RIGHT_TO_LEFT_LETTER.search(text):
        return f"{LEFT_TO_RIGHT_MARK}{text.strip(LEFT_TO_RIGHT_MARK)}{LEFT_TO_RIGHT_MARK}"
    return text
