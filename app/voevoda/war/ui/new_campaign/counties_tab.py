"""The guided start's tab in which holders, rulers and forts are painted on the map, or pasted as a table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.ui.blocking_tasks import blocking_tasks_of
from voevoda.ui.widgets import button, column, confirm, label, row, shortcut
from voevoda.war.files.headings import ColumnsError, Meanings
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_deeds import CodeMakers, RosterChanges, changes_from_rows
from voevoda.war.files.roster_names import Answers, NamesError
from voevoda.war.files.roster_rows import readable_columns
from voevoda.war.files.roster_sheets import read_roster
from voevoda.war.rules.model.deeds import ChangeCounty
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.ui.county_brush import CountyBrush
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.new_campaign.answers import GuidedStartAnswers
from voevoda.war.ui.world.roster_questions import RosterQuestions

# A table of counties makes no new thing.
_NO_NEW_CODES = CodeMakers(lambda _taken: "", lambda _taken: "", lambda _county, _number: "")


class CountiesTab(QWidget):
    """Adds each stroke of the brush, and each pasted table, to the answers."""

    changed = Signal()
    pasted = Signal(list)  # lines that say what a table came to; it comes after `changed`

    def __init__(
        self, answers: GuidedStartAnswers, map_view: WarMapView, refuse: Callable[[tuple[str, ...]], object]
    ) -> None:
        super().__init__()
        self._answers = answers
        self._refuse = refuse
        self.brush = CountyBrush(map_view, self._add_stroke, lambda refusal: refuse(refusal.problems))
        self._undo_button = button(_("Undo the last"), self.undo_stroke, "small")
        self._clear_button = button(_("Undo all"), self._undo_all, "small")
        self.questions = RosterQuestions()
        headings = ", ".join(readable_columns("counties", {}).values())
        hint = label(_("Or paste a table, with these headings: {headings}.", headings=headings), "faint")
        buttons = row(
            button(_("Paste rows"), self._paste, "small"),
            button(_("From a sheet…"), self._import, "small"),
            self._undo_button,
            self._clear_button,
        )
        self.setLayout(column(self.brush, self.questions, hint, buttons))
        shortcut(self, "Ctrl+V", self._paste)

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

    # Tables

    def _paste(self) -> None:
        source = Source(_("Paste"), QApplication.clipboard().text().encode(errors="replace"))
        self.questions.drop()
        self._take_table(lambda: source, {}, {})

    def _import(self) -> None:
        filters = f"{_('Sheets')} (*.xlsx *.csv *.tsv *.txt)"
        name, _filter = QFileDialog.getOpenFileName(self, _("From a sheet…"), "", filters)
        if name:
            self.questions.drop()
            self._take_table(partial(Source.read, Path(name)), {}, {})

    def _take_table(self, open_source: Callable[[], Source], meanings: Meanings, people: Answers) -> None:
        """Take all of a table's rows or none. The master may first have to explain its columns, and then its names."""

        def read() -> RosterChanges:
            reading = read_roster("counties", open_source(), meanings)
            changes = changes_from_rows(self._answers.make_game(), "counties", reading.rows, _NO_NEW_CODES, "", people)
            return changes._replace(warnings=[*changes.warnings, *reading.remarks])

        def refused(refusal: RefusalError) -> None:
            self._refuse(refusal.problems)
            if isinstance(refusal, ColumnsError) and refusal.columns:
                headings = readable_columns("counties", {})
                try_again = partial(self._take_table, open_source, people={})
                self.questions.ask_about_columns(refusal.columns, headings, meanings, try_again)
            elif isinstance(refusal, NamesError):
                self.questions.ask_about_names(
                    refusal.questions, people, partial(self._take_table, open_source, meanings)
                )

        blocking_tasks_of(self).run(read, self._add_table, refused=refused)

    def _add_table(self, changes: RosterChanges) -> None:
        self.questions.drop()
        stroke = [deed for deed in changes.deeds if isinstance(deed, ChangeCounty)]
        if stroke:
            self._answers.strokes.append(stroke)
        self.changed.emit()
        count = ngettext("{n} change", "{n} changes", len(stroke))
        self.pasted.emit([count, *changes.about_people, *changes.warnings])
