"""Asks the master what those columns of a table are that were not understood, or who is meant by a name in it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import label

if TYPE_CHECKING:
    from voevoda.war.files.headings import UnknownColumn

_MOST_COLUMNS = 40  # the others are asked about once these have been answered
_TALLEST = 170
_LONGEST_EXAMPLE = 24


class Question(NamedTuple):
    """One line to ask, with a list of answers."""

    key: str
    text: str
    choices: dict[str, str]
    chosen: str


class ColumnQuestions(QScrollArea):
    """A line for each column, with a list of what it may be. With no columns it is hidden, and takes no room."""

    answered = Signal(str, str)  # a column's name, and its meaning

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.boxes: dict[str, ChoiceBox] = {}  # by the column's name
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.viewport().setAutoFillBackground(False)
        self.hide()

    @property
    def meanings(self) -> dict[str, str]:
        """What is chosen for each column that has an answer."""
        return {name: box.key for name, box in self.boxes.items() if box.key}

    def ask(self, columns: Sequence["UnknownColumn"], choices: dict[str, str], chosen: Mapping[str, str]) -> None:
        """List the columns. `choices` has a text for each meaning, and `chosen` the answers that there already are."""
        questions = [
            Question(column.name, _describe(column), choices, chosen.get(column.name, column.likely_meaning))
            for column in columns
        ]
        self.ask_each(questions, _("What is it?"))

    def ask_each(self, questions: Sequence[Question], placeholder: str) -> None:
        """List any questions. The placeholder stands in each list until an answer is chosen."""
        self.boxes = {}
        lines = QWidget()
        grid = QGridLayout(lines)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        for index, question in enumerate(questions[:_MOST_COLUMNS]):
            box = ChoiceBox(partial(self.answered.emit, question.key))
            box.setPlaceholderText(placeholder)
            box.offer(question.choices, question.chosen)
            self.boxes[question.key] = box
            grid.addWidget(label(question.text), index, 0)
            grid.addWidget(box, index, 1)
        if old_lines := self.takeWidget():
            old_lines.deleteLater()  # not at once, since one of its lists may be what has led here
        self.setWidget(lines)
        lines.setAutoFillBackground(False)  # which the scroll area has just switched on
        self.setVisible(bool(questions))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()  # first, or the lines would keep the height that they had while this was narrow
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Take the height of the lines, up to a limit."""
        if lines := self.widget():
            lines.ensurePolished()
            self.setFixedHeight(max(0, min(scaled(_TALLEST), lines.heightForWidth(self.width()))))


def _describe(column: "UnknownColumn") -> str:
    if column.example:
        example = excerpt(column.example, _LONGEST_EXAMPLE)
        return _("Column “{heading}” ({example}…)", heading=column.name, example=example.removesuffix("…"))
    return _("Column “{heading}”", heading=column.name)
