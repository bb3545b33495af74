"""The forms for what a faction can ask for at the counter."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.factions import active_faction_names
from voevoda.base.language import Name, _
from voevoda.war.files.starting_kit import default_enterprise_name
from voevoda.war.rules.deeds.purchases import places_for_new_unit
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.kinds import STANDARD_KINDS, UnitKind
from voevoda.war.rules.turn.economy import enterprises_of
from voevoda.war.ui.deed_form import DeedForm, FormField, choice_field, serial_from
from voevoda.war.ui.form_fields import Values
from voevoda.war.ui.session import WarSession

# In the list of things to pass on, a county's key is its code. These tell the other things from counties.
_MONEY_KEY = ""
_CARD_PREFIX = "#"
_UNIT_PREFIX = "@"


class CounterForms:
    """Builds the forms for one faction. They offer only that faction's own things."""

    def __init__(self, session: WarSession, faction: str) -> None:
        self._campaign = session.campaign
        self._game = session.game
        self._names = session.names
        self._faction = faction
        self._tokens = [token for token in session.view.tokens.values() if token.faction == faction]
        self._counties = [code for code, county in self._game.state.counties.items() if county.holder == faction]
        self._is_for_master = session.audience.master

    def raise_unit(self, kind: UnitKind) -> DeedForm:
        """Return the form for a new unit. The places that the rules allow come first."""
        board = self._game.board
        traits = self._game.rules.kinds[kind]
        if traits.travels == "sea":
            other_places = in_code_order(filter(board.is_sea, board.around(set(self._counties))))
        else:
            other_places = self._counties
        # A decoy is first offered the places of the kind that it is shown as, so as not to give itself away (I2).
        usual_places = places_for_new_unit(
            self._game, self._faction, self._game.rules.shown_kind(kind) if traits.decoy else kind
        )
        places = self._sector_options([*usual_places, *other_places])
        fields = [
            choice_field("at", _("Place"), places),
            FormField("name", _("Name")),
            FormField("owner", _("Owner")),
            FormField("code", _("Code"), self._campaign.new_unit_code()),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            code = values["code"].upper()
            owner = self._owner_named(values["owner"])
            return deeds.Raise(self._faction, code, kind, values["at"], Name(values["name"]), owner)

        return DeedForm(_("A new unit: {kind}", kind=traits.name), fields, make_deed, is_priced=True)

    def upgrade(self) -> DeedForm:
        """Return the form for making an army or a fleet stronger."""

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.Upgrade(self._faction, values["unit"])

        kinds = [key for key, kind in self._game.rules.kinds.items() if kind.upgrades]
        return DeedForm(_("Upgrade"), [self._unit_field(*kinds)], make_deed, is_priced=True)

    def build(self) -> DeedForm:
        """Return the form for a new enterprise."""
        prices = self._game.rules.prices
        kinds = {
            kind: f"{name} — {self._names.goods(prices[kind])}" for kind, name in self._game.rules.enterprises.items()
        }
        fields = [
            choice_field("kind", _("Kind"), kinds),
            choice_field("county", _("County"), self._sector_options(self._counties)),
            FormField("name", _("Name")),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            county = values["county"]
            kind = values["kind"]
            name = Name(values["name"]) or default_enterprise_name(
                self._game.rules, kind, self._game.state.counties[county].enterprises
            )
            return deeds.Build(self._faction, county, self._campaign.new_enterprise_id(county), kind, name)

        return DeedForm(_("Build"), fields, make_deed, is_priced=True)

    def research(self) -> DeedForm:
        """Return the form for a technology that the faction does not have."""
        known = self._game.state.estates[self._faction].technologies
        technologies = {
            key: f"{self._names.technology(key)} — {self._names.goods(price)}"
            for key, price in self._game.rules.researchable.items()
            if key not in known
        }
        fields = [choice_field("what", _("Technology"), technologies)]

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.Research(self._faction, values["what"])

        return DeedForm(_("Research"), fields, make_deed, is_priced=True)

    def make_card(self) -> DeedForm:
        """Return the form for a new operation card. The operations that the faction can make come first."""
        state = self._game.state
        known = state.estates[self._faction].technologies
        headquarters = [enterprise for _county, enterprise in enterprises_of(state, self._faction, "headquarters")]

        def obstacles(operation: str) -> tuple[bool, bool]:
            has_maker = any(not enterprise.makes or operation in enterprise.makes for enterprise in headquarters)
            return operation not in known, not has_maker

        operations = {key: self._names.operation(key) for key in sorted(self._game.rules.operations, key=obstacles)}
        fields = [
            choice_field("what", _("Operation"), operations),
            FormField("serial", _("Serial"), self._campaign.new_serial()),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.MakeCard(self._faction, serial_from(values["serial"]), values["what"])

        return DeedForm(_("Make a card"), fields, make_deed, is_priced=True)

    def disband(self) -> DeedForm:
        """Return the form for disbanding a unit."""

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.Disband(self._faction, values["unit"])

        return DeedForm(_("Disband"), [self._unit_field()], make_deed)

    def set_owner(self) -> DeedForm:
        """Return the form for giving a unit to another of the faction's players."""
        owners = {token.code: str(token.owner) for token in self._tokens}

        def present_owner(values: Values) -> str:
            return owners.get(values.get("unit", ""), "")

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.SetOwner(self._faction, values["unit"], self._owner_named(values["owner"]))

        return DeedForm(_("Owner"), [self._unit_field(), FormField("owner", _("Owner"), present_owner)], make_deed)

    def pass_on(self) -> DeedForm:
        """Return the form for giving money, a card, a unit or a county to another faction."""
        giver = self._faction
        others = {key: name for key, name in active_faction_names(self._game.state.factions).items() if key != giver}
        fields = [
            choice_field("to", _("To"), others),
            choice_field("what", _("What"), self._things_to_pass_on()),
        ]
        if self._game.rules.settings.treasuries:
            fields.append(FormField("amount", _("Money"), 1, least=1))

        def make_deed(values: Values) -> deeds.Deed:
            receiver = values["to"]
            thing = values["what"]
            if thing == _MONEY_KEY:
                return deeds.Pay(giver, receiver, values["amount"])
            if thing.startswith(_CARD_PREFIX):
                return deeds.PassCard(giver, receiver, thing.removeprefix(_CARD_PREFIX))
            if thing.startswith(_UNIT_PREFIX):
                return deeds.PassUnit(giver, receiver, thing.removeprefix(_UNIT_PREFIX))
            return deeds.PassCounty(giver, receiver, thing)

        return DeedForm(_("Pass on"), fields, make_deed, is_priced=True)

    def _things_to_pass_on(self) -> dict[str, str]:
        things = {}
        if self._game.rules.settings.treasuries:
            things[_MONEY_KEY] = _("money")
        for serial, card in self._game.state.cards.items():
            if card.faction == self._faction and not card.spent and not card.owners:
                things[_CARD_PREFIX + serial] = f"#{serial} ({self._names.operation(card.operation)})"
        if self._is_for_master:  # whether the other faction has room for a unit is that faction's secret
            for token in self._tokens:
                things[_UNIT_PREFIX + token.code] = f"{token.code} {self._names.token(token)}"
        return things | self._sector_options(self._counties)

    def _sector_options(self, codes: Iterable[str]) -> dict[str, str]:
        return {code: self._names.sector(code) for code in codes}

    def _unit_field(self, *kinds: UnitKind) -> FormField:
        """Return a list of the faction's units of these kinds or, if none is given, of every kind."""
        units = {
            token.code: f"{token.code} {self._names.token(token)} · {token.at}"
            for token in self._tokens
            if not kinds or token.kind in kinds
        }
        return choice_field("unit", _("Unit"), units)

    def _owner_named(self, text: str) -> Name:
        """Return the owner with this name. If the faction already has such an owner, it is theirs in both languages."""
        for token in self._tokens:
            if text.casefold() in map(str.casefold, token.owner.spellings):
                return token.owner
        return Name(text)


class CounterAction(NamedTuple):
    """One of the counter's buttons."""

    key: str  # on the keyboard
    title: str
    build_form: Callable[[CounterForms], DeedForm]


def counter_actions() -> list[CounterAction]:
    """Return the counter's buttons, in their order."""

    def raising(kind: UnitKind) -> Callable[[CounterForms], DeedForm]:
        return partial(CounterForms.raise_unit, kind=kind)

    return [
        CounterAction("A", str(STANDARD_KINDS["army"].name).capitalize(), raising("army")),
        CounterAction("S", str(STANDARD_KINDS["scouts"].name).capitalize(), raising("scouts")),
        CounterAction("F", str(STANDARD_KINDS["fleet"].name).capitalize(), raising("fleet")),
        CounterAction("E", _("Engine"), raising("engine")),
        CounterAction("B", str(STANDARD_KINDS["bluff"].name).capitalize(), raising("bluff")),
        CounterAction("U", _("Upgrade"), CounterForms.upgrade),
        CounterAction("H", _("Build"), CounterForms.build),
        CounterAction("R", _("Research"), CounterForms.research),
        CounterAction("C", _("Make a card"), CounterForms.make_card),
        CounterAction("D", _("Disband"), CounterForms.disband),
        CounterAction("O", _("Owner"), CounterForms.set_owner),
        CounterAction("P", _("Pass on"), CounterForms.pass_on),
    ]
