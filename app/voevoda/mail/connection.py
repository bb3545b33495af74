"""What the two protocols share: TLS with a verified certificate, and failures in plain words."""

import imaplib
import smtplib
import socket
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.mail.account import Account, Server

T = TypeVar("T")

TIMEOUT_SECONDS = 30

_TLS_PORTS = (465, 993)
_STARTTLS_PORTS = (25, 143, 587)
_SYSTEM_BUNDLES = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem")
_LONGEST_ANSWER = 200


class MailError(RefusalError):
    """A server could not be reached, or would not serve."""


class LoginError(MailError):
    """A server has refused the user's name or password."""


def tls_context(account: Account) -> ssl.SSLContext:
    """Return settings under which a server must prove its name."""
    try:
        context = ssl.create_default_context(cafile=account.ca_file or None)
    except (OSError, ValueError):
        raise MailError(_("{file}: no certificate could be read from it.", file=account.ca_file)) from None
    if not account.ca_file and not context.cert_store_stats()["x509_ca"] and sys.platform != "win32":
        # A packaged OpenSSL looks only where the system that it was built on keeps its certificates.
        for bundle in _SYSTEM_BUNDLES:
            with suppress(OSError):
                context.load_verify_locations(bundle)
    return context


def connect(server: Server, with_tls: Callable[[], T], with_starttls: Callable[[], T]) -> T:
    """Connect in the way that the port calls for. On an unusual port, the server's greeting shows which that is."""
    if server.port in _STARTTLS_PORTS:
        return with_starttls()
    try:
        return with_tls()
    except ssl.SSLError as error:
        if server.port in _TLS_PORTS or isinstance(error, ssl.SSLCertVerificationError):
            raise
    return with_starttls()


def plain_login(account: Account, password: str) -> bytes:
    """Return the user's name and the password as AUTH PLAIN sends them (RFC 4616)."""
    return f"\0{account.user}\0{password}".encode()


def no_encryption(server: Server) -> MailError:
    """Return the refusal for a server that does not offer STARTTLS."""
    return MailError(_("{server} offers no encryption, so the password was not sent.", server=server))


def wrong_login(server: Server) -> LoginError:
    """Return the refusal for a login that has failed. The server's words are left out, lest they repeat it."""
    return LoginError(
        _(
            "{server} refuses the user's name or the password. "
            "Many services want a special password for mail programs, and IMAP turned on.",
            server=server,
        )
    )


def words_of(answer: object, password: str) -> str:
    """Return a server's answer, made fit to quote."""
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer)
    return excerpt(text.replace(password, "…"), _LONGEST_ANSWER)


@contextmanager
def failures_explained(server: Server, password: str) -> Iterator[None]:
    """Turn whatever goes wrong with a connection into a `MailError`, which never holds the password."""
    try:
        yield
    except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
        raise MailError(_describe_failure(server, error, password)) from None


def _describe_failure(server: Server, error: Exception, password: str) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return _(
            "{server} has a certificate that cannot be trusted ({cause}), so the password was not sent. "
            "Check its name and the computer's clock, or give the file of its certificate.",
            server=server,
            cause=error.verify_message,
        )
    if isinstance(error, socket.gaierror | UnicodeError):
        return _("{server} is not found. Check its name, and that the internet is on.", server=server)
    if isinstance(error, TimeoutError | ConnectionRefusedError):
        return _("{server} does not answer. Check its port, and that the internet is on.", server=server)
    has_answered = isinstance(error, imaplib.IMAP4.error | smtplib.SMTPResponseException)
    if has_answered and not isinstance(error, imaplib.IMAP4.abort):
        answer = error.smtp_error if isinstance(error, smtplib.SMTPResponseException) else error
        return _("{server} refuses: {answer}", server=server, answer=words_of(answer, password))
    return _("The connection to {server} is lost.", server=server)
