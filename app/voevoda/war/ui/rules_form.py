"""The form of house rules. Each value is explained, and has a button that puts its default back."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPushButton, QScrollArea, QSpinBox, QWidget

from voevoda.base.language import Name, _
from voevoda.ui.fields import ChoiceBox, number_box
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, widget_of
from voevoda.war.rules.model.goods import Amount, goods_of
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rule_values import value_at, with_value
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.model.settings import SettingValue
from voevoda.war.text.house_rules import RuleGroup, RuleRow
from voevoda.war.text.names import RuleNames
from voevoda.war.ui.form_fields import GoodsField

_FIELD_WIDTH = 128
_RESET_BUTTON_WIDTH = 116
_SPACE_BETWEEN_GROUPS = 8


class AmountField(QWidget):
    """Shows an amount of several resources in one line, as a button that opens a box for each beneath its row."""

    changed = Signal(object)  # the goods

    def __init__(self, least: int) -> None:
        super().__init__()
        self.goods: GoodsField | None = None  # a form may have a hundred amounts, so it is made only while it is open
        self.button = button("", self._toggle, "small")
        self.button.setCheckable(True)
        self._least = least
        self._resources: Mapping[str, Name] = {}
        self._amount: Amount = 0
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def show_amount(self, amount: Amount, rules: Rules) -> None:
        """Show an amount with no signal."""
        self._amount = amount
        self._resources = rules.resources
        text = RuleNames(rules).goods(amount)
        self.button.setText(text.replace("&", "&&"))
        if self.goods and self.goods.value() != goods_of(amount):
            self.goods.show_value(goods_of(amount), {})

    def _toggle(self) -> None:
        if self.goods:
            self.goods.deleteLater()
            self.goods = None
            self.hide()
            return
        goods = self.goods = GoodsField(self._resources, self._least)
        goods.show_value(goods_of(self._amount), {})
        goods.changed.connect(lambda: self.changed.emit(goods.value()))
        self._layout.addWidget(goods)
        self.show()
        for earlier, later in pairwise([self.button, *goods.boxes.values()]):
            QWidget.setTabOrder(earlier, later)
        goods.setFocus()


class RulesForm(QScrollArea):
    """Edits a copy of the rules, which is in `rules`. It changes nothing in the campaign.

    Its rows are those of the groups that it was made with. Rules with other kinds or resources need a new form.
    """

    changed = Signal()

    def __init__(self, rules: Rules, groups: Iterable[RuleGroup]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.rules = rules
        self.fields: dict[RulePath, QSpinBox | ChoiceBox | AmountField] = {}
        self._defaults = default_rules()
        self._rows: list[RuleRow] = []
        self._reset_buttons: dict[RulePath, QPushButton] = {}
        self._body = column(spacing=4)
        for group in groups:
            if group.heading:
                self._body.addWidget(label(group.heading, "heading"))
            for rule_row in group.rows:
                self._add_row(rule_row)
            if group.explanation:
                self._body.addWidget(label(group.explanation, "faint"))
            self._body.addSpacing(scaled(_SPACE_BETWEEN_GROUPS))
        self._body.addStretch()
        self.setWidget(widget_of(self._body))
        self.show_rules(rules)

    def show_rules(self, rules: Rules) -> None:
        """Show these rules in the fields, with no `changed` signal. A row that they have no value for is disabled."""
        self.rules = rules
        for rule_row in self._rows:
            path = rule_row.path
            field = self.fields[path]
            value = value_at(rules, path)
            field.setEnabled(value is not None)
            with QSignalBlocker(field):
                if isinstance(field, ChoiceBox):
                    labels = {str(choice): text for choice, text in (rule_row.choices or {}).items()}
                    field.offer(labels, str(value))
                elif isinstance(field, AmountField):
                    field.show_amount(value or 0, rules)
                    field.button.setEnabled(value is not None)
                elif isinstance(value, int) and field.value() != value:
                    field.setValue(value)
            if path in self._reset_buttons:
                self._reset_buttons[path].setEnabled(value not in (None, self._default_at(path)))

    def _default_at(self, path: RulePath) -> SettingValue | None:
        """Return a value's default. What a master adds has none, nor has an operation with another effect."""
        if path[0] == "operations":
            effect = (*path[:-1], "effect")
            if value_at(self.rules, effect) != value_at(self._defaults, effect):
                return None
        default: SettingValue | None = value_at(self._defaults, path)
        return default

    def _add_row(self, rule_row: RuleRow) -> None:
        self._rows.append(rule_row)
        if rule_row.is_amount and self.rules.has_resources:
            self._add_amount_row(rule_row)
            return
        field = self._make_field(rule_row)
        self.fields[rule_row.path] = field
        line = row(label(rule_row.label), field)
        line.setStretch(0, 1)
        default = self._default_at(rule_row.path)
        if default is None:
            line.addSpacing(scaled(_RESET_BUTTON_WIDTH) + line.spacing())
        else:
            self._reset_buttons[rule_row.path] = self._make_reset_button(rule_row, default)
            line.addWidget(self._reset_buttons[rule_row.path])
        self._body.addLayout(line)

    def _add_amount_row(self, rule_row: RuleRow) -> None:
        field = AmountField(rule_row.least)
        field.changed.connect(partial(self._set_value, rule_row.path))
        self.fields[rule_row.path] = field
        line = row(label(rule_row.label), field.button)
        line.setStretch(0, 1)
        field.button.setFixedWidth(scaled(_FIELD_WIDTH + _RESET_BUTTON_WIDTH) + line.spacing())
        self._body.addLayout(line)
        self._body.addWidget(field)

    def _make_field(self, rule_row: RuleRow) -> QSpinBox | ChoiceBox:
        field: QSpinBox | ChoiceBox
        if rule_row.choices:
            values_by_key = {str(choice): choice for choice in rule_row.choices}
            field = ChoiceBox(lambda key: self._set_value(rule_row.path, values_by_key[key]))
        else:
            field = number_box(rule_row.least, rule_row.most, 0)
            field.valueChanged.connect(partial(self._set_value, rule_row.path))
        field.setFixedWidth(scaled(_FIELD_WIDTH))
        return field

    def _make_reset_button(self, rule_row: RuleRow, default: SettingValue) -> QPushButton:
        default_text = rule_row.choices[default] if rule_row.choices else str(default)
        reset_button = button(f"↺ {default_text}", partial(self._set_value, rule_row.path, default), "small")
        reset_button.setToolTip(_("Back to the default"))
        reset_button.setFixedWidth(scaled(_RESET_BUTTON_WIDTH))
        return reset_button

    def _set_value(self, path: RulePath, value: object) -> None:
        self.show_rules(with_value(self.rules, path, value))
        self.changed.emit()
