"""House rules in a form: each explained, with its default and a way back to it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPushButton, QScrollArea, QSpinBox, QWidget

from voevoda.base.language import _
from voevoda.ui.fields import Choice, number
from voevoda.ui.widgets import button, column, holding, label, row
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.text.house_rules import Group, Path, Setting, value_of, with_value


class RulesForm(QScrollArea):
    changed = Signal()

    def __init__(self, rules: Rules, groups: Iterable[Group]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.rules, self._usual = rules, default_rules()
        self.fields: dict[Path, QSpinBox | Choice] = {}
        self._settings: dict[Path, tuple[Setting, QPushButton]] = {}
        body = column(spacing=4)
        for group in groups:
            if group.title:
                body.addWidget(label(group.title, "heading"))
            for setting in group.settings:
                body.addLayout(line := row(label(setting.title), *self._widgets(setting)))
                line.setStretch(0, 1)
            if group.about:
                body.addWidget(label(group.about, "faint"))
            body.addSpacing(8)
        body.addStretch()
        self.setWidget(holding(body))
        self.show_rules(rules)

    def _choices(self, setting: Setting) -> dict[str, str] | None:
        is_flag = isinstance(value_of(self.rules, setting.path), bool)
        return {"False": _("no"), "True": _("yes")} if is_flag else setting.choices

    def _widgets(self, setting: Setting) -> list[QWidget]:
        path, choices, usual = setting.path, self._choices(setting), value_of(self._usual, setting.path)
        field: QSpinBox | Choice
        if choices:
            field = Choice(lambda key: self._set(path, {"True": True, "False": False}.get(key, key)))
        else:
            field = number(0, setting.most, 0)
            field.valueChanged.connect(partial(self._set, path))
        back = button(
            "↺ " + (choices[str(usual)] if choices and usual is not None else str(usual)),
            partial(self._set, path, usual),
            "small",
        )
        back.setToolTip(_("Back to the default"))
        back.setFixedWidth(116)
        field.setFixedWidth(128)
        self.fields[path], self._settings[path] = field, (setting, back)
        return [field, *[back] * (usual is not None)]

    def show_rules(self, rules: Rules) -> None:
        self.rules = rules
        for path, (setting, back) in self._settings.items():
            field, value = self.fields[path], value_of(rules, path)
            with QSignalBlocker(field):
                if isinstance(field, Choice):
                    field.offer(self._choices(setting) or {}, str(value))
                elif field.value() != value:
                    field.setValue(value)
            back.setEnabled(value != value_of(self._usual, path))

    def _set(self, path: Path, value: object) -> None:
        self.show_rules(with_value(self.rules, path, value))
        self.changed.emit()
