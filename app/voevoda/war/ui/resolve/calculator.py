"""The battle calculator. It touches no campaign."""

import re
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QLineEdit, QSpinBox, QWidget

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, label, row, say, shortcut
from voevoda.war.rules.battle.calculator import Force, Setup, battle_of, fight_out, least_to_win
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.steps import Voided
from voevoda.war.rules.turn.subjects import captor_after
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names
from voevoda.war.text.sentences import tell
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.session import Session

MOST_SIDES, MOST_UNITS = 6, 30

_WIDTH, _TALLEST = 860, 330


class SideRow:
    def __init__(self, number: int, strengths: str) -> None:
        letter = ascii_uppercase[number]
        self.title = label(
            _("{side}, attacking", side=letter) if number else _("{side}, defending", side=letter), wrap=False
        )
        self.strengths, self.least = QLineEdit(strengths), label(role="faint")
        self.engines, self.bluffs, self.cards = (QSpinBox(maximum=MOST_UNITS) for _spin in range(3))

    def force(self, *, at_sea: bool) -> Force:
        words = re.sub(r"\s*\+\s*", "+", self.strengths.text()).replace(",", " ").split()
        for word in words:
            if not re.fullmatch(r"[1-9][0-9]{0,3}(\+[0-9]{1,4})?" if at_sea else "[1-9][0-9]{0,3}", word):
                cause = _(
                    "{side}: “{typed}” is no strength. Write 3 1 1, and at sea 2+1 for a fleet with a passenger.",
                    side=self.title.text(),
                    typed=excerpt(word),
                )
                raise RefusalError(cause)
        if len(words) > MOST_UNITS:
            raise RefusalError(_("{side}: more than {limit} units.", side=self.title.text(), limit=MOST_UNITS))
        pairs = tuple((int(own), int(carried or 0)) for own, _plus, carried in (word.partition("+") for word in words))
        return Force(pairs, self.engines.value(), self.bluffs.value(), self.cards.value())


class Calculator(QDialog):
    def __init__(self, rules: Rules, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Battle calculator"))
        self._rules, self._reached = rules, 0
        self.sides: list[SideRow] = []
        self.fort = QSpinBox(maximum=9999, value=rules.settings.capital_fort)
        self.breached, self.at_sea = QCheckBox(_("breached")), QCheckBox(_("at sea"))
        self.battle, self.trouble, self._grid = BattleView(theme), label(), QGridLayout()
        self.battle.title.hide()
        self.battle.setFixedWidth(_WIDTH)
        keeping = self.battle.sizePolicy()
        keeping.setRetainSizeWhenHidden(True)
        self.battle.setSizePolicy(keeping)
        for place, title in enumerate(
            (_("Strengths"), _("Engines"), _("Bluffs"), _("Cards"), _("The least that would win")), start=1
        ):
            self._grid.addWidget(label(title, "faint", wrap=False), 0, place)
        self._grid.setColumnStretch(1, 2)
        self._grid.setColumnStretch(5, 3)
        self.add_button = button(_("Add a side"), self.add_side)
        self.back_button, self.forward_button = button("←", lambda: self._step(-1)), button("→", lambda: self._step(1))
        for one in (self.add_button, self.back_button, self.forward_button):
            one.setAutoDefault(False)
        shortcut(self, "PgUp", lambda: self._step(-1))
        shortcut(self, "PgDown", lambda: self._step(1))
        top = row(
            label(_("Fort"), wrap=False), self.fort, self.breached, self.at_sea, None, self.add_button, spacing=12
        )
        hint = label(_("A card is attack or defence, one a unit, given in the order written."), "faint", wrap=False)
        self.setLayout(
            layout := column(
                top,
                self._grid,
                self.trouble,
                self.battle,
                row(self.back_button, self.forward_button, None, hint),
                margin=12,
            )
        )
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.add_side("2 1")
        self.add_side("3 1 1")
        for changed in (self.fort.valueChanged, self.breached.toggled, self.at_sea.toggled):
            changed.connect(self._calculate)

    def close_with_secrets(self, session: Session, hide_secrets: Do) -> None:
        """The numbers in it may be real ones."""
        self._session = session
        session.changed.connect(self._close_if_covered)
        shortcut(self, "F9", hide_secrets)

    def _close_if_covered(self) -> None:
        if not self._session.audience.master:
            self.close()

    def add_side(self, strengths: str = "1") -> None:
        side = SideRow(len(self.sides), strengths)
        self.sides.append(side)
        for place, widget in enumerate((side.title, side.strengths, side.engines, side.bluffs, side.cards, side.least)):
            self._grid.addWidget(widget, len(self.sides), place)
        for changed in (
            side.strengths.textChanged,
            side.engines.valueChanged,
            side.bluffs.valueChanged,
            side.cards.valueChanged,
        ):
            changed.connect(self._calculate)
        self.add_button.setEnabled(len(self.sides) < MOST_SIDES)
        self._calculate()

    def _step(self, direction: int) -> None:
        self._show(self._reached + direction)

    def _calculate(self) -> None:
        at_sea = self.at_sea.isChecked()
        for widget in (
            self.fort,
            self.breached,
            *(spin for side in self.sides for spin in (side.engines, side.bluffs)),
        ):
            widget.setEnabled(not at_sea)
        try:
            forces = [side.force(at_sea=at_sea) for side in self.sides]
        except RefusalError as refusal:
            say(self.trouble, str(refusal), "error")
            self.battle.hide()
            for side in self.sides:
                side.least.clear()
            return
        setup = Setup(forces, self.fort.value() * (not at_sea), self.breached.isChecked(), at_sea)
        self._turn = fight_out(setup, self._rules)
        self._view = master_view(self._turn.before)
        voided = [tell(step, Names(self._view)) for step in self._turn.steps if isinstance(step, Voided)]
        say(
            self.trouble,
            " ".join(voided[:3]) or _("There is no battle: it takes two sides.") * (not battle_of(self._turn)),
            "warning",
        )
        for number, side in enumerate(self.sides):
            side.least.setText(self._least(setup, number))
        self._show(MOST_UNITS * 10)

    def _least(self, setup: Setup, side: int) -> str:
        more = least_to_win(setup, self._rules, side)
        if not more:
            return _("wins as it is")
        text = _("{more} more strength", more=more)
        if side and setup.fort and (sieging := least_to_win(setup, self._rules, side, engine=True)) < more:
            text += _(", or an engine and {more} more", more=sieging) if sieging else _(", or just an engine")
        return text

    def _show(self, reached: int) -> None:
        battle = battle_of(self._turn)
        self.battle.setVisible(battle is not None)
        if battle:
            self._reached = max(0, min(reached, len(battle.clashes) + 1))
            self.battle.show_battle(battle, self._reached, self._view, _WIDTH, captor_after(battle, self._turn.steps))
            self.battle.setFixedHeight(min(self.battle.wanted_height, _TALLEST))
