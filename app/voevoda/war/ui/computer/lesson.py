"""What a learner has who plays one faction against the computer: a desk with no others' secrets, and a turn's end."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.campaign.session import Audience
from voevoda.ui.page import Link, Part, Styled
from voevoda.ui.table_page import Column, Row, TablePage
from voevoda.ui.widgets import Callback, button, row
from voevoda.war.entry.card_entry_model import CardEntryModel
from voevoda.war.rules.model.cards import form_head_of
from voevoda.war.rules.orders.writer import write_actions
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.ui.session import WarSession


def learners_model(session: WarSession) -> CardEntryModel:
    """Return the desk's model for the learner. It is made from their report, as that of a player's phone is."""
    return CardEntryModel.of_report(opening_report(session.game, session.learner))


def write_learners_cards(page: TablePage, session: WarSession, pick: Callable[[str], object]) -> None:
    """List the learner's units and global form, each with its card."""
    names = session.names
    cards = session.cards_on_desk()
    units = {code: token for code, token in session.view.tokens.items() if token.faction == session.learner}
    rows = []
    for head in [*units, form_head_of(session.learner)]:
        what = f"{names.token(units[head])} · {units[head].at}" if head in units else _("Global form")
        card: Part = write_actions(cards[head]) if head in cards else Styled("—", "faint")
        rows.append(Row([Link(head, partial(pick, head)), what, card]))
    hint = _("Click a unit, then where it goes, and press Enter. Buy under Factions. Then end the turn, at the top.")
    page.line(Styled(hint, "faint"))
    page.rows([Column(_("Unit"), "code"), Column(""), Column(_("Card"))], rows)


class LessonButton(QWidget):
    """The header's button that ends a learner's turn. In the master's view it leads back to the learner's faction."""

    def __init__(self, session: WarSession, show_report: Callback) -> None:
        super().__init__()
        self._session = session
        self._show_report = show_report
        self._end_button = button(_("End the turn"), self._end_turn, "main")
        self._back_button = button(_("Back to your faction"), self._turn_to_learner, "small")
        self.setLayout(row(self._end_button, self._back_button))

    def refresh(self) -> None:
        session = self._session
        self._end_button.setVisible(bool(session.learner))
        self._back_button.setVisible(session.audience.master and bool(session.campaign.seats.learner))

    def _turn_to_learner(self) -> None:
        self._session.show_to(Audience(faction=self._session.campaign.seats.learner))

    def _end_turn(self) -> None:
        campaign = self._session.campaign

        def play() -> None:
            campaign.play_computer()
            campaign.commit()

        notice = _("Turn {turn} is played. Read your report, then go back to Cards.", turn=campaign.turn)
        self._session.run(play, notice, then=self._show_report)
