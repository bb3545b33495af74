"""The arguments of the commands of Realm's post office. `voevoda.realm.cli.post` carries them out."""

from pathlib import Path
from typing import Any

import click

from voevoda.base.language import _
from voevoda.cli.usage import GAME


def add_mail(voevoda: click.Group) -> None:
    """Declare the command `voevoda mail`."""

    @voevoda.command(help=_("Realm: fetch, check and answer the waiting letters once, and send the reports."))
    @GAME
    @click.option("--take", multiple=True, metavar="N|all", help=_("Take a late letter, or admit an applicant."))
    @click.option("--leave", multiple=True, metavar="N|all", help=_("Turn a waiting letter down."))
    @click.option("--send", multiple=True, metavar="N|all", help=_("Send a message, even if it may have gone before."))
    @click.option("--drop", multiple=True, metavar="N|all", help=_("Do not send a message."))
    @click.option("--reports", is_flag=True, help=_("Send the last reports to the states that do not have them."))
    @click.option("--take-over", is_flag=True, help=_("Run the mail from this copy of the file from now on."))
    @click.option("--offline", is_flag=True, help=_("Open no connection, and only list what is waiting."))
    def mail(game: Path, **options: Any) -> None:
        from voevoda.realm.cli import post

        post.mail(game, post.MailOptions(**options))


def add_mailbox(voevoda: click.Group) -> None:
    """Declare the command `voevoda mailbox`."""

    @voevoda.command(help=_("Realm: show or set the game's mailbox. Its password is asked for, or read from a pipe."))
    @GAME
    @click.option("--address", metavar="EMAIL", help=_("The mailbox's address."))
    @click.option("--imap", metavar="HOST[:PORT]", help=_("The server that holds the mail."))
    @click.option("--smtp", metavar="HOST[:PORT]", help=_("The server that sends the mail."))
    @click.option("--user", metavar="TEXT", help=_("The user's name, if it is not the address."))
    @click.option("--folder", metavar="TEXT", help=_("The folder to read, if it is not the inbox."))
    @click.option("--ca-file", metavar="FILE", help=_("The certificate to trust, for a server of your own."))
    @click.option("--new-password", is_flag=True, help=_("Ask for the password, even if the keyring has one."))
    @click.option("--off", is_flag=True, help=_("Go back to files and drafts."))
    @click.option("--forget", is_flag=True, help=_("Do that, and take the password out of the keyring."))
    def mailbox(game: Path, *, new_password: bool, off: bool, forget: bool, **settings: str | None) -> None:
        from voevoda.realm.cli import post

        given = {name: value for name, value in settings.items() if value is not None}
        post.mailbox(game, given, asks_password=new_password, off=off, forget=forget)


def add_deadline(voevoda: click.Group) -> None:
    """Declare the command `voevoda deadline`."""

    @voevoda.command(help=_("Realm: show or set the turn's deadline, such as 31.12.2030 21:00."))
    @GAME
    @click.argument("when", nargs=-1, metavar="[WHEN]")
    @click.option("--every", "days", type=int, metavar="DAYS", help=_("How far each commit moves it on."))
    @click.option("--off", is_flag=True, help=_("Have no deadline."))
    def deadline(game: Path, when: tuple[str, ...], days: int | None, *, off: bool) -> None:
        from voevoda.realm.cli import post

        post.deadline(game, " ".join(when), days, off=off)
