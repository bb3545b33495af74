"""The form in which the master hands factions to the computer, and takes them back."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from voevoda.base.errors import excerpt
from voevoda.base.factions import active_faction_names
from voevoda.base.language import _
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, scrolling, shortcut, widget_of
from voevoda.war.rules.computer.styles import style_names
from voevoda.war.ui.session import WarSession

_LONGEST_NAME = 30
_LEAST_WIDTH = 460
_MOST_LIST_HEIGHT = 420


def open_seats_dialog(session: WarSession, parent: QWidget) -> None:
    """Open the form, in place of any earlier one."""
    for earlier in parent.window().findChildren(SeatsDialog):
        earlier.reject()
    SeatsDialog(session, parent).show()


class SeatsDialog(QDialog):
    """Has a list for each faction, which says who plays it. Nothing is stored before Save."""

    def __init__(self, session: WarSession, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Computer players"))
        self.setMinimumWidth(scaled(_LEAST_WIDTH))
        self._session = session
        self._old_styles = session.campaign.seats.styles
        self._choices = {"": _("people")}
        self._choices |= {key: _("computer: {style}", style=name) for key, name in style_names().items()}
        factions = session.game.state.factions
        self._names = active_faction_names(factions)
        self._wild = [key for key in self._names if factions[key].wild]

        self.boxes = {key: ChoiceBox() for key in self._names}
        for key, box in self.boxes.items():
            box.offer(self._choices, self._old_styles.get(key, ""))
        self.save_button = button(_("Save"), self._save, "main")
        self.save_button.setDefault(True)
        hint = _(
            "The computer buys and writes cards now, and as each turn opens. "
            "Its cards wait at the desk, where you can change them. Players are not told."
        )
        buttons = row(None, self.save_button, button(_("Cancel"), self.reject))
        self.setLayout(column(label(hint, "faint"), self._build_list(), buttons, margin=14, spacing=10))
        shortcut(self, SECRETS_OFF, session.hide_secrets)
        session.changed.connect(self._close_if_outdated)

    def _build_list(self) -> QScrollArea:
        rows = [(excerpt(self._names[key], _LONGEST_NAME), box) for key, box in self.boxes.items()]
        if len(self._wild) > 1:
            self.wild_box = ChoiceBox(self._choose_for_wild)
            self.wild_box.offer(self._choices, None)
            rows.insert(len(rows) - len(self._wild), (_("All the wild ones"), self.wild_box))
        content = widget_of(form_layout(*rows))
        area = scrolling(content)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setMinimumHeight(min(content.sizeHint().height(), scaled(_MOST_LIST_HEIGHT)))
        return area

    def _choose_for_wild(self, style: str) -> None:
        for key in self._wild:
            self.boxes[key].offer(self._choices, style)

    def _close_if_outdated(self) -> None:
        """Close the form once the secrets are hidden, or once it no longer shows the campaign as it is."""
        session = self._session
        has_same_factions = active_faction_names(session.game.state.factions) == self._names
        if not session.audience.master or not has_same_factions or session.campaign.seats.styles != self._old_styles:
            self.hide()  # a blocking task would turn `close` away
            self.deleteLater()

    def _save(self) -> None:
        session = self._session
        changed = {key: box.key for key, box in self.boxes.items() if box.key != self._old_styles.get(key, "")}
        self.accept()
        if any(changed.values()):
            session.run(partial(session.campaign.hand_over, changed), _("The computer has written its cards."))
        elif changed:
            session.run(partial(session.campaign.hand_over, changed), _("The computer's cards are withdrawn."))
