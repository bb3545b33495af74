"""The guided start's step for the kit. The set of house rules is chosen first, since the kit lists its things."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QScrollArea, QSpinBox, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.widgets import button, column, confirm, label, row, show_message, widget_of
from voevoda.war.files.ready_rules import ReadyRules, rules_from_file
from voevoda.war.files.starting_kit import KitItem, technologies_for
from voevoda.war.text.names import comma_list
from voevoda.war.ui.new_campaign.answers import GuidedStartAnswers
from voevoda.war.ui.new_campaign.kit_table import KitTable, count_box, kit_titles

_FROM_A_FILE = "file"  # the key of the last choice; the others are places in the list of sets


class KitStep(QWidget):
    """Asks for a set of house rules, and then for one kit for all or, in a table, for unequal ones."""

    changed = Signal()
    set_chosen = Signal()  # it comes before `changed`

    def __init__(self, answers: GuidedStartAnswers, refuse: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__()
        self._answers = answers
        self._refuse = refuse
        self._shows_table = answers.has_own_kits
        self.sets = ChoiceBox(self._choose_set)
        self._about_set = label(role="faint")
        self._hint = label(role="faint")
        self._technologies = label(role="faint")

        self.boxes: dict[KitItem, QSpinBox] = {}
        self._form = QScrollArea(widgetResizable=True)
        self._form.setFrameShape(QScrollArea.Shape.NoFrame)
        self.table = KitTable(answers)
        self.table.changed.connect(self._kit_changed)
        self._table_button = button("", self._switch_table, "small")

        heading = row(label(_("Kit"), "heading", wrap=False), None, self._table_button)
        set_row = form_layout((_("Set of rules"), self.sets))
        self.setLayout(
            column(set_row, self._about_set, heading, self._hint, self._form, self.table, self._technologies)
        )

    @property
    def wanted_width(self) -> int:
        """The width that the table would fill, or 0 while there is none."""
        return self.table.wanted_width if self._shows_table else 0

    def refresh(self) -> None:
        """Show the answers, whose rules and factions may have changed in other steps."""
        self._show_sets()
        self._form.setVisible(not self._shows_table)
        self.table.setVisible(self._shows_table)
        if self._shows_table:
            self.table.refresh()
            self._table_button.setText(_("The same kit for all"))
            hint = _(
                "Choose a cell and type a number. A pale number follows the first column; Delete makes it do so again."
            )
        else:
            self._build_form()
            self._table_button.setText(_("Unequal kits"))
            hint = _("Each faction starts with this, in its own land. You can move things later, under World.")
        self._hint.setText(hint)
        self._show_technologies()

    # The set of rules

    def _show_sets(self) -> None:
        answers = self._answers
        names = {str(index): str(ready.name) for index, ready in enumerate(answers.sets)}
        self.sets.offer(names | {_FROM_A_FILE: _("From a file…")}, str(answers.chosen_set))
        chosen = answers.sets[answers.chosen_set]
        self._about_set.setText(str(chosen.about) or _describe_file(chosen))

    def _choose_set(self, key: str) -> None:
        answers = self._answers
        if key == str(answers.chosen_set):
            return
        chosen = self._ask_for_file() if key == _FROM_A_FILE else answers.sets[int(key)]
        question = _("Your changes to the house rules will be lost. Take the other set?")
        if chosen is None or (answers.has_changed_rules and not confirm(self, question)):
            self._show_sets()
            return
        answers.choose_set(chosen)
        self.refresh()
        self.set_chosen.emit()
        self.changed.emit()

    def _ask_for_file(self) -> ReadyRules | None:
        name, _filter = QFileDialog.getOpenFileName(self, _("House rules"), "", f"{_('House rules')} (*.toml)")
        if not name:
            return None
        try:
            return rules_from_file(Path(name))
        except RefusalError as refusal:
            self._refuse(refusal.problems)
            return None

    # The kits

    def _build_form(self) -> None:
        kit = self._answers.kit
        titles = kit_titles(self._answers.rules)
        self.boxes = {item: count_box(item, kit.get(item, 0)) for item in titles}
        # Units and resources stand beside the enterprises, so that a long kit needs no scrolling.
        left = [(title, self.boxes[item]) for item, title in titles.items() if item.group != "enterprises"]
        right = [(title, self.boxes[item]) for item, title in titles.items() if item.group == "enterprises"]
        self._form.setWidget(widget_of(row(form_layout(*left), form_layout(*right), spacing=16)))
        previous: QWidget = self._table_button
        for _title, box in (*left, *right):
            self.setTabOrder(previous, box)
            previous = box
        for item, box in self.boxes.items():
            box.valueChanged.connect(partial(self._store_count, item))

    def _store_count(self, item: KitItem, count: int) -> None:
        self._answers.put_in_kit(item, count)
        self._kit_changed()

    def _switch_table(self) -> None:
        if self._answers.has_own_kits and not confirm(self, _("The factions' own numbers will be lost. Go on?")):
            return
        self._answers.make_kits_equal()
        self._shows_table = not self._shows_table
        self.refresh()
        self.changed.emit()

    def _kit_changed(self) -> None:
        self._show_technologies()
        self.changed.emit()

    def _show_technologies(self) -> None:
        answers = self._answers
        rules = answers.rules
        keys = {key for seat in answers.seats for key in technologies_for(rules, seat.whole_kit(answers.kit))}
        names = comma_list(sorted(str(rules.name_of_technology(key)) for key in keys))
        text = _("A faction knows the technologies that its units need: {names}.", names=names)
        show_message(self._technologies, text if keys else "", "faint")


def _describe_file(ready: ReadyRules) -> str:
    sentences = [_("The house rules of your file, with the usual kit.")]
    if cards := len(ready.rules.abilities):
        sentences.append(ngettext("They bring {n} ability card.", "They bring {n} ability cards.", cards))
    return " ".join(sentences)
