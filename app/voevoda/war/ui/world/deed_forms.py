"""The forms for what the master can change by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction, Stance, active_faction_names
from voevoda.base.language import Name, _
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, choice_field, code_in_use, owner_field, serial_from
from voevoda.war.files.faction_ids import with_id_from_name
from voevoda.war.files.starting_kit import new_faction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.goods import COINS
from voevoda.war.rules.model.kinds import USUAL_KIND
from voevoda.war.rules.model.people import NO_NAME, Account, people_in_play
from voevoda.war.text.deeds import stance_name
from voevoda.war.ui.form_fields import RulerField
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.enterprise_forms import enterprise_form, new_enterprise_form
from voevoda.war.ui.world.person_forms import people_choices

_LARGEST_FINE = 1_000_000
_LONGEST_MESSAGE = 2000


class MasterForms:
    """Builds the master's forms from the game as it stands. Most of their deeds need a reason for the journal."""

    def __init__(self, session: WarSession) -> None:
        self._session = session
        self._campaign = session.campaign
        self._game = session.game
        self._state = session.game.state
        self._names = session.names
        self._view = session.view
        self._factions = active_faction_names(self._state.factions)
        self._faction_field = choice_field("faction", _("Faction"), self._factions)
        self._unit_kinds = {kind: self._names.kind(kind) for kind in self._game.rules.kinds}

    def add_unit(self) -> DeedForm:
        """Return the form for putting a new unit on the map, free of charge."""

        def weakest(values: Values) -> int:
            return self._game.rules.kinds[values["kind"]].weakest

        fields = [
            self._faction_field,
            choice_field("kind", _("Kind"), self._unit_kinds),
            FormField("strength", _("Strength"), weakest),
            FormField("at", _("Place"), options=self._places_for_kind),
            FormField("name", _("Name")),
            *self._owner_fields(_chosen_faction),
            FormField("code", _("Code"), self._campaign.new_unit_code()),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.PlaceUnit(
                code=values["code"].upper(),
                faction=values["faction"],
                kind=values["kind"],
                strength=values["strength"],
                at=values["at"],
                name=Name(values["name"]),
                owner=values.get("owner") or NO_NAME,
            )

        return DeedForm(_("Add a unit"), fields, make_deed, needs_reason=True)

    def change_unit(self) -> DeedForm:
        """Return the form for changing a unit. Each field begins with what the chosen unit has."""

        def present(key: str, without_unit: object = "") -> Callable[[Values], object]:
            def read(values: Values) -> object:
                unit = self._state.units.get(values["code"])
                return without_unit if unit is None else _as_shown(asdict(unit)[key])

            return read

        def places(values: Values) -> dict[str, str]:
            options = self._places_for_kind(values)
            if unit := self._state.units.get(values["code"]):
                options[unit.at] = self._names.sector(unit.at)  # a passenger's place is at sea
            return options

        def owner(values: Values) -> Name:
            """Return the unit's owner, who stays behind if the unit changes faction."""
            unit = self._state.units.get(values["code"])
            return unit.owner if unit and unit.faction == values["faction"] else NO_NAME

        fields = [
            self._unit_field(),
            choice_field("faction", _("Faction"), self._factions, present("faction")),
            choice_field("kind", _("Kind"), self._unit_kinds, present("kind")),
            FormField("strength", _("Strength"), present("strength", without_unit=0)),
            FormField("at", _("Place"), present("at"), places),
            FormField("hidden", _("Hidden"), present("hidden", without_unit=False)),
            FormField("name", _("Name"), present("name")),
            owner_field(_chosen_faction, owner),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            code = values["code"]
            return deeds.ChangeUnit(code, **_changes_to(self._state.units[code], values))

        return DeedForm(_("Change a unit"), fields, make_deed, needs_reason=True)

    def remove_unit(self) -> DeedForm:
        """Return the form for taking a unit out of the game."""

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.RemoveUnit(values["code"])

        return DeedForm(_("Remove a unit"), [self._unit_field()], make_deed, needs_reason=True)

    def change_county(self) -> DeedForm:
        """Return the form for changing a county. Each field begins with what the chosen county has."""
        counties = self._state.counties
        holders = {"": _("no holder"), **self._factions}
        ruler_field = partial(RulerField, self._view.people, lambda values: values["holder"] or None)
        fields = [
            self._county_field(),
            choice_field("holder", _("Holder"), holders, lambda values: counties[values["code"]].holder or ""),
            FormField("fort", _("Fort"), lambda values: counties[values["code"]].fort),
            FormField("ruler", _("Ruler"), lambda values: counties[values["code"]].ruler, make_widget=ruler_field),
            FormField("marked", _("Being pillaged"), lambda values: bool(counties[values["code"]].pillage_due)),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            county = counties[values["code"]]
            pillage_due: tuple[int, ...] = ()
            if values["marked"]:
                pillage_due = county.pillage_due or (self._state.turn,)
            wanted = {
                "holder": values["holder"] or None,
                "fort": values["fort"],
                "ruler": values["ruler"],
                "pillage_due": pillage_due,
            }
            return deeds.ChangeCounty(values["code"], **_changes_to(county, wanted))

        return DeedForm(_("Change a county"), fields, make_deed, needs_reason=True)

    def add_enterprise(self) -> DeedForm:
        """Return the form for adding an enterprise to a county, free of charge."""
        return new_enterprise_form(self._session)

    def change_enterprise(self) -> DeedForm:
        """Return the form for changing an enterprise's name, kind, owner or own income."""
        return enterprise_form(self._session)

    def give_operation(self) -> DeedForm:
        """Return the form for giving a faction an operation card."""
        operations = {key: self._names.operation(key) for key in self._game.rules.operations}
        fields = [
            self._faction_field,
            choice_field("what", _("Operation"), operations),
            *self._owner_fields(_chosen_faction),
            FormField("serial", _("Serial"), self._campaign.new_serial()),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            serial = serial_from(values["serial"])
            if serial in self._state.cards:
                raise code_in_use(serial)
            return deeds.PutCard(serial, values["faction"], values["what"], owner=values.get("owner") or UNSET)

        return DeedForm(_("Give an operation"), fields, make_deed, needs_reason=True)

    def change_treasury(self) -> DeedForm:
        """Return the form for giving any resource to a faction or to one of its people, or for fining them."""
        rules = self._game.rules

        def purses(values: Values) -> dict[str, str]:
            return {"": _("the faction"), **people_choices(self._state.people, values["faction"])}

        def resources(values: Values) -> dict[str, str]:
            account = Account(values["faction"], values.get("person", ""))
            held = self._state.purse(account).goods if account.faction else {}
            return {
                key: _("{resource} (now {count})", resource=name, count=held.get(key, 0))
                for key, name in rules.resources.items()
            }

        fields = [self._faction_field]
        if rules.settings.has_purses:
            fields.append(FormField("person", _("Whose"), options=purses))
        if rules.has_resources:
            fields.append(FormField("resource", _("Resource"), options=resources))
        fields.append(FormField("amount", _("Add, or take away"), 1, least=-_LARGEST_FINE))

        def make_deed(values: Values) -> deeds.Deed:
            resource = values.get("resource", COINS)
            return deeds.Grant(values["faction"], values["amount"], resource, values.get("person", ""))

        return DeedForm(_("Change a treasury"), fields, make_deed, needs_reason=True)

    def change_technology(self) -> DeedForm:
        """Return the form for giving a faction a technology that it lacks, or taking away one that it has."""

        def technologies(values: Values) -> dict[str, str]:
            faction = values["faction"]
            known = self._state.estates[faction].technologies if faction else ()
            options = {}
            for key in (*self._game.rules.researchable, *known):
                sign = "−" if key in known else "+"
                options[key] = f"{sign} {self._names.technology(key)}"
            return options

        fields = [self._faction_field, FormField("what", _("Technology"), options=technologies)]

        def make_deed(values: Values) -> deeds.Deed:
            faction = values["faction"]
            technology = values["what"]
            is_known = technology in self._state.estates[faction].technologies
            return deeds.SetTechnology(faction, technology, known=not is_known)

        return DeedForm(_("Change a technology"), fields, make_deed, needs_reason=True)

    def add_faction(self) -> DeedForm:
        """Return the form for a faction that joins late."""
        fields = [
            FormField("look", "", new_faction(list(self._state.factions.values()), Name())),
            FormField("wild", _("Wild"), default=False),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            faction = replace(values["look"], wild=values["wild"])
            return _put_faction(with_id_from_name(faction, self._state.factions.values(), self._state.people))

        return DeedForm(_("Add a faction"), fields, make_deed, needs_reason=True)

    def change_look(self) -> DeedForm:
        """Return the form for changing a faction's name, colour, emblem or language."""

        def present_look(values: Values) -> Faction:
            return self._state.factions.get(values["faction"]) or new_faction([], Name())

        fields = [self._faction_field, FormField("look", "", present_look)]

        def make_deed(values: Values) -> deeds.Deed:
            return _put_faction(values["look"])

        return DeedForm(_("Change a faction's look"), fields, make_deed, needs_reason=True)

    def retire_faction(self) -> DeedForm:
        """Return the form for taking a faction out of play."""

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.Retire(values["faction"])

        return DeedForm(_("Retire a faction"), [self._faction_field], make_deed, needs_reason=True)

    def send_message(self) -> DeedForm:
        """Return the form for adding the master's words to a faction's report, or to everyone's."""
        fields = [
            choice_field("to", _("To"), {"": _("For everyone"), **self._factions}),
            FormField("text", _("Text"), longest=_LONGEST_MESSAGE),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            if not values["text"]:
                raise RefusalError(_("It will stand at the top of the next report."))
            return deeds.SendMessage(values["to"], values["text"])

        return DeedForm(_("Send a message"), fields, make_deed)

    def treaty(self) -> DeedForm:
        """Return the form for setting two factions at war, at peace or in alliance (F2)."""
        parties = {key: name for key, name in self._factions.items() if not self._state.factions[key].wild}
        fields = [
            choice_field("stance", _("Treaty"), {stance: stance_name(stance) for stance in get_args(Stance)}),
            FormField("next_turn", _("From the next turn"), default=False),
            choice_field("one", _("Faction"), parties),
            choice_field("other", _("Faction"), parties),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            treaty = deeds.Treaty(values["one"], values["other"], values["stance"], values["next_turn"])
            is_change_due = any({pact.one, pact.other} == {treaty.one, treaty.other} for pact in self._state.pacts)
            if not is_change_due and self._game.stances.between(treaty.one, treaty.other) == treaty.stance:
                raise RefusalError(_("Nothing is changed yet."))
            return treaty

        return DeedForm(_("Treaty"), fields, make_deed)

    def _places_for_kind(self, values: Values) -> dict[str, str]:
        kind = self._game.rules.kinds[values.get("kind") or USUAL_KIND]
        board = self._game.board
        return {code: self._names.sector(code) for code in board.sectors if kind.can_stand(at_sea=board.is_sea(code))}

    def _owner_fields(self, faction_of: Callable[[Values], str | None]) -> list[FormField]:
        """Return the field for a new thing's owner, unless the game has no people."""
        return [owner_field(faction_of)] if people_in_play(self._state.people) else []

    def _unit_field(self) -> FormField:
        units = {code: f"{code} {self._names.token(token)}" for code, token in self._view.tokens.items()}
        return choice_field("code", _("Unit"), units)

    def _county_field(self) -> FormField:
        return choice_field("code", _("County"), {code: self._names.sector(code) for code in self._game.board.counties})


FormBuilder = Callable[[MasterForms], DeedForm]


def _chosen_faction(values: Values) -> str:
    return str(values["faction"])


def _as_shown(value: object) -> object:
    """Return a record's value as a field holds it. Of a name, a field holds only the language in use."""
    return str(value) if isinstance(value, Name) else value


def _changes_to(record: Struct, values: Values) -> dict[str, Any]:
    """Return the values that differ from what the record shows, in the record's own types. Refuse if none does."""
    old_values = asdict(record)
    changes = {}
    for key, value in values.items():
        old_value = old_values[key]
        if value not in (old_value, _as_shown(old_value)):
            is_typed_name = isinstance(old_value, Name) and isinstance(value, str)
            changes[key] = Name(value) if is_typed_name else value
    if not changes:
        raise RefusalError(_("Nothing is changed yet."))
    return changes


def _put_faction(look: Faction) -> deeds.Deed:
    if not look.name:
        raise RefusalError(_("A faction needs a name."))
    return deeds.PutFaction(look)
