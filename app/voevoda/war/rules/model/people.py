"""People: the players' characters, who own units, enterprises and cards, and rule counties (L1).

A thing has its owner as a name. The owner is the person of that name in the thing's faction.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import count, product, starmap
from typing import NamedTuple

from msgspec import Struct

from voevoda.base.language import Name, fold_by_look, words_of

# msgspec leaves a default out of a stored record only if the value is that very object.
NO_NAME = Name()

_LONGEST_ID_STEM = 34  # which leaves room for a number
_SLIP_LIKENESS = 0.88


class Person(Struct, frozen=True, omit_defaults=True):
    """A player's character. Who is who is no secret; what each one owns is."""

    name: Name
    faction: str
    leader: bool = False  # a leader knows all that the faction knows (L4)
    gone: bool = False  # dead, left or merged; the name stays, since the journal speaks of it


class Account(NamedTuple):
    """Whose purse is meant: a faction's own, or that of one of its people."""

    faction: str
    person: str = ""


@lru_cache(maxsize=1 << 13)
def folded_name(spelling: str) -> str:
    """Return a name as it looks without punctuation or letter case, by which two spellings are one person's."""
    return fold_by_look(" ".join(words_of(spelling)) or spelling)


def may_be_one_person(first: Name, second: Name) -> bool:
    """Return whether two names differ only by a title or by a slip of the pen, as "Umbra" and "Count Umbra" do."""
    return differ_by_title(first, second) or any(starmap(_differ_by_slip, _folded_pairs(first, second)))


def differ_by_title(first: Name, second: Name) -> bool:
    """Return whether one name has every word of the other."""
    for one, other in _folded_pairs(first, second):
        words = set(one.split())
        other_words = set(other.split())
        if words <= other_words or other_words <= words:
            return True
    return False


def _folded_pairs(first: Name, second: Name) -> Iterator[tuple[str, str]]:
    return product(map(folded_name, first.spellings), map(folded_name, second.spellings))


def _differ_by_slip(one: str, other: str) -> bool:
    # A letter that only one of them has cannot be matched. That rules out most pairs before the slow comparison.
    if len(set(one) ^ set(other)) > (1 - _SLIP_LIKENESS) * (len(one) + len(other)):
        return False
    # People who differ by a number, as "Guard 1" and "Guard 2" do, are told apart on purpose.
    is_numbered = any(character.isdigit() for character in one + other)
    return not is_numbered and SequenceMatcher(a=one, b=other).ratio() >= _SLIP_LIKENESS


def people_in_play(people: Mapping[str, Person], faction: str | None = None) -> dict[str, Person]:
    """Return the people who are not gone, of one faction or of all."""
    return {key: person for key, person in people.items() if not person.gone and faction in (None, person.faction)}


class Roll:
    """Finds the people who are in the game by their names."""

    def __init__(self, people: Mapping[str, Person]) -> None:
        self._in_faction: dict[tuple[str, str], str] = {}  # ids, by faction and spelling
        self._anywhere: dict[str, str] = {}  # ids, by spelling
        for key, person in people.items():
            self.add(key, person)

    def add(self, key: str, person: Person) -> None:
        """Add a person, unless that person is gone."""
        if person.gone:
            return
        for spelling in map(folded_name, person.name.spellings):
            self._in_faction.setdefault((person.faction, spelling), key)
            self._anywhere.setdefault(spelling, key)

    def copy(self) -> "Roll":
        twin = Roll({})
        twin._in_faction = self._in_faction.copy()
        twin._anywhere = self._anywhere.copy()
        return twin

    def owner(self, faction: str | None, name: Name) -> str:
        """Return the id of the faction's person of this name, or an empty text if it has none."""
        for spelling in name.spellings:
            if key := self._in_faction.get((faction or "", folded_name(spelling))):
                return key
        return ""

    def ruler(self, holder: str | None, name: Name) -> str:
        """Return the id of a county's ruler. One whose county has been captured is still of the old faction."""
        if in_holder := self.owner(holder, name):
            return in_holder
        for spelling in name.spellings:
            if key := self._anywhere.get(folded_name(spelling)):
                return key
        return ""


def new_id(name: Name, taken: Iterable[str], fallback: str = "person") -> str:
    """Return an id that is made from a name, and that looks like none of the taken ones."""
    return free_id(name, {fold_by_look(key) for key in taken}, fallback)


def free_id(name: Name, taken_looks: Container[str], fallback: str = "person") -> str:
    """Return what `new_id` does, for a caller that keeps the taken ids folded by look."""
    words = words_of((name.en or name.ru).lower().replace("_", " "))
    stem = "-".join(words)[:_LONGEST_ID_STEM].strip("-") or fallback
    if fold_by_look(stem) not in taken_looks:
        return stem
    numbered_ids = (f"{stem}-{number}" for number in count(2))
    return next(key for key in numbered_ids if fold_by_look(key) not in taken_looks)
