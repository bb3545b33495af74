"""Finds the person whom the master means by a few typed letters, or by a name without its title (L1)."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _, fold_by_key, fold_by_look, words_of
from voevoda.war.rules.model.people import NO_NAME, Person, folded_name, may_be_one_person, people_in_play

_MOST_NAMED = 4  # of the people whom a text may mean
_FEWEST_LETTERS = 3  # that can stand for a longer name in an owner's field
_NUMBER = re.compile(r"\d+")


class Twins(NamedTuple):
    """The ids of two people of one faction who may be the same. The second has the fuller name."""

    person: str
    into: str


def people_meant(typed: str, people: Mapping[str, Person], faction: str | None = None) -> list[str]:
    """Return the ids of the people whom a text may mean, in a faction or in any. Only the best kind of match counts.

    The best is the whole name. Then come names with a word that begins with each typed word, in either keyboard
    layout. Last come names that differ by a title or a slip of the pen.
    """
    present = people_in_play(people, faction)
    if not typed.strip():
        return list(present)
    for fits in (_is_whole_name, _begins_words, _is_much_like):
        if found := [key for key, person in present.items() if fits(typed, person.name)]:
            return found
    return []


def _is_whole_name(typed: str, name: Name) -> bool:
    return folded_name(typed) in map(folded_name, name.spellings)


def _begins_words(typed: str, name: Name) -> bool:
    """Return whether each typed word begins a word of a name, in either language and either keyboard layout."""
    for fold in (fold_by_look, fold_by_key):
        # Some keys are letters in one layout and punctuation in the other, so the typed text is split at spaces alone.
        beginnings = fold(typed).split()
        for spelling in name.spellings:
            words = [fold(word) for word in (*words_of(spelling), *spelling.split())]
            if all(any(word.startswith(beginning) for word in words) for beginning in beginnings):
                return True
    return False


def _is_much_like(typed: str, name: Name) -> bool:
    return may_be_one_person(Name(typed), name)


def namesakes(typed: str, people: Mapping[str, Person]) -> list[str]:
    """Return the ids of the people, in any faction, whose whole name a text is."""
    return [key for key, person in people_in_play(people).items() if _is_whole_name(typed, person.name)]


def people_named(typed: str, people: Mapping[str, Person], faction: str | None = None) -> list[str]:
    """Return those of `people_meant` that a finished text may stand for.

    A letter or two stand for no longer name, and "Guard 1" does not stand for "Guard 10".
    """
    keys = people_meant(typed, people, faction)
    if len(typed) < _FEWEST_LETTERS:
        return [key for key in keys if _is_whole_name(typed, people[key].name)]
    numbers = set(_NUMBER.findall(typed))
    return [key for key in keys if numbers <= set(_NUMBER.findall(" ".join(people[key].name.spellings)))]


def owner_named(typed: str, people: Mapping[str, Person], faction: str | None) -> Name:
    """Return the name of the faction's person whom a text means. If it means nobody, it names a new person.

    A text that could mean several is refused.
    """
    typed = " ".join(typed.split())
    if not typed:
        return NO_NAME
    names = [people[key].name for key in people_named(typed, people, faction)]
    if len(names) > 1:
        listed = ", ".join(map(str, names[:_MOST_NAMED])) + ("…" if len(names) > _MOST_NAMED else "")
        raise RefusalError(_("“{typed}” could mean any of these people: {names}.", typed=excerpt(typed), names=listed))
    return names[0] if names else Name(typed)


def likely_twins(people: Mapping[str, Person]) -> list[Twins]:
    """Return the pairs in each faction whose names differ only by a title or by a slip of the pen."""
    names_by_faction: dict[str, list[tuple[str, Name]]] = {}
    for key, person in people_in_play(people).items():
        names_by_faction.setdefault(person.faction, []).append((key, person.name))
    return [twins for names in names_by_faction.values() for twins in _twins_among(tuple(names))]


@lru_cache(maxsize=128)  # a change to one faction's people leaves the others' pairs as they were
def _twins_among(names: tuple[tuple[str, Name], ...]) -> tuple[Twins, ...]:
    found = []
    for (earlier, earlier_name), (later, later_name) in combinations(names, 2):
        if may_be_one_person(earlier_name, later_name):
            is_later_fuller = _count_words(later_name) > _count_words(earlier_name)
            found.append(Twins(earlier, later) if is_later_fuller else Twins(later, earlier))
    return tuple(found)


def _count_words(name: Name) -> int:
    return sum(len(words_of(spelling)) for spelling in name.spellings)
