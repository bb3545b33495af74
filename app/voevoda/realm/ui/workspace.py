"""What Realm's workspaces have in common."""

from PySide6.QtWidgets import QTabWidget, QWidget

from voevoda.base.language import _
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.ui.planet_view import PlanetView
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.campaign.workspace import BaseStage, BaseWorkspace, Zoomable
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label


class RealmStage(BaseStage):
    """The middle of the window, which shows the planet unless a workspace puts something in its place."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.map = PlanetView(theme.inks)
        self.addWidget(self.map)

    def fit(self) -> None:
        self.map.fit()


class RealmWorkspace(BaseWorkspace):
    """A workspace beside the planet. While it is open, it is told of the gestures on the map."""

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__()
        self.session = session
        self.stage = stage
        self.map = stage.map
        self.theme = theme

    @property
    def canvas(self) -> Zoomable:
        return self.map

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
