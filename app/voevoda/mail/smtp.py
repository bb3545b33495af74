"""Sends mail in two steps, so that the caller can note the one moment after which a message may have gone."""

import base64
import smtplib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from voevoda.base.language import _
from voevoda.mail import connection
from voevoda.mail.account import Account
from voevoda.mail.connection import MailError, failures_explained, no_encryption, tls_context, words_of, wrong_login
from voevoda.mail.headers import ascii_address

_OWN_NAME = "[127.0.0.1]"  # the computer's real name would go into every message, and can be slow to find
_ACCEPTED = (250, 251)
_LOGGED_IN = 235


class RejectedError(MailError):
    """The server has turned down one message, which has certainly not gone. Others may still be sent."""


class Sender:
    """A connection to an SMTP server, logged in."""

    def __init__(self, smtp: smtplib.SMTP, account: Account, password: str) -> None:
        self._smtp = smtp
        self._account = account
        self._password = password

    def begin(self, recipient: str) -> None:
        """Name the sender and the recipient of the next message. Whatever fails here, nothing has been sent."""
        with failures_explained(self._account.smtp, self._password):
            self._smtp.rset()
            code, answer = self._smtp.mail(ascii_address(self._account.address))
            if code not in _ACCEPTED:
                raise smtplib.SMTPResponseException(code, answer)
            code, answer = self._smtp.rcpt(ascii_address(recipient))
        if code not in _ACCEPTED:
            words = words_of(answer, self._password)
            raise RejectedError(_("The address {address} is refused: {answer}", address=recipient, answer=words))

    def finish(self, data: bytes) -> None:
        """Hand the message over. After any error but a `RejectedError`, nobody knows whether it has gone."""
        with failures_explained(self._account.smtp, self._password):
            try:
                code, answer = self._smtp.data(data)
            except smtplib.SMTPDataError as error:
                code = error.smtp_code
                answer = error.smtp_error if isinstance(error.smtp_error, bytes) else error.smtp_error.encode()
            if code < 0:  # its answer made no sense
                raise smtplib.SMTPServerDisconnected
        if code not in _ACCEPTED:
            words = words_of(answer, self._password)
            raise RejectedError(_("{server} refuses: {answer}", server=self._account.smtp, answer=words))


@contextmanager
def open_sender(account: Account, password: str) -> Iterator[Sender]:
    """Connect and log in, for the length of the block."""
    with failures_explained(account.smtp, password):
        smtp = _connect(account)
    with closing(smtp):
        with failures_explained(account.smtp, password):
            _log_in(smtp, account, password)
        yield Sender(smtp, account, password)
        with suppress(OSError):
            smtp.quit()


def _connect(account: Account) -> smtplib.SMTP:
    server = account.smtp
    context = tls_context(account)

    def with_tls() -> smtplib.SMTP:
        return smtplib.SMTP_SSL(
            server.host, server.port, _OWN_NAME, timeout=connection.TIMEOUT_SECONDS, context=context
        )

    def with_starttls() -> smtplib.SMTP:
        smtp = smtplib.SMTP(server.host, server.port, _OWN_NAME, timeout=connection.TIMEOUT_SECONDS)
        try:
            smtp.ehlo()
            if not smtp.has_extn("starttls"):
                raise no_encryption(server)
            smtp.starttls(context=context)
        except BaseException:
            smtp.close()
            raise
        return smtp

    return connection.connect(server, with_tls, with_starttls)


def _log_in(smtp: smtplib.SMTP, account: Account, password: str) -> None:
    smtp.ehlo()
    if not smtp.has_extn("auth"):
        return  # a master's own server may relay for its network with no login
    if "PLAIN" in smtp.esmtp_features["auth"].upper().split():  # smtplib's own login takes only ASCII
        token = base64.b64encode(connection.plain_login(account, password)).decode()
        code, _answer = smtp.docmd("AUTH", f"PLAIN {token}")
        if code != _LOGGED_IN:
            raise wrong_login(account.smtp)
        return
    try:
        smtp.login(account.user, password)
    except (smtplib.SMTPAuthenticationError, UnicodeError):
        raise wrong_login(account.smtp) from None
