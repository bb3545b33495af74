"""The rules data, a table at a time. It goes through the same checks as a file."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from voevoda.base.checked_fields import Field, KeyPath, describe_key_path
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.writing import write_with_backup
from voevoda.realm.files.rules_file import CATALOGUES, as_toml_values, read_rules, rules_from_table, rules_text
from voevoda.realm.rules.model.deeds import SetRules
from voevoda.realm.text.data_labels import key_labels, table_labels
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.widgets import offer_preferring
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.widgets import button, column, label, row, scrolling, show_message, widget_of

_FILE_FILTER = "TOML (*.toml)"


def _format_value(value: object) -> str:
    """Return a value as it is in the file, except that text needs no quotes and a list no brackets."""
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_format_value(item)}" for key, item in value.items())
    if isinstance(value, list):
        items = [f"[{_format_value(item)}]" if isinstance(item, list) else _format_value(item) for item in value]
        return ", ".join(items)
    return "" if value is None else str(value)


def _parse_value(text: str, like: object) -> object:
    """Read a field's text as a value of the same kind as `like`. Nonsense is passed on, for the checks to refuse."""
    if like is None:
        return text.strip() or None
    if isinstance(like, str):
        return text.strip()
    if isinstance(like, dict):
        toml = f"{{{text}}}"
    elif isinstance(like, list):
        toml = f"[{text}]"
    else:
        toml = text.replace(",", ".")  # a decimal comma
    try:
        return tomllib.loads(f"value = {toml}")["value"]
    except (ValueError, RecursionError):
        # A list may be of bare words.
        return text.replace(",", " ").split() if isinstance(like, list) else text


def _settings_of(record: Struct, path: KeyPath) -> Iterator[tuple[str, KeyPath, object]]:
    """Yield the key, the path and the value of each of a record's settings. A name has one for each language."""
    for key, stored_value in asdict(record).items():
        value = as_toml_values(stored_value)
        if key == "name":
            for language, text in value.items():
                yield key, (*path, key, language), text
        else:
            yield key, (*path, key), value


class RulesForm(QWidget):
    """Shows one record of the rules at a time, and gathers the changes to all of them until they are applied."""

    def __init__(self, session: RealmSession) -> None:
        super().__init__()
        self._session = session
        self.changes: dict[KeyPath, object] = {}  # typed, and not yet applied
        self.fields: dict[str, QLineEdit | QCheckBox] = {}  # by the last key of its path
        self._shown: tuple[Struct, KeyPath] | None = None
        self.table = ChoiceBox(lambda _key: self.refresh())
        self.entry = ChoiceBox(lambda _key: self.refresh())
        self._fields_area = scrolling(QWidget())
        self._message = label()
        self.apply_button = button(_("Apply"), self._apply, "main")
        self.drop_button = button(_("Drop it"), self._drop_changes)
        load_button = button(_("From a file…"), self._load)
        save_button = button(_("To a file…"), self._save)
        buttons = row(self.apply_button, self.drop_button, None, load_button, save_button)
        hint = label(_("It holds from this turn on. To add or remove a definition, edit the file."), "faint")
        self.setLayout(
            column(row(self.table, self.entry), self._fields_area, ScrollingMessage(self._message), hint, buttons)
        )
        show_message(self._message, "")

    def refresh(self) -> None:
        chosen = self._offer_records()
        if chosen != self._shown:
            self._shown = chosen
            self._build_fields(*chosen)
        self._enable_buttons()

    def _offer_records(self) -> tuple[Struct, KeyPath]:
        """List the tables and the chosen table's entries, and return the chosen record with its path."""
        tables = asdict(self._session.game.rules)
        labels = table_labels()
        self.table.offer({key: labels[key] for key in tables}, self.table.key or "cities")
        table_key = self.table.key
        table = tables[table_key]
        if table_key in CATALOGUES:
            entries = table
            titles = {key: str(entry.name) for key, entry in entries.items()}
        else:
            entries = asdict(table) if table_key == "losses" else {}
            titles = {key: labels[key] for key in entries}
        offer_preferring(self.entry, titles)
        self.entry.setVisible(bool(entries))
        if entries:
            return entries[self.entry.key], (table_key, self.entry.key)
        return table, (table_key,)

    def _enable_buttons(self) -> None:
        self.apply_button.setEnabled(bool(self.changes))
        self.drop_button.setEnabled(bool(self.changes))

    def _build_fields(self, record: Struct, record_path: KeyPath) -> None:
        labels = key_labels()
        self.fields = {}
        rows = []
        for key, path, value in _settings_of(record, record_path):
            last_key = str(path[-1])
            self.fields[last_key] = self._make_field(path, value)
            title = labels.get(f"{record_path[0]}.{key}") or labels[last_key]
            rows.append((title, self.fields[last_key]))
        self._fields_area.setWidget(widget_of(column(form_layout(*rows), None)))

    def _make_field(self, path: KeyPath, value: object) -> QLineEdit | QCheckBox:
        typed = self.changes.get(path, value)
        field: QLineEdit | QCheckBox
        if isinstance(value, bool):
            field = QCheckBox()
            field.setChecked(bool(typed))
            field.toggled.connect(lambda is_ticked: self._note_change(path, value, is_ticked))
        else:
            field = QLineEdit(_format_value(typed), cursorPosition=0)
            field.textEdited.connect(lambda text: self._note_change(path, value, _parse_value(text, like=value)))
        field.setToolTip(describe_key_path(path))
        return field

    def _note_change(self, path: KeyPath, old: object, new: object) -> None:
        if new == old:
            self.changes.pop(path, None)
        else:
            self.changes[path] = new
        self._enable_buttons()

    def _drop_changes(self) -> None:
        self.changes = {}
        self._shown = None
        show_message(self._message, "")
        self.refresh()

    def _apply(self) -> None:
        present_rules = self._session.game.rules
        data = as_toml_values(present_rules)
        for (*table_keys, key), value in self.changes.items():
            table = data
            for table_key in table_keys:
                table = table.setdefault(table_key, {})
            table[key] = value
        root = Field(data)
        rules = rules_from_table(root, present_rules)
        problems = [f"{describe_key_path(path)}: {cause}" for path, cause in root.problems]
        show_message(self._message, "\n".join(problems), "error")
        if not problems:
            self._session.do_deeds(SetRules(rules), then=self._drop_changes)

    def _load(self) -> None:
        folder = str(self._session.campaign.path.parent)
        name, _filter = QFileDialog.getOpenFileName(self, _("Rules data"), folder, _FILE_FILTER)
        if not name:
            return
        try:
            rules = read_rules(Path(name), self._session.game.rules)
        except RefusalError as refusal:
            show_message(self._message, "\n".join(refusal.problems), "error")
        else:
            self._session.do_deeds(SetRules(rules), then=self._drop_changes)

    def _save(self) -> None:
        usual = str(self._session.campaign.path.with_suffix(".data.toml"))
        name, _filter = QFileDialog.getSaveFileName(self, _("Rules data"), usual, _FILE_FILTER)
        if not name:
            return
        path = Path(name.removesuffix(".toml") + ".toml")
        data = rules_text(self._session.game.rules).encode()
        self._session.try_to(lambda: write_with_backup(path, data), _("Saved as {file}", file=path))
