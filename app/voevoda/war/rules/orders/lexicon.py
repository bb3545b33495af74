"""Finds things by code, by name, or by the beginning of a name.

Typed words can be read in two ways. *By look*, a Cyrillic letter is the Latin one that looks the same. *By key*, it is
the Latin one on the same key, as when the master has forgotten to switch the keyboard's layout.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from voevoda.base.language import fold_by_key, fold_by_look, words_of
from voevoda.war.rules.orders.transliteration import spellings_by_sound

WordKind = Literal["verb", "sector", "unit", "serial", "item", "faction"]

# A function that gives one spelling to all the words that are read alike.
_Fold = Callable[[str], str]

# In the wrong layout, a shorter beginning than this would turn any slip into some name.
_SHORTEST_BEGINNING_BY_KEY = 3


class Match(NamedTuple):
    """What some typed words name."""

    kind: WordKind
    codes: tuple[str, ...]  # more than one if the words are ambiguous
    word_count: int  # how many of the typed words it takes up
    is_whole: bool  # whether they are a code or a whole name, and not only a name's beginning
    is_by_key: bool


class Lexicon:
    """The things of one kind that a card may name."""

    def __init__(self, kind: WordKind, names: Mapping[str, Iterable[str]], *, has_codes: bool = True) -> None:
        """`names` has the spellings of each thing's name, by its code. Without `has_codes`, only names are found."""
        self.kind = kind
        self._names = names
        self._has_codes = has_codes
        self._indexes: dict[_Fold, _Index] = {}  # Each is made when it is first needed.

    def spellings(self) -> list[str]:
        """Return every code and name."""
        spellings = list(self._names) if self._has_codes else []
        for names in self._names.values():
            spellings += names
        return spellings

    def match(self, typed: Sequence[str], *, use_keys: bool) -> Match | None:
        """Return what these words begin with, read by look or by key."""
        fold = fold_by_key if use_keys else fold_by_look
        index = self._index(fold)
        words = list(map(fold, typed))
        by_code = index.find_code(words)
        is_only_a_code = by_code.word_count == len(words)
        by_name = _NO_HITS if is_only_a_code else index.find_name(words)

        # A code wins, unless a whole name takes up more of the words.
        is_name_longer = by_name.is_whole and by_name.word_count > by_code.word_count
        if by_code.codes and not is_name_longer:
            # A Latin and a Cyrillic code can be on the same keys. Then the one that is typed is meant.
            codes = tuple(by_code.codes)
            if len(codes) > 1:
                codes = tuple(code for code in codes if code.casefold() == typed[0].casefold()) or codes
            return Match(self.kind, codes, by_code.word_count, is_whole=True, is_by_key=use_keys)

        if not by_name.codes:
            return None
        if use_keys and not by_name.is_whole and len(words[0]) < _SHORTEST_BEGINNING_BY_KEY:
            return None
        codes = tuple(dict.fromkeys(by_name.codes))
        return Match(self.kind, codes, by_name.word_count, by_name.is_whole, is_by_key=use_keys)

    def codes_by_sound(self, typed: Sequence[str]) -> list[str]:
        """Return the codes that these words begin with, if their Cyrillic letters stand for sounds."""
        index = self._index(fold_by_look)
        codes: list[str] = []
        for spelling in spellings_by_sound(typed[0]):
            codes += index.find_code([spelling, *typed[1:]]).codes
        return codes

    def _index(self, fold: _Fold) -> "_Index":
        if fold not in self._indexes:
            self._indexes[fold] = _Index(self._names, fold, has_codes=self._has_codes)
        return self._indexes[fold]


class _Hits(Struct, frozen=True):
    """What an index has found for some words."""

    codes: Sequence[str] = ()
    word_count: int = 0
    is_whole: bool = False


_NO_HITS = _Hits()


class _Index:
    """A lexicon's codes and names, folded in one way. The words that it is asked for must be folded in the same."""

    def __init__(self, names: Mapping[str, Iterable[str]], fold: _Fold, *, has_codes: bool) -> None:
        self._spellings = names
        self._fold = fold
        self._codes: dict[str, list[str]] = {}  # by folded code
        if has_codes:
            for code in names:
                self._codes.setdefault(fold(code), []).append(code)

    @cached_property
    def _names(self) -> list[tuple[tuple[str, ...], str]]:
        """The words of each name with its code, sorted. Cards that use only codes never need them."""
        names = []
        for code, spellings in self._spellings.items():
            for spelling in spellings:
                if name_words := tuple(map(self._fold, words_of(spelling))):
                    names.append((name_words, code))
        return sorted(names)

    def find_code(self, words: Sequence[str]) -> _Hits:
        """Return the codes that the first word spells, or the first two if a stray space parts them, as in "H 1"."""
        if codes := self._codes.get(words[0]):
            return _Hits(codes, word_count=1, is_whole=True)
        may_be_parted = len(words) > 1 and words[0].isalpha() and words[1].isdigit()
        if may_be_parted and words[0] + words[1] in self._codes:
            return _Hits(self._codes[words[0] + words[1]], word_count=2, is_whole=True)
        return _NO_HITS

    def find_name(self, words: Sequence[str]) -> _Hits:
        """Return the codes of the names that take up the most words. Of those, names that are typed whole win."""
        first_candidate = bisect_left(self._names, ((words[0],),))
        best_rank = (0, False)
        codes: list[str] = []
        for position in range(first_candidate, len(self._names)):
            name_words, code = self._names[position]
            if not name_words[0].startswith(words[0]):
                break
            word_count = _count_matching_words(words, name_words)
            is_whole = tuple(words[:word_count]) == name_words
            rank = (word_count, is_whole)
            if rank > best_rank:
                best_rank = rank
                codes = [code]
            elif word_count and rank == best_rank:
                codes.append(code)
        return _Hits(codes, *best_rank) if codes else _NO_HITS


def _count_matching_words(typed_words: Sequence[str], name_words: Sequence[str]) -> int:
    """Return how many typed words, from the first, each stand for the name's word in the same place."""
    count = 0
    for typed, word in zip(typed_words, name_words, strict=False):
        # What holds a digit is a code or a number, and is never completed. A semicolon is the key of the letter "ж".
        may_be_cut_short = typed.isalpha() or ";" in typed
        matches = word.startswith(typed) if may_be_cut_short else word == typed
        if not matches:
            break
        count += 1
    return count
