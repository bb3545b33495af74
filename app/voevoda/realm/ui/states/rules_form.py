"""The rules data, a table at a time. It goes through the same checks as a file."""

import tomllib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from voevoda.base.checked_fields import Field, KeyPath, dotted
from voevoda.base.errors import RefusalError
from voevoda.base.files import write_keeping
from voevoda.base.language import _
from voevoda.realm.files.rules_file import CATALOGUES, as_table, read_rules, rules_in, rules_text
from voevoda.realm.rules.model.deeds import SetRules
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.text.data_labels import key_labels, table_labels
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import scrolling
from voevoda.ui.fields import Choice, form
from voevoda.ui.widgets import button, column, holding, label, row, say


def _spelt(value: Any) -> str:
    """As in the file, but that text needs no quotes and a list no brackets."""
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_spelt(one)}" for key, one in value.items())
    if isinstance(value, list):
        return ", ".join(f"[{_spelt(one)}]" if isinstance(one, list) else _spelt(one) for one in value)
    return "" if value is None else str(value)


def _read(text: str, like: object) -> object:
    if like is None or isinstance(like, str):
        return text.strip() or (None if like is None else "")
    written = (
        f"{{{text}}}" if isinstance(like, dict) else f"[{text}]" if isinstance(like, list) else text.replace(",", ".")
    )
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {written}")["value"]
    return text.replace(",", " ").split() if isinstance(like, list) else text


class RulesForm(QWidget):
    def __init__(self, session: RealmSession) -> None:
        super().__init__()
        self._session = session
        self.changes: dict[KeyPath, object] = {}  # typed, and not yet applied
        self.table, self.entry = Choice(lambda _key: self.refresh()), Choice(lambda _key: self.refresh())
        self.fields: dict[str, QLineEdit | QCheckBox] = {}
        self._area, self.trouble, self._built_for = scrolling(QWidget()), label(), object()
        self.apply_button, self.drop_button = button(_("Apply"), self._apply, "main"), button(_("Drop it"), self._drop)
        files = button(_("From a file…"), self._load), button(_("To a file…"), self._save)
        hint = label(_("It holds from this turn on. To add or remove a definition, edit the file."), "faint")
        self.setLayout(
            column(
                row(self.table, self.entry),
                self._area,
                self.trouble,
                hint,
                row(self.apply_button, self.drop_button, None, *files),
            )
        )
        say(self.trouble, "")

    @property
    def is_changed(self) -> bool:
        return bool(self.changes)

    def refresh(self) -> None:
        rules, labels = self._session.game.rules, table_labels()
        self.table.offer({key: labels[key] for key in Rules.__struct_fields__}, self.table.key or "cities")
        record = getattr(rules, self.table.key)
        entries = {key: str(one.name) for key, one in record.items()} if self.table.key in CATALOGUES else {}
        entries |= {key: labels[key] for key in record.__struct_fields__} if self.table.key == "losses" else {}
        self.entry.offer(entries, next((key for key in (self.entry.key, *entries) if key in entries), None))
        self.entry.setVisible(bool(entries))
        if entries:
            record = record[self.entry.key] if isinstance(record, dict) else getattr(record, self.entry.key)
        path = (self.table.key, *[self.entry.key] * bool(entries))
        if self._built_for != (record, path):
            self._built_for = record, path
            self._build(record, path)
        self._enable()

    def _enable(self) -> None:
        for one in (self.apply_button, self.drop_button):
            one.setEnabled(self.is_changed)

    def _build(self, record: Struct, path: KeyPath) -> None:
        labels, values = key_labels(), {key: as_table(getattr(record, key)) for key in record.__struct_fields__}
        self.fields, rows = {}, []
        for key, value in values.items():
            for place, one in (
                [((*path, key, code), text) for code, text in value.items()]
                if key == "name"
                else [((*path, key), value)]
            ):
                self.fields[str(place[-1])] = field = self._field(place, one)
                rows.append((labels.get(f"{path[0]}.{key}") or labels[str(place[-1])], field))
        fields = form(*rows)
        self._area.setWidget(holding(column(fields, None)))

    def _field(self, path: KeyPath, value: object) -> QLineEdit | QCheckBox:
        field: QLineEdit | QCheckBox
        if isinstance(value, bool):
            field = QCheckBox()
            field.setChecked(bool(self.changes.get(path, value)))
            field.clicked.connect(partial(self._change, path, value))
        else:
            field = QLineEdit(_spelt(self.changes.get(path, value)), cursorPosition=0)
            field.textEdited.connect(lambda text: self._change(path, value, _read(text, value)))
        field.setToolTip(dotted(path))
        return field

    def _change(self, path: KeyPath, old: object, new: object) -> None:
        self.changes = {key: one for key, one in (self.changes | {path: new}).items() if key != path or new != old}
        self._enable()

    def _drop(self) -> None:
        self.changes, self._built_for = {}, object()
        say(self.trouble, "")
        self.refresh()

    def _apply(self) -> None:
        root = Field(whole := as_table(self._session.game.rules))
        for (*tables, key), value in self.changes.items():
            table = whole
            for name in tables:
                table = table.setdefault(name, {})
            table[key] = value
        rules = rules_in(root, self._session.game.rules)
        say(self.trouble, "\n".join(f"{dotted(path)}: {cause}" for path, cause in root.problems[:4]), "error")
        if not root.problems:
            self._session.act(SetRules(rules), then=self._drop)

    def _load(self) -> None:
        if name := QFileDialog.getOpenFileName(
            self, _("Rules data"), str(self._session.campaign.path.parent), "TOML (*.toml)"
        )[0]:
            try:
                self._session.act(SetRules(read_rules(Path(name), self._session.game.rules)), then=self._drop)
            except RefusalError as refusal:
                say(self.trouble, "\n".join(refusal.problems[:4]), "error")

    def _save(self) -> None:
        usual = str(self._session.campaign.path.with_suffix(".data.toml"))
        if name := QFileDialog.getSaveFileName(self, _("Rules data"), usual, "TOML (*.toml)")[0]:
            path, data = Path(name.removesuffix(".toml") + ".toml"), rules_text(self._session.game.rules).encode()
            self._session.try_to(lambda: write_keeping(path, data), _("Saved as {file}", file=path))
