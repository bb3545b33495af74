"""The Hand tab: a button for each of the master's forms."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from voevoda.base.language import _
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback, button, column, label, widget_of
from voevoda.war.files.roster_rows import has_own_economy
from voevoda.war.rules.model.people import people_in_play
from voevoda.war.rules.orders.person_names import likely_twins
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.deed_forms import FormBuilder, MasterForms
from voevoda.war.ui.world.people_page import OpenPersonForm
from voevoda.war.ui.world.person_forms import person_forms_by_title

_BUTTONS_IN_A_ROW = 2


def _forms_by_group() -> dict[str, dict[str, FormBuilder]]:
    """Return the forms that always have a button, by their heading and then by their title."""
    return {
        _("Units"): {
            _("Add a unit"): MasterForms.add_unit,
            _("Change a unit"): MasterForms.change_unit,
            _("Remove a unit"): MasterForms.remove_unit,
        },
        _("Counties"): {
            _("Change a county"): MasterForms.change_county,
            _("Add an enterprise"): MasterForms.add_enterprise,
        },
        _("Factions"): {
            _("Give an operation"): MasterForms.give_operation,
            _("Change a treasury"): MasterForms.change_treasury,
            _("Change a technology"): MasterForms.change_technology,
            _("Send a message"): MasterForms.send_message,
            _("Add a faction"): MasterForms.add_faction,
            _("Change a faction's look"): MasterForms.change_look,
            _("Retire a faction"): MasterForms.retire_faction,
        },
    }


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
        groups = {
            group: [button(title, partial(open_form, build)) for title, build in forms.items()]
            for group, forms in _forms_by_group().items()
        }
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
        groups[_("Counties")].append(self._enterprise_button)
        sections = [column(label(group, "heading"), _grid_of(buttons)) for group, buttons in groups.items()]
        content = widget_of(
            column(*sections, self._people_buttons, self._twins_button, label(hint, "faint"), None, spacing=9)
        )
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
    grid.setSpacing(scaled(4))
    for index, widget in enumerate(buttons):
        grid.addWidget(widget, *divmod(index, _BUTTONS_IN_A_ROW))
    return grid
