"""A question beside its cause, which a master who types on without looking cannot answer by accident."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.ui.widgets import Do, button, column, label, row, say, set_role


class Answer(NamedTuple):
    text: str
    do: Do


class Ask(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "ask")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.text, self._ignored = label(), label()
        self._answers: Sequence[Answer] = ()
        self._cancel: Do | None = None
        self._stray = ""
        self._typing_on = False
        self._buttons = [button("", partial(self._answer, number)) for number in (0, 1)]
        for one in self._buttons:
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.text, self._ignored, row(*self._buttons, None), margin=9))
        self.hide()

    def ask(self, text: str, first: Answer, second: Answer, cancel: Do | None = None) -> None:
        """Enter gives the first answer and Esc the second. With `cancel`, which Esc calls, ← and → answer."""
        self.text.setText(text)
        self._answers, self._cancel, self._stray, self._typing_on = (first, second), cancel, "", False
        for one, answer in zip(self._buttons, self._answers, strict=True):
            one.setText(answer.text.replace("&", "&&"))
        set_role(self._buttons[0], "" if cancel else "main")
        say(self._ignored, "")
        self.show()
        self.setFocus()

    def _answer(self, number: int) -> None:
        self.hide()
        self._answers[number].do()

    def focusNextPrevChild(self, _forward: bool) -> bool:
        return False  # Tab too is a key of a card

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_enter = event.key(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if key == Qt.Key.Key_Escape:
            self.hide()
            (self._cancel or self._answers[1].do)()
        elif self._cancel and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._answer(int(key == Qt.Key.Key_Right))
        elif is_enter and not (self._cancel or self._typing_on or event.isAutoRepeat()):
            self._answer(0)
        elif event.text():
            # An Enter that ends stray typing belongs to that typing.
            self._typing_on = not is_enter
            self._stray += event.text() if event.text().isprintable() else " "
            if typed := self._stray.strip():
                say(self._ignored, _("Answer this first. Not taken: {typed}", typed=excerpt(typed, 120)), "error")
            QApplication.beep()
