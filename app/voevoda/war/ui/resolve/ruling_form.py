"""The form in which the master overrules a box, a battle or a county, or answers a question."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.widgets import button, column, label, row, shortcut, show_message, widget_of
from voevoda.war.rules.model.rulings import Question, SentBack, answers
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.ui.resolve.overruling import RulingTarget
from voevoda.war.ui.resolve.ruling_options import RulingOption, UnitChecklist, describe_target, drop_down, options_for
from voevoda.war.ui.resolve.timeline import Timeline

_LONGEST_REASON = 500
_LONGEST_LABEL = 40


class RulingForm(QWidget):
    """A choice of the kind of ruling, that kind's fields, and a reason. It stores nothing itself."""

    ruled = Signal(object)  # the ruling
    cancelled = Signal()

    def __init__(self, timeline: Timeline, target: RulingTarget | Question) -> None:
        super().__init__()
        self._options = options_for(timeline, target)
        self._open_questions = timeline.turn.questions
        self._is_for_question = isinstance(target, Question)
        self.kind = drop_down((option.title, None) for option in self._options)
        self.reason = QLineEdit(maxLength=_LONGEST_REASON)
        # A card that is sent back may be allowed as it stands, and that does need a reason.
        if self._is_for_question and not isinstance(target, SentBack):
            self.reason.setPlaceholderText(_("An answer needs none"))
        self._shared = QCheckBox(_("Print the reason for the players concerned"))
        self._message = label()
        self.fields = [[field for _label, field in option.fields] for option in self._options]  # by kind
        self._pages = [self._page_for(option) for option in self._options]

        heading = label(describe_target(timeline, target), "heading")
        reason = column(label(_("Reason"), "faint"), self.reason, self._shared, spacing=3)
        buttons = row(button(_("Rule so"), self._submit, "main"), button(_("Cancel"), self.cancelled.emit), None)
        self.setLayout(
            column(heading, self.kind, *self._pages, reason, MessageRoom(self._message), buttons, None, spacing=9)
        )

        self.kind.currentIndexChanged.connect(self._show_page)
        if self._is_for_question:
            shortcut(self, "Return", self._submit)
            shortcut(self, "Enter", self._submit)
        else:
            self.reason.returnPressed.connect(self._submit)
        shortcut(self, "Esc", self.cancelled.emit)
        self._show_page(0)

    def take_focus(self) -> None:
        """Put the cursor where the master begins: in the answer to a question, or else in the kind of ruling."""
        if self._is_for_question and len(self._options) == 1:
            self.fields[0][0].setFocus()
        else:
            self.kind.setFocus()

    def _page_for(self, option: RulingOption) -> QWidget:
        layout = QFormLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        for text, field in option.fields:
            layout.addRow(label(text[:_LONGEST_LABEL], wrap=False), field)
            if isinstance(field, QLineEdit):
                field.returnPressed.connect(self.reason.setFocus)
        return widget_of(layout)

    def fill_outcome(self, battle: Battle, winner: str | None, dead: tuple[str, ...], reason: str) -> None:
        """Fill in a battle's winner and its dead, for the master to confirm. This must be that battle's form."""
        winner_box, dead_list = self.fields[0]
        assert isinstance(winner_box, QComboBox)
        assert isinstance(dead_list, UnitChecklist)
        index_of_nobody = len(battle.sides)
        winner_box.setCurrentIndex(index_of_nobody if winner is None else winner_box.findData(winner))
        dead_list.tick_only(dead)
        self.reason.setText(reason)
        self.reason.setFocus()

    def _show_page(self, chosen: int) -> None:
        show_message(self._message, "")
        for index, page in enumerate(self._pages):
            page.setVisible(index == chosen)

    def _submit(self) -> None:
        reason = " ".join(self.reason.text().split())
        try:
            ruling = self._options[self.kind.currentIndex()].make_ruling(reason)
        except (UnreadableError, RefusalError) as error:
            show_message(self._message, str(error), "error")
            return
        if reason:
            self.ruled.emit(replace(ruling, shared=self._shared.isChecked()))
        elif any(answers(ruling, question) for question in self._open_questions):
            self.ruled.emit(ruling)  # there is no reason to share
        else:
            show_message(self._message, _("A ruling needs a reason."), "error")
            self.reason.setFocus()
