"""The Hand tab: a button for each of the master's forms."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from voevoda.base.language import _
from voevoda.ui.widgets import Callback, button, column, label, widget_of
from voevoda.war.files.roster_rows import has_own_economy
from voevoda.war.rules.model.people import people_in_play
from voevoda.war.rules.orders.person_names import likely_twins
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.deed_forms import FormBuilder, MasterForms, forms_by_title
from voevoda.war.ui.world.people_page import OpenPersonForm
from voevoda.war.ui.world.person_forms import person_forms_by_title

_BUTTONS_IN_A_ROW = 2


class HandTab(QScrollArea):
    """Offers the master's forms. Those about people, owners and incomes are there only in a game that has any."""

    def __init__(
        self,
        session: WarSession,
        open_form: Callable[[FormBuilder], None],
        open_person_form: OpenPersonForm,
        show_people: Callback,
    ) -> None:
        super().__init__(widgetResizable=True)  # a small screen has no room for all the buttons
        self._session = session
        usual = [button(title, partial(open_form, build)) for title, build in forms_by_title().items()]
        self._enterprise_button = button(_("Change an enterprise"), partial(open_form, MasterForms.change_enterprise))
        of_people = [
            button(title, partial(open_person_form, build, {})) for title, build in person_forms_by_title().items()
        ]
        of_people.append(button(_("Table of people"), show_people))
        self._people_buttons = widget_of(column(label(_("People of the game"), "heading"), _grid_of(of_people)))
        self._twins_button = button("", show_people)
        hint = _(
            "Click a unit or a county on the map to change it, or drag a token to move it. Ctrl+Z undoes any change."
        )
        buttons = _grid_of([*usual, self._enterprise_button])
        content = widget_of(column(buttons, label(hint, "faint"), self._people_buttons, self._twins_button, None))
        self.setWidget(content)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def refresh(self) -> None:
        """Show the buttons for which the game now has a use."""
        game = self._session.game
        has_people = bool(people_in_play(game.state.people))
        self._enterprise_button.setVisible(has_people or has_own_economy(game))
        self._people_buttons.setVisible(has_people or game.rules.settings.has_purses)
        twins = likely_twins(game.state.people)
        self._twins_button.setText(_("These may be one person ({count})", count=len(twins)) + "…")
        self._twins_button.setVisible(bool(twins))


def _grid_of(buttons: Sequence[QWidget]) -> QGridLayout:
    grid = QGridLayout()
    for index, widget in enumerate(buttons):
        grid.addWidget(widget, *divmod(index, _BUTTONS_IN_A_ROW))
    return grid
