"""Breaks a sector's name into the lines in which it may fit its county."""

import re
from collections.abc import Iterator

_VOWELS = "аеёиоуыэюя"
# Russian is broken between a vowel, with any consonants that close its syllable, and a consonant that opens the next.
_SYLLABLE_END = re.compile(rf"(?<=[{_VOWELS}])[^{_VOWELS}\W]*?[ьъ]?(?=[^{_VOWELS}ьъй\W][{_VOWELS}])")
_FEWEST_LETTERS = 3  # on either side of a hyphen


def ways_to_write(name: str) -> Iterator[tuple[str, ...]]:
    """Yield a name's lines: first as one, then as two that are as even as can be. Only a Russian word is hyphenated."""
    yield (name,)
    breaks = [(name[: gap.end()].rstrip(), name[gap.end() :]) for gap in re.finditer(r"[ -](?=\S)", name)]
    if not breaks:
        places = [end.end() for end in _SYLLABLE_END.finditer(name.lower())]
        room = range(_FEWEST_LETTERS, len(name) - _FEWEST_LETTERS + 1)
        breaks = [(name[:place] + "-", name[place:]) for place in places if place in room]
    if breaks:
        yield min(breaks, key=lambda lines: max(map(len, lines)))
