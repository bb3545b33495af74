"""Opens the form for a ruling, and stores what the master rules in it."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from voevoda.base.language import _
from voevoda.war.campaign.entries import RulingWithdrawn
from voevoda.war.rules.model.rulings import Question, Ruling
from voevoda.war.rules.model.steps import Battle
from voevoda.war.ui.resolve.overruling import RulingTarget
from voevoda.war.ui.resolve.ruling_edits import edits_for_ruling, edits_for_ruling_from_table
from voevoda.war.ui.resolve.ruling_form import RulingForm
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.war.campaign.tabletop_battles import TableOutcome


class _OpenForm(NamedTuple):
    timeline: Timeline
    target: RulingTarget | Question
    is_from_table: bool


class RulingEditor(QObject):
    """Shows one ruling's form at a time in a stack of panels. The stack's first panel returns when the form closes."""

    keeps_form_when_left = False

    closed = Signal()

    def __init__(self, selection: WarTurnSelection, panels: QStackedWidget) -> None:
        super().__init__(panels)
        self._selection = selection
        self._panels = panels
        self.form: RulingForm | None = None
        self._form_is_from_table = False
        self._subject: tuple[Timeline, RulingTarget | Question] | None = None

    def open(self, timeline: Timeline, target: RulingTarget | Question) -> RulingForm:
        """Open the form for a ruling, and return it."""
        self.close()
        form = RulingForm(timeline, target)
        self.form = form
        self._subject = timeline, target
        form.ruled.connect(self._store)
        form.cancelled.connect(self.close)
        self._panels.addWidget(form)
        self._panels.setCurrentWidget(form)
        form.take_focus()
        return form

    def open_with_outcome(self, timeline: Timeline, battle: Battle, outcome: "TableOutcome") -> None:
        """Open a battle's form, filled in with the outcome that it had on the table."""
        form = self.open(timeline, battle)
        form.fill_outcome(battle, outcome.winner, outcome.dead, reason=_("Fought on the table"))
        self._form_is_from_table = True

    def form_to_reopen(self) -> _OpenForm | None:
        return _OpenForm(*self._subject, self._form_is_from_table) if self.form and self._subject else None

    def reopen_form(self, form: _OpenForm) -> None:
        self.open(form.timeline, form.target)
        self._form_is_from_table = form.is_from_table

    def close(self) -> None:
        """Put the form away, if one is open."""
        self._form_is_from_table = False
        if self.form:
            self._panels.setCurrentIndex(0)
            self._panels.removeWidget(self.form)
            self.form.deleteLater()
            self.form = None
            self.closed.emit()

    def withdraw(self, ruling: Ruling) -> None:
        """Take a ruling out of the chosen turn."""
        self._selection.record([RulingWithdrawn(ruling)])

    def _store(self, ruling: Ruling) -> None:
        played = self._selection.played
        if self._form_is_from_table:
            self._selection.record(edits_for_ruling_from_table(ruling, played.draft, played.turn))
        else:
            self._selection.record(edits_for_ruling(ruling, played.draft))
