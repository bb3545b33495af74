"""The battle calculator's dialog. It touches no campaign."""

import re
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QLayout, QLineEdit, QPushButton, QSpinBox, QWidget

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, shortcut, show_message
from voevoda.war.rules.battle.calculator import BattleSetup, Force, battle_of, least_strength_to_win, simulate_battle
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.steps import Voided
from voevoda.war.rules.turn.subjects import captor_after
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.session import WarSession

MOST_SIDES = 6
MOST_UNITS = 30

_STRONGEST_FORT = 9999
_MOST_VOID_ACTIONS_SHOWN = 3
_BATTLE_WIDTH = 860
_TALLEST_BATTLE = 330
_DEFENDER = 0  # the index of that side

_STRENGTH_ON_LAND = "[1-9][0-9]{0,3}"
_STRENGTH_AT_SEA = _STRENGTH_ON_LAND + r"(\+[0-9]{1,4})?"  # a fleet's, and perhaps its passenger's


class SideRow:
    """The fields of one side, which make a row of the calculator's table."""

    def __init__(self, index: int, strengths: str) -> None:
        letter = ascii_uppercase[index]
        title = _("{side}, defending", side=letter) if index == _DEFENDER else _("{side}, attacking", side=letter)
        self.title = label(title, wrap=False)
        self.strengths = QLineEdit(strengths)
        self.engines = QSpinBox(maximum=MOST_UNITS)
        self.bluffs = QSpinBox(maximum=MOST_UNITS)
        self.cards = QSpinBox(maximum=MOST_UNITS)
        self.least_to_win = label(role="faint")

    @property
    def widgets(self) -> list[QWidget]:
        """The row's cells, from left to right."""
        return [self.title, self.strengths, self.engines, self.bluffs, self.cards, self.least_to_win]

    def read_force(self, *, at_sea: bool) -> Force:
        """Return the force that is typed in the row, or refuse it."""
        without_gaps_at_plus = re.sub(r"\s*\+\s*", "+", self.strengths.text())
        words = without_gaps_at_plus.replace(",", " ").split()
        strengths = tuple(self._read_strength(word, at_sea=at_sea) for word in words)
        if len(strengths) > MOST_UNITS:
            raise RefusalError(_("{side}: more than {limit} units.", side=self.title.text(), limit=MOST_UNITS))
        return Force(strengths, self.engines.value(), self.bluffs.value(), self.cards.value())

    def _read_strength(self, word: str, *, at_sea: bool) -> tuple[int, int]:
        """Return a unit's strength, and its passenger's."""
        if not re.fullmatch(_STRENGTH_AT_SEA if at_sea else _STRENGTH_ON_LAND, word):
            problem = _(
                "{side}: “{typed}” is no strength. Write 3 1 1, and at sea 2+1 for a fleet with a passenger.",
                side=self.title.text(),
                typed=excerpt(word),
            )
            raise RefusalError(problem)
        unit, _plus, passenger = word.partition("+")
        return int(unit), int(passenger or 0)


