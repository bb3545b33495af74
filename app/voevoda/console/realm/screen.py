"""The window's content while a Realm campaign is open."""

from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast

from voevoda.campaign.core.correction import AnyCorrection
from voevoda.console.core.host import Host
from voevoda.console.core.screen import AnyScreen, Item, Menu
from voevoda.console.realm.founding import FoundingDialog
from voevoda.console.realm.map_panel import MapPanel
from voevoda.console.realm.orders.panel import Orders
from voevoda.console.realm.printing import PrintPanel
from voevoda.console.realm.resolver.panel import Resolver
from voevoda.console.realm.session import RealmSession
from voevoda.console.realm.states.panel import States
from voevoda.console.realm.workspace import Covered, Stage, Workspace
from voevoda.console.theme import Theme
from voevoda.language import _

_HELP = {
    place: ("realm-window", number)
    for number, place in enumerate(("covered", "atlas", "states", "desk", "resolver", "printing"))
}


class RealmScreen(AnyScreen):
    session: RealmSession
    help = _HELP

    def __init__(self, session: RealmSession, theme: Theme, host: Host) -> None:
        self.first_place = "desk" if session.game.state.states else "atlas"
        super().__init__(session, stage := Stage(theme))
        self.stage, self._host, self._parts = stage, host, (session, stage, theme)
        titles = {
            "atlas": _("Map"),
            "states": _("States"),
            "desk": _("Orders"),
            "resolver": _("Resolve"),
            "printing": _("Print"),
        }
        self._lay_out(titles)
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

    def items(self, menu: Menu) -> list[Item]:
        host = self._host
        return {
            "campaign": [Item(_("New Realm game…"), lambda: FoundingDialog(host).open())],
            "view": [Item(_("Choose on the map by keys"), self.stage.map.summon, ("Ctrl+G",))],
            "help": [Item(_("A guide for players"), partial(host.show_manual, "realm-players"), (), False)],
        }.get(menu, [])

    def take_drop(self, files: list[Path], text: str) -> None:
        if files and self.place == "atlas" and self.atlas.admission.isVisible():
            self.atlas.admission.take_files(files)
        elif files and self.place == "states" and self.states.applications.isVisible():
            self.states.take_files(files)
        else:
            self.open("desk")
            self.desk.take_files(files) if files else self.desk.take_text(text)

    def _open_thing(self, code: str) -> None:
        self.states.pick(code)
        self.open("states")

    def _tell(self, text: str, tone: str) -> None:
        """A field that is stored as F9 takes its focus away would tell of it."""
        super()._tell(text * (self.session.audience.master or tone == "error"), tone)

    def _heading(self) -> str:
        session, world = self.session, self.session.game.state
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

    def _refuge(self) -> str:
        return self.first_place if self.session.audience.master else "covered"
