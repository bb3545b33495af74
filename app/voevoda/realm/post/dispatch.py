"""Sends what is in the outbox. A message is marked before it is handed over and after, so none goes twice unasked."""

import hashlib
from contextlib import ExitStack, suppress
from datetime import timedelta
from email.message import EmailMessage
from functools import cache, cached_property

from msgspec.structs import replace

from voevoda.base import progress, wall_clock
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, using_language
from voevoda.mail.connection import MailError
from voevoda.mail.headers import ascii_address, automatic_message
from voevoda.mail.imap import Reader
from voevoda.mail.smtp import RejectedError, Sender, open_sender
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.open_mail import address_of, unsent_mail
from voevoda.realm.campaign.post_book import MAYBE_GONE
from voevoda.realm.campaign.post_records import Mailbox, Outgoing
from voevoda.realm.campaign.post_wording import describe_message
from voevoda.realm.files.mail_drafts import fill_report_mail, fill_text_mail
from voevoda.realm.post.home import Home
from voevoda.realm.printing.delivery import ReportWriter
from voevoda.realm.printing.packet import ReportPacket

_LONGEST_PAUSE_MINUTES = 240
_MOST_ATTEMPTS_AT_ANSWER = 5  # a stranger's address may be forged, and never exist


class Dispatch:
    """One pass through the outbox."""

    def __init__(self, campaign: RealmCampaign, mailbox: Mailbox, password: str, reader: Reader | None) -> None:
        """`reader` gives the folder of sent mail, if the mailbox could be reached."""
        self._campaign = campaign
        self._mailbox = mailbox
        self._password = password
        self._reader = reader
        self._home = Home(campaign)
        self._writer_at = cache(lambda _head: ReportWriter(campaign))
        self._connections = ExitStack()
        self.sent: list[str] = []  # in words

    def run(self, *, is_patient: bool) -> None:
        """Send all that is due. If `is_patient`, a message that was refused lately waits for its time."""
        with self._connections:
            for message in progress.track(unsent_mail(self._campaign)):
                if message.status in ("sending", "unknown"):
                    self._look_for(message)
                elif message.status == "waiting" and not (is_patient and _must_wait(message)):
                    self._send(message)

    @cached_property
    def _sender(self) -> Sender:
        return self._connections.enter_context(open_sender(self._mailbox.account, self._password))

    @cached_property
    def _filed_ids(self) -> set[str]:
        with suppress(MailError):
            return self._reader.sent_ids() if self._reader else set()
        return set()

    def _look_for(self, message: Outgoing) -> None:
        """Settle a message that may have gone, if the folder of sent mail has it. Or else the master must say."""
        stamped = message if message.message_id else self._stamped(message)
        if stamped:
            status = "sent" if stamped.message_id in self._filed_ids else "unknown"
            self._update(message, replace(stamped, status=status))

    def _send(self, message: Outgoing) -> None:
        head = self._campaign.head
        stamped = self._stamped(message)
        if stamped is None:
            return
        if not stamped.attempts and stamped.message_id in self._filed_ids:  # another copy of the file has sent it
            self._update(message, replace(stamped, status="sent"))
            return
        data = bytes(self._compose(stamped))
        sending = replace(stamped, status="sending", attempts=stamped.attempts + 1, problem="", retry_at=None)
        try:
            self._sender.begin(stamped.address)
        except RejectedError as rejection:
            self._update(message, _rejected(sending, rejection))
            return
        if not self._mark_as_sending(message, sending, head):
            return
        try:
            self._sender.finish(data)
        except RejectedError as rejection:
            self._update(sending, _rejected(sending, rejection))
            return
        except MailError:
            self._update(sending, replace(sending, status="unknown"))
            raise
        self._update(sending, replace(sending, status="sent"))
        self.sent.append(_("Sent: {message}.", message=describe_message(self._campaign, sending)))
        if self._reader:
            with suppress(MailError):  # the copy is only a help
                self._reader.file_as_sent(sending.message_id, data)

    def _mark_as_sending(self, message: Outgoing, sending: Outgoing, head: int) -> bool:
        """Return False if the master has changed the game or the outbox since the message was made."""
        campaign = self._campaign
        with campaign.log.store.writing():
            campaign.refresh()
            if campaign.head != head or campaign.post.message(message.id) != message:
                return False
            campaign.post.put_outgoing(sending)
            campaign.post.count_departure()
        try:
            self._home.note_as_running()
        except RefusalError:
            self._update(sending, message)
            raise
        return True

    def _update(self, old: Outgoing, new: Outgoing) -> None:
        """Store a message's new state, unless the master has just decided otherwise."""
        if new != old:
            with self._campaign.log.store.writing():
                if self._campaign.post.message(old.id) == old:
                    self._campaign.post.put_outgoing(new)

    # Making a message

    def _stamped(self, message: Outgoing) -> Outgoing | None:
        """Return a message with its address and its Message-ID, or None if there is nothing to send."""
        address = address_of(self._campaign, message)
        if not address:
            return None
        stamped = replace(message, address=address)
        if message.kind in ("check", "answer"):
            return self._with_id(stamped, message.cause, message.subject)
        packet = self._packet(message)
        if packet is None:
            self._update(message, replace(message, status="dropped"))
            return None
        if message.kind == "copy":
            return self._with_id(stamped, message.cause)
        stamped = replace(stamped, digest=hashlib.sha256(packet.as_file("json")).hexdigest())
        earlier = self._earlier_reports(stamped)
        if earlier and earlier[-1].digest == stamped.digest:
            self._update(message, replace(message, status="dropped"))
            return None
        return self._with_id(stamped, stamped.digest, len(earlier))

    def _with_id(self, message: Outgoing, *facts: object) -> Outgoing:
        """Give a message the Message-ID that any copy of the file would give it."""
        identity = (self._campaign.log.secret, message.kind, message.state, message.turn, message.address, *facts)
        token = hashlib.sha256(repr(identity).encode()).hexdigest()[:32]
        domain = ascii_address(self._mailbox.account.address).partition("@")[2]
        return replace(message, message_id=f"<{token}.voevoda@{domain}>")

    def _earlier_reports(self, report: Outgoing) -> list[Outgoing]:
        """Return the other reports on this turn that have gone to the same state at the same address."""
        return [
            other
            for other in self._campaign.post.reports_since(report.turn)
            if (other.turn, other.state, other.address) == (report.turn, report.state, report.address)
            and other.id != report.id
            and other.status in MAYBE_GONE
        ]

    def _packet(self, message: Outgoing) -> ReportPacket | None:
        with using_language(self._mailbox.language):
            return self._writer_at(self._campaign.head).packet(message.turn, message.state)

    def _compose(self, message: Outgoing) -> EmailMessage:
        mail = automatic_message(
            self._mailbox.account.address, message.address, message.message_id, message.in_reply_to
        )
        packet = self._packet(message) if message.kind in ("report", "copy") else None
        if packet is None:
            fill_text_mail(mail, message.subject, message.text)
            return mail
        is_correction = message.kind == "report" and bool(self._earlier_reports(message))
        with using_language(packet.language):
            archive = self._writer_at(self._campaign.head).make_zip(packet)
            fill_report_mail(mail, packet.report, archive, is_correction=is_correction)
        return mail


def _must_wait(message: Outgoing) -> bool:
    return message.retry_at is not None and wall_clock.now() < message.retry_at


def _rejected(message: Outgoing, rejection: RejectedError) -> Outgoing:
    """Return a message that the server would not take, to be tried again after a pause that grows."""
    if message.kind == "answer" and message.attempts >= _MOST_ATTEMPTS_AT_ANSWER:
        return replace(message, status="dropped", problem=str(rejection))
    pause = timedelta(minutes=min(2**message.attempts, _LONGEST_PAUSE_MINUTES))
    return replace(message, status="waiting", problem=str(rejection), retry_at=wall_clock.now() + pause)
