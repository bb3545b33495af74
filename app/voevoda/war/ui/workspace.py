"""What War's panels have in common."""

from voevoda.ui.campaign.workspace import AnyStage, AnyWorkspace, Canvas
from voevoda.ui.theme import Theme
from voevoda.war.ui.map_view import MapView
from voevoda.war.ui.session import Session


class Stage(AnyStage):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.map = MapView(session.outlines_of, session.view, theme.inks)
        self.addWidget(self.map)

    def fit(self) -> None:
        self.map.fit()


class Workspace(AnyWorkspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__()
        self.session = session
        self.stage = stage
        self.map = stage.map
        self.theme = theme

    @property
    def canvas(self) -> Canvas:
        return self.map

    def map_clicked(self, sector: str, unit: str) -> None:
        """Either may be empty."""

    @property
    def moves_tokens(self) -> bool:
        return False

    def token_dropped(self, unit: str, sector: str) -> None:
        pass
