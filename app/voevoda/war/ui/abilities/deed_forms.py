"""The forms in which the master gives out cards, bonuses, energy and items."""

import re
from itertools import count

from voevoda.base.checked_fields import Known
from voevoda.base.errors import RefusalError
from voevoda.base.factions import in_play
from voevoda.base.language import Name, _, by_look
from voevoda.war.rules.abilities.notation.card_text import retitled
from voevoda.war.rules.model import deeds
from voevoda.war.text.abilities import tell_bonus
from voevoda.war.text.names import describe_token, listed
from voevoda.war.ui.deed_form import Blank, Errand, Values
from voevoda.war.ui.session import Session


class Errands:
    def __init__(self, session: Session) -> None:
        self._session, self._game, self._state = session, session.game, session.game.state
        self._faction = Blank("faction", _("Faction"), options=lambda _values: in_play(self._state.factions))

    def give(self, key: str, serial: str = "") -> Errand:
        """With a serial, it changes the terms of a card that is already given."""
        ability, old = self._game.rules.abilities[key], self._state.cards.get(serial)
        blanks = [self._faction._replace(default=old.faction if old else "")]
        blanks += [
            Blank("owners", _("Owner units"), listed(self._game.owners_of(serial)) if old else ""),
            Blank("outlives", _("It outlives its owners"), bool(old and old.outlives)),
            *(
                Blank(
                    f"bonus {one.key}",
                    _("Bonus: {name}", name=one.name),
                    bool(old and one.key in old.bonuses),
                    tip=tell_bonus(one),
                )
                for one in ability.bonuses
            ),
            *[Blank("serial", _("Serial"), self._session.campaign.fresh_serial())] * (old is None),
        ]

        def make(given: Values) -> deeds.Deed:
            if (new := given.get("serial", "").lstrip("#№").upper()) in self._state.cards:
                raise RefusalError(_("The code {code} cannot be used. Take another.", code=new))
            units = Known(self._state.units)
            owners = tuple(units.get(word) or word for word in re.findall(r"\w+", given["owners"]))
            bonuses = tuple(one.key for one in ability.bonuses if given[f"bonus {one.key}"])
            return deeds.GiveAbility(serial or new, given["faction"], key, owners, bonuses, given["outlives"])

        hint = _("With no owners it is spent by use. With owners, only they play it, and it is never spent.")
        return Errand(f"#{serial} {ability.name}" if old else str(ability.name), blanks, make, by_hand=True, hint=hint)

    def energy(self, faction: str) -> Errand:
        blanks = [self._faction._replace(default=faction), Blank("amount", _("Add, or take away"), 1, least=-1000)]
        return Errand(_("Change energy"), blanks, lambda given: deeds.GrantEnergy(**given), by_hand=True)

    def item(self, code: str = "") -> Errand:
        view, names, old = self._session.view, self._session.names, self._state.items.get(code)
        taken = {
            by_look(one) for some in (view.items, view.tokens, view.board.sectors, self._state.fallen) for one in some
        }
        fresh = next(one for n in count(1) if by_look(one := f"P{n}") not in taken)
        bearers = {"": _("nobody")} | {key: f"{key} {describe_token(one)}" for key, one in view.tokens.items()}
        blanks = [
            Blank("name", _("Name"), str(old.name) if old else ""),
            Blank("bearer", _("Bearer"), (old and old.bearer) or "", lambda _values: bearers),
            Blank(
                "at",
                _("Place"),
                lambda given: (
                    view.tokens[given["bearer"]].at if given.get("bearer") else view.items[code].at if old else ""
                ),
                lambda given: {
                    one: names.sector(one)
                    for one in ([view.tokens[given["bearer"]].at] if given.get("bearer") else view.board.sectors)
                },
            ),
            *[Blank("code", _("Code"), fresh)] * (old is None),
        ]

        def make(given: Values) -> deeds.Deed:
            if (new := given.get("code", "").upper()) in view.items:
                raise RefusalError(_("The code {code} cannot be used. Take another.", code=new))
            name = retitled(old.name, given["name"]) if old else Name(given["name"])
            return deeds.PutItem(code or new, name, given["at"], given["bearer"] or None)

        return Errand(f"{code} {old.name}" if old else _("Add an item"), blanks, make, by_hand=True)
