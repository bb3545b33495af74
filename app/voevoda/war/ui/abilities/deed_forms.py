"""The forms in which the master gives out ability cards, bonuses, energy and items."""

import re
from itertools import chain, count

from voevoda.base.checked_fields import KnownSpellings
from voevoda.base.factions import active_faction_names
from voevoda.base.language import Name, _, fold_by_look
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, choice_field, code_in_use, serial_from
from voevoda.war.rules.abilities.notation.card_text import retitled
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.ability import Bonus
from voevoda.war.text.abilities import describe_bonus
from voevoda.war.text.names import comma_list
from voevoda.war.ui.session import WarSession

_MOST_ENERGY_TAKEN = 1000


class AbilityForms:
    """Builds the Abilities workspace's forms from the game as it stands."""

    def __init__(self, session: WarSession) -> None:
        self._session = session
        self._game = session.game
        self._state = session.game.state

    def give_card(self, key: str, serial: str = "") -> DeedForm:
        """Return the form for giving out the deck's card with this key or, with a serial, for changing its terms."""
        ability = self._game.rules.abilities[key]
        held = self._state.cards.get(serial)
        granted_bonuses = held.bonuses if held else ()
        fields = [
            self._faction_field(held.faction if held else ""),
            FormField("owners", _("Owner units"), comma_list(self._game.owners_of(serial)) if held else ""),
            FormField("outlives", _("It outlives its owners"), held is not None and held.outlives),
        ]
        for bonus in ability.bonuses:
            title = _("Bonus: {name}", name=bonus.name)
            fields.append(FormField(_field_key(bonus), title, bonus.key in granted_bonuses, tip=describe_bonus(bonus)))
        if held is None:
            fields.append(FormField("serial", _("Serial"), self._session.campaign.new_serial()))

        def make_deed(values: Values) -> deeds.Deed:
            new_serial = serial_from(values.get("serial", ""))
            if new_serial in self._state.cards:
                raise code_in_use(new_serial)
            units = KnownSpellings(self._state.units)
            owners = tuple(units.get(word) or word for word in re.findall(r"\w+", values["owners"]))
            bonuses = tuple(bonus.key for bonus in ability.bonuses if values[_field_key(bonus)])
            return deeds.GiveAbility(serial or new_serial, values["faction"], key, owners, bonuses, values["outlives"])

        title = f"#{serial} {ability.name}" if held else str(ability.name)
        hint = _("With no owners it is spent by use. With owners, only they play it, and it is never spent.")
        return DeedForm(title, fields, make_deed, needs_reason=True, hint=hint)

    def change_energy(self, faction: str) -> DeedForm:
        """Return the form for giving a faction energy, or taking some away."""
        fields = [
            self._faction_field(faction),
            FormField("amount", _("Add, or take away"), 1, least=-_MOST_ENERGY_TAKEN),
        ]

        def make_deed(values: Values) -> deeds.Deed:
            return deeds.GrantEnergy(values["faction"], values["amount"])

        return DeedForm(_("Change energy"), fields, make_deed, needs_reason=True)

    def put_item(self, code: str = "") -> DeedForm:
        """Return the form for a new item or, with a code, for changing one. An item is wherever its bearer is."""
        view = self._session.view
        names = self._session.names
        item = self._state.items.get(code)
        bearers = {"": _("nobody")}
        for token in view.tokens.values():
            bearers[token.code] = f"{token.code} {names.token(token)}"

        def present_place(values: Values) -> str:
            if bearer := values.get("bearer"):
                return view.tokens[bearer].at
            return view.items[code].at if item else ""

        def places(values: Values) -> dict[str, str]:
            sectors = [present_place(values)] if values.get("bearer") else view.board.sectors
            return {sector: names.sector(sector) for sector in sectors}

        present_bearer = item.bearer if item else None
        fields = [
            FormField("name", _("Name"), str(item.name) if item else ""),
            choice_field("bearer", _("Bearer"), bearers, present_bearer or ""),
            FormField("at", _("Place"), present_place, places),
        ]
        if item is None:
            fields.append(FormField("code", _("Code"), self._fresh_item_code()))

        def make_deed(values: Values) -> deeds.Deed:
            new_code = values.get("code", "").upper()
            if new_code in view.items:
                raise code_in_use(new_code)
            name = retitled(item.name, values["name"]) if item else Name(values["name"])
            return deeds.PutItem(code or new_code, name, values["at"], values["bearer"] or None)

        title = f"{code} {item.name}" if item else _("Add an item")
        return DeedForm(title, fields, make_deed, needs_reason=True)

    def _faction_field(self, default: str) -> FormField:
        return choice_field("faction", _("Faction"), active_faction_names(self._state.factions), default)

    def _fresh_item_code(self) -> str:
        """Return the first of P1, P2… that does not look like the code of anything else."""
        view = self._session.view
        taken = {fold_by_look(code) for code in chain(view.items, view.tokens, view.board.sectors, self._state.fallen)}
        codes = (f"P{number}" for number in count(1))
        return next(code for code in codes if fold_by_look(code) not in taken)


def _field_key(bonus: Bonus) -> str:
    return f"bonus {bonus.key}"
