"""The hints that lead a new master through the demo's first cycle."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from voevoda.base.language import _
from voevoda.ui.keys import key_name
from voevoda.ui.widgets import button, column, label, row, set_role
from voevoda.war.ui.session import WarSession

_STEPS = 4
_UNIT_TO_TYPE = "L1"  # the demo leaves it with no card
_CARD_TO_TYPE = "L1 A6 E2"


class Hint(NamedTuple):
    heading: str
    text: str
    place: str = ""  # the workspace in which the step is done, if the master is not there yet


def hint_for(session: WarSession, place: str) -> Hint | None:
    """Return the next thing to do. It follows from the campaign, so it is right after an undo or a restart too."""
    campaign = session.campaign
    if campaign.turn == 1:
        if place == "resolver":
            return _commit_the_turn()
        if _UNIT_TO_TYPE in campaign.draft.cards:
            return _go_to_resolver()
        return _enter_a_card(place)
    if campaign.turn == 2:
        return _farewell() if session.print_queue.has_printed_reports(1) else _print_the_papers(place)
    return None


def _heading(step: int, what: str) -> str:
    return _("Step {step} of {steps}. {what}", step=step, steps=_STEPS, what=what)


def _enter_a_card(place: str) -> Hint:
    heading = _heading(1, _("Enter a card"))
    if place != "desk":
        return Hint(heading, _("Each cycle begins with the players' paper cards."), "desk")
    text = _(
        "A player's card says that the army L1 goes to A6, and then to E2. "
        "Type {card}, with the spaces, and press Enter.",
        card=_CARD_TO_TYPE,
    )
    return Hint(heading, text)


def _go_to_resolver() -> Hint:
    text = _("The card is saved. The demo has nearly all the others already, and a unit with no card waits.")
    return Hint(_heading(2, _("See what will happen")), text, "resolver")


def _commit_the_turn() -> Hint:
    text = _(
        "To watch the turn, use the arrows at the bottom right, or “Next battle”. "
        "When you have seen enough, press “Commit turn 1” and confirm."
    )
    return Hint(_heading(3, _("Commit the turn")), text)


def _print_the_papers(place: str) -> Hint:
    heading = _heading(4, _("Print the reports"))
    text = _("Each faction gets new cards, and a report with only what it may know.")
    if place != "printing":
        return Hint(heading, text, "printing")
    how = _("Press {key}, or “Save as PDF…” if you have no printer.", key=key_name("Ctrl+P"))
    return Hint(heading, f"{text} {how}")


def _farewell() -> Hint:
    text = _(
        "The next one begins under Cards. Between cycles, players buy troops under Factions. "
        "For a game of your own, choose Campaign → New campaign. {key} opens the manual.",
        key=key_name("F1"),
    )
    return Hint(_("That was a whole cycle"), text)


class DemoHints(QFrame):
    """A bar above the demo's map that says what to do next. It never takes the keyboard, so typing goes on."""

    def __init__(self, session: WarSession, open_place: Callable[[str], object]) -> None:
        super().__init__()
        set_role(self, "hint")
        self._session = session
        self._open_place = open_place
        self._hint: Hint | None = None
        self._heading = label(role="heading")
        self._text = label(role="story")
        self._go_button = button("", self._go_to_step, "main")
        hide_button = button(_("Hide the hints"), self._hide_for_good, "small")
        for either in (self._go_button, hide_button):
            either.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(column(self._heading, self._text, spacing=2), self._go_button, hide_button, margin=9, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self, place: str) -> None:
        """Show the hint for the open workspace. Players who look on are shown none."""
        session = self._session
        is_wanted = session.audience.master and session.preferences.values.demo_hints
        self._hint = hint_for(session, place) if is_wanted else None
        self.setVisible(self._hint is not None)
        if self._hint:
            self._heading.setText(self._hint.heading)
            self._text.setText(self._hint.text)
            self._go_button.setText(_go_button_text(self._hint.place))
            self._go_button.setVisible(bool(self._hint.place))

    def _go_to_step(self) -> None:
        if self._hint:
            self._open_place(self._hint.place)

    def _hide_for_good(self) -> None:
        self._session.preferences.change(demo_hints=False)
        self.hide()
        self._session.notified.emit(_("The Help menu brings the hints back."), "faint")


def _go_button_text(place: str) -> str:
    texts = {"desk": _("Open Cards"), "resolver": _("Open Resolve"), "printing": _("Open Print")}
    return texts.get(place, "")
