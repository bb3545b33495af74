"""Letters to a player, for a mail program to open and send. Their headers hold only addresses and numbers."""

from email import policy
from email.message import EmailMessage

from voevoda.base.language import _
from voevoda.realm.rules.commands.admin import is_address
from voevoda.realm.rules.model.view import View


def _draft(view: View, subject: str, text: str) -> EmailMessage:
    message = EmailMessage(policy.SMTP)
    for header, address in (("From", view.world.address), ("To", view.world.states[view.reader].email)):
        if is_address(address):
            user, _at, domain = address.partition("@")
            message[header] = f"{user}@{domain.encode('idna').decode()}"
    message["Subject"], message["X-Unsent"] = subject, "1"
    message.set_content(text, cte="quoted-printable")
    return message


def report_mail(view: View, turn: int, archive: bytes) -> bytes:
    own = view.world.states[view.reader]
    text = _(
        "{title}: the report for {state} is attached. Unpack it, and open report.html.",
        title=view.world.title,
        state=own.name,
    )
    message = _draft(
        view, _("Realm: state {state}, the report on turn {turn}", state=int(own.code), turn=turn), f"{text}\n"
    )
    message.add_attachment(archive, "application", "zip", filename=f"realm-{int(own.code)}-turn-{turn}.zip")
    return bytes(message)


def reply_mail(view: View, text: str) -> bytes:
    subject = _("Realm: state {state}, your orders for turn {turn}", state=int(view.reader), turn=view.world.turn)
    return bytes(_draft(view, subject, text))
