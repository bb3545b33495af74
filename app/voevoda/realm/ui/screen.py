"""The window's content while a Realm campaign is open."""

from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast

from voevoda.base.language import _
from voevoda.realm.ui.map import MapPanel
from voevoda.realm.ui.new_game import FoundingDialog
from voevoda.realm.ui.orders.panel import Orders
from voevoda.realm.ui.printing import PrintPanel
from voevoda.realm.ui.resolve.panel import Resolver
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.states.panel import States
from voevoda.realm.ui.workspace import Covered, Stage, Workspace
from voevoda.storage.correction import AnyCorrection
from voevoda.ui.campaign.screen import AnyScreen, Place
from voevoda.ui.host import Host
from voevoda.ui.menu_items import MenuItem, MenuName


class RealmScreen(AnyScreen):
    session: RealmSession

    def __init__(self, session: RealmSession, host: Host) -> None:
        stage = Stage(host.theme)
        super().__init__(session, stage, first_place="desk" if session.game.world.states else "atlas")
        self.stage, self._host, self._parts = stage, host, (session, stage, host.theme)
        places = {
            "covered": Place("", ("realm-window", 0), lambda: self.covered),
            "atlas": Place(_("Map"), ("realm-window", 1), lambda: self.atlas),
            "states": Place(_("States"), ("realm-window", 2), lambda: self.states),
            "desk": Place(_("Orders"), ("realm-window", 3), lambda: self.desk),
            "resolver": Place(_("Resolve"), ("realm-window", 4), lambda: self.resolver),
            "printing": Place(_("Print"), ("realm-window", 5), lambda: self.printing),
        }
        self._lay_out(places)
        stage.map.clicked.connect(lambda cell: self.workspace.cell_clicked(cell))
        stage.map.stroked.connect(lambda cells: self.workspace.stroked(cells))
        session.resolved.connect(self._resolved)

    def detach(self) -> None:
        super().detach()
        self.session.resolved.disconnect(self._resolved)

    def _resolved(self) -> None:
        self.workspace.resolved()

    @cached_property
    def atlas(self) -> MapPanel:
        panel = MapPanel(*self._parts)
        panel.wanted.connect(self._open_thing)
        return self._add("atlas", panel)

    @cached_property
    def states(self) -> States:
        return self._add("states", States(*self._parts))

    @cached_property
    def desk(self) -> Orders:
        return self._add("desk", Orders(*self._parts))

    @cached_property
    def resolver(self) -> Resolver:
        resolver = Resolver(*self._parts, lambda: self.desk.unstored())
        resolver.committed.connect(partial(self.open, "printing"))
        return self._add("resolver", resolver)

    @cached_property
    def printing(self) -> PrintPanel:
        return self._add("printing", PrintPanel(*self._parts))

    @cached_property
    def covered(self) -> Covered:
        return self._add("covered", Covered(*self._parts))

    @property
    def workspace(self) -> Workspace:
        return cast("Workspace", super().workspace)

    @property
    def correction(self) -> AnyCorrection[Any, Any, Any] | None:
        return self.session.bench.correction

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        host = self._host
        return {
            "campaign": [MenuItem(_("New Realm game…"), lambda: FoundingDialog(host).open())],
            "view": [MenuItem(_("Choose on the map by keys"), self.stage.map.summon, ("Ctrl+G",))],
            "help": [MenuItem(_("A guide for players"), partial(host.show_manual, "realm-players"), (), False)],
        }.get(menu, [])

    def take_drop(self, files: list[Path], text: str) -> None:
        if files and self.place == "atlas" and self.atlas.admission.isVisible():
            self.atlas.admission.take_files(files)
        elif files and self.place == "states" and self.states.applications.isVisible():
            self.states.take_files(files)
        elif files:
            self.open("desk", lambda: self.desk.take_files(files))
        else:
            self.open("desk", lambda: self.desk.take_text(text))

    def _open_thing(self, code: str) -> None:
        self.states.pick(code)
        self.open("states")

    def _tell(self, text: str, tone: str) -> None:
        """A field that is stored as F9 takes its focus away would tell of it."""
        super()._tell(text * (self.session.audience.master or tone == "error"), tone)

    def _heading(self) -> str:
        session, world = self.session, self.session.game.world
        title = _("{title} · turn {turn}", title=world.title, turn=world.turn)
        if not session.audience.master:
            return title
        if session.bench.correction:
            return f"{world.title} · {_('Turn {turn}, being corrected', turn=world.turn)}"
        if world.winner:
            return f"{title} · {_('The winner: {state}.', state=session.reader_name(world.winner))}"
        due = [
            code
            for code, one in world.states.items()
            if not one.is_out and (not one.steward or code in session.draft.letters)
        ]
        return f"{title} · " + _("orders in: {count} of {due}", count=len(session.draft.letters), due=len(due))

    def _is_closed(self, place: str) -> bool:
        return (place == "covered") == self.session.audience.master

    def _fallback_place(self) -> str:
        return self.first_place if self.session.audience.master else "covered"
