"""Reads a mailbox. Folders are opened read-only, so no mail is ever deleted, moved or marked."""

import base64
import imaplib
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple

from voevoda.base import wall_clock
from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.base.reading import LARGEST_FILE
from voevoda.mail import connection
from voevoda.mail.account import Account
from voevoda.mail.connection import MailError, failures_explained, no_encryption, tls_context, wrong_login
from voevoda.mail.headers import message_ids_in, read_date

_MOST_SENT_LOOKED_AT = 2000
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")  # in any locale
_LISTED_FOLDER = re.compile(rb'\((?P<flags>[^)]*)\) (?:"[^"]*"|NIL) (?P<name>.+)')
_USUAL_SENT_NAME = re.compile(rb'(?i)"?(INBOX.)?Sent( Items| Messages| Mail)?"?')
_ARRIVAL = re.compile(rb'INTERNALDATE " ?(\d+)-(\w+)-([^"]+)"')


class Fetched(NamedTuple):
    data: bytes  # of a huge message, only the beginning
    arrived: datetime  # by the server's clock, which the sender cannot set


class Reader:
    """A connection to an IMAP server, logged in."""

    def __init__(self, imap: imaplib.IMAP4, account: Account, password: str) -> None:
        self._imap = imap
        self._account = account
        self._password = password

    def _explained(self) -> AbstractContextManager[None]:
        return failures_explained(self._account.imap, self._password)

    def _checked(self, response: tuple[str, Sequence[Any]]) -> Sequence[Any]:
        """Return a response's data. imaplib raises nothing when a server says NO."""
        status, data = response
        if status != "OK":
            raise imaplib.IMAP4.error(connection.words_of(data[-1], self._password))
        return data

    def open_folder(self) -> int:
        """Open the account's folder, and return its UIDVALIDITY. If that changes, the old UIDs mean nothing."""
        folder = self._account.folder
        with self._explained():
            status, _count = self._imap.select(_encode_folder(folder), readonly=True)
            if status != "OK":
                raise MailError(
                    _("{server} has no folder “{folder}”.", server=self._account.imap, folder=excerpt(folder))
                )
            _name, (validity, *_others) = self._imap.response("UIDVALIDITY")
        return int(validity) if isinstance(validity, bytes) and validity.isdigit() else 0

    def uids_after(self, last_uid: int, since: date) -> list[int]:
        """Return the UIDs above this one of the mail that has come since a day, in the order of its coming."""
        day = f"{since.day}-{_MONTHS[since.month - 1]}-{since.year}"
        with self._explained():
            found = self._checked(self._imap.uid("SEARCH", "UID", f"{last_uid + 1}:*", "SINCE", day))
        uids = map(int, re.findall(rb"\d+", b" ".join(filter(None, found))))
        return sorted(uid for uid in uids if uid > last_uid)  # a range up to * always has the last message

    def fetch(self, uid: int) -> Fetched | None:
        """Return a message of the open folder, or None if it has just been deleted."""
        with self._explained():
            parts = self._checked(self._imap.uid("FETCH", str(uid), f"(INTERNALDATE BODY.PEEK[]<0.{LARGEST_FILE}>)"))
        bodies = [part[1] for part in parts if isinstance(part, tuple)]
        facts = b" ".join(part[0] if isinstance(part, tuple) else part for part in parts if part)
        return Fetched(bodies[0], _arrival_in(facts)) if bodies else None

    @cached_property
    def _sent_folder(self) -> str:
        """The name of the folder of sent mail, as the server writes it. It is empty if there is none."""
        lines = self._checked(self._imap.list())
        folders = [found for line in lines if isinstance(line, bytes) and (found := _LISTED_FOLDER.match(line))]
        marked = [folder["name"] for folder in folders if rb"\sent" in folder["flags"].lower()]
        named = [folder["name"] for folder in folders if _USUAL_SENT_NAME.fullmatch(folder["name"])]
        return next(iter(marked + named), b"").decode()

    def sent_ids(self, most: int = _MOST_SENT_LOOKED_AT) -> set[str]:
        """Return the Message-IDs of the latest sent mail. They are fetched, as some servers cannot search for one."""
        with self._explained():
            if not self._sent_folder:
                return set()
            count = int(self._checked(self._imap.select(self._sent_folder, readonly=True))[-1] or 0)
            if not count:
                return set()
            latest = f"{max(1, count - most + 1)}:{count}"
            parts = self._checked(self._imap.fetch(latest, "(BODY.PEEK[HEADER.FIELDS (MESSAGE-ID)])"))
        return message_ids_in(b" ".join(part[1] for part in parts if isinstance(part, tuple)))

    def file_as_sent(self, message_id: str, data: bytes) -> None:
        """Put a copy of a message into the folder of sent mail, unless the service has just done that by itself."""
        if message_id in self.sent_ids(most=5) or not self._sent_folder:
            return
        with self._explained():
            self._checked(self._imap.append(self._sent_folder, r"(\Seen)", "", data))


@contextmanager
def open_reader(account: Account, password: str) -> Iterator[Reader]:
    """Connect and log in, for the length of the block."""
    with failures_explained(account.imap, password):
        imap = _connect(account)
    try:
        with failures_explained(account.imap, password):
            _log_in(imap, account, password)
        yield Reader(imap, account, password)
        with suppress(OSError, imaplib.IMAP4.error):
            imap.logout()
    finally:
        _drop(imap)


def _drop(imap: imaplib.IMAP4) -> None:
    with suppress(OSError):
        imap.shutdown()


def _connect(account: Account) -> imaplib.IMAP4:
    server = account.imap
    context = tls_context(account)

    def with_tls() -> imaplib.IMAP4:
        return imaplib.IMAP4_SSL(server.host, server.port, ssl_context=context, timeout=connection.TIMEOUT_SECONDS)

    def with_starttls() -> imaplib.IMAP4:
        imap = imaplib.IMAP4(server.host, server.port, timeout=connection.TIMEOUT_SECONDS)
        try:
            if "STARTTLS" not in imap.capabilities:
                raise no_encryption(server)
            imap.starttls(context)
        except BaseException:
            _drop(imap)
            raise
        return imap

    return connection.connect(server, with_tls, with_starttls)


def _log_in(imap: imaplib.IMAP4, account: Account, password: str) -> None:
    try:
        if "AUTH=PLAIN" in imap.capabilities:  # unlike LOGIN, it takes any letters
            imap.authenticate("PLAIN", lambda _challenge: connection.plain_login(account, password))
        else:
            imap.login(account.user, password)
    except imaplib.IMAP4.abort:
        raise
    except (imaplib.IMAP4.error, UnicodeError):
        raise wrong_login(account.imap) from None


def _encode_folder(name: str) -> str:
    """Return a folder's name in quotes, in IMAP's own kind of UTF-7 (RFC 3501, 5.1.3)."""

    def encode(run: re.Match[str]) -> str:
        letters = base64.b64encode(run[0].encode("utf-16-be"), b"+,").decode().rstrip("=")
        return f"&{letters}-"

    encoded = re.sub(r"[^ -~]+", encode, name.replace("&", "&-"))
    return '"' + re.sub(r'(["\\])', r"\\\1", encoded) + '"'


def _arrival_in(facts: bytes) -> datetime:
    written = _ARRIVAL.search(facts)
    arrived = read_date(b" ".join(written.groups()).decode(errors="replace")) if written else None
    return arrived or wall_clock.now()
