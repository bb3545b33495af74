"""The Wild tab: wild units are put on the map in two clicks, and given standing orders."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from voevoda.base.errors import excerpt
from voevoda.base.factions import Faction
from voevoda.base.language import Name, _
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column
from voevoda.war.files.faction_ids import with_id_from_name
from voevoda.war.files.starting_kit import new_faction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.visibility.view import Token
from voevoda.war.text.deeds import describe_standing_order, standing_order_name
from voevoda.war.text.names import comma_list
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.beasts import Beast, beasts_under

_MOST_LISTED = 100
_BUTTONS_IN_A_ROW = 3
_LONGEST_TITLE = 14
_WILD_COLOUR = "#3d3d3d"


class WildsTab(QWidget):
    """Lists the wild units. A click on the map places the beast that was picked, or adds a stop to a patrol."""

    def __init__(
        self,
        session: WarSession,
        theme: Theme,
        open_card: Callable[[str], object],
        change_unit: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._session = session
        self._open_card = open_card
        self._change_unit = change_unit
        self._picked_beast: Beast | None = None
        self._patrolling_unit = ""  # the one whose route is being clicked
        self.route: list[str] = []
        self.page = TextPage(theme)
        self._buttons: dict[Beast, QPushButton] = {}
        self._button_grid = QGridLayout()
        self.setLayout(column(self._button_grid, self.page))

    def _offer_beasts(self) -> None:
        """Have a button for each beast that the rules now allow. One that was picked and is gone is put down."""
        beasts = beasts_under(self._session.game.rules)
        if self._picked_beast not in beasts:
            self._picked_beast = None
        if beasts == list(self._buttons):
            return
        for old_button in self._buttons.values():
            old_button.hide()
            old_button.deleteLater()
        self._buttons = {}
        for index, beast in enumerate(beasts):
            title = f"{excerpt(beast.title, _LONGEST_TITLE)} {beast.strength}"
            self._buttons[beast] = button(title, partial(self._pick, beast))
            self._button_grid.addWidget(self._buttons[beast], *divmod(index, _BUTTONS_IN_A_ROW))

    def map_clicked(self, sector: str) -> None:
        """Answer a click on the map. The sector is empty if the click missed."""
        if not sector:
            return
        if self._picked_beast:
            self._place(self._picked_beast, sector)
        elif self._patrolling_unit:
            self.route.append(sector)
            self._session.changed.emit()

    def _pick(self, beast: Beast | None) -> None:
        self._picked_beast = beast
        self._drop_route()
        self._session.changed.emit()

    def _stop_clicking(self) -> None:
        """Put down the beast or the route, so that clicks on the map do nothing."""
        self._pick(None)

    def _drop_route(self) -> None:
        self._patrolling_unit = ""
        self.route = []

    def _place(self, beast: Beast, sector: str) -> None:
        """Put a beast on the map. If no wild faction is in play, the same act adds one."""
        session = self._session
        campaign = session.campaign
        if not campaign.game.rules.kinds[beast.kind].can_stand(at_sea=campaign.game.board.is_sea(sector)):
            session.notified.emit(_("{name} cannot stand in {sector}.", name=beast.title, sector=sector), "error")
            return
        act: list[deeds.Deed] = []
        factions = list(session.game.state.factions.values())
        wild_faction = next((faction for faction in factions if faction.wild and not faction.retired), None)
        if wild_faction is None:
            wild_faction = _new_wild_faction(factions)
            act.append(deeds.PutFaction(wild_faction))
        code = campaign.new_unit_code()
        act.append(deeds.PlaceUnit(code, wild_faction.id, beast.kind, beast.strength, sector, name=beast.name))
        notice = f"{code} {beast.title}: {session.names.sector(sector)}"
        if session.try_to(partial(campaign.do_deeds, *act), notice):
            self._stop_clicking()

    def _set_standing_order(self, code: str, order: StandingOrder | None) -> None:
        if self._session.try_to(partial(self._session.campaign.do_deeds, deeds.SetStanding(code, order))):
            self._stop_clicking()

    def _begin_patrol(self, code: str) -> None:
        self._picked_beast = None
        self._patrolling_unit = code
        self.route = [self._session.game.state.units[code].at]
        self._session.changed.emit()

    def refresh(self) -> None:
        """Show the wild units as they are now. A route is dropped if its unit, or any of its stops, is gone."""
        self._offer_beasts()
        view = self._session.view
        if self._patrolling_unit not in view.tokens or any(stop not in view.board.sectors for stop in self.route):
            self._drop_route()
        wild_tokens = [token for token in view.tokens.values() if view.factions[token.faction].wild]
        with self.page as page:
            page.line(*self._prompt(), gap=8)
            for token in wild_tokens[:_MOST_LISTED]:
                self._write_unit(page, token)

    def _prompt(self) -> list[Part]:
        """Return the first line, which says what the master is to do next."""
        cancel = Link(_("Cancel"), self._stop_clicking)
        if self._picked_beast:
            return [Styled(_("Click its place on the map."), "warning"), " ", cancel]
        if self._patrolling_unit:
            patrol = StandingOrder("patrol", tuple(self.route))
            finish = Link(_("Finish the round"), partial(self._set_standing_order, self._patrolling_unit, patrol))
            prompt = _("Click the stops of its round: {route}.", route=comma_list(self.route))
            return [Styled(prompt, "warning"), " ", finish, " ", cancel]
        hint = _("Press a button, then click the map. A standing order writes the unit's card each turn.")
        return [Styled(hint, "faint")]

    def _write_unit(self, page: TextPage, token: Token) -> None:
        session = self._session
        code = token.code
        page.heading(f"{code} {session.names.token(token)} · {session.names.sector(token.at)}")

        order = describe_standing_order(session.game.state.standing.get(code))
        card = session.campaign.draft.cards.get(code)
        card_text = write_card(card) if card else _("write its card")
        page.line(order[:1].upper() + order[1:], " · ", Link(card_text, partial(self._open_card, code)))

        parts: list[Part] = []
        for link in self._links_for(token):
            if parts:
                parts.append(" · ")
            parts.append(link)
        page.line(*parts, indent=12)

    def _links_for(self, token: Token) -> list[Link]:
        code = token.code
        set_order = partial(self._set_standing_order, code)
        links = [
            Link(standing_order_name("hold"), partial(set_order, StandingOrder("hold"))),
            Link(standing_order_name("patrol"), partial(self._begin_patrol, code)),
        ]
        if self._session.game.rules.kinds[token.kind].travels != "sea":
            links.append(Link(standing_order_name("raid"), partial(set_order, StandingOrder("raid"))))
        if code in self._session.game.state.standing:
            links.append(Link(_("no standing order"), partial(set_order, None)))
        links.append(Link(_("Change a unit").lower(), partial(self._change_unit, code)))
        return links


def _new_wild_faction(factions: list[Faction]) -> Faction:
    """Return a wild faction to add to these. Its name has a number if the plain name may be taken."""
    needs_number = any(faction.wild or faction.name.en == "Wild" for faction in factions)
    suffix = f" {len(factions)}" if needs_number else ""
    look = new_faction(factions, Name(f"Wild{suffix}", f"Дикие{suffix}"))
    return replace(with_id_from_name(look, factions), colour=_WILD_COLOUR, emblem="claw", wild=True)
