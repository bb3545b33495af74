"""Finds the thing that a cell of a roster names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from voevoda.base.errors import RefusalError, excerpt, with_suggestions
from voevoda.base.language import LANGUAGES, _, fold_by_key, fold_by_look, using_language
from voevoda.war.files.roster_rows import RosterRow, column_heading
from voevoda.war.rules.orders.transliteration import spellings_by_sound
from voevoda.war.text.names import comma_list

Thing = TypeVar("Thing")
Key = TypeVar("Key", bound=str)


class Vocabulary(Generic[Thing]):
    """The words that may be written for each of some things, in any letter case, keyboard layout or language."""

    def __init__(self, spellings: Mapping[Thing, Iterable[str]], short_list: Sequence[str] = ()) -> None:
        """`short_list` names the things, if they are few. A refusal then lists them, and a word may be cut short."""
        self._short_list = short_list
        self._spellings: list[str] = []
        self._things_by_look: dict[str, set[Thing]] = {}
        self._things_by_key: dict[str, set[Thing]] = {}
        for thing, words in spellings.items():
            for word in words:
                self._spellings.append(word)
                self._things_by_look.setdefault(fold_by_look(word), set()).add(thing)
                self._things_by_key.setdefault(fold_by_key(word), set()).add(thing)

    def read(self, row: RosterRow, column: str) -> Thing:
        """Return the thing that a cell names, or refuse the cell."""
        return self.read_word(row.get(column, ""), column)

    def read_word(self, word: str, column: str) -> Thing:
        """Return the thing that a word from this column names, or refuse the word."""
        things = self._things_named(word) or self._things_named(word.removesuffix("."))
        if len(things) == 1:
            return next(iter(things))
        if not word:
            raise RefusalError(_("{name} is missing.", name=column_heading(column)))
        if things and not self._short_list:
            listed = comma_list(sorted(map(str, things)))
            cause = _("“{typed}” has more than one reading: {listed}.", typed=excerpt(word), listed=listed)
            raise RefusalError(f"{column_heading(column)}: {cause}")
        problem = _("{column}: “{typed}” names no one thing.", column=column_heading(column), typed=excerpt(word))
        if self._short_list:
            raise RefusalError(f"{problem} ({comma_list(self._short_list)})")
        raise RefusalError(with_suggestions(problem, word, self._spellings))

    def find_whole(self, word: str) -> Thing | None:
        """Return the one thing that is spelt just so, if there is one."""
        things = self._things_by_look.get(fold_by_look(word), set())
        return next(iter(things)) if len(things) == 1 else None

    def _things_named(self, word: str) -> set[Thing]:
        folded = fold_by_look(word)
        if things := self._things_by_look.get(folded):
            return things
        if things := self._things_by_key.get(fold_by_key(word)):
            return things | self._things_by_sound(word)
        begun: set[Thing] = set()
        if self._short_list and word:
            for spelling, things in self._things_by_look.items():
                if spelling.startswith(folded):
                    begun |= things
        return begun

    def _things_by_sound(self, word: str) -> set[Thing]:
        return {thing for spelling in spellings_by_sound(word) for thing in self._things_by_look.get(spelling, ())}


def translated_vocabulary(
    keys: Iterable[Key], name_of: Callable[[Key], str], other_names_of: Callable[[Key], Iterable[str]] = lambda _key: ()
) -> Vocabulary[Key]:
    """Return the vocabulary of a few things, each of which goes by its key and by its name in every language.

    It goes by its other names too, but for those that are some thing's own.
    """
    spellings: dict[Key, list[str]] = {key: [key] for key in keys}
    for language in LANGUAGES:
        with using_language(language):
            for key, words in spellings.items():
                words.append(name_of(key))
    own_words = {fold_by_look(word) for words in spellings.values() for word in words}
    for key, words in spellings.items():
        words += [name for name in other_names_of(key) if fold_by_look(name) not in own_words]
    return Vocabulary(spellings, short_list=[name_of(key) for key in spellings])


class KnownCodes:
    """The codes of a game's units or of its cards. A row may name one of them, or bring a new one."""

    def __init__(self, codes: Iterable[str]) -> None:
        self._by_look: dict[str, str] = {}
        self._by_key: dict[str, str] = {}
        self._has_cyrillic = False  # only then is a new code in Cyrillic letters likely to be meant as it stands
        for code in codes:
            self.add(code)

    def add(self, code: str) -> None:
        self._by_look[fold_by_look(code)] = code
        self._by_key[fold_by_key(code)] = code
        self._has_cyrillic |= not code.isascii()

    def read(self, typed: str, column: str, *, may_be_new: bool) -> str:
        """Return the known code that was typed, or else the text as it is. Refuse text that may be either of two."""
        if code := self._by_look.get(fold_by_look(typed)):
            return code
        if may_be_new and (typed.isascii() or self._has_cyrillic):
            return typed
        by_key = self._by_key.get(fold_by_key(typed))
        by_sound = [self._by_look[spelling] for spelling in spellings_by_sound(typed) if spelling in self._by_look]
        readings = list(dict.fromkeys(filter(None, [by_key, *by_sound])))
        if readings == [by_key] and not may_be_new:
            return readings[0]
        if readings:
            cause = _(
                "“{typed}” may stand for {listed}. Write it in Latin letters.",
                typed=excerpt(typed),
                listed=comma_list(readings),
            )
            raise RefusalError(f"{column_heading(column)}: {cause}")
        return typed
