"""Letters to a player, for a mail program to open and send. Their headers hold only addresses and numbers."""

from email import policy
from email.message import EmailMessage

from voevoda.base.language import _
from voevoda.mail.headers import ascii_address
from voevoda.realm.rules.commands.admin import is_address
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.text.deadline import describe_due


def report_mail(report: Report, archive: bytes) -> bytes:
    """Return an .eml file that carries the ZIP of a state's report."""
    message = _draft_to_reader(report.view)
    fill_report_mail(message, report, archive)
    return bytes(message)


def fill_report_mail(message: EmailMessage, report: Report, archive: bytes, *, is_correction: bool = False) -> None:
    """Give a message the subject, the text and the ZIP of a report."""
    world = report.view.world
    state = world.states[report.view.reader]
    state_number = int(state.code)
    subject = _("Realm: state {state}, the report on turn {turn}", state=state_number, turn=report.turn)
    text = _(
        "{title}: the report for {state} is attached. Open it in Voevoda, or unpack it and open report.html.",
        title=world.title,
        state=state.name,
    )
    lines = [text]
    if is_correction:
        subject = _("{subject} (corrected)", subject=subject)
        lines.append(_("It replaces the report on this turn that you were sent before."))
    if report.deadline and not (world.winner or state.is_out):
        lines.append(describe_due(world.turn, report.deadline))
    fill_text_mail(message, subject, "\n".join([*lines, ""]))
    message.add_attachment(archive, "application", "zip", filename=f"realm-{state_number}-turn-{report.turn}.zip")


def fill_text_mail(message: EmailMessage, subject: str, text: str) -> None:
    """Give a message its subject and its text."""
    message["Subject"] = subject
    message.set_content(text, cte="quoted-printable")


def reply_subject(view: View) -> str:
    """Return the subject of the check of a state's orders."""
    return _("Realm: state {state}, your orders for turn {turn}", state=int(view.reader), turn=view.world.turn)


def reply_mail(view: View, text: str) -> bytes:
    """Return an .eml file that answers a state's orders with this text."""
    message = _draft_to_reader(view)
    fill_text_mail(message, reply_subject(view), text)
    return bytes(message)


def _draft_to_reader(view: View) -> EmailMessage:
    return draft_between(view.world.address, view.world.states[view.reader].email)


def draft_between(sender: str, recipient: str) -> EmailMessage:
    """Return an empty message. An address that is not a proper one is left out."""
    message = EmailMessage(policy.SMTP)
    for header, address in {"From": sender, "To": recipient}.items():
        if is_address(address):
            message[header] = ascii_address(address)
    message["X-Unsent"] = "1"  # so that a mail program opens it ready to send
    return message
