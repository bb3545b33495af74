"""What the master's hand can do."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction, Stance, in_play
from voevoda.base.language import Name, _
from voevoda.war.files.starting_kit import new_look, usual_name
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rules import EnterpriseKind
from voevoda.war.text.deeds import stance_name
from voevoda.war.text.names import describe_token, kind_name, priced_name
from voevoda.war.ui.deed_form import Blank, Errand, Values
from voevoda.war.ui.session import Session


def _choice(key: str, title: str, options: dict[str, str], default: object = "") -> Blank:
    return Blank(key, title, default, lambda _values: options)


def _changed(old: object, given: Values) -> dict[str, Any]:
    """A name is compared as it is shown."""
    shown = {key: str(was) if isinstance(was := getattr(old, key), Name) else was for key in given}
    changes = {key: value for key, value in given.items() if value != shown[key]}
    if not changes:
        raise RefusalError(_("Nothing is changed yet."))
    return {key: Name(value) if isinstance(getattr(old, key), Name) else value for key, value in changes.items()}


class Hand:
    def __init__(self, session: Session) -> None:
        self._campaign, self._game, self._state = session.campaign, session.game, session.game.state
        self._names, self._view = session.names, session.view
        self._factions = in_play(self._state.factions)
        self._faction = _choice("faction", _("Faction"), self._factions)
        self._kinds = {str(kind): kind_name(kind) for kind in self._game.rules.kinds}

    def _places(self, given: Values) -> dict[str, str]:
        board, sails = self._game.board, given.get("kind") == "fleet"
        return {code: self._names.sector(code) for code in board.sectors if board.is_sea(code) == sails}

    def _unit(self) -> Blank:
        return _choice(
            "code", _("Unit"), {code: f"{code} {describe_token(one)}" for code, one in self._view.tokens.items()}
        )

    def _county(self) -> Blank:
        return Blank("code", _("County"), options=lambda _values: self._places({}))

    def add_unit(self) -> Errand:
        blanks = [
            self._faction,
            _choice("kind", _("Kind"), self._kinds),
            Blank("strength", _("Strength"), lambda given: self._game.rules.kinds[given["kind"]].weakest),
            Blank("at", _("Place"), options=self._places),
            Blank("name", _("Name")),
            Blank("code", _("Code"), self._campaign.fresh_code()),
        ]

        def make(given: Values) -> deeds.Deed:
            given.update(name=Name(given["name"]), code=given["code"].upper())
            return deeds.PlaceUnit(**given)

        return Errand(_("Add a unit"), blanks, make, by_hand=True)

    def change_unit(self) -> Errand:
        def now(field: str, empty: object = "") -> Callable[[Values], object]:
            def read(given: Values) -> object:
                value = getattr(self._state.units.get(given["code"]), field, empty)
                return str(value) if isinstance(value, Name) else value

            return read

        def places(given: Values) -> dict[str, str]:
            at = str(now("at")(given))  # a passenger's is at sea
            return self._places(given) | ({at: self._names.sector(at)} if at else {})

        blanks = [
            self._unit(),
            _choice("faction", _("Faction"), self._factions, now("faction")),
            _choice("kind", _("Kind"), self._kinds, now("kind")),
            Blank("strength", _("Strength"), now("strength", 0)),
            Blank("at", _("Place"), now("at"), places),
            Blank("hidden", _("Hidden"), now("hidden", empty=False)),
            Blank("name", _("Name"), now("name")),
            Blank("owner", _("Owner"), now("owner")),
        ]

        def make(given: Values) -> deeds.Deed:
            return deeds.ChangeUnit(given["code"], **_changed(self._state.units[given["code"]], given))

        return Errand(_("Change a unit"), blanks, make, by_hand=True)

    def remove_unit(self) -> Errand:
        return Errand(_("Remove a unit"), [self._unit()], lambda given: deeds.RemoveUnit(given["code"]), by_hand=True)

    def change_county(self) -> Errand:
        counties = self._state.counties
        blanks = [
            self._county(),
            _choice(
                "holder",
                _("Holder"),
                {"": _("nobody"), **self._factions},
                lambda given: counties[given["code"]].holder or "",
            ),
            Blank("fort", _("Fort"), lambda given: counties[given["code"]].fort),
            Blank("ruler", _("Ruler"), lambda given: str(counties[given["code"]].ruler)),
            Blank("marked", _("Pillage"), lambda given: bool(counties[given["code"]].pillage_due)),
        ]

        def make(given: Values) -> deeds.Deed:
            county = counties[code := given.pop("code")]
            due = (county.pillage_due or (self._state.turn,)) if given.pop("marked") else ()
            return deeds.ChangeCounty(
                code, **_changed(county, given | {"holder": given["holder"] or None, "pillage_due": due})
            )

        return Errand(_("Change a county"), blanks, make, by_hand=True)

    def add_enterprise(self) -> Errand:
        kinds = {kind: priced_name(kind) for kind in get_args(EnterpriseKind)}

        def make(given: Values) -> deeds.Deed:
            code, kind = given["code"], given["kind"]
            name = Name(given["name"]) or usual_name(kind, self._state.counties[code].enterprises)
            return deeds.PutEnterprise(code, self._campaign.fresh_enterprise(code), kind, name)

        blanks = [self._county(), _choice("kind", _("Kind"), kinds), Blank("name", _("Name"))]
        return Errand(_("Add an enterprise"), blanks, make, by_hand=True)

    def give_card(self) -> Errand:
        operations = {key: self._names.operation(key) for key in self._game.rules.operations}
        blanks = [
            self._faction,
            _choice("what", _("Operation"), operations),
            Blank("serial", _("Serial"), self._campaign.fresh_serial()),
        ]

        def make(given: Values) -> deeds.Deed:
            if (serial := given["serial"].lstrip("#№").upper()) in self._state.cards:
                raise RefusalError(_("The code {code} cannot be used. Take another.", code=serial))
            return deeds.PutCard(serial, given["faction"], given["what"])

        return Errand(_("Give an operation"), blanks, make, by_hand=True)

    def grant(self) -> Errand:
        blanks = [self._faction, Blank("amount", _("Add, or take away"), 1, least=-1_000_000)]
        return Errand(_("Change a treasury"), blanks, lambda given: deeds.Grant(**given), by_hand=True)

    def set_technology(self) -> Errand:
        def technologies(given: Values) -> dict[str, str]:
            known = self._state.estates[given["faction"]].technologies if given["faction"] else ()
            return {
                key: f"{'−' if key in known else '+'} {self._names.technology(key)}"
                for key in (*self._game.rules.researchable, *known)
            }

        def make(given: Values) -> deeds.Deed:
            faction, key = given["faction"], given["what"]
            return deeds.SetTechnology(faction, key, known=key not in self._state.estates[faction].technologies)

        return Errand(
            _("Change a technology"),
            [self._faction, Blank("what", _("Technology"), options=technologies)],
            make,
            by_hand=True,
        )

    def add_faction(self) -> Errand:
        blanks = [
            Blank("look", "", new_look(list(self._state.factions.values()), Name())),
            Blank("wild", _("Wild"), default=False),
        ]
        return Errand(
            _("Add a faction"), blanks, lambda given: _named(replace(given["look"], wild=given["wild"])), by_hand=True
        )

    def restyle(self) -> Errand:
        look = Blank("look", "", lambda given: self._state.factions.get(given["faction"]) or new_look([], Name()))
        return Errand(
            _("Change a faction's look"), [self._faction, look], lambda given: _named(given["look"]), by_hand=True
        )

    def retire(self) -> Errand:
        return Errand(
            _("Retire a faction"), [self._faction], lambda given: deeds.Retire(given["faction"]), by_hand=True
        )

    def send_message(self) -> Errand:
        def make(given: Values) -> deeds.Deed:
            if not given["text"]:
                raise RefusalError(_("It will stand at the top of the next report."))
            return deeds.SendMessage(**given)

        blanks = [
            _choice("to", _("To"), {"": _("For everyone"), **self._factions}),
            Blank("text", _("Text"), longest=2000),
        ]
        return Errand(_("Send a message"), blanks, make)

    def treaty(self) -> Errand:
        tame = {key: name for key, name in self._factions.items() if not self._state.factions[key].wild}
        blanks = [
            _choice("stance", _("Treaty"), {stance: stance_name(stance) for stance in get_args(Stance)}),
            Blank("next_turn", _("From the next turn"), default=False),
            _choice("one", _("Faction"), tame),
            _choice("other", _("Faction"), tame),
        ]

        def make(given: Values) -> deeds.Deed:
            deed = deeds.Treaty(**given)
            is_due = any({pact.one, pact.other} == {deed.one, deed.other} for pact in self._state.pacts)
            if not is_due and self._game.stances.between(deed.one, deed.other) == deed.stance:
                raise RefusalError(_("Nothing is changed yet."))
            return deed

        return Errand(_("Treaty"), blanks, make)


def errands_by_title() -> dict[str, Callable[[Hand], Errand]]:
    return {
        _("Add a unit"): Hand.add_unit,
        _("Change a unit"): Hand.change_unit,
        _("Remove a unit"): Hand.remove_unit,
        _("Change a county"): Hand.change_county,
        _("Add an enterprise"): Hand.add_enterprise,
        _("Give an operation"): Hand.give_card,
        _("Change a treasury"): Hand.grant,
        _("Change a technology"): Hand.set_technology,
        _("Add a faction"): Hand.add_faction,
        _("Change a faction's look"): Hand.restyle,
        _("Retire a faction"): Hand.retire,
        _("Send a message"): Hand.send_message,
    }


def _named(look: Faction) -> deeds.Deed:
    if not look.name:
        raise RefusalError(_("A faction needs a name."))
    return deeds.PutFaction(look)
