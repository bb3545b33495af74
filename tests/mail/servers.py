"""Real mail servers on loopback: Dovecot for IMAP, and aiosmtpd for SMTP. A test asks for the fixture `post`."""

import imaplib
import logging
import os
import smtplib
import ssl
import tempfile
from contextlib import contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from itertools import count
from pathlib import Path

import pytest

from tests.mail.dovecot import Dovecot, find_dovecot, free_ports

PASSWORD = "very-secret-7"
HOST = "127.0.0.1"


class Servers:
    """The two servers, each with one port for TLS and one for STARTTLS, and the authority that vouches for them."""

    def __init__(self, program, folder):
        import trustme
        from aiosmtpd.controller import Controller

        authority = trustme.CA()
        self.ca_file = folder / "authority.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        certificate = authority.issue_cert(HOST)
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        server_context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        certificate.configure_cert(server_context)
        self.client_context = ssl.create_default_context(cafile=self.ca_file)
        self.post = None
        self.numbers = count(1)
        logging.getLogger("mail.log").setLevel(logging.CRITICAL)
        self.smtp_tls_port, self.smtp_starttls_port = free_ports(2)
        common = {"hostname": HOST, "server_hostname": "test", "authenticator": self._authenticate}
        self._controllers = [
            Controller(self, port=self.smtp_tls_port, ssl_context=server_context, auth_require_tls=False, **common),
            Controller(self, port=self.smtp_starttls_port, tls_context=server_context, require_starttls=True, **common),
        ]
        for controller in self._controllers:
            controller.start()
        self.dovecot = Dovecot(program, folder, folder / "server.pem", PASSWORD)

    def stop(self):
        self.dovecot.stop()
        for controller in self._controllers:
            controller.stop()

    def _authenticate(self, _server, _session, _envelope, _mechanism, login):
        from aiosmtpd.smtp import AuthResult

        return AuthResult(success=login.password.decode() == PASSWORD, handled=False, auth_data=login.login)

    async def handle_RCPT(self, _server, session, envelope, address, _options):  # noqa: N802
        if address != self.post.address and not session.authenticated:
            return "530 Log in first"
        if address in self.post.refused:
            return "550 No such user here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, _session, envelope):  # noqa: N802
        for address in envelope.rcpt_tos:
            self.post.accept(address, envelope.original_content)
        if self.post.after_accepting:
            self.post.after_accepting(server, envelope.original_content)
        return "250 OK"


class Post:
    """One test's mailbox for the master, and all that is sent to anyone else."""

    def __init__(self, servers):
        self.servers = servers
        self.address = f"master{next(servers.numbers)}@example.org"
        self.refused = set()  # the addresses that the SMTP server turns down
        self.after_accepting = None  # it is given the session and the message, before the sender hears "OK"
        self._delivered = []
        self._read = {}

    def settings(self, *, starttls=False):
        """Return the mailbox's settings, by the names that the window's fields and the command's options have."""
        servers = self.servers
        return {
            "address": self.address,
            "imap": f"{HOST}:{servers.dovecot.starttls_port if starttls else servers.dovecot.tls_port}",
            "smtp": f"{HOST}:{servers.smtp_starttls_port if starttls else servers.smtp_tls_port}",
            "ca_file": str(servers.ca_file),
        }

    def give_to(self, game, *, password=PASSWORD, **changes):
        """Give a campaign's file this mailbox."""
        from voevoda.realm.campaign.campaign import RealmCampaign
        from voevoda.realm.post.settings import make_account, set_mailbox

        with RealmCampaign(Path(game)) as campaign:
            set_mailbox(campaign, make_account(**self.settings() | changes), password)

    def write(self, sender, text, *, subject="", headers=None):
        """Send the master a letter, as a player would."""
        message = EmailMessage(policy.SMTP)
        usual = {"From": sender, "To": self.address, "Subject": subject, "Date": formatdate()}
        for name, value in (usual | {"Message-ID": make_msgid(domain="example.org")} | (headers or {})).items():
            message[name] = value
        message.set_content(text, cte="quoted-printable")
        self.send(bytes(message))
        return message

    def send(self, data):
        """Send the master a ready message, such as a draft from the player's client."""
        port = self.servers.smtp_tls_port
        with smtplib.SMTP_SSL(HOST, port, "test", context=self.servers.client_context, timeout=20) as smtp:
            smtp.sendmail("player@example.org", [self.address], data)

    def accept(self, address, data):
        if address == self.address:
            self.put(data)
        else:
            self._delivered.append((address, message_from_bytes(data, policy=policy.default)))

    def put(self, data, *, arrived=None):
        """Put a message straight into the master's inbox, as if it had come at that time."""
        servers = self.servers
        inbox = servers.dovecot.homes / self.address.partition("@")[0] / "mail"
        if not inbox.exists():
            with self.imap() as imap:
                imap.select()  # Dovecot makes the folders, as their owner
        name = f"{next(servers.numbers):010}.test"
        (inbox / "tmp" / name).write_bytes(data)
        if arrived:
            os.utime(inbox / "tmp" / name, (arrived.timestamp(), arrived.timestamp()))
        (inbox / "tmp" / name).rename(inbox / "new" / name)

    def received(self, address=None):
        """Return every message that has been sent to an address, or else to anyone but the master."""
        return [message for recipient, message in self._delivered if address in (None, recipient)]

    def new_mail(self, address):
        """Return the messages to an address that this method has not returned before."""
        messages = self.received(address)
        unread = messages[self._read.get(address, 0) :]
        self._read[address] = len(messages)
        return unread

    @contextmanager
    def imap(self):
        """Log in to the master's mailbox, as a mail program would."""
        port = self.servers.dovecot.tls_port
        with imaplib.IMAP4_SSL(HOST, port, ssl_context=self.servers.client_context, timeout=20) as imap:
            imap.login(self.address, PASSWORD)
            yield imap


def text_of(message):
    """Return a message's plain text."""
    return message.get_body().get_content()


def zip_of(message):
    """Return the bytes of the report that a message carries."""
    (attachment,) = message.iter_attachments()
    return attachment.get_content()


@pytest.fixture(scope="session")
def mail_servers():
    program = find_dovecot()
    # pytest's own folders are closed to the users that Dovecot runs as.
    with tempfile.TemporaryDirectory(prefix="voevoda-mail-") as name:
        Path(name).chmod(0o755)
        servers = Servers(program, Path(name))
        yield servers
        servers.stop()


@pytest.fixture
def own_keyring(tmp_path, monkeypatch):
    """A keyring that only this test sees."""
    import keyring

    from tests.mail.file_keyring import FileKeyring

    monkeypatch.setenv("VOEVODA_TEST_KEYRING", str(tmp_path / "keyring.json"))
    usual = keyring.get_keyring()
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "tests.mail.file_keyring.FileKeyring")
    keyring.set_keyring(FileKeyring())
    yield tmp_path / "keyring.json"
    keyring.set_keyring(usual)


@pytest.fixture
def post(mail_servers, own_keyring):
    """A new, empty mailbox on servers that last for the whole run."""
    mail_servers.post = Post(mail_servers)
    return mail_servers.post
