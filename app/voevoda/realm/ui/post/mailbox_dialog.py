"""The form in which the master gives the game a mailbox."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.mail.account import Account
from voevoda.mail.passwords import saved_password
from voevoda.realm.post.settings import make_account, password_of, remove_mailbox, set_mailbox, settings_of, try_account
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.fields import form_layout
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import button, column, label, row, shortcut, show_message

_LEAST_WIDTH = 560


def _tried_account(settings: dict[str, str], password: str) -> Account:
    """Return the account, once both of its servers have let us in."""
    account = make_account(**settings)
    saved_password(account)  # with no keyring, there is no use in going on
    try_account(account, password or password_of(account))
    return account


class MailboxDialog(QDialog):
    """Stores nothing until both servers have taken the password. They are tried in another thread."""

    def __init__(self, session: RealmSession, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("The mailbox"))
        self.setMinimumWidth(scaled(_LEAST_WIDTH))
        self._session = session
        self._tried_password = ""
        self._tryout = Task(self)
        self._tryout.done.connect(self._store)
        self._tryout.refused.connect(self._show_refusal)
        self._build_fields()
        self._lay_out()
        shortcut(self, SECRETS_OFF, session.hide_secrets)
        session.audience_changed.connect(self.reject)

    def _build_fields(self) -> None:
        hints = {
            "address": "master@example.org",
            "imap": "imap.example.org:993",
            "smtp": "smtp.example.org:465",
            "user": _("if it is not the address"),
            "folder": "INBOX",
            "ca_file": _("only for a server of your own"),
        }
        settings = settings_of(self._session.campaign)
        self.fields = {name: QLineEdit(settings.get(name, ""), placeholderText=hint) for name, hint in hints.items()}
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        if self._session.post.has_mailbox:
            self.password.setPlaceholderText(_("as it was"))

    def _lay_out(self) -> None:
        fields = self.fields
        form = form_layout(
            (_("Address"), fields["address"]),
            (_("Password"), self.password),
            (_("Incoming server (IMAP)"), fields["imap"]),
            (_("Outgoing server (SMTP)"), fields["smtp"]),
            (_("User's name"), fields["user"]),
            (_("Folder to read"), fields["folder"]),
            (_("Certificate"), row(fields["ca_file"], button(_("A file…"), self._choose_certificate, "small"))),
        )
        hint = _(
            "Your mail service's help names its servers, and tells how to make a password for a mail program. "
            "The password goes into the system's keyring, and never into the campaign."
        )
        self.message = label()
        self.save_button = button(_("Try it and save"), self._try, "main")
        self.save_button.setDefault(True)
        self.off_button = button(_("Go back to files"), self._turn_off)
        buttons = row(self.off_button, None, self.save_button, button(_("Cancel"), self.reject))
        self.setLayout(
            column(label(hint, "faint"), form, MessageRoom(self.message, lines=3), buttons, margin=14, spacing=10)
        )
        self.off_button.setVisible(self._session.post.has_mailbox)

    def _choose_certificate(self) -> None:
        name, _filter = QFileDialog.getOpenFileName(self, _("Certificate"), str(self._session.campaign.path.parent))
        if name:
            self.fields["ca_file"].setText(name)

    def _try(self) -> None:
        settings = {name: field.text().strip() for name, field in self.fields.items()}
        self._tried_password = self.password.text()
        show_message(self.message, _("Trying the servers…"), "faint")
        self._tryout.start(partial(_tried_account, settings, self._tried_password))

    def _show_refusal(self, refusal: RefusalError) -> None:
        show_message(self.message, str(refusal), "error")

    def _store(self, account: Account) -> None:
        session = self._session
        store = partial(set_mailbox, session.campaign, account, self._tried_password)
        self.accept()
        session.run(store, _("The mailbox works, and is saved."), then=session.post.run)

    def _turn_off(self) -> None:
        session = self._session
        self.accept()
        remove = partial(remove_mailbox, session.campaign, forgets_password=False)
        session.run(remove, _("The game has no mailbox, and opens no connection."), then=session.post.run)
