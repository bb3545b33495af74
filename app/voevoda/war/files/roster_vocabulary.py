"""Finds the thing that a cell of a roster names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from voevoda.base.errors import RefusalError, excerpt, with_suggestions
from voevoda.base.language import LANGUAGES, _, fold_by_key, fold_by_look, using_language
from voevoda.war.files.roster_rows import RosterRow, column_heading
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
        things = self._things_named(word)
        if len(things) == 1:
            return next(iter(things))
        if not word:
            raise RefusalError(_("{name} is missing.", name=column_heading(column)))
        problem = _("{column}: “{typed}” names no one thing.", column=column_heading(column), typed=excerpt(word))
        if self._short_list:
            raise RefusalError(f"{problem} ({comma_list(self._short_list)})")
        raise RefusalError(with_suggestions(problem, word, self._spellings))

    def _things_named(self, word: str) -> set[Thing]:
        folded = fold_by_look(word)
        if things := self._things_by_look.get(folded) or self._things_by_key.get(fold_by_key(word)):
            return things
        begun: set[Thing] = set()
        if self._short_list and word:
            for spelling, things in self._things_by_look.items():
                if spelling.startswith(folded):
                    begun |= things
        return begun


def translated_vocabulary(keys: Iterable[Key], name_of: Callable[[Key], str]) -> Vocabulary[Key]:
    """Return the vocabulary of a few things, each of which goes by its key and by its name in every language."""
    spellings: dict[Key, list[str]] = {key: [key] for key in keys}
    for language in LANGUAGES:
        with using_language(language):
            for key, words in spellings.items():
                words.append(name_of(key))
    return Vocabulary(spellings, short_list=[name_of(key) for key in spellings])
