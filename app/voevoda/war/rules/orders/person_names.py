"""Finds the person whom the master means by a few typed letters, or by a name without its title (L1)."""

from collections.abc import Mapping

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _, fold_by_key, fold_by_look, words_of
from voevoda.war.rules.model.people import NO_NAME, Person, folded_name, may_be_one_person

_MOST_NAMED = 4  # of the people whom a text may mean
_FEWEST_LETTERS = 3  # that can stand for a longer name in an owner's field


def people_meant(typed: str, people: Mapping[str, Person], faction: str | None = None) -> list[str]:
    """Return the ids of the people whom a text may mean, in a faction or in any. Only the best kind of match counts.

    The best is the whole name. Then come names with a word that begins with each typed word, in either keyboard
    layout. Last come names that differ by a title or a slip of the pen.
    """
    present = {key: person for key, person in people.items() if not person.gone and faction in (None, person.faction)}
    if not typed.strip():
        return list(present)
    for fits in (_is_whole_name, begins_words, _is_much_like):
        if found := [key for key, person in present.items() if fits(typed, person.name)]:
            return found
    return []


def _is_whole_name(typed: str, name: Name) -> bool:
    return folded_name(typed) in map(folded_name, name.spellings)


def begins_words(typed: str, name: Name) -> bool:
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


def owner_named(typed: str, people: Mapping[str, Person], faction: str | None) -> Name:
    """Return the name of the faction's person whom a text means. If it means nobody, it names a new person.

    A text that could mean several is refused.
    """
    typed = " ".join(typed.split())
    if not typed:
        return NO_NAME
    names = [people[key].name for key in people_meant(typed, people, faction)]
    if len(typed) < _FEWEST_LETTERS:
        names = [name for name in names if _is_whole_name(typed, name)]
    if len(names) > 1:
        listed = ", ".join(map(str, names[:_MOST_NAMED])) + ("…" if len(names) > _MOST_NAMED else "")
        raise RefusalError(_("“{typed}” could mean any of these people: {names}.", typed=excerpt(typed), names=listed))
    return names[0] if names else Name(typed)
