"""The guided start's tab in which holders, rulers and forts are painted on the map, or pasted as a table."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.widgets import button, column, confirm, row
from voevoda.war.rules.model.deeds import ChangeCounty
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.ui.county_brush import CountyBrush
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.new_campaign.answers import GuidedStartAnswers


class CountiesTab(QWidget):
    """Adds each stroke of the brush, and each pasted table, to the answers."""

    changed = Signal()

    def __init__(
        self, answers: GuidedStartAnswers, map_view: WarMapView, refuse: Callable[[tuple[str, ...]], object]
    ) -> None:
        super().__init__()
        self._answers = answers
        self._refuse = refuse
        self.brush = CountyBrush(map_view, self._add_stroke, lambda refusal: refuse(refusal.problems))
        self._undo_button = button(_("Undo the last"), self.undo_stroke, "small")
        self._clear_button = button(_("Undo all"), self._undo_all, "small")
        self.setLayout(column(self.brush, row(self._undo_button, self._clear_button, None)))

    def show_game(self, game: Game) -> None:
        """Show the game that the answers would make."""
        self.brush.show_view(master_view(game))
        self._undo_button.setEnabled(bool(self._answers.strokes))
        self._clear_button.setEnabled(bool(self._answers.strokes))

    def _add_stroke(self, changes: list[ChangeCounty]) -> None:
        self._answers.strokes.append(changes)
        self.changed.emit()

    def undo_stroke(self) -> None:
        """Take back the last stroke or paste, if this tab is on show."""
        if self.isVisible():
            del self._answers.strokes[-1:]
            self.changed.emit()

    def _undo_all(self) -> None:
        if confirm(self, _("Take back all that was painted and pasted?")):
            self._answers.strokes.clear()
            self.changed.emit()
