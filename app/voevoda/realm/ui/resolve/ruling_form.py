"""The master's word on a battle, a spy's mission or a command."""

from typing import cast, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import _
from voevoda.realm.rules.combat.battle import could_end_so
from voevoda.realm.rules.model.rulings import OnBattle, OnCommand, OnMission, Ruling, Winner
from voevoda.realm.rules.model.steps import Battle, Obeyed, Spied
from voevoda.realm.text.battles import fighter_name, winner_name
from voevoda.realm.text.names import Names
from voevoda.realm.text.sentences import tell
from voevoda.realm.ui.workspace import scrolling
from voevoda.ui.fields import Choice, form, number
from voevoda.ui.widgets import button, column, holding, label, row, say, shortcut

Overruled = Battle | Spied | Obeyed


class RulingForm(QWidget):
    made = Signal(object)
    closed = Signal()

    def __init__(self, step: Overruled, names: Names) -> None:
        super().__init__()
        self._step, self.trouble, self.reason = step, label(), QLineEdit(maxLength=LONGEST_NAME)
        self.winner, self.success, self.detected = Choice(), QCheckBox(_("success")), QCheckBox(_("detected"))
        rows: list[tuple[str, QWidget]] = []
        if isinstance(step, Battle):
            self.winner.offer({one: winner_name(one) for one in get_args(Winner)}, step.winner)
            self.left = [number(0, one.strength, one.left) for one in step.fighters]
            rows.append((_("Outcome"), self.winner))
            for index, (one, left) in enumerate(zip(step.fighters, self.left, strict=True)):
                side = _("defends") if one.defends else _("attacks")
                rows.append(
                    (
                        _(
                            "{who}, {side}: left of {strength}",
                            who=fighter_name(step, index),
                            side=side,
                            strength=one.strength,
                        ),
                        left,
                    )
                )
        elif isinstance(step, Spied):
            self.success.setChecked(step.success)
            self.detected.setChecked(step.detected)
            rows += [("", self.success), ("", self.detected)]
        else:
            rows.append(("", label(_("The command is struck out."))))
        self.first = rows[0][1] if not isinstance(step, Obeyed) else self.reason
        told = label(_("The states that it concerns read the ruling, and its reason, in their reports."), "faint")
        buttons = row(
            button(_("Rule so (Enter)"), self._make, "main"), button(_("Cancel") + " (Esc)", self.closed.emit), None
        )
        fields = scrolling(holding(column(form(*rows, (_("Reason"), self.reason)), told, self.trouble, None)))
        self.setLayout(column(label(tell(step, names), "story"), fields, buttons, spacing=10))
        for key, do in (("Return", self._make), ("Enter", self._make), ("Esc", self.closed.emit)):
            shortcut(self, key, do)

    def _make(self) -> None:
        step, reason = self._step, self.reason.text().strip()
        ruling: Ruling
        if isinstance(step, Battle):
            left, winner = tuple(one.value() for one in self.left), cast("Winner", self.winner.key)
            if not could_end_so(step.fighters, left, winner):
                say(self.trouble, _("A side with nobody left has lost. Give it some survivors."), "error")
                return
            ruling = OnBattle(
                step.force, step.at, tuple(one.code for one in step.fighters), winner, left, reason=reason
            )
        elif isinstance(step, Spied):
            ruling = OnMission(step.spy, step.city, self.success.isChecked(), self.detected.isChecked(), reason=reason)
        else:
            ruling = OnCommand(step.told[0], step.text, reason=reason)
        self.made.emit(ruling)
