"""Two ways in which different characters can be the same text: they look alike, or they are on the same key."""

import re
import unicodedata
from collections.abc import Container, Iterable
from typing import NamedTuple

_CYRILLIC_TO_LOOKALIKE = str.maketrans("авеёкмнорстухі", "abeekmhopctyxi")

# The same keys in the two layouts.
_RUSSIAN_KEYS = "йцукенгшщзхъфывапролджэячсмитьбю"
_US_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_RUSSIAN_TO_US_KEY = str.maketrans(_RUSSIAN_KEYS + "ё", _US_KEYS + "t")  # ё counts as е
_US_TO_RUSSIAN_KEY = str.maketrans(_US_KEYS, _RUSSIAN_KEYS)
_RUSSIAN_TO_US_PUNCTUATION = str.maketrans('Жбю№"', ":,.#@")
_US_PUNCTUATION_TO_RUSSIAN = str.maketrans("[];',.`{}:\"<>~", "хъжэбюёХЪЖЭБЮЁ")

_WORD = re.compile(r"\w+")

_MOST_SUGGESTIONS = 3
_LONGEST_COMPARED = 60  # characters
# Likeness runs from 0 to 1.
_LEAST_LIKENESS_OF_WORDS = 0.5
_LEAST_LIKENESS_OF_CODES = 0.3  # one letter is much of a code
_LIKENESS_SPREAD = 0.2  # a suggestion is less than this much worse than the best


def _fold(text: str, letters: dict[int, int]) -> str:
    if text.isascii():
        return text.lower()  # Only Cyrillic letters are folded into others.
    return unicodedata.normalize("NFKC", text).casefold().translate(letters)


def fold_by_look(text: str) -> str:
    """Fold letter case, and Cyrillic letters into their Latin look-alikes."""
    return _fold(text, _CYRILLIC_TO_LOOKALIKE)


def fold_by_key(text: str) -> str:
    """Fold letter case, and letters into the keys that were struck, whichever layout was on."""
    return _fold(text, _RUSSIAN_TO_US_KEY)


def swap_layout_punctuation(text: str) -> str:
    """Mend the keys that are a letter in one layout and punctuation in the other. Folding by key does the rest."""
    return text.translate(_US_PUNCTUATION_TO_RUSSIAN if text.isascii() else _RUSSIAN_TO_US_PUNCTUATION)


def russian_key(letter: str) -> str:
    """Return the Russian capital that shares a key with this Latin letter."""
    return letter.lower().translate(_US_TO_RUSSIAN_KEY).upper()


def words_of(text: str) -> list[str]:
    """Return the runs of letters and digits in a text."""
    return _WORD.findall(unicodedata.normalize("NFKC", text))


class _Suggestion(NamedTuple):
    """A spelling that is close to what was typed. The best one sorts first."""

    negated_likeness: float
    is_unlikely: bool
    spelling: str


def nearest_spellings(typed: str, spellings: Iterable[str], likely: Container[str] = ()) -> list[str]:
    """Return up to three spellings that are close to what was typed. Among equals, the likely ones come first."""
    from difflib import SequenceMatcher  # only a mistake needs it

    least = _LEAST_LIKENESS_OF_WORDS
    if _has_digit(typed):  # it is a code, so only codes are offered
        least = _LEAST_LIKENESS_OF_CODES
        spellings = filter(_has_digit, spellings)
    matcher = SequenceMatcher(b=fold_by_look(typed[:_LONGEST_COMPARED]), autojunk=False)
    suggestions = []
    for spelling in dict.fromkeys(spellings):
        matcher.set_seq1(fold_by_look(spelling))
        # The first two are cheap upper bounds of the third.
        if matcher.real_quick_ratio() >= least and matcher.quick_ratio() >= least and matcher.ratio() >= least:
            suggestions.append(_Suggestion(-matcher.ratio(), spelling not in likely, spelling))
    if not suggestions:
        return []
    best = sorted(suggestions)[:_MOST_SUGGESTIONS]
    cutoff = best[0].negated_likeness + _LIKENESS_SPREAD
    return [suggestion.spelling for suggestion in best if suggestion.negated_likeness < cutoff]


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
