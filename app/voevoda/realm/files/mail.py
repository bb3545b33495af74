"""Reads whatever a mail program or an editor has saved: text, .eml, an mbox, or a folder of them."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parseaddr
from pathlib import Path
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt, unreadable
from voevoda.base.language import _
from voevoda.base.reading import LARGEST_FILE, decode_text, read_bytes
from voevoda.mail.headers import read_date
from voevoda.realm.files.mail_text import decode_mail_text, payload_of, text_of_parts

_MOST_MAILS = 5000
_LARGEST_MBOX = 10 * LARGEST_FILE
_MBOX_SUFFIXES = (".mbox", ".mbx")
_MAIL_SUFFIXES = (".txt", ".eml", *_MBOX_SUFFIXES, "")  # other files in a folder are only named
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_MOST_SKIPPED_NAMED = 20
_LONGEST_ID = 250

# How a file's bytes show what it is.
_UTF8_MARK = b"\xef\xbb\xbf"
_HEADERS = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_LONGEST_HEADERS = 100_000
_MAIL_HEADER = re.compile(rb"(?im)^(from|date|received|mime-version|content-type|subject|message-id):")
_OUTLOOK_MARK = b"\xd0\xcf\x11\xe0"
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_MBOX_SEPARATOR = re.compile(rb"(?m)(?:\A|(?<=\n\n))From \S+.*\n(?=[!-9;-~]+:)")

# What mail programs add to a text: invisible marks, a link after each address, and headers on saving it as text.
_INSERTIONS = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\u00ad]|<mailto:[^<>\\s]{1,300}>")
_SAVED_HEADERS = re.compile(r"(?i)(?:(?:from|to|cc|date|sent|subject|от|кому|копия|дата|отправлено|тема):\s*.*\n+){2,}")
_LONGEST_SAVED_HEADERS = 5000

_PICTURE_TYPE_OR_NAME = re.compile(r"image/|.*\.(bmp|png|jpe?g|gif|webp)$", re.IGNORECASE)


class Mail(NamedTuple):
    """One piece of mail, which may hold orders or an application."""

    place: str  # how messages name it: its file's path, and its number if that is an mbox
    source: str  # the file's name, without its folder
    text: str
    sent: datetime  # a file with no date of its own is as old as its last change
    sender: str = ""
    pictures: tuple[bytes, ...] = ()
    has_attachments: bool = False
    subject: str = ""
    message_id: str = ""
    arrived: datetime | None = None  # at the master's mail server, if that is known

    @property
    def key(self) -> str:
        """What this mail is known by when it is met again, in a mailbox or in a file."""
        identity = "\n".join([self.message_id or self.sent.isoformat(), self.sender, self.text])
        return hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:32]

    @property
    def lines(self) -> list[str]:
        """The lines that the sender wrote, from the first that is not blank."""
        text = _INSERTIONS.sub("", self.text).lstrip()
        if headers := _SAVED_HEADERS.match(text[:_LONGEST_SAVED_HEADERS]):
            text = text[headers.end() :].lstrip()
        # A word processor has line ends of its own. Left unsplit, a command would vanish into the comment above it.
        return text.splitlines() or [""]


def read_mails(
    paths: Iterable[Path], problems: list[str], encoding: str | None = None, *, skipped: list[str] | None = None
) -> list[Mail]:
    """Return the mail in some files and folders. Whatever cannot be read is added to the problems.

    A folder's files of other kinds are named there too, or in `skipped` if that is given.
    """
    mails: list[Mail] = []
    for path in progress.track(list(paths)):
        files = _mail_files_in(path, problems, problems if skipped is None else skipped) if path.is_dir() else [path]
        for file in progress.track(files):
            try:
                mails += _read_file(file, problems, encoding)
            except RefusalError as refusal:
                problems += refusal.problems
            if len(mails) > _MOST_MAILS:
                raise RefusalError(_("{file}: more than the limit of {limit} letters.", file=file, limit=_MOST_MAILS))
    return mails


def pasted_mail(text: str, source: str) -> Mail:
    """Return a text that comes from no file as a mail that was sent just now."""
    return Mail(source, source, decode_text(text.encode(errors="replace"), source, "utf-8"), datetime.now(UTC))


def read_fetched(data: bytes, arrived: datetime) -> Mail:
    """Return the mail that a server has given. It cannot have been sent later than it arrived."""
    blank = Mail(place="", source="", text="", sent=arrived)
    mail = _read_message(data.replace(b"\r\n", b"\n"), blank, encoding=None)
    sender = excerpt(mail.sender)
    return mail._replace(place=sender, source=sender, sent=min(mail.sent, arrived), arrived=arrived)


def _mail_files_in(folder: Path, problems: list[str], remarks: list[str]) -> list[Path]:
    try:
        files = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    except OSError as error:
        problems += unreadable(folder, error).problems
        return []
    mail_files = [file for file in files if file.suffix.lower() in _MAIL_SUFFIXES]
    skipped = [
        file for file in files if file.suffix.lower() not in _MAIL_SUFFIXES and file.name.lower() not in _SYSTEM_FILES
    ]
    remarks += map(_describe_skipped, skipped[:_MOST_SKIPPED_NAMED])
    if len(skipped) > _MOST_SKIPPED_NAMED:
        remarks.append(
            _("{file}: more files are skipped: {count}.", file=folder, count=len(skipped) - _MOST_SKIPPED_NAMED)
        )
    if not mail_files:
        problems.append(_("{file}: there is no .txt, .eml or .mbox file in it.", file=folder))
    return mail_files


def _describe_skipped(file: Path) -> str:
    if file.suffix.lower() == ".msg":
        return _("{file}: Outlook's own format is not read. Save the letter as text, or paste it.", file=file)
    return _("{file}: skipped, since it is not a .txt, .eml or .mbox file.", file=file)


def _read_file(path: Path, problems: list[str], encoding: str | None) -> list[Mail]:
    """Return the mail in one file. Its content says what kind of file it is, and not its name."""
    data = read_bytes(path, _LARGEST_MBOX if path.suffix.lower() in _MBOX_SUFFIXES else LARGEST_FILE)
    if data.startswith(_OUTLOOK_MARK):
        raise RefusalError(_describe_skipped(path))
    last_change = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    blank = Mail(place=str(path), source=path.name, text="", sent=last_change)
    content = data.removeprefix(_UTF8_MARK).replace(b"\r\n", b"\n").lstrip(b"\n")
    if _MBOX_SEPARATOR.match(content):
        return _read_mbox(content, blank, problems, encoding)
    if _begins_with_mail_headers(content):
        return [_read_message(content, blank, encoding)]
    return [blank._replace(text=decode_mail_text(data, encoding, blank.place))]


def _begins_with_mail_headers(content: bytes) -> bool:
    headers = _HEADERS.match(content[:_LONGEST_HEADERS])
    return bool(headers and _MAIL_HEADER.search(headers[0]))


def _read_mbox(content: bytes, blank: Mail, problems: list[str], encoding: str | None) -> list[Mail]:
    """Return the mail in an mbox. A message that cannot be read is a problem, and does not spoil the others."""
    _nothing_before, *messages = _MBOX_SEPARATOR.split(content, maxsplit=_MOST_MAILS + 1)
    mails = []
    for number, message in enumerate(progress.track(messages), start=1):
        place = _("{file}, letter {number}", file=blank.place, number=number)
        try:
            mails.append(_read_message(_ESCAPED_FROM.sub(rb"\1", message), blank._replace(place=place), encoding))
        except RefusalError as refusal:
            problems += refusal.problems
    return mails


def _read_message(content: bytes, blank: Mail, encoding: str | None) -> Mail:
    """Fill in a blank mail, which knows only its file, from a message's bytes."""
    try:
        message = message_from_bytes(content, policy=policy.compat32)
        parts = [part for part in message.walk() if not part.is_multipart()]
        inline_parts = [part for part in parts if not _is_attachment(part)]
        text = text_of_parts(inline_parts, encoding, blank.place)
        _name, address = parseaddr(str(message.get("From", "")))
    except (RecursionError, ValueError, TypeError):  # its parts are nested too deep, or a header makes no sense
        raise RefusalError(_("{file}: this is not a text file.", file=blank.place)) from None
    return blank._replace(
        text=text,
        sent=read_date(str(message.get("Date", ""))) or blank.sent,
        sender=address,
        pictures=_attached_pictures(parts),
        has_attachments=len(inline_parts) < len(parts),
        subject=_subject_of(message),
        message_id=str(message.get("Message-ID", "")).strip()[:_LONGEST_ID],
        arrived=read_date(str(message.get("Received", "")).rpartition(";")[2]),  # the top one is the last server's
    )


def _is_attachment(part: Message) -> bool:
    return part.get_content_disposition() == "attachment" or bool(part.get_filename())


def _is_picture(part: Message) -> bool:
    type_and_name = (part.get_content_type(), part.get_filename() or "")
    return any(map(_PICTURE_TYPE_OR_NAME.match, type_and_name))


def _attached_pictures(parts: list[Message]) -> tuple[bytes, ...]:
    """Return the pictures that the sender attached. One that the text itself shows is a logo or a smiley."""
    pages = b"".join(payload_of(part) for part in parts if part.get_content_type() == "text/html")
    shown = {name.decode() for name in re.findall(rb"cid:([!#-&(-;=?-~]+)", pages)}
    pictures = [part for part in parts if _is_picture(part) and str(part.get("Content-ID")).strip("<> ") not in shown]
    pictures.sort(key=lambda part: part.get_content_disposition() != "attachment")
    return tuple(map(payload_of, pictures))


def _subject_of(message: Message) -> str:
    try:
        subject = str(make_header(decode_header(message.get("Subject", ""))))
        return subject.encode(errors="replace").decode()
    except (HeaderParseError, LookupError, ValueError):
        return ""
