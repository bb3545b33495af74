"""The pages of the Rules tab: one for the settings and prices, and one for each table of entries."""

from typing import get_args

from PySide6.QtWidgets import QWidget

from voevoda.base.language import Name
from voevoda.ui.widgets import column
from voevoda.war.rules.model.rule_entries import Entry, EntryTable, names_in
from voevoda.war.text.house_rules import general_groups
from voevoda.war.ui.rules_form import RulesForm
from voevoda.war.ui.world.rules.draft import RulesDraft
from voevoda.war.ui.world.rules.entry_editor import EntryEditor
from voevoda.war.ui.world.rules.entry_list import EntryList


class SettingsPage(QWidget):
    """Shows the settings, and below them every price and income."""

    def __init__(self, draft: RulesDraft) -> None:
        super().__init__()
        self.form: RulesForm | None = None
        self._draft = draft
        self._outline: object = None  # all that decides which rows the form has
        self._is_storing = False
        self._layout = column()
        self.setLayout(self._layout)

    def refresh(self) -> None:
        """Follow the draft. The form is built again if it needs other rows, but never while it makes the change."""
        rules = self._draft.rules
        if self._is_storing:
            return
        groups = list(general_groups(rules))
        outline = (groups, list(rules.resources.items()))
        if self.form and outline == self._outline:
            self.form.show_rules(rules)
            return
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        self._outline = outline
        self.form = RulesForm(rules, groups)
        self.form.changed.connect(self._store)
        self._layout.addWidget(self.form)

    def _store(self) -> None:
        assert self.form is not None
        self._is_storing = True
        self._draft.set_rules(self.form.rules)
        self._is_storing = False


class EntriesPage(QWidget):
    """Shows a table's list of entries or, in its place, the one that is being edited."""

    def __init__(self, draft: RulesDraft, table: EntryTable) -> None:
        super().__init__()
        self.entries = EntryList(draft, table)
        self.editor: EntryEditor | None = None
        self._draft = draft
        self._others: object = None  # what the editor's fields were made for
        self._layout = column(self.entries)
        self.setLayout(self._layout)
        self.entries.chosen.connect(self.open_entry)

    def open_entry(self, entry: Entry) -> None:
        """Show an entry's editor in the place of the list."""
        self._remove_editor()
        self._others = self._other_names(entry)
        self.editor = EntryEditor(self._draft, entry)
        self.editor.done.connect(self.show_list)
        self.entries.hide()
        self._layout.addWidget(self.editor)
        self.editor.refresh()
        self.editor.show()
        self.editor.setFocus()

    def show_list(self) -> None:
        """Close the editor, if one is open."""
        self._remove_editor()
        self.entries.refresh()
        self.entries.show()
        self.entries.setFocus()

    def _remove_editor(self) -> None:
        if self.editor:
            self.editor.hide()
            self.editor.deleteLater()
            self.editor = None

    def _other_names(self, entry: Entry) -> dict[Entry, Name]:
        """Return the names of all the other entries, which an editor's fields offer."""
        rules = self._draft.rules
        names = {
            Entry(table, key): name for table in get_args(EntryTable) for key, name in names_in(rules, table).items()
        }
        return {other: name for other, name in names.items() if other != entry}

    def refresh(self) -> None:
        """Follow the draft, from which an undo or an import may have taken the open entry."""
        if self.editor is None:
            self.entries.refresh()
            return
        entry = self.editor.entry
        if entry.key not in names_in(self._draft.rules, entry.table):
            self.show_list()
        elif self._others != self._other_names(entry):
            self.open_entry(entry)
        else:
            self.editor.refresh()
