"""Takes in the players' mail from files, a folder or the clipboard, and stores the orders in it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from voevoda.base.language import _, ngettext
from voevoda.realm.campaign.entries import LetterReceived
from voevoda.realm.campaign.intake import describe_set_apart, read_inbox, store_inbox
from voevoda.realm.files.inbox import Inbox
from voevoda.realm.files.mail import Mail, pasted_mail, read_mails
from voevoda.realm.ui.orders.typed_orders import TypedOrders
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.widgets import ask_mail_files
from voevoda.ui.widgets import button, row

_MOST_WARNINGS_KEPT = 100


class MailIntake(QWidget):
    """The row of buttons that bring mail in. It keeps the warnings about the latest mail."""

    found_no_orders = Signal()  # so nothing is stored, but the warnings may be new

    def __init__(self, session: RealmSession, typed: TypedOrders) -> None:
        super().__init__()
        self._session = session
        self._typed = typed
        self.warnings: list[str] = []
        self.setLayout(
            row(
                button(_("Letters…"), self._choose_files),
                button(_("A folder…"), self._choose_folder),
                button(_("Paste a letter"), lambda: self.take_text(QApplication.clipboard().text())),
            )
        )

    def _choose_files(self) -> None:
        self.take_files(ask_mail_files(self, _("Letters"), self._session.campaign.path.parent))

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, _("Letters"), str(self._session.campaign.path.parent)):
            self.take_files([Path(name)])

    def take_files(self, files: list[Path]) -> None:
        """Store the orders in these files and folders of mail."""
        if files:
            self._take_mail(partial(read_mails, files))

    def take_text(self, text: str) -> None:
        """Store the orders in a pasted letter."""
        self._take_mail(lambda _problems: [pasted_mail(text, _("The pasted text"))])

    def _take_mail(self, read: Callable[[list[str]], list[Mail]]) -> None:
        """Read and sort mail in another thread, and then store it. `read` adds its problems to the list."""
        session = self._session

        def sort_mail() -> Inbox:
            problems: list[str] = []
            mails = read(problems)
            if session.selection.correction:
                return Inbox(session.game.world, session.draft.letters, mails, problems)
            return read_inbox(session.campaign, mails, problems)

        session.tasks.run(sort_mail, self._store_letters, refused=session.show_refusal)

    def _store_letters(self, inbox: Inbox) -> None:
        session = self._session
        self.warnings = [*inbox.problems, *inbox.remarks, *describe_set_apart(session.campaign, inbox)][
            :_MOST_WARNINGS_KEPT
        ]
        typed_states = self._typed.states_in_turn(session.game.world.turn)
        is_typed_over = any(state in typed_states for state in inbox.letters)
        notice = _("No orders were stored.")
        if inbox.letters:
            session.chosen_state = next(iter(inbox.letters))
            notice = ngettext(
                "Orders are taken from {n} state.", "Orders are taken from {n} states.", len(inbox.letters)
            )

        def stored() -> None:
            if not inbox.letters:
                session.notified.emit(notice, "warning" if self.warnings else "")
            elif self.warnings or is_typed_over:
                session.notified.emit(f"{notice} {_('See the warnings on the right.')}", "warning")

        if not session.selection.correction:
            session.run(partial(store_inbox, session.campaign, inbox), notice, then=stored)
        elif inbox.letters:
            session.store([LetterReceived(letter) for letter in inbox.letters.values()], notice, then=stored)
        else:
            self.found_no_orders.emit()
            stored()
