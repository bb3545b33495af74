"""The client's Orders workspace: the guide, the draft of the letter, and the two ways to send it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from voevoda.base.language import _, ngettext
from voevoda.base.writing import write_with_backup
from voevoda.realm.client.attention import unchanged_stances
from voevoda.realm.client.letter import orders_in, orders_mail, whole_letter
from voevoda.realm.files.emblem import needs_picture
from voevoda.realm.rules.orders.letter import LONGEST_LETTER
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.text.deadline import describe_due
from voevoda.realm.ui.client.session import ClientSession
from voevoda.realm.ui.orders.letter_workspace import LetterWorkspace
from voevoda.realm.ui.widgets import ask_draft_file
from voevoda.realm.ui.workspace import RealmStage
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, label, row, show_message


class ClientOrders(LetterWorkspace):
    """Writes the letter that answers the report on show. An earlier report's letter can only be read."""

    session: ClientSession

    def __init__(self, session: ClientSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.heading = label(role="heading")
        self.deadline = label()
        self.editor.setPlaceholderText(
            _("Your orders appear here as you give them. You may also type them, and change or delete any line.")
        )
        self.copy_button = button(_("Copy the letter"), self._copy, "main")
        self.draft_button = button(_("Save as mail…"), self._save_mail)
        self._lay_out(above=[self.heading, self.deadline], below=row(self.copy_button, self.draft_button, spacing=4))

    def refresh(self) -> None:
        session = self.session
        self.heading.setText(_("Your letter for turn {turn}", turn=session.view.world.turn))
        deadline = session.report.deadline if session.may_write else None
        show_message(self.deadline, describe_due(session.view.world.turn, deadline) if deadline else "", "warning")
        self.guide.missing_reports = session.missing_turns
        self.guide.posted = session.posted
        self.guide.unchanged_stances = unchanged_stances(session.report)
        for way_to_send in (self.copy_button, self.draft_button):
            way_to_send.setEnabled(session.may_write)
        self._show_letter(session.names(), session.draft, may_write=session.may_write)

    def _edited_body(self) -> str:
        return orders_in(self.editor.toPlainText())

    def _text_edited(self) -> None:
        self.session.change_draft(self.editor.toPlainText())
        super()._text_edited()

    def check_letter(self) -> None:
        self.session.save_draft()
        super().check_letter()

    def hideEvent(self, event: object) -> None:
        self.session.save_draft()
        super().hideEvent(event)

    def undo(self) -> bool:
        self.editor.undo()
        return True

    def redo(self) -> bool:
        self.editor.redo()
        return True

    def _write_warnings(self, page: TextPage) -> None:
        session = self.session
        if not session.is_latest:
            newest = Link(_("Go to the newest report"), partial(session.show_turn, session.latest.turn))
            page.line(Styled(_("This turn has been played."), "warning"), " ", newest)
        elif not session.may_write:
            page.line(Styled(_("The game is over for you, and no more orders are taken."), "warning"))
        if len(session.draft) > LONGEST_LETTER:
            page.line(Styled(_("The text is longer than {limit} characters.", limit=LONGEST_LETTER), "error"))
        if self._edited_body().split() != session.draft.split():
            text = _("The first line and END are added for you. Whatever follows an END or a quotation is left out.")
            page.line(Styled(text, "warning"))

    # Sending

    def _copy(self) -> None:
        view = self.session.view
        QApplication.clipboard().setText(whole_letter(view, self.session.draft))
        if view.world.address:
            self._tell(_("The letter is copied. Paste it into a mail to {address}.", address=view.world.address))
        else:
            self._tell(_("The letter is copied. Paste it into a mail to the master."))

    def _save_mail(self) -> None:
        session = self.session
        view = session.view
        usual = Path.home() / f"realm-{view.reader}-orders-{view.world.turn}.eml"
        path = ask_draft_file(self, _("Save as mail…"), usual)
        if not path:
            return
        notice = _("Saved as {file}. Open it in your mail program, and send it.", file=path)
        write = partial(write_with_backup, path, orders_mail(view, session.draft))
        session.tasks.run(write, lambda _nothing: self._tell(notice), refused=session.show_refusal)

    def _tell(self, notice: str) -> None:
        """Show that the letter is made, with whatever its sender must still see to."""
        self.check_letter()
        self._check_task.wait(None)
        cautions = []
        if count := len(self._checked.faults):
            cautions.append(ngettext("{n} line in it has a fault.", "{n} lines in it have faults.", count))
        if needs_picture(self.session.draft):
            cautions.append(_("Attach a picture to the letter that has this command.") + f" ({VERBS['emblem'].word})")
        self.session.notified.emit(" ".join([notice, *cautions]), "warning" if cautions else "good")
