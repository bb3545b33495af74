"""Letters to a player, for a mail program to open and send. Their headers hold only addresses and numbers."""

from email import policy
from email.message import EmailMessage

from voevoda.base.language import _
from voevoda.realm.rules.commands.admin import is_address
from voevoda.realm.rules.model.view import View


def report_mail(view: View, turn: int, archive: bytes) -> bytes:
    """Return an .eml file that carries the ZIP of a state's report."""
    state = view.world.states[view.reader]
    state_number = int(state.code)
    subject = _("Realm: state {state}, the report on turn {turn}", state=state_number, turn=turn)
    text = _(
        "{title}: the report for {state} is attached. Unpack it, and open report.html.",
        title=view.world.title,
        state=state.name,
    )
    message = _new_draft(view, subject, f"{text}\n")
    message.add_attachment(archive, "application", "zip", filename=f"realm-{state_number}-turn-{turn}.zip")
    return bytes(message)


def reply_mail(view: View, text: str) -> bytes:
    """Return an .eml file that answers a state's orders with this text."""
    subject = _("Realm: state {state}, your orders for turn {turn}", state=int(view.reader), turn=view.world.turn)
    return bytes(_new_draft(view, subject, text))


def _new_draft(view: View, subject: str, text: str) -> EmailMessage:
    """Return a message from the game's address to the reader's. An address that is not a proper one is left out."""
    message = EmailMessage(policy.SMTP)
    addresses = {"From": view.world.address, "To": view.world.states[view.reader].email}
    for header, address in addresses.items():
        if is_address(address):
            user, _at, domain = address.partition("@")
            message[header] = f"{user}@{domain.encode('idna').decode()}"
    message["Subject"] = subject
    message["X-Unsent"] = "1"  # so that a mail program opens it ready to send
    message.set_content(text, cte="quoted-printable")
    return message
