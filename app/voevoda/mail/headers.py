"""Tells a machine's mail from a person's, and marks our own as a machine's (RFC 3834)."""

import re
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage, Message
from email.parser import BytesHeaderParser
from email.utils import format_datetime, parseaddr, parsedate_to_datetime
from typing import Literal

from voevoda.base import wall_clock

# "reply" is an automatic one, or our own mail. "bulk" has gone through a list, or was sent by a script.
Origin = Literal["person", "bulk", "reply", "bounce"]

_OWN_MARK = "X-Voevoda"
_REPLY_MARKS = (_OWN_MARK, "X-Autoreply", "X-Autorespond", "X-Auto-Reply", "X-Vacation")
_LIST_MARKS = ("List-Id", "List-Unsubscribe", "List-Post", "Mailing-List", "X-Mailing-List")
_REPLY_SUBJECT = re.compile(
    r"(?i)\s*(auto(matic)?[- ]?(reply|response)|out of (the )?office|автоответ|автоматический ответ)"
)
_MAIL_SYSTEM = re.compile(r"(?i)(mailer-daemon|postmaster)(@|$)")
_ROBOT = re.compile(r"(?i)(no-?reply|do-?not-?reply|owner-|bounces?[-+@])|[^@]*-(request|bounces|owner)[+@]")
_MESSAGE_ID = re.compile(rb"<[!-;=?-~]{1,250}@[!-;=?-~]{1,250}>")
_ONLY_DELAYED = re.compile(rb"(?im)^Action:\s*(delayed|delivered|relayed|expanded)")


def origin_of(data: bytes, subject: str) -> Origin:
    """Return who or what has sent a message. `subject` is its own, decoded."""
    message = BytesHeaderParser(policy=policy.compat32).parsebytes(data)
    _name, sender = parseaddr(_header(message, "From"))
    submitted = _header(message, "Auto-Submitted")
    precedence = _header(message, "Precedence")
    is_report = message.get_content_type() == "multipart/report"
    if _MAIL_SYSTEM.match(sender) or (is_report and "delivery-status" in _header(message, "Content-Type")):
        return "reply" if _ONLY_DELAYED.search(data) else "bounce"
    is_marked_reply = (
        submitted.startswith("auto-replied") or precedence == "auto_reply" or _REPLY_SUBJECT.match(subject)
    )
    has_no_way_back = _header(message, "Return-Path") == "<>"
    if is_report or is_marked_reply or has_no_way_back or _has_any(message, _REPLY_MARKS):
        return "reply"
    is_automatic = submitted not in ("", "no") or precedence in ("bulk", "list", "junk")
    wants_no_reply = re.search("all|autoreply", _header(message, "X-Auto-Response-Suppress"))
    if is_automatic or wants_no_reply or _has_any(message, _LIST_MARKS):
        return "bulk"
    return "bulk" if _ROBOT.match(sender) else "person"


def _header(message: Message, name: str) -> str:
    return str(message.get(name, "")).strip().lower()


def _has_any(message: Message, names: tuple[str, ...]) -> bool:
    return any(name in message for name in names)


def message_ids_in(data: bytes) -> set[str]:
    """Return whatever has the form of a Message-ID in these bytes."""
    return {found.decode() for found in _MESSAGE_ID.findall(data)}


def read_date(text: str) -> datetime | None:
    """Return a header's date, or None if it cannot be read. One with no zone is in UTC."""
    try:
        time = parsedate_to_datetime(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def ascii_address(address: str) -> str:
    """Return an address with its domain in the letters that every server takes."""
    user, _at, domain = address.partition("@")
    return f"{user}@{domain.encode('idna').decode()}"


def automatic_message(sender: str, recipient: str, message_id: str, in_reply_to: str = "") -> EmailMessage:
    """Return an empty message, marked so that no robot answers it."""
    message = EmailMessage(policy.SMTP.clone(max_line_length=200))  # or a long Message-ID would be folded
    message["From"] = ascii_address(sender)
    message["To"] = ascii_address(recipient)
    message["Date"] = format_datetime(wall_clock.now())
    message["Message-ID"] = message_id
    message["Auto-Submitted"] = "auto-replied" if in_reply_to else "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    message[_OWN_MARK] = "automatic"
    if re.fullmatch(r"<[\w.+=$%-]{1,100}@[\w.-]{1,70}>", in_reply_to, re.ASCII) and "=?" not in in_reply_to:
        message["In-Reply-To"] = in_reply_to
        message["References"] = in_reply_to
    return message
