"""A question beside its cause, which a master who types on without looking cannot answer by accident."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.ui.widgets import Callback, button, column, label, row, set_role, show_message

_LONGEST_STRAY_TEXT = 120


class Answer(NamedTuple):
    text: str
    do: Callback


class QuestionBar(QFrame):
    """A question with two answers, or three. It takes the keyboard, and shows any other typing as not taken."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "ask")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.text = label()
        self._stray_label = label()
        self._answers: Sequence[Answer] = ()
        self._cancel: Callback | None = None
        self._usual: Answer | None = None
        self._stray_text = ""
        self._is_typing_on = False
        self._buttons = [button("", partial(self._answer, index)) for index in (0, 1)]
        self._usual_button = button("", self._give_usual_answer, "main")
        for answer_button in (*self._buttons, self._usual_button):
            answer_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        answers = column(row(self._usual_button, None), row(*self._buttons, None))
        self.setLayout(column(self.text, self._stray_label, answers, margin=9))
        self.hide()

    def ask(
        self, text: str, first: Answer, second: Answer, cancel: Callback | None = None, usual: Answer | None = None
    ) -> None:
        """Show a question. Enter gives the first answer, and Esc the second.

        If `cancel` is given, neither answer is the usual one: ← and → give them, and Esc calls `cancel`.
        Enter then gives `usual`, if there is such a third answer.
        """
        self.text.setText(text)
        self._answers = (first, second)
        self._cancel = cancel
        self._usual = usual
        self._usual_button.setText(usual.text.replace("&", "&&") if usual else "")
        self._usual_button.setVisible(usual is not None)
        self._stray_text = ""
        self._is_typing_on = False
        for answer_button, answer in zip(self._buttons, self._answers, strict=True):
            answer_button.setText(answer.text.replace("&", "&&"))
        set_role(self._buttons[0], "" if cancel else "main")
        show_message(self._stray_label, "")
        self.show()
        self.setFocus()

    def _answer(self, index: int) -> None:
        self.hide()
        self._answers[index].do()

    def _give_usual_answer(self) -> None:
        assert self._usual is not None
        self.hide()
        self._usual.do()

    def focusNextPrevChild(self, _forward: bool) -> bool:
        return False  # Tab too is a key of a card

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isHidden():  # it has been dropped, and may still have the keyboard
            event.ignore()
            return
        key = event.key()
        is_enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_meant_enter = is_enter and not (self._is_typing_on or event.isAutoRepeat())
        if key == Qt.Key.Key_Escape and self._cancel:
            self.hide()
            self._cancel()
        elif key == Qt.Key.Key_Escape:
            self._answer(1)
        elif key == Qt.Key.Key_Left and self._cancel:
            self._answer(0)
        elif key == Qt.Key.Key_Right and self._cancel:
            self._answer(1)
        elif is_meant_enter and self._usual:
            self._give_usual_answer()
        elif is_meant_enter and not self._cancel:
            self._answer(0)
        elif event.text():
            self._is_typing_on = not is_enter  # an Enter that ends stray typing belongs to that typing
            self._show_stray(event.text())

    def _show_stray(self, text: str) -> None:
        self._stray_text += text if text.isprintable() else " "
        if typed := self._stray_text.strip():
            warning = _("Answer this first. Not taken: {typed}", typed=excerpt(typed, _LONGEST_STRAY_TEXT))
            show_message(self._stray_label, warning, "error")
        QApplication.beep()
