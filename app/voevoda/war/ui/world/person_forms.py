"""The master's forms for people: new ones, new names, going over, inheritance and merging (L1, L5)."""

from collections.abc import Callable
from functools import partial

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.factions import active_faction_names
from voevoda.base.language import Name, _
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, choice_field
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.belongings import Belongings, belongings_of
from voevoda.war.rules.model.people import Person, people_in_play
from voevoda.war.ui.form_fields import NewNameField, TicksField
from voevoda.war.ui.session import WarSession


class PersonForms:
    """Builds the forms about people from the game as it stands. Each asks for a faction, and then for its people."""

    def __init__(self, session: WarSession) -> None:
        self._campaign = session.campaign
        self._game = session.game
        self._view = session.view
        self._names = session.names
        self._people = people_in_play(session.game.state.people)
        self._factions = active_faction_names(session.game.state.factions)

    def add(self) -> DeedForm:
        """Return the form for a new person."""
        fields = [
            choice_field("faction", _("Faction"), self._factions),
            FormField("name", _("Person's name"), make_widget=partial(NewNameField, self._people)),
            FormField("leader", _("Is leader"), default=False, tip=_("A leader knows all that the faction knows.")),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            name = Name(values["name"])
            return deeds.PutPerson(self._campaign.new_person_id(name), name, values["faction"], values["leader"])

        return DeedForm(_("Add a person"), fields, make_deed, needs_reason=True)

    def change(self) -> DeedForm:
        """Return the form for renaming a person, or for making one a leader."""

        def chosen(values: Values) -> Person:
            return self._people.get(values["person"]) or Person(Name(), "")

        fields = [
            *self._person_fields(),
            FormField("name", _("Person's name"), lambda values: str(chosen(values).name), longest=LONGEST_NAME),
            FormField("leader", _("Is leader"), lambda values: chosen(values).leader),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            old = chosen(values)
            name = old.name if values["name"] == str(old.name) else Name(values["name"])
            if (name, values["leader"]) == (old.name, old.leader):
                raise RefusalError(_("Nothing is changed yet."))
            return deeds.PutPerson(values["person"], name, old.faction, values["leader"])

        return DeedForm(_("Change a person"), fields, make_deed, needs_reason=True)

    def go_over(self) -> DeedForm:
        """Return the form for a person's going over to another faction, with the things that are ticked (L5)."""

        def other_factions(values: Values) -> dict[str, str]:
            return {key: name for key, name in self._factions.items() if key != values["faction"]}

        fields = [
            *self._person_fields(),
            FormField("to", _("Goes over to"), options=other_factions),
            FormField("units", _("Units"), (), make_widget=partial(TicksField, self._own_units)),
            FormField("cards", _("Operations"), (), make_widget=partial(TicksField, self._own_cards)),
            FormField("counties", _("Counties"), (), make_widget=partial(TicksField, self._own_counties)),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.GoOver(values["person"], values["to"], values["units"], values["cards"], values["counties"])

        hint = _(
            "What is ticked goes along, and so do the purse and the person's enterprises in the ticked counties. "
            "All else stays with the old faction."
        )
        return DeedForm(_("Go over to another faction"), fields, make_deed, needs_reason=True, hint=hint)

    def leave(self) -> DeedForm:
        """Return the form for a person who dies or leaves the game (L5)."""

        def heirs(values: Values) -> dict[str, str]:
            return {"": _("the faction"), **self._others(values)}

        fields = [*self._person_fields(), FormField("heir", _("Heir"), options=heirs)]

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.Bequeath(values["person"], values["heir"])

        hint = _("The heir gets the person's units, enterprises, cards, counties and purse.")
        return DeedForm(_("A person dies or leaves"), fields, make_deed, needs_reason=True, hint=hint)

    def merge(self) -> DeedForm:
        """Return the form for making one person of two."""

        def candidates(values: Values) -> dict[str, str]:
            return {"": "—", **self._others(values)}  # so that Enter alone merges no two strangers

        fields = [*self._person_fields(), FormField("into", _("Is the same as"), options=candidates)]

        def make_deed(values: Values) -> deeds.Deed:
            if not values["into"]:
                raise RefusalError(_("Choose two different people."))
            return deeds.MergePeople(values["person"], values["into"])

        hint = _("The second name is kept, with all that both of them own.")
        return DeedForm(_("Merge two people"), fields, make_deed, needs_reason=True, hint=hint)

    def _person_fields(self) -> list[FormField]:
        peopled = {person.faction for person in self._people.values()}
        factions = {key: name for key, name in self._factions.items() if key in peopled}
        return [
            choice_field("faction", _("Faction"), factions or self._factions),
            FormField("person", _("Person"), options=lambda values: people_choices(self._people, values["faction"])),
        ]

    def _others(self, values: Values) -> dict[str, str]:
        mates = people_choices(self._people, values["faction"])
        return {key: name for key, name in mates.items() if key != values["person"]}

    def _things(self, values: Values) -> Belongings:
        return belongings_of(self._game, values["person"]) if values["person"] else Belongings([], [], [], [])

    def _own_units(self, values: Values) -> dict[str, str]:
        tokens = [self._view.tokens[code] for code in self._things(values).units]
        return {token.code: f"{token.code} {self._names.token(token)} · {token.at}" for token in tokens}

    def _own_cards(self, values: Values) -> dict[str, str]:
        cards = self._game.state.cards
        unspent = [serial for serial in self._things(values).cards if not cards[serial].spent]
        return {serial: f"#{serial} {self._names.operation(cards[serial].operation)}" for serial in unspent}

    def _own_counties(self, values: Values) -> dict[str, str]:
        counties = self._game.state.counties
        held = [code for code in self._things(values).counties if counties[code].holder == values["faction"]]
        return {code: self._names.sector(code) for code in held}


PersonFormBuilder = Callable[[PersonForms], DeedForm]


def person_forms_by_title() -> dict[str, PersonFormBuilder]:
    """Return the forms about people, in their buttons' order."""
    return {
        _("Add a person"): PersonForms.add,
        _("Change a person"): PersonForms.change,
        _("Go over to another faction"): PersonForms.go_over,
        _("A person dies or leaves"): PersonForms.leave,
        _("Merge two people"): PersonForms.merge,
    }


def people_choices(people: dict[str, Person], faction: str) -> dict[str, str]:
    """Return the names of a faction's people by their ids, in the alphabet's order."""
    names = {key: str(person.name) for key, person in people_in_play(people, faction).items()}
    return dict(sorted(names.items(), key=lambda entry: entry[1].casefold()))
