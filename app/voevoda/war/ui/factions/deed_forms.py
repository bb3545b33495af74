"""What a faction can ask for at the counter. Only its own things are offered."""

from collections.abc import Callable, Iterable
from typing import get_args

from voevoda.base.codes import in_code_order
from voevoda.base.factions import in_play
from voevoda.base.language import Name, _
from voevoda.war.files.starting_kit import usual_name
from voevoda.war.rules.deeds.purchases import places_for
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rules import EnterpriseKind, UnitKind
from voevoda.war.rules.turn.economy import works_of
from voevoda.war.text.names import describe_token, kind_name, priced_name
from voevoda.war.ui.deed_form import Blank, Errand, Values
from voevoda.war.ui.session import Session


class Errands:
    def __init__(self, session: Session, faction: str) -> None:
        self._campaign, self._game, self._names, self._faction = session.campaign, session.game, session.names, faction
        self._tokens = [token for token in session.view.tokens.values() if token.faction == faction]
        self._held = [code for code, county in self._game.state.counties.items() if county.holder == faction]
        self._for_master = session.audience.master

    def by_key(self) -> dict[str, tuple[str, Callable[[], Errand]]]:
        """With the words on each one's button."""
        errands = {
            "A": (kind_name("army").capitalize(), lambda: self._raise("army")),
            "S": (kind_name("scouts").capitalize(), lambda: self._raise("scouts")),
            "F": (kind_name("fleet").capitalize(), lambda: self._raise("fleet")),
            "E": (_("Engine"), lambda: self._raise("engine")),
            "B": (kind_name("bluff").capitalize(), lambda: self._raise("bluff")),
            "U": (_("Upgrade"), self._upgrade),
            "H": (_("Build"), self._build),
            "R": (_("Research"), self._research),
            "C": (_("Make a card"), self._make_card),
            "D": (_("Disband"), self._disband),
            "O": (_("Owner"), self._set_owner),
            "P": (_("Pass on"), self._pass_on),
        }
        return dict(errands)

    def _sectors(self, codes: Iterable[str]) -> dict[str, str]:
        return {code: self._names.sector(code) for code in codes}

    def _unit(self, *kinds: str) -> Blank:
        own = {
            one.code: f"{one.code} {describe_token(one)} · {one.at}"
            for one in self._tokens
            if not kinds or one.kind in kinds
        }
        return Blank("unit", _("Unit"), options=lambda _values: own)

    def _owner(self, text: str) -> Name:
        """The same one in both languages, if the faction has such an owner."""
        known = (token.owner for token in self._tokens if text.casefold() in map(str.casefold, token.owner.spellings))
        return next(known, Name(text))

    def _raise(self, kind: UnitKind) -> Errand:
        board = self._game.board
        others = in_code_order(filter(board.is_sea, board.around(set(self._held)))) if kind == "fleet" else self._held
        places = self._sectors([*places_for(self._game, self._faction, kind), *others])
        blanks = [
            Blank("at", _("Place"), options=lambda _values: places),
            Blank("name", _("Name")),
            Blank("owner", _("Owner")),
            Blank("code", _("Code"), self._campaign.fresh_code()),
        ]

        def make(given: Values) -> deeds.Deed:
            code, owner = given["code"].upper(), self._owner(given["owner"])
            return deeds.Raise(self._faction, code, kind, given["at"], Name(given["name"]), owner)

        return Errand(_("A new unit: {kind}", kind=kind_name(kind)), blanks, make, priced=True)

    def _upgrade(self) -> Errand:
        blanks = [self._unit("army", "fleet")]
        return Errand(_("Upgrade"), blanks, lambda given: deeds.Upgrade(self._faction, given["unit"]), priced=True)

    def _build(self) -> Errand:
        counties, prices = self._game.state.counties, self._game.rules.prices
        kinds = {kind: f"{priced_name(kind)} — {prices[kind]}" for kind in get_args(EnterpriseKind)}
        blanks = [
            Blank("kind", _("Kind"), options=lambda _values: kinds),
            Blank("county", _("County"), options=lambda _values: self._sectors(self._held)),
            Blank("name", _("Name")),
        ]

        def make(given: Values) -> deeds.Deed:
            county, kind = given["county"], given["kind"]
            name = Name(given["name"]) or usual_name(kind, counties[county].enterprises)
            return deeds.Build(self._faction, county, self._campaign.fresh_enterprise(county), kind, name)

        return Errand(_("Build"), blanks, make, priced=True)

    def _research(self) -> Errand:
        known, prices = self._game.state.estates[self._faction].technologies, self._game.rules.researchable
        unknown = {key: f"{self._names.technology(key)} — {price}" for key, price in prices.items() if key not in known}
        blanks = [Blank("what", _("Technology"), options=lambda _values: unknown)]
        return Errand(_("Research"), blanks, lambda given: deeds.Research(self._faction, given["what"]), priced=True)

    def _make_card(self) -> Errand:
        state = self._game.state
        makers = [one.makes for _county, one in works_of(state, self._faction, "headquarters")]
        known = state.estates[self._faction].technologies
        ranked = sorted(
            self._game.rules.operations,
            key=lambda key: (key not in known, all(one and key not in one for one in makers)),
        )
        operations = {key: self._names.operation(key) for key in ranked}
        blanks = [
            Blank("what", _("Operation"), options=lambda _values: operations),
            Blank("serial", _("Serial"), self._campaign.fresh_serial()),
        ]

        def make(given: Values) -> deeds.Deed:
            return deeds.MakeCard(self._faction, given["serial"].lstrip("#№").upper(), given["what"])

        return Errand(_("Make a card"), blanks, make, priced=True)

    def _disband(self) -> Errand:
        return Errand(_("Disband"), [self._unit()], lambda given: deeds.Disband(self._faction, given["unit"]))

    def _set_owner(self) -> Errand:
        owners = {token.code: str(token.owner) for token in self._tokens}
        blanks = [self._unit(), Blank("owner", _("Owner"), lambda given: owners.get(given.get("unit", ""), ""))]
        return Errand(
            _("Owner"), blanks, lambda given: deeds.SetOwner(self._faction, given["unit"], self._owner(given["owner"]))
        )

    def _pass_on(self) -> Errand:
        state, own = self._game.state, self._faction
        others = {key: name for key, name in in_play(state.factions).items() if key != own}
        things = {"": _("money")} if self._game.rules.settings.treasuries else {}
        things |= {
            f"#{serial}": f"#{serial} ({self._names.operation(card.operation)})"
            for serial, card in state.cards.items()
            if card.faction == own and not (card.spent or card.owners)
        }
        # Whether the other has room for a unit is the other's secret.
        things |= {f"@{one.code}": f"{one.code} {describe_token(one)}" for one in self._tokens if self._for_master}
        blanks = [
            Blank("to", _("To"), options=lambda _values: others),
            Blank("what", _("What"), options=lambda _values: things | self._sectors(self._held)),
            *[Blank("amount", _("Money"), 1, least=1)] * ("" in things),
        ]

        def make(given: Values) -> deeds.Deed:
            to, what = given["to"], given["what"]
            if what[:1] in ("#", "@"):
                return deeds.PassCard(own, to, what[1:]) if what[0] == "#" else deeds.PassUnit(own, to, what[1:])
            return deeds.PassCounty(own, to, what) if what else deeds.Pay(own, to, given["amount"])

        return Errand(_("Pass on"), blanks, make, priced=True)
