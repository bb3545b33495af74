"""Wild units: put on the map in two clicks, and given standing orders."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from voevoda.base.language import Name, _
from voevoda.ui.page import Link, Page, Part, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row
from voevoda.war.files.starting_kit import new_look
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.rules import UnitKind
from voevoda.war.rules.orders import write_card
from voevoda.war.text.deeds import standing_name, tell_standing
from voevoda.war.text.names import describe_token, listed
from voevoda.war.ui.session import Session


class Beast(NamedTuple):
    name: Name
    kind: UnitKind
    strength: int


_BEASTS = (
    Beast(Name("Dragon", "Дракон"), "army", 6),
    Beast(Name("Bandits", "Разбойники"), "army", 2),
    Beast(Name("Sea serpent", "Морской змей"), "fleet", 4),
)


class Wilds(QWidget):
    def __init__(
        self, session: Session, theme: Theme, write_card_of: Callable[[str], object], change: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._session, self._write_card_of, self._change = session, write_card_of, change
        self._beast: Beast | None = None  # in hand
        self._patroller = ""
        self.route: list[str] = []
        self.page = Page(theme)
        beasts = (button(f"{one.name} {one.strength}", partial(self._take, one)) for one in _BEASTS)
        self.setLayout(column(row(*beasts), self.page))

    def _take(self, beast: Beast | None) -> None:
        self._beast, self._patroller, self.route = beast, "", []
        self._session.changed.emit()

    def map_clicked(self, sector: str) -> None:
        if sector and self._beast:
            self._place(self._beast, sector)
        elif sector and self._patroller:
            self.route.append(sector)
            self._session.changed.emit()

    def _place(self, beast: Beast, sector: str) -> None:
        campaign, factions = self._session.campaign, list(self._session.game.state.factions.values())
        some: list[deeds.Deed] = []
        if campaign.game.board.is_sea(sector) != (beast.kind == "fleet"):
            self._session.told.emit(_("{name} cannot stand in {sector}.", name=beast.name, sector=sector), "error")
            return
        if not (wild := next((one for one in factions if one.wild and not one.retired), None)):
            tag = f" {len(factions)}" * any(one.wild or one.name.en == "Wild" for one in factions)
            look = new_look(factions, Name(f"Wild{tag}", f"Дикие{tag}"), "wild")
            wild = replace(look, colour="#3d3d3d", emblem="claw", wild=True)
            some.append(deeds.PutFaction(wild))
        code = campaign.fresh_code()
        some.append(deeds.PlaceUnit(code, wild.id, beast.kind, beast.strength, sector, name=beast.name))
        if self._session.try_to(
            partial(campaign.do, *some), f"{code} {beast.name}: {self._session.names.sector(sector)}"
        ):
            self._take(None)

    def _order(self, code: str, order: StandingOrder | None) -> None:
        if self._session.try_to(partial(self._session.campaign.do, deeds.SetStanding(code, order))):
            self._take(None)

    def _begin_patrol(self, code: str) -> None:
        self._beast, self._patroller, self.route = None, code, [self._session.game.state.units[code].at]
        self._session.changed.emit()

    def refresh(self) -> None:
        session = self._session
        view, standing, cancel = session.view, session.game.state.standing, Link(_("Cancel"), partial(self._take, None))
        if self._patroller not in view.tokens or not view.board.sectors.keys() >= set(self.route):
            self._patroller, self.route = "", []
        with self.page as page:
            if self._beast:
                page.line(Toned(_("Click its place on the map."), "warning"), " ", cancel, gap=8)
            elif self._patroller:
                done = Link(
                    _("Finish the round"),
                    partial(self._order, self._patroller, StandingOrder("patrol", tuple(self.route))),
                )
                page.line(
                    Toned(_("Click the stops of its round: {route}.", route=listed(self.route)), "warning"),
                    " ",
                    done,
                    " ",
                    cancel,
                    gap=8,
                )
            else:
                page.line(
                    Toned(
                        _("Press a button, then click the map. A standing order writes the unit's card each turn."),
                        "faint",
                    ),
                    gap=8,
                )
            for code, token in [one for one in view.tokens.items() if view.factions[one[1].faction].wild][:100]:
                page.heading(f"{code} {describe_token(token)} · {session.names.sector(token.at)}")
                card = session.campaign.draft.cards.get(code)
                written = Link(write_card(card) if card else _("write its card"), partial(self._write_card_of, code))
                order = tell_standing(standing.get(code))
                page.line(order[:1].upper() + order[1:], " · ", written)
                links = [
                    Link(standing_name("hold"), partial(self._order, code, StandingOrder("hold"))),
                    Link(standing_name("patrol"), partial(self._begin_patrol, code)),
                    *[Link(standing_name("raid"), partial(self._order, code, StandingOrder("raid")))]
                    * (token.kind != "fleet"),
                    *[Link(_("no standing order"), partial(self._order, code, None))] * (code in standing),
                    Link(_("Change a unit").lower(), partial(self._change, code)),
                ]
                parts: list[Part] = [part for link in links for part in (" · ", link)]
                page.line(*parts[1:], indent=12)
