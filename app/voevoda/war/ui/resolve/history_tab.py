"""War's History tab, which adds the cards of a turn that is being corrected."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.resolver.history import MOST_LINES, AnyHistory
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, holding, label, say
from voevoda.war.campaign.correction import Correction, Replay
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, Edit
from voevoda.war.campaign.wording import differences, no_longer_applying, tell_edit
from voevoda.war.files.card_batch import tell_retyped
from voevoda.war.rules.orders import Reader, Reading, UnreadableError, write_card
from voevoda.war.rules.turn.resolve import Turn
from voevoda.war.text.names import Names
from voevoda.war.ui.session import Bench


class HistoryTab(AnyHistory[Edit, Draft, Turn]):
    """The shared tab, with a field in which the master types a corrected or a late card."""

    def __init__(self, selection: Bench, theme: Theme) -> None:
        card_field = QLineEdit()
        message = label()
        super().__init__(selection, theme, holding(column(card_field, message)))
        self._card_field = card_field
        self._card_field.setPlaceholderText(_("The right card, or a late one, as in L4: H1, H2"))
        self._card_field.returnPressed.connect(self._enter_card)
        self._message = message
        self._message.hide()

    def use_names(self, names: Names) -> None:
        """Call factions and sectors as the chosen turn does. This must come before the tab is prepared or shown."""
        self._names = names

    def _begin(self) -> None:
        self._bench.begin_correction(then=self._card_field.setFocus)

    def _invitation(self) -> str:
        return _("Correct a card or a ruling in it…")

    def _tell_edit(self, edit: Edit) -> str:
        return tell_edit(edit, self._names)

    def _differences(self, replay: Replay) -> list[str]:
        return list(differences(replay.was.turn.state, replay.now.turn.state, self._names))

    def _lapsed(self, replay: Replay) -> list[str]:
        return no_longer_applying(replay, self._names)

    def _reader_name(self, reader: str) -> str:
        return self._names.faction(reader)

    def _write_correction(self, page: Page, correction: Correction) -> None:
        cards = correction.corrected.turn.cards
        if not correction.acts:
            page.line(Toned(_("Type a card above, or overrule a step. Nothing changes until you accept."), "faint"))
        page.heading(_("The cards of turn {turn}", turn=correction.number))
        for head in in_code_order(cards)[:MOST_LINES]:
            text = write_card(cards[head])
            edit = Link(head, partial(self._edit_card, text))
            withdraw = Link(_("withdraw"), partial(self._bench.record, [CardWithdrawn(head)]))
            page.line(edit, text[len(head) :], " · ", withdraw, gap=1)

    def _edit_card(self, text: str) -> None:
        self._card_field.setText(text)
        self._card_field.setFocus()

    def _enter_card(self) -> None:
        text = self._card_field.text().strip()
        keys_first = bool(self._session.preferences.now.keys_first)
        try:
            reading = Reader(self._bench.played.turn.before, keys_first=keys_first).line(text)
        except UnreadableError as error:
            say(self._message, error.cause, "error")
            return
        if reading:
            self._bench.record([CardEntered(text, reading.card)], then=partial(self._card_entered, reading))

    def _card_entered(self, reading: Reading) -> None:
        warnings = [tell_retyped(typed, meant) for typed, meant in reading.retyped]
        say(self._message, " ".join(warnings), "warning")
        self._card_field.clear()
