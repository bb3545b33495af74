"""Keeps a mailbox's password in the system's keyring, and nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import keyring
from keyring.errors import KeyringLocked, PasswordDeleteError

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.mail.account import Account


def save_password(account: Account, password: str) -> None:
    """Put an account's password into the keyring."""
    if not password or not password.isprintable():
        raise RefusalError(_("The mailbox's password must be one line, and not empty."))
    with _keyring_errors_explained():
        keyring.set_password(_service_of(account), account.user, password)
    if saved_password(account) != password:  # a keyring that is switched off takes anything, and keeps nothing
        raise _no_keyring()


def saved_password(account: Account) -> str:
    """Return an account's password, or an empty string if the keyring does not have it."""
    with _keyring_errors_explained():
        return keyring.get_password(_service_of(account), account.user) or ""


def forget_password(account: Account) -> None:
    """Take an account's password out of the keyring, if it is there."""
    with _keyring_errors_explained(), suppress(PasswordDeleteError):
        keyring.delete_password(_service_of(account), account.user)


def _service_of(account: Account) -> str:
    """Return the entry's name. It has both hosts, so a file that names other servers is not given the password."""
    return f"Voevoda: {account.user} at {account.imap.host}, {account.smtp.host}"


@contextmanager
def _keyring_errors_explained() -> Iterator[None]:
    try:
        yield
    except KeyringLocked:
        raise RefusalError(_("The system's keyring is locked. Unlock it, and try again.")) from None
    except Exception:  # each backend has errors of its own, and their text might repeat the password
        raise _no_keyring() from None


def _no_keyring() -> RefusalError:
    return RefusalError(
        _(
            "No keyring answers on this computer, and the mailbox's password is kept nowhere else. "
            "On Linux, install and unlock GNOME Keyring or KeePassXC. Until then, use files and drafts."
        )
    )
