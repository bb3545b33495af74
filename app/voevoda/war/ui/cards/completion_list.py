"""The list of completions below the card form."""

from collections.abc import Container

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QSizePolicy

from voevoda.ui.scale import scaled
from voevoda.war.entry.completions import Completion, box_completions, head_completions
from voevoda.war.ui.cards.form import CardForm


class CompletionList(QListWidget):
    """Shows what could be written in the form's current field. It never takes the focus from the form."""

    def __init__(self, form: CardForm) -> None:
        super().__init__()
        self._form = form
        self.completions: list[Completion] = []
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setProperty("role", "options")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(scaled(24))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def refresh(self, entered: Container[str]) -> None:
        """List the completions for what is typed now. `entered` has the heads of the cards that are in."""
        form = self._form
        if form.is_on_head:
            self.completions = head_completions(form.model, form.field.text(), entered)
        elif form.head:
            self.completions = box_completions(form.model, form.card(before_row=form.current), form.field.text())
        else:
            self.completions = []
        if not self.completions and self.count() == 0:
            return
        self.clear()
        self.addItems([f"{completion.text} {completion.caption}".strip() for completion in self.completions])
        self.doItemsLayout()  # left to Qt's timer, it would cost the key a second painting of the window

    @property
    def has_choice(self) -> bool:
        """Whether the master has moved to a completion, or has clicked one."""
        return bool(self.selectedItems())

    def move_choice(self, direction: int) -> None:
        """Choose the next completion if the direction is 1, or the one before if it is -1."""
        if not self.completions:
            return
        if self.has_choice:
            self.setCurrentRow((self.currentRow() + direction) % len(self.completions))
        elif direction > 0:
            self.setCurrentRow(0)
        else:
            self.setCurrentRow(len(self.completions) - 1)

    def take_choice(self) -> bool:
        """Put the chosen completion into the field, and return whether there was one."""
        if not self.has_choice:
            return False
        self._form.put(self.completions[self.currentRow()].text)
        return True
