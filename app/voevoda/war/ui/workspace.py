"""What War's panels have in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit

from voevoda.ui.campaign.workspace import BaseStage, BaseWorkspace, Zoomable
from voevoda.ui.question_bar import QuestionBar
from voevoda.ui.theme import Theme
from voevoda.war.ui.map_layers import MapLayers
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.session import WarSession


class WarStage(BaseStage):
    """The middle of the window, with the one map that all the workspaces draw on."""

    def __init__(self, session: WarSession, theme: Theme) -> None:
        super().__init__()
        self.map = WarMapView(session.outlines_of, session.view, theme.inks)
        self.addWidget(self.map)
        self.layers = MapLayers(session, self.map, theme)
        session.changed.connect(self._refresh_layers)

    def _refresh_layers(self) -> None:
        self.layers.refresh()

    def fit(self) -> None:
        self.map.fit()


class WarWorkspace(BaseWorkspace):
    """A panel beside War's map. The map's gestures come to it while it is open."""

    shows_cards = False  # whether a card that comes by phone changes what it shows

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__()
        self.session = session
        self.stage = stage
        self.map = stage.map
        self.theme = theme

    @property
    def canvas(self) -> Zoomable:
        return self.map

    @property
    def is_in_use(self) -> bool:
        """Whether the master is in the middle of something that a refresh could spoil."""
        focused = self.window().focusWidget()
        is_typing = isinstance(focused, QAbstractSpinBox | QPlainTextEdit)
        if isinstance(focused, QLineEdit):
            is_typing = bool(focused.text()) and focused.isModified()
        is_choosing = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        is_asked = any(bar.isVisible() for bar in self.findChildren(QuestionBar))
        return is_typing or is_asked or bool(is_choosing) or QApplication.mouseButtons() != Qt.MouseButton.NoButton

    def show_arrivals(self) -> bool:
        """Show what has come by phone with no refresh, and return whether that is all that is needed."""
        return False

    def map_clicked(self, sector: str, unit: str) -> None:
        """Answer a click on the map. The sector or the unit is empty if the click missed it."""

    @property
    def moves_tokens(self) -> bool:
        """Whether tokens can be dragged about the map just now."""
        return False

    def token_dropped(self, unit: str, sector: str) -> None:
        """Answer a token's being dragged into a sector."""
