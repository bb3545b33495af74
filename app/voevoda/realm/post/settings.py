"""Gives a game a mailbox, and takes it away."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from msgspec.structs import asdict, replace

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, current_language
from voevoda.mail.account import IMAP_PORT, SMTP_PORT, Account, read_server
from voevoda.mail.connection import tls_context
from voevoda.mail.imap import open_reader
from voevoda.mail.passwords import forget_password, save_password, saved_password
from voevoda.mail.smtp import open_sender
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.entries import DeedDone
from voevoda.realm.campaign.post_records import Mailbox
from voevoda.realm.post.home import Home
from voevoda.realm.rules.commands.admin import is_address
from voevoda.realm.rules.model.deeds import Announce

_LOOKING_BACK = timedelta(days=14)  # applications often come before the game is made


def make_account(address: str, imap: str, smtp: str, user: str = "", folder: str = "", ca_file: str = "") -> Account:
    """Return the account that the master has described, or refuse it. By default its user is its address."""
    if not is_address(address):
        raise RefusalError(_("“{typed}” is not an email address.", typed=excerpt(address)))
    if not f"{user}{folder}".isprintable():
        raise RefusalError(_("The user's name and the folder must each be one line."))
    account = Account(
        address=address,
        user=user or address,
        imap=read_server(imap, IMAP_PORT),
        smtp=read_server(smtp, SMTP_PORT),
        folder=folder or "INBOX",
        ca_file=str(Path(ca_file).resolve()) if ca_file else "",
    )
    tls_context(account)
    return account


def settings_of(campaign: RealmCampaign) -> dict[str, str]:
    """Return the arguments of `make_account` that give a game's account. With none, only its address is known."""
    mailbox = campaign.post.mailbox
    if mailbox is None:
        return {"address": campaign.game.world.address}
    settings = {name: str(value) for name, value in asdict(mailbox.account).items()}
    if mailbox.account.user == mailbox.account.address:
        settings["user"] = ""
    return settings


def password_of(account: Account) -> str:
    """Return the keyring's password for an account, or refuse to go on without one."""
    if password := saved_password(account):
        return password
    raise RefusalError(
        _(
            "This computer's keyring has no password for {address}. Give it in the mailbox's settings.",
            address=account.address,
        )
    )


def try_account(account: Account, password: str) -> None:
    """Log in to both servers, and refuse an account that does not work. Nothing is read or sent."""
    with open_reader(account, password) as reader:
        reader.open_folder()
    with open_sender(account, password):
        pass


def set_mailbox(campaign: RealmCampaign, account: Account, password: str = "") -> None:
    """Give a game this mailbox. With no password, the keyring must have one already."""
    if password:
        save_password(account, password)
    password_of(account)
    home = Home(campaign)
    old = campaign.post.mailbox
    has_run_before = home.is_known or old is not None
    world = campaign.game.world
    # After this the master may name another address for orders, such as one that is forwarded to the mailbox.
    is_new_address = old is None or old.account.address != account.address
    if is_new_address and world.address != account.address:
        announcement = DeedDone(Announce(world.title, account.address))
        campaign.record([announcement], also=lambda: _put_account(campaign, account))
    else:
        with campaign.log.store.writing():
            _put_account(campaign, account)
    if has_run_before:
        home.take_over()
    else:
        home.note_as_running()


def _put_account(campaign: RealmCampaign, account: Account) -> None:
    """Store the mailbox's account, within the caller's transaction. Another folder is read from its beginning."""
    old = campaign.post.mailbox
    if old is None:
        now = wall_clock.now()
        mailbox = Mailbox(account, current_language(), since=now - _LOOKING_BACK, set_up=now)
    elif _folder_of(old.account) == _folder_of(account):
        mailbox = replace(old, account=account)
    else:
        mailbox = replace(old, account=account, uid_validity=0, last_uid=0)
    campaign.post.put_mailbox(mailbox)


def _folder_of(account: Account) -> tuple[str, str, str]:
    return account.imap.host, account.user, account.folder


def remove_mailbox(campaign: RealmCampaign, *, forgets_password: bool) -> None:
    """Go back to files and drafts. What has not been sent is given up."""
    post = campaign.post
    mailbox = post.mailbox
    if mailbox is None:
        return
    with campaign.log.store.writing():
        post.put_mailbox(None)
        for message in post.outgoing("waiting", "sending", "unknown", "returned"):
            post.put_outgoing(replace(message, status="dropped"))
    if forgets_password:
        with suppress(RefusalError):  # with no keyring there is nothing to forget
            forget_password(mailbox.account)
