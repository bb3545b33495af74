"""The box in which rows wait, while the master says what their columns are or who is meant by their names."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QFrame

from voevoda.base.language import _
from voevoda.ui.widgets import button, column, row
from voevoda.war.files.headings import IGNORE, Meanings, UnknownColumn, without_repeats
from voevoda.war.files.roster_names import Answers, NameQuestion
from voevoda.war.ui.column_questions import ColumnQuestions, Question

TryAgain = Callable[[Mapping[str, str]], None]  # is given the master's answers


class RosterQuestions(QFrame):
    """Asks about one paste, file or cell at a time, and has it tried again with the answers. Otherwise it is hidden."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "ask")
        self._try_again: TryAgain | None = None
        self._asked_columns: list[UnknownColumn] = []
        self._earlier_answers: dict[str, str] = {}
        self.lines = ColumnQuestions()
        self._take_button = button(_("Take the rows"), self._take, "main")
        self.setLayout(column(self.lines, row(self._take_button, button(_("Cancel"), self.drop), None), margin=9))
        self.hide()

    @property
    def has_waiting_rows(self) -> bool:
        """Whether some rows have been neither taken nor given up."""
        return self._try_again is not None

    def ask_about_columns(
        self, columns: Sequence[UnknownColumn], headings: dict[str, str], meanings: Meanings, try_again: TryAgain
    ) -> None:
        """Ask about these columns, below any that were asked about before. `headings` has what a column may be."""
        self._asked_columns = without_repeats([*self._asked_columns, *columns])
        self.lines.ask(self._asked_columns, {IGNORE: _("Ignore it")} | headings, meanings)
        self._wait(try_again, earlier_answers={})
        self.lines.boxes[self._asked_columns[0].name].setFocus()

    def ask_about_names(self, questions: Sequence[NameQuestion], answers: Answers, try_again: TryAgain) -> None:
        """Ask who is meant by some names. `answers` has those that were given before."""
        self.lines.ask_each([Question(*question) for question in questions], _("Who is it?"))
        self._wait(try_again, dict(answers))
        unanswered = [box for box in self.lines.boxes.values() if not box.key]
        (unanswered[0] if unanswered else self._take_button).setFocus()

    def _wait(self, try_again: TryAgain, earlier_answers: dict[str, str]) -> None:
        self._try_again = try_again
        self._earlier_answers = earlier_answers
        self.show()

    def _take(self) -> None:
        if self._try_again:
            self._try_again(self._earlier_answers | self.lines.meanings)

    def drop(self) -> None:
        """Forget the rows that are waiting."""
        self._try_again = None
        self._asked_columns = []
        self.hide()
