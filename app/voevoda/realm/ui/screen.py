"""The window's content while a Realm campaign is open."""

from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import cast

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import Edit
from voevoda.realm.campaign.open_mail import unsent_mail, waiting_mail
from voevoda.realm.campaign.post_wording import is_stuck
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.ui.map import MapWorkspace
from voevoda.realm.ui.new_game import NewGameDialog
from voevoda.realm.ui.orders.workspace import OrdersWorkspace
from voevoda.realm.ui.post.workspace import PostWorkspace
from voevoda.realm.ui.printing import PrintWorkspace
from voevoda.realm.ui.resolve.workspace import ResolveWorkspace
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.states.workspace import StatesWorkspace
from voevoda.realm.ui.workspace import CoveredWorkspace, RealmStage, ViewWorkspace
from voevoda.storage.correction import BaseCorrection
from voevoda.ui.campaign.screen import BaseScreen, Place
from voevoda.ui.host import Host
from voevoda.ui.menu_items import MenuItem, MenuName
from voevoda.ui.scale import scaled


class RealmScreen(BaseScreen):
    """Realm's workspaces around one planet, and the ways from one workspace to another."""

    session: RealmSession

    def __init__(self, session: RealmSession, host: Host) -> None:
        self.stage = RealmStage(host.theme)
        super().__init__(session, self.stage, first_place="orders" if session.game.world.states else "map")
        self._host = host
        self._theme = host.theme
        self._lay_out(self._list_places())
        self.stage.map.clicked.connect(lambda cell: self.workspace.cell_clicked(cell))
        self.stage.map.brushed.connect(lambda cells: self.workspace.cells_brushed(cells))
        session.forecast_ready.connect(self._forecast_ready)
        session.post.updated.connect(self._post_updated)

    def _list_places(self) -> dict[str, Place]:
        page = "realm-window"
        return {
            "covered": Place("", "", (page, 0), lambda: self.covered),
            "map": Place(_("Map"), "map", (page, 1), lambda: self.map_workspace),
            "states": Place(_("States"), "crown", (page, 2), lambda: self.states),
            "orders": Place(_("Orders"), "mail", (page, 3), lambda: self.orders),
            "resolve": Place(_("Resolve"), "swords", (page, 4), lambda: self.resolve),
            "printing": Place(_("Print"), "printer", (page, 5), lambda: self.printing),
            "post": Place(_("Post"), "package", ("realm-post", 1), lambda: self.post),
        }

    def detach(self) -> None:
        super().detach()
        self.session.forecast_ready.disconnect(self._forecast_ready)
        self.session.post.updated.disconnect(self._post_updated)

    def _post_updated(self) -> None:
        if not self.session.tasks.is_busy:
            self.title.setText(self._heading())
            if self.place == "resolve" and "resolve" in self._built:
                self.resolve.show_warnings_afresh()

    def _before_opening(self, place: str) -> None:
        super()._before_opening(place)
        if place == "resolve" and not self.session.tasks.is_busy:
            self.session.post.run(is_patient=True)  # so that the commit has the latest letters

    def closing_questions(self) -> list[str]:
        questions = super().closing_questions()
        with suppress(RefusalError):  # a file that is failing can still be closed
            if self.session.post.is_running and unsent_mail(self.session.campaign):
                questions.append(_("Mail is being sent. The rest will go when the campaign is next opened. Close it?"))
        return questions

    def _forecast_ready(self) -> None:
        self.workspace.forecast_ready()

    @cached_property
    def map_workspace(self) -> MapWorkspace:
        workspace = MapWorkspace(self.session, self.stage, self._theme)
        workspace.thing_wanted.connect(self._open_thing)
        return self._add("map", workspace)

    @cached_property
    def states(self) -> StatesWorkspace:
        return self._add("states", StatesWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def orders(self) -> OrdersWorkspace:
        return self._add("orders", OrdersWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def resolve(self) -> ResolveWorkspace:
        workspace = ResolveWorkspace(self.session, self.stage, self._theme, lambda: self.orders.unstored_states())
        workspace.committed.connect(lambda: self.open("post" if self.session.post.has_mailbox else "printing"))
        return self._add("resolve", workspace)

    @cached_property
    def printing(self) -> PrintWorkspace:
        return self._add("printing", PrintWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def post(self) -> PostWorkspace:
        return self._add("post", PostWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def covered(self) -> CoveredWorkspace:
        return self._add("covered", CoveredWorkspace(self.session, self.stage, self._theme))

    @property
    def workspace(self) -> ViewWorkspace:
        return cast("ViewWorkspace", super().workspace)

    @property
    def correction(self) -> BaseCorrection[Edit, RealmDraft, Turn] | None:
        return self.session.selection.correction

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        host = self._host
        if menu == "campaign":
            return [MenuItem(_("New Realm game…"), lambda: NewGameDialog(host).open())]
        if menu == "view":
            return [MenuItem(_("Choose on the map by keys"), self.stage.map.show_cursor, ("Ctrl+G",))]
        if menu == "help":
            return [MenuItem(_("A guide for players"), partial(host.show_manual, "realm-players"), master_only=False)]
        return []

    def take_drop(self, files: list[Path], text: str) -> None:
        if files and self.place == "map" and self.map_workspace.admission.isVisible():
            self.map_workspace.admission.take_files(files)
        elif files and self.place == "states" and self.states.admission.isVisible():
            self.states.take_files(files)
        elif files:
            self.open("orders", lambda: self.orders.mail.take_files(files))
        else:
            self.open("orders", lambda: self.orders.mail.take_text(text))

    def _open_thing(self, code: str) -> None:
        self.states.pick(code)
        self.open("states")

    def _show_notice(self, text: str, tone: str) -> None:
        """Show only errors while secrets are off. A field that F9 takes the focus from is stored, and tells of it."""
        may_show = self.session.audience.master or tone == "error"
        super()._show_notice(text if may_show else "", tone)

    def _refresh_header(self) -> None:
        super()._refresh_header()
        self.side.ask_for(scaled(self.workspace.wanted_width()))

    def _heading(self) -> str:
        session = self.session
        world = session.game.world
        title = _("{title} · turn {turn}", title=world.title, turn=world.turn)
        if not session.audience.master:
            return title
        if session.selection.correction:
            return f"{world.title} · {_('Turn {turn}, being corrected', turn=world.turn)}"
        if world.winner:
            return f"{title} · {_('The winner: {state}.', state=session.reader_name(world.winner))}"
        letters = session.draft.letters
        playing = [state for state in world.states.values() if not state.is_out]
        due = [state for state in playing if not state.steward or state.code in letters]
        return " · ".join(
            [title, _("orders in: {count} of {due}", count=len(letters), due=len(due)), *self._post_facts()]
        )

    def _post_facts(self) -> list[str]:
        """Return the header's words on mail that needs the master."""
        campaign = self.session.campaign
        facts = []
        with suppress(RefusalError):  # the session tells of a file that is failing
            if waiting := waiting_mail(campaign):
                facts.append(_("waiting under Post: {count}", count=len(waiting)))
            if self.session.post.problems or any(map(is_stuck, unsent_mail(campaign))):
                facts.append(_("the mail is held up"))
        return facts

    def _is_closed(self, place: str) -> bool:
        if self.session.audience.master:
            return place == "covered"
        return place != "covered"

    def _fallback_place(self) -> str:
        return self.first_place if self.session.audience.master else "covered"