class BattleCalculatorDialog(QDialog):
    """Fights a battle between typed forces, and says what each side would need in order to win."""

    def __init__(self, rules: Rules, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Battle calculator"))
        self._rules = rules
        self._theme = theme
        self._clash = 0
        self.sides: list[SideRow] = []

        self.fort = QSpinBox(maximum=_STRONGEST_FORT, value=rules.settings.capital_fort)
        self.breached = QCheckBox(_("breached"))
        self.at_sea = QCheckBox(_("at sea"))
        self._add_button = _plain_button(_("Add a side"), self.add_side)
        self._table = _table_with_headings()
        self.message = label()
        self.battle_view = _untitled_battle_view(theme)
        self._lay_out()

        self.add_side("2 1")
        self.add_side("3 1 1")
        for changed in (self.fort.valueChanged, self.breached.toggled, self.at_sea.toggled):
            changed.connect(self._calculate)

    def _lay_out(self) -> None:
        go_back = partial(self._step, -1)
        go_forward = partial(self._step, 1)
        shortcut(self, "PgUp", go_back)
        shortcut(self, "PgDown", go_forward)
        fort_title = label(_("Fort"), wrap=False)
        top = row(fort_title, self.fort, self.breached, self.at_sea, None, self._add_button, spacing=12)
        hint = label(_("A card is attack or defence, one a unit, given in the order written."), "faint", wrap=False)
        bottom = row(_plain_button("←", go_back), _plain_button("→", go_forward), None, hint)
        self._column = column(top, self._table, MessageRoom(self.message), self.battle_view, bottom, margin=12)
        self.setLayout(self._column)
        self._column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)

    def take_scale(self) -> None:
        """Show the battle at a new scale, and keep what is typed."""
        old_view = self.battle_view
        self.battle_view = _untitled_battle_view(self._theme)
        self._column.replaceWidget(old_view, self.battle_view)
        old_view.deleteLater()
        self._calculate()

    def close_with_secrets(self, session: WarSession, hide_secrets: Callback) -> None:
        """Have the dialog close when the session's secrets are hidden, since the numbers in it may be real ones."""
        self._session = session
        session.changed.connect(self._close_unless_master_is_looking)
        shortcut(self, SECRETS_OFF, hide_secrets)

    def _close_unless_master_is_looking(self) -> None:
        if not self._session.audience.master:
            self.hide()  # a blocking task would turn `close` away
            self.deleteLater()

    def add_side(self, strengths: str = "1") -> None:
        side = SideRow(len(self.sides), strengths)
        self.sides.append(side)
        for column_index, widget in enumerate(side.widgets):
            self._table.addWidget(widget, len(self.sides), column_index)
        side.strengths.textChanged.connect(self._calculate)
        for number_box in (side.engines, side.bluffs, side.cards):
            number_box.valueChanged.connect(self._calculate)
        self._add_button.setEnabled(len(self.sides) < MOST_SIDES)
        self._calculate()

    def _calculate(self) -> None:
        """Fight the battle that is typed in, and show its outcome."""
        self._enable_land_fields(enabled=not self.at_sea.isChecked())
        try:
            setup = self._read_setup()
        except RefusalError as refusal:
            self._show_refusal(refusal)
            return
        self._turn = simulate_battle(setup, self._rules)
        self._view = master_view(self._turn.before)
        show_message(self.message, self._warning(), "warning")
        for index, side in enumerate(self.sides):
            side.least_to_win.setText(self._describe_least_to_win(setup, index))
        self._show_clash(None)

    def _enable_land_fields(self, *, enabled: bool) -> None:
        self.fort.setEnabled(enabled)
        self.breached.setEnabled(enabled)
        for side in self.sides:
            side.engines.setEnabled(enabled)
            side.bluffs.setEnabled(enabled)

    def _read_setup(self) -> BattleSetup:
        at_sea = self.at_sea.isChecked()
        forces = [side.read_force(at_sea=at_sea) for side in self.sides]
        fort = 0 if at_sea else self.fort.value()
        return BattleSetup(forces, fort, self.breached.isChecked(), at_sea)

    def _show_refusal(self, refusal: RefusalError) -> None:
        show_message(self.message, str(refusal), "error")
        self.battle_view.hide()
        for side in self.sides:
            side.least_to_win.clear()

    def _warning(self) -> str:
        """Return why the battle may not be the one that was meant, or an empty string."""
        void_actions = [step for step in self._turn.steps if isinstance(step, Voided)]
        if void_actions:
            names = Names(self._view)
            return " ".join(describe_step(step, names) for step in void_actions[:_MOST_VOID_ACTIONS_SHOWN])
        if battle_of(self._turn) is None:
            return _("There is no battle: it takes two sides.")
        return ""

    def _describe_least_to_win(self, setup: BattleSetup, side: int) -> str:
        more = least_strength_to_win(setup, self._rules, side)
        if not more:
            return _("wins as it is")
        text = _("{more} more strength", more=more)
        if side == _DEFENDER or not setup.fort:
            return text
        more_with_engine = least_strength_to_win(setup, self._rules, side, engine=True)
        if more_with_engine >= more:
            return text
        if more_with_engine:
            return text + _(", or an engine and {more} more", more=more_with_engine)
        return text + _(", or just an engine")

    def _step(self, direction: int) -> None:
        self._show_clash(self._clash + direction)

    def _show_clash(self, clash: int | None) -> None:
        """Show the battle at the nearest clash that it has or, with None, at its outcome."""
        battle = battle_of(self._turn)
        self.battle_view.setVisible(battle is not None)
        if battle is None:
            return
        outcome = len(battle.clashes) + 1
        self._clash = outcome if clash is None else max(0, min(clash, outcome))
        captor = captor_after(battle, self._turn.steps)
        self.battle_view.show_battle(battle, self._clash, self._view, scaled(_BATTLE_WIDTH), captor)
        self.battle_view.setFixedHeight(min(self.battle_view.wanted_height, scaled(_TALLEST_BATTLE)))


def _plain_button(text: str, do: Callback) -> QPushButton:
    """Return a button that Enter does not press."""
    widget = button(text, do)
    widget.setAutoDefault(False)
    return widget


def _table_with_headings() -> QGridLayout:
    table = QGridLayout()
    headings = [_("Strengths"), _("Engines"), _("Bluffs"), _("Cards"), _("The least that would win")]
    for column_index, heading in enumerate(headings, start=1):
        table.addWidget(label(heading, "faint", wrap=False), 0, column_index)
    table.setColumnStretch(1, 2)
    table.setColumnStretch(len(headings), 3)
    return table


def _untitled_battle_view(theme: Theme) -> BattleView:
    """Return a view that keeps its room while it is hidden, so that the dialog does not jump at a slip of typing."""
    view = BattleView(theme)
    view.title.hide()
    view.setFixedWidth(scaled(_BATTLE_WIDTH))
    policy = view.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    view.setSizePolicy(policy)
    return view
