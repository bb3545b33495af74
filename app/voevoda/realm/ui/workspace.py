"""What Realm's workspaces have in common."""

from typing import Protocol

from PySide6.QtCore import QSignalBlocker, SignalInstance
from PySide6.QtWidgets import QTabWidget, QWidget

from voevoda.base.language import _
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.text.names import Names
from voevoda.realm.ui.planet_view import PlanetView
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.campaign.workspace import BaseStage, BaseWorkspace, Zoomable
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label


class ViewSession(Protocol):
    """What the workspaces that a master and a player share need of a session."""

    chosen_state: str

    @property
    def changed(self) -> SignalInstance: ...

    @property
    def notified(self) -> SignalInstance: ...

    def names(self, reader: str = "") -> Names:
        """Return the names of things in a state's view, or with no reader in the widest view that there is."""

    def work_for_names(self, *readers: str) -> Work | None:
        """Return the work of making those names, or None if they are at hand."""

    def forecast(self) -> Turn | None:
        """Return the turn as it would go, or None while that is being worked out."""


class RealmStage(BaseStage):
    """The middle of the window, which shows the planet unless a workspace puts something in its place."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.map = PlanetView(theme.inks)
        self.addWidget(self.map)

    def fit(self) -> None:
        self.map.fit()


class ViewWorkspace(BaseWorkspace):
    """A workspace beside the planet. While it is open, it is told of the gestures on the map."""

    def __init__(self, session: ViewSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__()
        self.session = session
        self.stage = stage
        self.map = stage.map
        self.theme = theme

    @property
    def canvas(self) -> Zoomable:
        return self.map

    def wanted_width(self) -> int:
        """Return the width that the panel should have, at 100%, or 0 for the usual one."""
        return 0

    def slow_work(self) -> Work | None:
        return self.session.work_for_names()

    def _ask_for_refresh(self) -> None:
        """Have the screen refresh this workspace, so that any slow work is done in another thread first."""
        self.session.changed.emit()

    def before_refresh(self) -> None:
        self.map.brush = None

    def cell_clicked(self, cell: Cell) -> None:
        """Answer a click on the map."""

    def cells_brushed(self, cells: tuple[Cell, ...]) -> None:
        """Answer a stroke of the map's brush."""

    def forecast_ready(self) -> None:
        """Answer the arrival of the forecast that the session was asked for."""

    def _make_tabs(self, *pages: tuple[QWidget, str]) -> QTabWidget:
        """Return tabs with these pages and titles. Choosing one of them refreshes the window."""
        tabs = QTabWidget()
        for page, title in pages:
            tabs.addTab(page, title)
        tabs.currentChanged.connect(lambda: self._ask_for_refresh())
        return tabs


class TabbedWorkspace(ViewWorkspace):
    """A workspace with tabs, which keeps the same one open when the window is built again."""

    tabs: QTabWidget

    def unfinished(self) -> object:
        return self.tabs.currentIndex()

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, int)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(unfinished)


class RealmWorkspace(ViewWorkspace):
    """A workspace that only the master has."""

    session: RealmSession


class CoveredWorkspace(RealmWorkspace):
    """All that is shown while secrets are off, since nothing in a Realm game is public."""

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        notice = label(_("Everything in this game is secret. It returns with the master's view."), "faint")
        self.setLayout(column(notice, None, margin=14))

    def slow_work(self) -> None:
        return None

    def refresh(self) -> None:
        self.map.show_view(None)
