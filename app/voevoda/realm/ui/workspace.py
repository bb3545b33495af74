"""What Realm's panels have in common."""

from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from voevoda.base.language import _
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.ui.planet_view import PlanetView
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.campaign.workspace import AnyStage, AnyWorkspace, Canvas
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label


class Stage(AnyStage):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.map = PlanetView(theme.inks)
        self.addWidget(self.map)

    def fit(self) -> None:
        self.map.fit()


class Workspace(AnyWorkspace):
    def __init__(self, session: RealmSession, stage: Stage, theme: Theme) -> None:
        super().__init__()
        self.session, self.stage, self.map, self.theme = session, stage, stage.map, theme

    @property
    def canvas(self) -> Canvas:
        return self.map

    def before_refresh(self) -> None:
        self.map.brush = None

    def cell_clicked(self, cell: Cell) -> None:
        pass

    def stroked(self, cells: tuple[Cell, ...]) -> None:
        pass

    def resolved(self) -> None:
        """The turn that the session was asked for is now known."""

    def _tabs(self, *pages: tuple[QWidget, str]) -> QTabWidget:
        tabs = QTabWidget()
        for page, title in pages:
            tabs.addTab(page, title)
        tabs.currentChanged.connect(lambda: self.session.changed.emit())
        return tabs


class Covered(Workspace):
    """Nothing in a Realm game is public."""

    def __init__(self, session: RealmSession, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.setLayout(
            column(
                label(_("Everything in this game is secret. It returns with the master's view."), "faint"),
                None,
                margin=14,
            )
        )

    def refresh(self) -> None:
        self.map.show_view(None)


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setWidget(widget)
    return area
