"""War's History tab, which adds the cards of a turn that is being corrected."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.resolver.history import MOST_LINES, BaseHistoryTab
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, show_message, widget_of
from voevoda.war.campaign.correction import Correction, Replay
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, Edit
from voevoda.war.campaign.wording import describe_differences, describe_edit, describe_no_longer_applying
from voevoda.war.files.card_batch import describe_retyped
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.orders.reader import Reader, Reading
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.visibility.secrecy import faction_view
from voevoda.war.text.names import Names
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection


class HistoryTab(BaseHistoryTab[Edit, Draft, Turn]):
    """The shared tab, with a field in which the master types a corrected or a late card."""

    def __init__(self, selection: WarTurnSelection, theme: Theme) -> None:
        card_field = QLineEdit()
        message = label()
        super().__init__(selection, theme, widget_of(column(card_field, message)))
        self._card_field = card_field
        self._card_field.setPlaceholderText(_("The right card, or a late one, as in L4: H1, H2"))
        self._card_field.returnPressed.connect(self._enter_card)
        self._message = message
        self._message.hide()

    def use_names(self, names: Names) -> None:
        """Call factions and sectors as the chosen turn does. This must come before the tab is prepared or shown."""
        self._names = names

    def _begin(self) -> None:
        self._selection.begin_correction(then=self._card_field.setFocus)

    def _invitation(self) -> str:
        return _("Correct a card or a ruling in it…")

    def _tell_edit(self, edit: Edit) -> str:
        return describe_edit(edit, self._names)

    def _differences(self, replay: Replay) -> list[str]:
        return list(describe_differences(replay.was.turn.state, replay.now.turn.state, _names_in(replay)))

    def _lapsed(self, replay: Replay) -> list[str]:
        return describe_no_longer_applying(replay, _names_in(replay))

    def _write_correction(self, page: TextPage, correction: Correction) -> None:
        cards = correction.corrected.turn.cards
        names = Names(faction_view(correction.corrected.turn.before, None))
        if not correction.acts:
            page.line(Styled(_("Type a card above, or overrule a step. Nothing changes until you accept."), "faint"))
        page.heading(_("The cards of turn {turn}", turn=correction.number))
        for head in in_code_order(cards)[:MOST_LINES]:
            text = write_card(cards[head])
            edit = Link(names.head(head), partial(self._edit_card, text))
            withdraw = Link(_("withdraw"), partial(self._selection.record, [CardWithdrawn(head)]))
            page.line(edit, text[len(head) :], " · ", withdraw, gap=1)

    def _edit_card(self, text: str) -> None:
        self._card_field.setText(text)
        self._card_field.setFocus()

    def _enter_card(self) -> None:
        text = self._card_field.text().strip()
        keys_first = bool(self._session.preferences.values.keys_first)
        try:
            reading = Reader(self._selection.played.turn.before, keys_first=keys_first).read_line(text)
        except UnreadableError as error:
            show_message(self._message, error.cause, "error")
            return
        if reading:
            self._selection.record([CardEntered(text, reading.card)], then=partial(self._card_entered, reading))

    def _card_entered(self, reading: Reading) -> None:
        warnings = [describe_retyped(typed, meant) for typed, meant in reading.retyped]
        show_message(self._message, " ".join(warnings), "warning")
        self._card_field.clear()


def _names_in(replay: Replay) -> Names:
    """Return the names of a replayed turn, which may have factions and sectors that the corrected one does not."""
    return Names(faction_view(replay.now.turn.before, None))
