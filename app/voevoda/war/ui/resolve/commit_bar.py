"""Committing the current turn, and the slips for the cards that must first be sent back."""

from functools import partial

from PySide6.QtCore import Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.war.campaign.wording import describe_unplayed_seats
from voevoda.war.rules.model.turn import Turn
from voevoda.war.ui.resolve.commit_warnings import loose_ends, sent_back_warning
from voevoda.war.ui.resolve.table_links import TableLinks
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection
from voevoda.war.ui.session import WarSession


class CommitBar(QuestionBar):
    """Commits the current turn. It shows itself, with a question, only if something in the turn is unfinished."""

    committed = Signal()
    put_off = Signal()

    def __init__(self, session: WarSession, selection: WarTurnSelection, tables: TableLinks) -> None:
        super().__init__()
        self._session = session
        self._selection = selection
        self._tables = tables

    def ask_to_commit(self, timeline: Timeline) -> None:
        """Commit the timeline's turn, but ask first if anything in it is unfinished."""
        turn = timeline.turn
        if not self._selection.may_commit() or self._is_outdated(turn):
            return
        commit = partial(self._commit, turn)
        names = timeline.names
        campaign = self._session.campaign
        warnings = [
            *describe_unplayed_seats(campaign.seats, campaign.draft, campaign.game),
            *self._tables.warnings(names),
            *loose_ends(campaign.draft, turn, names),
        ]
        if sent_back := sent_back_warning(turn):
            self.ask(
                "\n".join([sent_back, *warnings]),
                Answer(_("← Print the slips"), self.print_slips),
                Answer(_("→ Commit all the same"), commit),
                cancel=self.put_off.emit,
            )
        elif warnings:
            self.ask(
                "\n".join(warnings),
                Answer(_("Commit (Enter)"), commit),
                Answer(_("Not yet (Esc)"), self.put_off.emit),
            )
        else:
            commit()

    def _commit(self, turn: Turn) -> None:
        if not self._is_outdated(turn):
            self._selection.commit(then=self.committed.emit)

    def _is_outdated(self, shown: Turn) -> bool:
        """Return whether the turn is no longer the one on show, and if so show it afresh. None is committed unseen."""
        campaign = self._session.campaign
        if campaign.has_preview and campaign.preview() == shown:
            return False
        self._session.changed.emit()
        self._session.notified.emit(_("Something has just come by phone. Look again, then commit."), "warning")
        self.put_off.emit()
        return True

    def print_slips(self) -> None:
        """Print a slip for each card that is sent back to be rewritten."""
        self._hand_out_slips(as_pdf=False)

    def save_slips(self) -> None:
        """Save those slips as a PDF."""
        self._hand_out_slips(as_pdf=True)

    def _hand_out_slips(self, *, as_pdf: bool) -> None:
        from voevoda.war.ui.printing.paper_sender import PaperSender

        print_queue = self._session.print_queue
        sender = PaperSender(self._session, self)
        try:
            slips = print_queue.compose_return_slips(print_queue.choices)
            if as_pdf:
                sender.save_pdf(slips, "sent-back")
            else:
                sender.print(slips)
        except RefusalError as refusal:
            self._session.show_refusal(refusal)
