"""Finds things by code, by name, or by the beginning of a name."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from voevoda.base.language import by_key, by_look, words_of

Fold = Callable[[str], str]

# Shorter beginnings in the wrong layout would turn any slip into some name.
_SHORTEST_BY_KEY = 3


class Match(NamedTuple):
    kind: str
    codes: tuple[str, ...]  # more than one if it is ambiguous
    words: int
    whole: bool
    by_key: bool


class _Index:
    def __init__(self, names: Mapping[str, Iterable[str]], fold: Fold, *, coded: bool) -> None:
        self.codes: dict[str, list[str]] = {}
        for code in names if coded else ():
            self.codes.setdefault(fold(code), []).append(code)
        split = ((tuple(map(fold, words_of(name))), code) for code, spellings in names.items() for name in spellings)
        self.names = sorted(entry for entry in split if entry[0])

    def by_code(self, words: Sequence[str]) -> tuple[list[str], int]:
        if words[0] in self.codes:
            return self.codes[words[0]], 1
        # A stray space, as in "H 1".
        if len(words) > 1 and words[0].isalpha() and words[1].isdigit():
            return self.codes.get(words[0] + words[1], []), 2
        return [], 0

    def by_name(self, words: Sequence[str]) -> tuple[list[str], int, bool]:
        """The names that take up the most words, and whether they are written whole."""
        after = islice(self.names, bisect_left(self.names, ((words[0],),)), None)
        best = (0, False)
        found: list[str] = []
        for name, code in takewhile(lambda entry: entry[0][0].startswith(words[0]), after):
            count = sum(1 for _ in takewhile(lambda pair: _begins(*pair), zip(words, name, strict=False)))
            rank = (count, tuple(words[:count]) == name)
            if rank > best:
                best, found = rank, []
            if count and rank == best:
                found.append(code)
        return found, *best


def _begins(typed: str, word: str) -> bool:
    # What holds a digit is a code or a number, and is never completed.
    return word.startswith(typed) if typed.isalpha() or ";" in typed else word == typed


class Lexicon:
    def __init__(self, kind: str, names: Mapping[str, Iterable[str]], *, coded: bool = True) -> None:
        self.kind = kind
        self._names = names
        self._coded = coded
        self._indexes: dict[Fold, _Index] = {}

    def spellings(self) -> list[str]:
        return [*(self._names if self._coded else ()), *(name for names in self._names.values() for name in names)]

    def match(self, typed: Sequence[str], *, keys: bool) -> Match | None:
        """What these words begin with, read by look or by the keys struck."""
        fold = by_key if keys else by_look
        if fold not in self._indexes:
            self._indexes[fold] = _Index(self._names, fold, coded=self._coded)
        index, words = self._indexes[fold], [fold(word) for word in typed]
        coded, code_words = index.by_code(words)
        named, name_words, whole = index.by_name(words)
        if coded and not (whole and name_words > code_words):
            # A Latin and a Cyrillic code can be on the same keys. The one that is typed is meant.
            coded = [code for code in coded if code.casefold() == typed[0].casefold()] or coded
            return Match(self.kind, tuple(coded), code_words, True, keys)
        if not named or (keys and not whole and len(words[0]) < _SHORTEST_BY_KEY):
            return None
        return Match(self.kind, tuple(dict.fromkeys(named)), name_words, whole, keys)
