"""The list of one table's entries, with the line in which a new one is named."""

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _, current_language
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, shortcut, show_message
from voevoda.war.rules.model.rule_entries import Entry, EntryTable, names_in, with_new_entry
from voevoda.war.text.names import capitalised
from voevoda.war.text.rule_entries import effect_labels, entry_facts
from voevoda.war.ui.world.rules.draft import RulesDraft
from voevoda.war.ui.world.rules.token_pictures import TOKEN_ICON_SIZE, token_icon
from voevoda.war.ui.world.rules.value_fields import tidy_text

_LINE_BREAK = "\u2028"  # within an item of a list
_MOST_IN_A_LINE = 48  # characters


def _hint(table: EntryTable) -> str:
    return {
        "kinds": _("Click a kind to change it. A new one begins as a copy of another."),
        "resources": _("Click a resource to rename it. Any price, income or upkeep can have each of them."),
        "enterprises": _("Click a kind of enterprise to change its name, its price, and what it takes and yields."),
        "operations": _("Click an operation to change it. A faction researches one before it can make its cards."),
        "technologies": _("A kind of unit, an operation or another technology may need one of these first."),
    }[table]


class EntryList(QWidget):
    """Lists the entries of one table of a draft, and adds to them."""

    chosen = Signal(object)  # an entry, which may be a new one

    def __init__(self, draft: RulesDraft, table: EntryTable) -> None:
        super().__init__()
        self._draft = draft
        self._table = table
        self._keys: list[str] = []
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setIconSize(QSize(scaled(TOKEN_ICON_SIZE.width()), scaled(TOKEN_ICON_SIZE.height())))
        self.list.clicked.connect(self._choose)
        for key in ("Return", "Enter"):
            shortcut(self.list, key, lambda: self._choose(self.list.currentIndex()), only_in_focus=True)

        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.setPlaceholderText(_("The name of a new one"))
        self.name.returnPressed.connect(self._add)
        self.model = ChoiceBox()
        self._refusal = label(role="error")
        self._refusal.hide()
        self.name.textEdited.connect(self._refusal.hide)
        add = button(_("Add"), self._add)
        layout = column(label(_hint(table), "faint"), self.list)
        if table in ("kinds", "operations"):
            title = label(_("Based on") if table == "kinds" else _("Effect"), wrap=False)
            model_row = row(title, self.model, add)
            model_row.setStretchFactor(self.model, 1)
            layout.addWidget(self.name)
            layout.addLayout(model_row)
        else:
            layout.addLayout(row(self.name, add))
        layout.addWidget(MessageRoom(self._refusal))
        self.setLayout(layout)
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        """Follow the draft."""
        rules = self._draft.rules
        names = names_in(rules, self._table)
        if list(names) != self._keys:
            self._keys = list(names)
            self.list.clear()
            self.list.addItems([""] * len(names))
        for index, key in enumerate(self._keys):
            self.list.item(index).setText(self._describe(Entry(self._table, key), names[key]))
            if self._table == "kinds":
                self.list.item(index).setIcon(token_icon(rules.kinds[key]))
        models = effect_labels() if self._table == "operations" else {key: str(name) for key, name in names.items()}
        self.model.offer(models, self.model.key if self.model.key in models else next(iter(models), None))

    def _describe(self, entry: Entry, name: Name) -> str:
        """Return an entry's name, and beneath it its summary or else what is wrong with it."""
        causes = [f"⚠ {problem.cause}" for problem in self._draft.problems if entry.owns(problem.path)]
        facts = entry_facts(self._draft.rules, entry)
        separator = " · " if sum(map(len, facts)) <= _MOST_IN_A_LINE else _LINE_BREAK
        remark = causes[0] if causes else separator.join(facts)
        return _LINE_BREAK.join(filter(None, (capitalised(str(name)), remark)))

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(Entry(self._table, self._keys[index.row()]))

    def _add(self) -> None:
        typed = tidy_text(self.name)
        name = Name(ru=typed) if current_language() == "ru" else Name(en=typed)
        try:
            rules, entry = with_new_entry(self._draft.rules, self._table, name, self.model.key)
        except RefusalError as refusal:
            show_message(self._refusal, str(refusal), "error")
            self.name.setFocus()
            return
        self.name.clear()
        self._refusal.hide()
        self._draft.set_rules(rules)
        self.list.setCurrentRow(self._keys.index(entry.key))
        self.chosen.emit(entry)
