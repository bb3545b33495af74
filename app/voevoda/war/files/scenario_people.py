"""Reads a scenario's people, and the owners and rulers that name them (L1)."""

from collections.abc import Collection

from voevoda.base.checked_fields import Field, KnownSpellings
from voevoda.base.factions import is_faction_id
from voevoda.base.language import Name, _
from voevoda.war.files.amounts import read_stock
from voevoda.war.rules.model.enrolment import Enrolment
from voevoda.war.rules.model.people import NO_NAME, Person
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Estate


class PeopleReader:
    """Holds the people that a scenario lists, and their purses. Problems go to the fields."""

    def __init__(self, table: Field, factions: Collection[str], rules: Rules) -> None:
        self._faction_ids = KnownSpellings(factions)
        self._enrolment = Enrolment({}, factions)
        self.people = self._enrolment.people
        self.purses: dict[str, Estate] = {}
        # Sorted, so that the order of the file leaves no trace (T4).
        for key, field in sorted(table.items(), key=lambda item: item[0]):
            self._read_person(key, field)
            purse = Estate(field["treasury"].whole_number(0), stock=read_stock(field["stock"], rules.resources))
            if purse.goods:
                self.purses[key] = purse

    def _read_person(self, key: str, field: Field) -> None:
        field.table("name", "faction", "leader", "treasury", "stock")
        if not is_faction_id(key) or self._enrolment.is_id_taken(key):
            field.add_problem(_("A person's id is up to 40 letters, digits and hyphens, and unlike any other."))
        unknown = _("There is no faction “{typed}”.", typed="{typed}")
        faction = field["faction"].required().reference(self._faction_ids, unknown) or ""
        name = field["name"].name() or Name(key)
        if faction and self._enrolment.roll.owner(faction, name):
            field.add_problem(_("That faction already has a person called “{name}”.", name=name))
        self._enrolment.add(key, Person(name, faction, field["leader"].flag()))

    def read_owner(self, field: Field, faction: str | None) -> Name:
        """Read the owner of a faction's thing, who is given by id or by name. A new name will be a new person."""
        name = field.name()
        by_id = self.people.get(name.en) if isinstance(field.value, str) else None
        if by_id and by_id.faction == faction:
            return by_id.name
        if by_name := self._enrolment.roll.owner(faction, name):
            return self.people[by_name].name
        if by_id and by_id.faction and faction:
            field.add_problem(_("{name} is of another faction.", name=by_id.name))
        return name or NO_NAME

    def read_ruler(self, field: Field, holder: str | None) -> Name:
        """Read a county's ruler, who may be of any faction."""
        name = field.name()
        by_id = self.people.get(name.en) if isinstance(field.value, str) else None
        by_name = self.people.get(self._enrolment.roll.owner(holder, name))
        if by_id and (by_id.faction == holder or by_name is None):
            return by_id.name
        return by_name.name if by_name else name
