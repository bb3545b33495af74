"""The master's word on a battle, a spy's mission or a command."""

from typing import cast, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import _
from voevoda.realm.rules.combat.battle import is_possible_outcome
from voevoda.realm.rules.model.rulings import OnBattle, OnCommand, OnMission, Winner
from voevoda.realm.rules.model.steps import Battle, Obeyed, Spied
from voevoda.realm.text.battles import describe_winner, fighter_name
from voevoda.realm.text.names import Names
from voevoda.realm.text.step_sentences import describe_step
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.widgets import button, column, label, row, scrolling, shortcut, show_message, widget_of

OverrulableStep = Battle | Spied | Obeyed

_Row = tuple[str, QWidget]  # a label and its field


class RulingForm(QWidget):
    """Asks how one step is to go instead, and why."""

    ruled = Signal(object)  # the ruling
    closed = Signal()

    def __init__(self, step: OverrulableStep, names: Names) -> None:
        super().__init__()
        self.step = step
        self._message = label()
        self.reason = QLineEdit(maxLength=LONGEST_NAME)
        self.first_field: QWidget
        match step:
            case Battle():
                rows = self._build_battle_rows(step)
                self.first_field = self.winner
            case Spied():
                rows = self._build_mission_rows(step)
                self.first_field = self.success
            case Obeyed():
                rows = [("", label(_("The command is struck out.")))]
                self.first_field = self.reason
        self._lay_out(describe_step(step, names), rows)
        shortcut(self, "Return", self._rule)
        shortcut(self, "Enter", self._rule)
        shortcut(self, "Esc", self.closed.emit)

    def _build_battle_rows(self, battle: Battle) -> list[_Row]:
        self.winner = ChoiceBox()
        self.winner.offer({winner: describe_winner(winner) for winner in get_args(Winner)}, battle.winner)
        self.survivors = [number_box(0, fighter.strength, value=fighter.left) for fighter in battle.fighters]
        rows: list[_Row] = [(_("Outcome"), self.winner)]
        for index, fighter in enumerate(battle.fighters):
            who = fighter_name(battle, index)
            side = _("defends") if fighter.defends else _("attacks")
            text = _("{who}, {side}: left of {strength}", who=who, side=side, strength=fighter.strength)
            rows.append((text, self.survivors[index]))
        return rows

    def _build_mission_rows(self, mission: Spied) -> list[_Row]:
        self.success = QCheckBox(_("success"))
        self.success.setChecked(mission.success)
        self.detected = QCheckBox(_("detected"))
        self.detected.setChecked(mission.detected)
        return [("", self.success), ("", self.detected)]

    def _lay_out(self, story: str, rows: list[_Row]) -> None:
        fields = form_layout(*rows, (_("Reason"), self.reason))
        hint = label(_("The states that it concerns read the ruling, and its reason, in their reports."), "faint")
        body = scrolling(widget_of(column(fields, hint, self._message, None)))
        rule_button = button(_("Rule so (Enter)"), self._rule, "main")
        cancel_button = button(_("Cancel") + " (Esc)", self.closed.emit)
        self.setLayout(column(label(story, "story"), body, row(rule_button, cancel_button, None), spacing=10))

    def _rule(self) -> None:
        step = self.step
        reason = self.reason.text().strip()
        match step:
            case Battle():
                self._rule_on_battle(step, reason)
            case Spied():
                success = self.success.isChecked()
                detected = self.detected.isChecked()
                self.ruled.emit(OnMission(step.spy, step.city, success, detected, reason=reason))
            case Obeyed():
                self.ruled.emit(OnCommand(step.told[0], step.text, reason=reason))

    def _rule_on_battle(self, battle: Battle, reason: str) -> None:
        survivors = tuple(field.value() for field in self.survivors)
        winner = cast("Winner", self.winner.key)
        if not is_possible_outcome(battle.fighters, survivors, winner):
            show_message(self._message, _("A side with nobody left has lost. Give it some survivors."), "error")
            return
        fighters = tuple(fighter.code for fighter in battle.fighters)
        self.ruled.emit(OnBattle(battle.force, battle.at, fighters, winner, survivors, reason=reason))
