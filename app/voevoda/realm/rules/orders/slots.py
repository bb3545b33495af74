"""Reads the words that follow a command's verb into the values of its slots."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, Self

from voevoda.base.errors import excerpt
from voevoda.base.language import Name, nearest_spellings
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.goods import without_zeros
from voevoda.realm.rules.model.names import one_line
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.rules.model.rules import Definition, Goods, Rules
from voevoda.realm.rules.orders.declension import is_form_of
from voevoda.realm.rules.orders.lines import LONGEST_WORD
from voevoda.realm.rules.orders.words import WORD_LISTS, Slot, folded, keys_by_spelling

_COUNT = re.compile(r"[0-9]{1,9}")
_NUMBER = re.compile(r"[0-9]{1,9}([.,][0-9]{1,4})?")
_CELL = re.compile(r"\(?(?P<x>[0-9]{1,4})\s*,\s*(?P<y>[0-9]{1,4})\)?")
_STEPS = re.compile(r"(?P<count>[1-9][0-9]{0,2})?(?P<way>\D+)")
_TO = ("TO", "В", "НА")
_MOST_WORDS_IN_NAME = 3
_SHORT_LIST = 8  # a list of up to so many words is offered whole, when none of them is near to what was typed

# Ways are not folded as other words are, since letters that look alike mean different ways in the two languages.
_WAY_BY_SPELLING = {spelling: WAYS[key] for key, name in WORD_LISTS["way"].items() for spelling in name.spellings}
_WAY_BY_SPELLING |= {"NORTH": WAYS["n"], "EAST": WAYS["e"], "SOUTH": WAYS["s"], "WEST": WAYS["w"]}
_WAY_BY_SPELLING |= {"СЕВЕР": WAYS["n"], "ВОСТОК": WAYS["e"], "ЮГ": WAYS["s"], "ЗАПАД": WAYS["w"]}
# The Russian ways that can be typed in Latin letters, and the English one that can be typed in a Russian letter.
_WAY_BY_SPELLING |= {"C": WAYS["n"], "B": WAYS["e"], "CB": WAYS["ne"], "Е": WAYS["e"]}


class Leg(NamedTuple):
    """Part of a path. With steps, it is so many in the way `to`; with none, it is straight to the cell `to`."""

    to: Cell
    steps: int = 0


class Vocabulary(NamedTuple):
    """The names that fit in one kind of slot."""

    names: dict[str, Name]  # by key
    keys: dict[str, str]  # by folded spelling

    @classmethod
    def of(cls, names: dict[str, Name]) -> Self:
        return cls(names, keys_by_spelling(names))


_WORD_LISTS = {key: Vocabulary.of(words) for key, words in WORD_LISTS.items()}


def vocabularies_of(rules: Rules) -> dict[str, Vocabulary]:
    """Return the vocabulary for each kind of slot that depends on the rules."""
    return {
        "technologies": Vocabulary.of(_names_in(rules.technologies)),
        "buildings": Vocabulary.of(_names_in(rules.buildings)),
        "improvements": Vocabulary.of(_names_in(rules.improvements)),
        "items": Vocabulary.of(_names_in(rules.items)),
        "goods": Vocabulary.of(WORD_LISTS["stock"] | _names_in(rules.items)),
    }


def _names_in(catalogue: Mapping[str, Definition]) -> dict[str, Name]:
    return {key: definition.name for key, definition in catalogue.items()}


class SlotReader:
    """Takes slots' values from the front of a run of words."""

    def __init__(self, words: list[str], vocabularies: dict[str, Vocabulary]) -> None:
        self.words = words  # that are not yet read
        self._vocabularies = vocabularies

    def read(self, slot: Slot) -> object:
        """Return a slot's value, or raise `FaultError`. A thing is returned as it was typed."""
        if not self.words:
            raise FaultError(Cause.MISSING_WORD, slot.key)
        match slot.kind:
            case "thing" | "code" | "secret":
                return self.words.pop(0)
            case "things":
                return self._take_all()
            case "count":
                return self._read_count()
            case "share":
                return self._read_percentage()
            case "number":
                return self._read_number()
            case "text" | "message":
                return self._read_text()
            case "word":
                return self._read_name(_WORD_LISTS[slot.among])
            case "technologies" | "buildings" | "improvements" | "items":
                return self._read_name(self._vocabularies[slot.kind])
            case "equipment":
                return self._read_names(self._vocabularies["items"])
            case "subjects":
                return self._read_names(self._vocabularies["technologies"])
            case "goods":
                return self._read_goods()
            case "path":
                return self._read_path()
            case "cell":
                return self._read_cell()

    def _take_all(self) -> tuple[str, ...]:
        words = tuple(self.words)
        self.words.clear()
        return words

    def _read_count(self) -> int:
        typed = self.words.pop(0)
        digits = typed.removesuffix("%")
        if not _COUNT.fullmatch(digits):
            raise FaultError(Cause.NOT_A_COUNT, excerpt(typed, LONGEST_WORD))
        return int(digits)

    def _read_percentage(self) -> int:
        typed = self.words.pop(0)
        digits = typed.removesuffix("%")
        if not _COUNT.fullmatch(digits) or int(digits) > 100:
            raise FaultError(Cause.NOT_A_PERCENTAGE, excerpt(typed, LONGEST_WORD))
        return int(digits)

    def _read_number(self) -> Fraction:
        typed = self.words.pop(0)
        if not _NUMBER.fullmatch(typed):
            raise FaultError(Cause.NOT_A_NUMBER, excerpt(typed, LONGEST_WORD))
        return Fraction(typed.replace(",", "."))

    def _read_text(self) -> str:
        """Read all the words as one printable line, so that quotes may be left out."""
        return one_line(" ".join(self._take_all()))

    def _read_name(self, vocabulary: Vocabulary) -> str:
        """Return the key of the longest name that comes next. A name of several words needs no quotes."""
        for length in range(min(_MOST_WORDS_IN_NAME, len(self.words)), 0, -1):
            if key := vocabulary.keys.get(folded("".join(self.words[:length]))):
                del self.words[:length]
                return key
        # Only a word that is nothing as it stands may be a declined one, and only if it can mean one thing.
        for length in range(min(_MOST_WORDS_IN_NAME, len(self.words)), 0, -1):
            words = " ".join(self.words[:length]).split()
            keys = [key for key, name in vocabulary.names.items() if is_form_of(words, name.ru or name.en)]
            if len(keys) == 1:
                del self.words[:length]
                return keys[0]
        typed = self.words[0]
        raise FaultError(Cause.UNKNOWN_WORD, excerpt(typed, LONGEST_WORD), nearest=_suggestions(typed, vocabulary))

    def _read_names(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        keys = []
        while self.words:
            keys.append(self._read_name(vocabulary))
        return tuple(keys)

    def _read_goods(self) -> Goods:
        goods: Goods = {}
        while self.words:
            count = self._read_count()
            if not self.words:
                raise FaultError(Cause.MISSING_WORD, "item")
            key = self._read_name(self._vocabularies["goods"])
            goods[key] = goods.get(key, 0) + count
        return without_zeros(goods)

    def _read_cell(self) -> Cell:
        if len(self.words) > 1 and self.words[0].upper() in (*_TO, "ДО"):
            del self.words[0]
        typed = self.words.pop(0)
        cell = _CELL.fullmatch(typed)
        if cell is None:
            raise FaultError(Cause.NOT_A_CELL, excerpt(typed, LONGEST_WORD))
        return int(cell["x"]), int(cell["y"])

    def _read_path(self) -> tuple[Leg, ...]:
        legs = []
        while self.words:
            typed = self.words.pop(0).upper()
            if typed in _TO and self.words and _CELL.fullmatch(self.words[0]):
                continue  # before a cell, the Russian "В" is "to" and not east
            if _COUNT.fullmatch(typed) and self.words and not self.words[0][:1].isdigit():
                typed += self.words.pop(0).upper()  # "3 N" is "3N"
            legs.append(_leg_from(typed))
        return tuple(legs)


def _leg_from(typed: str) -> Leg:
    if cell := _CELL.fullmatch(typed):
        return Leg((int(cell["x"]), int(cell["y"])))
    steps = _STEPS.fullmatch(typed)
    if steps and steps["way"] in _WAY_BY_SPELLING:
        return Leg(_WAY_BY_SPELLING[steps["way"]], int(steps["count"] or 1))
    raise FaultError(Cause.NOT_A_STEP, excerpt(typed, LONGEST_WORD))


def _suggestions(typed: str, vocabulary: Vocabulary) -> list[str]:
    """Return the names that are nearest to a word, in its own alphabet, or else all of a short list."""
    names = vocabulary.names.values()
    spellings = [spelling for name in names for spelling in name.spellings if spelling.isascii() == typed.isascii()]
    if near := nearest_spellings(typed, spellings):
        return list(near)
    return list(map(str, names)) if len(names) <= _SHORT_LIST else []
