"""The form in which one entry of the house rules is edited, with each problem beneath its field."""

from functools import partial

from PySide6.QtWidgets import QScrollArea

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.language import _
from voevoda.ui.message_room import Remark
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import column, label, row, widget_of
from voevoda.war.rules.model.goods import goods_of
from voevoda.war.rules.model.kinds import POSSIBLE_VERBS
from voevoda.war.rules.model.rule_entries import Entry
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rule_values import value_at
from voevoda.war.text.house_rules import RuleRow, kind_rows, operation_group
from voevoda.war.text.kind_traits import choice_traits, flag_words, verb_labels
from voevoda.war.text.names import RuleNames
from voevoda.war.ui.form_fields import CompoundField, GoodsField
from voevoda.war.ui.world.rules.draft import RulesDraft
from voevoda.war.ui.world.rules.token_pictures import TokenField
from voevoda.war.ui.world.rules.value_fields import ChoiceField, FlagField, FlagsField, NameField, NumberField

_FIELD_WIDTH = 200
_SPACE_ABOVE_HEADING = 8


class EntryForm(QScrollArea):
    """Edits one entry in a draft. Its lists offer what else the rules had when it was made."""

    def __init__(self, draft: RulesDraft, entry: Entry) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.fields: dict[RulePath, CompoundField] = {}
        self.problem_labels: dict[RulePath, Remark] = {}
        self._draft = draft
        self._key = entry.key
        self._body = column(spacing=4)
        self._body.setContentsMargins(0, 0, scaled(4), 0)
        self._add_heading(_("Name"))
        self._add_field(entry.name_path, NameField())
        match entry.table:
            case "kinds":
                self._add_kind()
            case "enterprises":
                self._add_enterprise()
            case "operations":
                self._add_operation()
                self._add_research()
            case "technologies":
                self._add_research()
        self._body.addStretch()
        self.setWidget(widget_of(self._body))

    def refresh(self) -> None:
        """Show the draft's values and problems."""
        for path, field in self.fields.items():
            value = value_at(self._draft.rules, path)
            if isinstance(field, GoodsField):
                value = goods_of(value)
            # What is being typed is left alone. Which ticks are on show may have changed, though their value has not.
            if field.value() != value or isinstance(field, FlagsField):
                field.show_value(value, {})
            causes = [problem.cause for problem in self._draft.problems if problem.path == path]
            self.problem_labels[path].say(" ".join(causes), "error")

    def _add_kind(self) -> None:
        key = self._key
        self._add_heading(_("Price"))
        self._add_goods(("prices", key))
        self._add_heading(_("Upkeep a turn"))
        self._add_goods(("upkeep", key))
        self._add_heading(_("Token"))
        self._add_field(("kinds", key, "token"), TokenField())
        self._add_heading(_("Traits"))
        for rule_row in kind_rows(key):
            self._add_row(rule_row)
        for trait, (title, choices) in choice_traits(self._draft.rules, key).items():
            self._add_field(("kinds", key, trait), ChoiceField(choices), title)
        for trait, words in flag_words().items():
            self._add_field(("kinds", key, trait), FlagField(words.on))
        self._add_heading(_("Besides a move, it may"))
        self._add_field(("kinds", key, "may"), FlagsField(verb_labels(), self._is_possible_verb))

    def _is_possible_verb(self, verb: str) -> bool:
        return verb in POSSIBLE_VERBS[self._draft.rules.kinds[self._key].travels]

    def _add_enterprise(self) -> None:
        self._add_heading(_("Price"))
        self._add_goods(("prices", self._key))
        self._add_heading(_("Income a turn"))
        self._add_goods(("income", self._key), least=-LARGEST_NUMBER)
        hint = _(
            "A number below zero is what it takes. If that is not there, it yields nothing in that turn (rule E7)."
        )
        self._body.addWidget(label(hint, "faint"))

    def _add_operation(self) -> None:
        if group := operation_group(self._draft.rules, self._key):
            self._add_heading(_("Effect"))
            self._add_row(group.rows[0]._replace(label=group.explanation))

    def _add_research(self) -> None:
        rules = self._draft.rules
        others = {key: RuleNames(rules).technology(key) for key in rules.researchable if key != self._key}
        self._add_heading(_("Price of research"))
        self._add_goods(("technologies", self._key))
        self._add_heading(_("Needs first"))
        self._add_field(("technologies", self._key, "needs"), FlagsField(others))

    def _add_heading(self, text: str) -> None:
        if self.fields:
            self._body.addSpacing(scaled(_SPACE_ABOVE_HEADING))
        self._body.addWidget(label(text, "heading"))

    def _add_goods(self, path: RulePath, least: int = 0) -> None:
        self._add_field(path, GoodsField(self._draft.rules.resources, least))

    def _add_row(self, rule_row: RuleRow) -> None:
        field: CompoundField
        if rule_row.choices:
            field = ChoiceField({str(choice): text for choice, text in rule_row.choices.items()})
        else:
            field = NumberField(rule_row.least, rule_row.most)
        self._add_field(rule_row.path, field, rule_row.label)

    def _add_field(self, path: RulePath, field: CompoundField, title: str = "") -> None:
        """Add a field, beside its title if it has one, and beneath it the place for its problem."""
        if title:
            field.setFixedWidth(scaled(_FIELD_WIDTH))
            field.setAccessibleName(title)
            self._body.addLayout(row(label(title), field))
        else:
            self._body.addWidget(field)
        self.fields[path] = field
        self.problem_labels[path] = Remark()
        self._body.addWidget(self.problem_labels[path])
        field.changed.connect(partial(self._store, path))

    def _store(self, path: RulePath, *_signalled: object) -> None:
        self._draft.set_value(path, self.fields[path].value())
