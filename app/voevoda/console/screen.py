"""The window's content while a campaign is open: the rail, the map, and the chosen workspace."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from voevoda.console.counter import Counter
from voevoda.console.curtain import Curtain
from voevoda.console.desk import Desk
from voevoda.console.finder import Finder
from voevoda.console.journal import Journal
from voevoda.console.map_panel import MapPanel
from voevoda.console.printing import PrintPanel
from voevoda.console.resolver import Resolver
from voevoda.console.session import Session
from voevoda.console.theme import Theme
from voevoda.console.widgets import Do, button, column, framed, label, set_role, shortcut
from voevoda.console.workspace import PANEL_WIDTH, Stage, Workspace
from voevoda.console.world import World
from voevoda.language import _, ngettext


class Unfinished(NamedTuple):
    """What is typed but not stored, while the window is built again or shows the map editor."""

    work: list[object]
    workspace: int


class Screen(QWidget):
    def __init__(self, session: Session, theme: Theme, edit_map: Do) -> None:
        super().__init__()
        self.session = session
        self._audience = session.audience
        stage = self.stage = Stage(session, theme)
        self.desk, self.resolver = Desk(session, stage, theme), Resolver(session, stage, theme)
        self.printing = PrintPanel(session, stage, theme)
        self.counter, self.world = Counter(session, stage, theme), World(session, stage, theme)
        self.journal, self.finder = Journal(session, stage, theme), Finder(session, stage, theme)
        turn = [MapPanel(session, stage, theme, edit_map), self.counter, self.desk, self.resolver, self.printing]
        self.workspaces: list[Workspace] = [*turn, self.world, self.journal, self.finder]
        self._panels = QStackedWidget()
        self._panels.setFixedWidth(PANEL_WIDTH)
        self.rail = []
        titles = (_("Map"), _("Factions"), _("Cards"), _("Resolve"), _("Print"), _("World"), _("Journal"))
        for workspace in self.workspaces:
            self._panels.addWidget(workspace)
        for number, (title, workspace) in enumerate(zip(titles, self.workspaces, strict=False), start=1):
            self.rail.append(button(title, partial(self.open, workspace), "rail"))
            self.rail[-1].setCheckable(True)
            self.rail[-1].setToolTip(f"Ctrl+{number}")
            shortcut(self, f"Ctrl+{number}", partial(self.open, workspace))

        self.title, self.notice, self.curtain = label(role="heading", wrap=False), label(), Curtain(session)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notice.setContentsMargins(10, 4, 10, 4)
        self.notice.setMaximumHeight(80)
        self.setLayout(
            framed(
                [self.title, self.finder.box, self.curtain],
                self.rail,
                column(stage, self.notice, spacing=0),
                self._panels,
            )
        )

        session.changed.connect(self._refresh)
        session.told.connect(self._tell)
        stage.map.clicked.connect(self._map_clicked)
        stage.map.dropped.connect(lambda unit, sector: self.workspace.token_dropped(unit, sector))
        stage.map.moves_tokens = lambda: self.workspace.moves_tokens
        shortcut(self, "Ctrl+F", self._find)
        self._before_search: Workspace = self.counter
        shortcut(self.finder, "Esc", lambda: self.open(self._before_search))
        self.finder.box.textEdited.connect(
            lambda: self.open(self.finder) if self.workspace is not self.finder else self._refresh()
        )
        self.finder.faction_wanted.connect(self._open_faction)
        self.world.card_wanted.connect(self._open_card)
        self.resolver.committed.connect(partial(self.open, self.printing))

    def detach(self) -> None:
        """Qt deletes a replaced screen only later, and until then it must not answer the session."""
        self.session.changed.disconnect(self._refresh)
        self.session.told.disconnect(self._tell)

    def unfinished(self) -> Unfinished:
        return Unfinished([one.unfinished() for one in self.workspaces], self._panels.currentIndex())

    def resume(self, unfinished: Unfinished | None) -> None:
        for workspace, work in zip(self.workspaces, unfinished.work if unfinished else (), strict=False):
            workspace.resume(work)

    @property
    def workspace(self) -> Workspace:
        return self.workspaces[self._panels.currentIndex()]

    def open(self, workspace: Workspace) -> None:
        if workspace is not self.finder:
            self.setFocus()  # or Qt would hand the focus to whichever of the panel's fields it finds first
            self._before_search = workspace
        self._panels.setCurrentWidget(workspace)
        self._refresh()
        self.workspace.opened()

    def _find(self) -> None:
        self.open(self.finder)
        self.finder.box.selectAll()

    def _open_faction(self, faction: str) -> None:
        self.open(self.counter)
        self.counter.choose(faction)

    def _open_card(self, unit: str) -> None:
        self.open(self.desk)
        self.desk.pick(unit)

    def _is_closed(self, workspace: Workspace) -> bool:
        audience = self.session.audience
        if audience.served and workspace in (self.resolver, self.printing):
            return True
        return (workspace.for_master and not audience.master) or (
            audience.hands_off and workspace in (self.desk, self.printing)
        )

    def _refresh(self) -> None:
        session = self.session
        for workspace in self.workspaces if self._audience != session.audience else ():
            workspace.put_away()
        if self._is_closed(self.workspace):
            self._panels.setCurrentWidget(self.resolver if session.audience.hands_off else self.counter)
        for one, workspace in zip(self.rail, self.workspaces, strict=False):
            one.setChecked(workspace is self.workspace)
            one.setEnabled(not self._is_closed(workspace))
        title = _("{title} · turn {turn}", title=session.view.title, turn=session.view.turn)
        if session.audience.master:
            title += " · " + ngettext("{n} card in", "{n} cards in", len(session.campaign.draft.cards))
        self.title.setText(title)
        self.curtain.refresh()
        self.stage.put(self.stage.map)
        self.resolver.battle.setVisible(False)
        self.workspace.refresh()
        if self._audience != session.audience:
            self._audience = session.audience
            self.stage.map.fit()  # where the master was looking is a hint too
            self.workspace.opened()

    def _tell(self, text: str, tone: str) -> None:
        self.notice.setText(text)
        set_role(self.notice, tone)

    def _map_clicked(self, sector: str, unit: str) -> None:
        self.workspace.map_clicked(sector, unit)
