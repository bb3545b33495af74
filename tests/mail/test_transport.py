"""The password goes only to a server that has proved its name."""

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from msgspec.structs import replace

from tests.mail.dovecot import free_ports
from tests.mail.servers import HOST, PASSWORD
from voevoda.mail.account import Server
from voevoda.mail.connection import LoginError, MailError
from voevoda.mail.imap import open_reader
from voevoda.mail.passwords import save_password, saved_password
from voevoda.mail.smtp import open_sender
from voevoda.realm.post.settings import make_account


@pytest.mark.parametrize("starttls", [False, True])
@pytest.mark.parametrize("open_connection", [open_reader, open_sender])
def test_an_unknown_certificate_and_a_wrong_password_are_refused(post, open_connection, starttls):
    account = make_account(**post.settings(starttls=starttls))
    with pytest.raises(MailError, match="cannot be trusted"), open_connection(replace(account, ca_file=""), PASSWORD):
        pass
    with pytest.raises(LoginError), open_connection(account, "wrong"):
        pass


def test_a_certificate_for_another_name_is_refused(post):
    account = make_account(**post.settings())
    by_other_name = replace(account, imap=Server("localhost", account.imap.port))
    with pytest.raises(MailError, match="cannot be trusted"), open_reader(by_other_name, PASSWORD):
        pass


def test_a_server_with_no_encryption_is_refused():
    (port,) = free_ports(1)
    server = Controller(Sink(), hostname=HOST, port=port, server_hostname="test")
    server.start()
    account = make_account("a@example.org", f"{HOST}:{port}", f"{HOST}:{port}")
    try:
        with pytest.raises(MailError, match="offers no encryption"), open_sender(account, PASSWORD):
            pass
    finally:
        server.stop()


def test_the_keyring_gives_no_password_for_other_servers(own_keyring):
    account = make_account("a@example.org", "imap.example.org", "smtp.example.org")
    save_password(account, PASSWORD)
    assert saved_password(account) == PASSWORD
    assert saved_password(replace(account, smtp=Server("other.example.org", 465))) == ""
