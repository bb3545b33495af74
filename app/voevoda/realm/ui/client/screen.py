"""The window's content while a player's client is open."""

from functools import cached_property, partial
from typing import cast

from voevoda.base.language import _
from voevoda.documents.model import title_after_turn
from voevoda.realm.ui.client.orders import ClientOrders
from voevoda.realm.ui.client.reports import ReportWorkspace
from voevoda.realm.ui.client.session import ClientSession
from voevoda.realm.ui.client.views import ClientMap, ClientStates
from voevoda.realm.ui.workspace import RealmStage, ViewWorkspace
from voevoda.ui.campaign.screen import Place, RailScreen
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button


class ClientScreen(RailScreen):
    """Four workspaces on one state's report, and in the header the choice of that report."""

    session: ClientSession

    def __init__(self, session: ClientSession, theme: Theme, add_report: Callback) -> None:
        self.stage = RealmStage(theme)
        super().__init__(session, self.stage, first_place="report")
        self._theme = theme
        self.turn = ChoiceBox(lambda key: session.show_turn(int(key)))
        self.turn.setFixedWidth(scaled(210))
        page = "realm-client"
        places = {
            "report": Place(_("Report"), "scroll-text", (page, 2), lambda: self.reports),
            "map": Place(_("Map"), "map", (page, 3), lambda: self.map_workspace),
            "states": Place(_("States"), "crown", (page, 3), lambda: self.states),
            "orders": Place(_("Orders"), "mail", (page, 4), lambda: self.orders),
        }
        self._lay_out(places, self.turn, button(_("Add a report…"), add_report, "small"))
        self.stage.map.clicked.connect(lambda cell: self.workspace.cell_clicked(cell))
        session.forecast_ready.connect(self._forecast_ready)

    def detach(self) -> None:
        super().detach()
        self.session.forecast_ready.disconnect(self._forecast_ready)
        for workspace in self._built.values():
            workspace.before_refresh()  # this drops the work that it has under way

    def _forecast_ready(self) -> None:
        self.workspace.forecast_ready()

    @cached_property
    def reports(self) -> ReportWorkspace:
        workspace = ReportWorkspace(self.session, self.stage, self._theme)
        workspace.orders_wanted.connect(partial(self.open, "orders"))
        return self._add("report", workspace)

    @cached_property
    def map_workspace(self) -> ClientMap:
        workspace = ClientMap(self.session, self.stage, self._theme)
        workspace.thing_wanted.connect(self._open_thing)
        return self._add("map", workspace)

    @cached_property
    def states(self) -> ClientStates:
        return self._add("states", ClientStates(self.session, self.stage, self._theme))

    @cached_property
    def orders(self) -> ClientOrders:
        return self._add("orders", ClientOrders(self.session, self.stage, self._theme))

    @property
    def workspace(self) -> ViewWorkspace:
        return cast("ViewWorkspace", super().workspace)

    def _open_thing(self, code: str) -> None:
        self.states.pick(code)
        self.open("states")

    def _heading(self) -> str:
        session = self.session
        title = f"{session.view.world.title} · {session.names().state(session.chosen_state)}"
        return title if session.is_latest else f"{title} · {_('an earlier report')}"

    def _refresh_header(self) -> None:
        super()._refresh_header()
        titles = {str(turn): title_after_turn(_("Report"), turn) for turn in reversed(self.session.turns)}
        self.turn.offer(titles, str(self.session.report.turn))
        self.side.ask_for(scaled(self.workspace.wanted_width()))
