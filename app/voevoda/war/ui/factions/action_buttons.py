"""The buttons at the foot of the counter."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from voevoda.ui.keys import key_name
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, scrolling, widget_of
from voevoda.war.entry.counter_actions import CounterAction, other_actions, unit_actions
from voevoda.war.rules.model.rules import Rules

_BUTTONS_IN_A_ROW = 3
_MOST_KINDS_IN_SIGHT = 12  # with more, their buttons scroll
_SCROLLING_HEIGHT = 136
_TEXT_WIDTH = 132


class ActionButtons(QWidget):
    """Has a button for each thing that the rules let a customer ask for, and follows a change of rules."""

    def __init__(self, chosen: Callable[[CounterAction], object]) -> None:
        super().__init__()
        self._chosen = chosen
        self._rules: Rules | None = None
        self._content: QWidget | None = None
        self.by_key: dict[str, CounterAction] = {}
        self._layout = column()
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def follow(self, rules: Rules) -> None:
        """Show the buttons of these rules, unless they are on show already."""
        if rules is self._rules:
            return
        self._rules = rules
        units = unit_actions(rules)
        others = other_actions(rules)
        self.by_key = {action.key: action for action in (*units, *others)}
        if self._content:
            self._content.hide()
            self._content.deleteLater()
        if len(units) <= _MOST_KINDS_IN_SIGHT:
            self._content = self._grid_of([*units, *others])
        else:
            self._content = widget_of(column(_in_fixed_height(self._grid_of(units)), self._grid_of(others)))
        self._layout.addWidget(self._content)

    def _grid_of(self, actions: Sequence[CounterAction]) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(scaled(4))
        for index, action in enumerate(actions):
            text = f"{key_name(action.key)}  {action.title}"
            shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, scaled(_TEXT_WIDTH))
            action_button = button(shown, partial(self._chosen, action), "small")
            action_button.setAccessibleName(text)
            # Or one long name would widen its column.
            action_button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(action_button, *divmod(index, _BUTTONS_IN_A_ROW))
        return widget_of(grid)


def _in_fixed_height(content: QWidget) -> QScrollArea:
    area = scrolling(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setFixedHeight(scaled(_SCROLLING_HEIGHT))
    return area
