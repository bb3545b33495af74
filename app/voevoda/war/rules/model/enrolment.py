"""Makes a person of each owner and ruler who is so far only a name (L1)."""

from collections.abc import Iterable, Iterator, Mapping

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, fold_by_look
from voevoda.war.rules.model.people import Person, Roll, free_id
from voevoda.war.rules.model.state import County, State


class Enrolment:
    """A game's people, to whom more can be added by name."""

    def __init__(self, people: Mapping[str, Person], factions: Iterable[str]) -> None:
        self.people = dict(people)
        self.roll = Roll(people)
        # A case file or a link names a faction or a person by its id alone, so no new id is a faction's.
        self._taken_looks = {fold_by_look(key) for key in (*people, *factions)}

    def copy(self) -> "Enrolment":
        twin = Enrolment({}, ())
        twin.people = self.people.copy()
        twin.roll = self.roll.copy()
        twin._taken_looks = self._taken_looks.copy()
        return twin

    def add_owner(self, faction: str | None, name: Name) -> None:
        """Add a person of this name to a faction, unless it has one."""
        if faction and name and not self.roll.owner(faction, name):
            self.add(free_id(name, self._taken_looks), Person(name, faction))

    def add_ruler(self, county: County) -> None:
        """Add a county's ruler to its holder's people, unless any faction has a person of that name."""
        if county.ruler and not self.roll.ruler(county.holder, county.ruler):
            self.add_owner(county.holder, county.ruler)

    def add(self, key: str, person: Person) -> None:
        """Add a person who has a new id."""
        self.people[key] = person
        self.roll.add(key, person)
        self._taken_looks.add(fold_by_look(key))

    def is_id_taken(self, key: str) -> bool:
        """Return whether an id looks like a person's or a faction's."""
        return fold_by_look(key) in self._taken_looks


def everyone_named(state: State, known: Mapping[str, Person], rulers_of: Iterable[str]) -> dict[str, Person]:
    """Return the known people, and after them the owners in a state and the rulers of some of its counties."""
    enrolment = Enrolment(known, state.factions)
    for faction, owner in _owners_in(state):
        enrolment.add_owner(faction, owner)
    for code in in_code_order(code for code in rulers_of if state.counties[code].ruler):
        enrolment.add_ruler(state.counties[code])
    return enrolment.people


def _owners_in(state: State) -> Iterator[tuple[str | None, Name]]:
    """Yield each owner after the thing's faction. They come in code order, so that a file's order leaves no trace."""
    for code in in_code_order(code for code, unit in state.units.items() if unit.owner):
        yield state.units[code].faction, state.units[code].owner
    for county in state.counties.values():
        for enterprise in county.enterprises:
            yield county.holder, enterprise.owner
    for serial in in_code_order(serial for serial, card in state.cards.items() if card.owner):
        yield state.cards[serial].faction, state.cards[serial].owner
