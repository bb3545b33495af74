"""Warns of letters that no font on this computer has. On paper each comes out as an empty block."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from msgspec import Struct
from msgspec.structs import astuple
from PySide6.QtGui import QTextLayout

from voevoda.base.errors import excerpt
from voevoda.base.language import _, ngettext
from voevoda.documents.output import ensure_qt_application
from voevoda.documents.sheet import SMALLEST_TYPE
from voevoda.painting.fonts import font

_NO_GLYPH = 0
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Zs", "Zl", "Zp")  # controls, marks of direction, and spaces
_MOST_NAMES = 5
_MOST_LETTERS = 6  # of one name


def describe_missing_letters(printed: object, names: object) -> list[str]:
    """Return a warning for each name that will not print whole, with its missing letters.

    `printed` holds what goes on paper, and `names` the game's own strings, each in any nest of records. Where none of
    those names accounts for a letter, as in a ruling's reason, the word that has it is quoted.
    """
    texts = set(_strings_in(printed))
    missing = {letter for letter in set().union(*texts) if not _can_print(letter)}
    if not missing:
        return []
    flawed_text = "\n".join(sorted(text for text in texts if not missing.isdisjoint(text)))
    known_names = {name for name in _strings_in(names) if not missing.isdisjoint(name)}
    flawed_names = []
    # The longest go first, since one name may be part of another.
    for name in sorted(known_names, key=lambda name: (-len(name), name)):
        if name in flawed_text:
            flawed_names.append(name)
            flawed_text = flawed_text.replace(name, " ")
    flawed_names += dict.fromkeys(word for word in flawed_text.split() if not missing.isdisjoint(word))
    warnings = [_describe_name(name, missing) for name in flawed_names[:_MOST_NAMES]]
    if more := len(flawed_names) - len(warnings):
        warnings.append(ngettext("{n} more name has such letters.", "{n} more names have such letters.", more))
    return [*warnings, _("Change the name, or install a font that has those letters.")]


def _describe_name(name: str, missing: set[str]) -> str:
    letters = list(dict.fromkeys(letter for letter in name if letter in missing))
    # The letter itself is a block on the screen too, so its number goes with it.
    listed = [f"{letter} (U+{ord(letter):04X})" for letter in letters[:_MOST_LETTERS]]
    if len(letters) > _MOST_LETTERS:
        listed.append("…")
    return _("“{name}” prints with blocks: no font here has {letters}.", name=excerpt(name), letters=", ".join(listed))


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct):
        yield from _strings_in(astuple(value))
    elif isinstance(value, Mapping):
        yield from _strings_in(list(value.items()))
    elif isinstance(value, Iterable) and not isinstance(value, bytes):
        for part in value:
            yield from _strings_in(part)


@cache
def _can_print(letter: str) -> bool:
    """Return whether the bundled font has a letter, or else any of the system's fonts, which Qt then borrows from."""
    if letter.isascii() or unicodedata.category(letter) in _UNSEEN_CATEGORIES:
        return True
    ensure_qt_application()
    layout = QTextLayout(letter, font(SMALLEST_TYPE))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(_NO_GLYPH not in run.glyphIndexes() for run in layout.glyphRuns())
