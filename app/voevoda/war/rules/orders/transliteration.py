"""The third way to read a Cyrillic letter in a code: *by sound*, as when a player writes Д2 for D2.

Nothing is ever read so. It only shows that a reading by look or by key is in doubt.
"""

_RUSSIAN_LETTERS = "абвгдеёжзийклмнопрстуфхцыэюя"
# Some letters have two usual spellings.
_SOUNDS = (
    str.maketrans(_RUSSIAN_LETTERS, "abvgdeejzijklmnoprstufhcyeuy"),
    str.maketrans(_RUSSIAN_LETTERS, "abwgdeejziyklmnoprstufxcyeuy"),
)


def spellings_by_sound(word: str) -> list[str]:
    """Return the Latin spellings of a word that has Cyrillic letters, in lower case."""
    if word.isascii():
        return []
    return list(dict.fromkeys(word.casefold().translate(sounds) for sounds in _SOUNDS))
