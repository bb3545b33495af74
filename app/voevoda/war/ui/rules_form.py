"""The form of house rules. Each value is explained, and has a button that puts its default back."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QScrollArea, QSpinBox, QWidget

from voevoda.base.language import _
from voevoda.ui.fields import ChoiceBox, number_box
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, widget_of
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.model.settings import SettingValue
from voevoda.war.text.house_rules import RuleGroup, RuleRow, value_at, with_value

_FIELD_WIDTH = 128
_RESET_BUTTON_WIDTH = 116
_SPACE_BETWEEN_GROUPS = 8


class RulesForm(QScrollArea):
    """Edits a copy of the rules, which is in `rules`. It changes nothing in the campaign."""

    changed = Signal()

    def __init__(self, rules: Rules, groups: Iterable[RuleGroup]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.rules = rules
        self.fields: dict[RulePath, QSpinBox | ChoiceBox] = {}
        self._defaults = default_rules()
        self._rows: list[RuleRow] = []
        self._reset_buttons: dict[RulePath, QPushButton] = {}
        body = column(spacing=4)
        for group in groups:
            if group.heading:
                body.addWidget(label(group.heading, "heading"))
            for rule_row in group.rows:
                body.addLayout(self._make_line(rule_row))
            if group.explanation:
                body.addWidget(label(group.explanation, "faint"))
            body.addSpacing(scaled(_SPACE_BETWEEN_GROUPS))
        body.addStretch()
        self.setWidget(widget_of(body))
        self.show_rules(rules)

    def show_rules(self, rules: Rules) -> None:
        """Show these rules in the fields, with no `changed` signal."""
        self.rules = rules
        for rule_row in self._rows:
            path = rule_row.path
            field = self.fields[path]
            value = value_at(rules, path)
            with QSignalBlocker(field):
                if isinstance(field, ChoiceBox):
                    labels = {str(choice): text for choice, text in (rule_row.choices or {}).items()}
                    field.offer(labels, str(value))
                elif isinstance(value, int) and field.value() != value:
                    field.setValue(value)
            self._reset_buttons[path].setEnabled(value != self._default_at(path))

    def _default_at(self, path: RulePath) -> SettingValue | None:
        """Return a value's default. What a scenario adds has none, nor has an operation with another effect."""
        if path[0] == "operations":
            effect = (*path[:-1], "effect")
            if value_at(self.rules, effect) != value_at(self._defaults, effect):
                return None
        return value_at(self._defaults, path)

    def _make_line(self, rule_row: RuleRow) -> QHBoxLayout:
        default = self._default_at(rule_row.path)
        title = label(rule_row.label)
        field = self._make_field(rule_row)
        reset_button = self._make_reset_button(rule_row, default)
        self._rows.append(rule_row)
        self.fields[rule_row.path] = field
        self._reset_buttons[rule_row.path] = reset_button
        widgets: list[QWidget] = [title, field]
        if default is not None:
            widgets.append(reset_button)
        line = row(*widgets)
        line.setStretch(0, 1)
        return line

    def _make_field(self, rule_row: RuleRow) -> QSpinBox | ChoiceBox:
        field: QSpinBox | ChoiceBox
        if rule_row.choices:
            values_by_key = {str(choice): choice for choice in rule_row.choices}
            field = ChoiceBox(lambda key: self._set_value(rule_row.path, values_by_key[key]))
        else:
            field = number_box(rule_row.least, rule_row.most, rule_row.least)
            field.valueChanged.connect(partial(self._set_value, rule_row.path))
        field.setFixedWidth(scaled(_FIELD_WIDTH))
        return field

    def _make_reset_button(self, rule_row: RuleRow, default: SettingValue | None) -> QPushButton:
        default_text = rule_row.choices[default] if rule_row.choices and default is not None else str(default)
        reset_button = button(f"↺ {default_text}", partial(self._set_value, rule_row.path, default), "small")
        reset_button.setToolTip(_("Back to the default"))
        reset_button.setFixedWidth(scaled(_RESET_BUTTON_WIDTH))
        return reset_button

    def _set_value(self, path: RulePath, value: object) -> None:
        self.show_rules(with_value(self.rules, path, value))
        self.changed.emit()
