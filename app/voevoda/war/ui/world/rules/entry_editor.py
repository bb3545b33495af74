"""One entry of the house rules, open for editing: its card as it now stands, and its form."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.widgets import button, column, frame, label, row, show_message
from voevoda.war.rules.deeds.rules_in_use import without_unused_entry
from voevoda.war.rules.model.rule_entries import Entry, names_in, with_standard_entry
from voevoda.war.text.names import capitalised
from voevoda.war.text.rule_entries import entry_card
from voevoda.war.ui.world.rules.draft import RulesDraft
from voevoda.war.ui.world.rules.entry_form import EntryForm
from voevoda.war.ui.world.rules.token_pictures import TokenPreview


class EntryEditor(QWidget):
    """Keeps an entry's card in sight above its form, and deletes the entry or puts its defaults back."""

    done = Signal()

    def __init__(self, draft: RulesDraft, entry: Entry) -> None:
        super().__init__()
        self.entry = entry
        self.form = EntryForm(draft, entry)
        self.token = TokenPreview() if entry.table == "kinds" else None
        self._draft = draft
        self._title = label(role="heading")
        self._facts = label()
        self._refusal = label(role="error")

        back = button("← " + _("To the list"), self.done.emit, "small")
        if entry.is_standard:
            self._action = button("↺ " + _("Back to the default"), self._reset, "small")
        else:
            self._action = button(_("Delete"), self._delete, "small")
        card = frame("card")
        parts = [self._title, self.token, self._facts] if self.token else [self._title, self._facts]
        card.setLayout(column(*parts, margin=7, spacing=3))
        layout = column(row(back, None, self._action), card, self.form, self._refusal)
        layout.setStretchFactor(self.form, 1)
        self.setLayout(layout)
        self.setFocusProxy(back)

    def refresh(self) -> None:
        """Follow the draft, which must still have the entry."""
        rules = self._draft.rules
        entry = self.entry
        self._title.setText(capitalised(str(names_in(rules, entry.table)[entry.key])))
        self._facts.setText("\n".join(entry_card(rules, entry)))
        if self.token:
            self.token.show_kind(rules, entry.key)
        if entry.is_standard:
            self._action.setEnabled(with_standard_entry(rules, entry) != rules)
        show_message(self._refusal, "")
        self.form.refresh()

    def _reset(self) -> None:
        self._draft.set_rules(with_standard_entry(self._draft.rules, self.entry))

    def _delete(self) -> None:
        draft = self._draft
        try:
            draft.set_rules(without_unused_entry(draft.game.state, draft.rules, self.entry))
        except RefusalError as refusal:
            show_message(self._refusal, str(refusal), "error")
