"""Saves a mail draft that tells a player of the faults in their letter."""

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _, current_language, using_language
from voevoda.base.writing import write_with_backup
from voevoda.realm.files.mail_drafts import reply_mail
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.text.order_check import compose_check_reply
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.widgets import ask_draft_file


def save_reply(parent: QWidget, session: RealmSession, state: str, body: str) -> None:
    """Ask for a file, and write in it the reply to this letter of a state's, in that state's language."""
    view = session.view(state)
    usual = session.campaign.path.with_name(f"{state}.check.eml")
    path = ask_draft_file(parent, _("A reply…"), usual)
    if not path:
        return

    def write() -> None:
        with using_language(view.world.states[state].language or current_language()):
            data = reply_mail(view, compose_check_reply(view, preview_orders(view, body).faults))
        write_with_backup(path, data)

    session.run(write, _("Saved as {file}", file=path))
