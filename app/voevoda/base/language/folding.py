"""Two ways in which different characters can be the same text: by look, and by key."""

import difflib
import re
import unicodedata
from collections.abc import Container, Iterable

_LOOKS = str.maketrans("авеёкмнорстухі", "abeekmhopctyxi")
# The same keys in the two layouts.
_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбю"
_US = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_KEYS = str.maketrans(_RUSSIAN + "ё", _US + "t")
_TO_US = str.maketrans('Жбю№"', ":,.#@")
_TO_RUSSIAN = str.maketrans("[];',.`{}:\"<>~", "хъжэбюёХЪЖЭБЮЁ")
_WORD = re.compile(r"\w+")


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()


def by_look(text: str) -> str:
    """Fold letter case, and Cyrillic letters into their Latin look-alikes."""
    return _plain(text).translate(_LOOKS)


def by_key(text: str) -> str:
    """The keys that were struck, whichever layout was on."""
    return _plain(text).translate(_KEYS)


def other_layout(text: str) -> str:
    """Mend the keys that are a letter in one layout and punctuation in the other. `by_key` does the rest."""
    return text.translate(_TO_RUSSIAN if text.isascii() else _TO_US)


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text))


def nearest(typed: str, spellings: Iterable[str], likely: Container[str] = ()) -> list[str]:
    """Up to three spellings close to what was typed. Among equals, the likely ones come first."""
    matcher = difflib.SequenceMatcher(b=by_look(typed[:60]), autojunk=False)
    scored = []
    is_code = any(map(str.isdigit, typed))
    least = 0.3 if is_code else 0.5  # one letter is much of a code
    for spelling in dict.fromkeys(one for one in spellings if not is_code or any(map(str.isdigit, one))):
        matcher.set_seq1(by_look(spelling))
        if matcher.real_quick_ratio() >= least and matcher.quick_ratio() >= least and matcher.ratio() >= least:
            scored.append((-matcher.ratio(), spelling not in likely, spelling))
    return [spelling for score, _unlikely, spelling in sorted(scored)[:3] if score < min(scored)[0] + 0.2]


def russian_key(letter: str) -> str:
    return letter.lower().translate(str.maketrans(_US, _RUSSIAN)).upper()
