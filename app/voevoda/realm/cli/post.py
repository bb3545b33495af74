"""The commands `mail`, `mailbox` and `deadline`. The post office is loaded only for a game that has a mailbox."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.base.output import print_lines
from voevoda.realm.campaign import open_mail, post_wording
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.deadline import read_deadline
from voevoda.realm.campaign.post_records import Mailbox, Received
from voevoda.realm.campaign.wording import describe_awaited_orders

_ALL = "all"


class MailOptions(NamedTuple):
    """The master's decisions, which are carried out before the mailbox is read."""

    take: Sequence[str]
    leave: Sequence[str]
    send: Sequence[str]
    drop: Sequence[str]
    reports: bool
    take_over: bool
    offline: bool


def mail(game: Path, options: MailOptions) -> None:
    """Fetch, check and answer the waiting mail once, and list what needs the master."""
    with RealmCampaign(game) as campaign:
        has_mailbox = campaign.post.mailbox is not None
        if not has_mailbox and not (options.take or options.leave or options.offline):
            raise RefusalError(_("The game has no mailbox. Give it one with “voevoda mailbox”."))
        _carry_out(campaign, options)
        problems = _run_round(campaign) if has_mailbox and not options.offline else []
        _print_waiting(campaign)
        stuck = [message for message in open_mail.unsent_mail(campaign) if post_wording.is_stuck(message)]
        if stuck and not options.offline:
            problems.append(
                ngettext(
                    "{n} message is not known to have arrived.",
                    "{n} messages are not known to have arrived.",
                    len(stuck),
                )
            )
    if problems:
        raise RefusalError(*problems)


def _carry_out(campaign: RealmCampaign, options: MailOptions) -> None:
    if options.take_over:
        from voevoda.realm.post.home import Home

        Home(campaign).take_over()
    if options.take:
        waiting = open_mail.waiting_mail(campaign)
        takeable = [item for item in waiting if open_mail.may_be_taken_unread(item)]
        open_mail.take(campaign, takeable if _ALL in options.take else _chosen(waiting, options.take))
    if options.leave:
        waiting = open_mail.waiting_mail(campaign)
        open_mail.leave(campaign, waiting if _ALL in options.leave else _chosen(waiting, options.leave))
    for words, decide in ((options.send, open_mail.send_again), (options.drop, open_mail.do_not_send)):
        if _ALL in words:
            decide(campaign, [message.id for message in open_mail.unsent_mail(campaign)])
        elif words:
            decide(campaign, _numbers(words))
    if options.reports:
        open_mail.send_last_reports(campaign)


def _numbers(words: Sequence[str]) -> list[int]:
    for word in words:
        if not (word.isascii() and word.isdigit()):
            raise click.UsageError(
                _("“{typed}” is not one of: {choices}.", typed=excerpt(word), choices=f"1, 2…, {_ALL}")
            )
    return list(dict.fromkeys(map(int, words)))


def _chosen(waiting: list[Received], words: Sequence[str]) -> list[Received]:
    by_number = {item.id: item for item in waiting}
    numbers = _numbers(words)
    for number in numbers:
        if number not in by_number:
            raise RefusalError(_("Mail {number} is not waiting.", number=number))
    return [by_number[number] for number in numbers]


def _run_round(campaign: RealmCampaign) -> list[str]:
    """Run a round, print its news, and return its problems."""
    from voevoda.realm.post.home import NotHomeError
    from voevoda.realm.post.round import run_round

    try:
        result = run_round(campaign)
    except NotHomeError as refusal:
        raise RefusalError(*refusal.problems, f"voevoda mail {campaign.path} --take-over") from None
    print_lines(result.news)
    if result.has_fetched and not result.news:
        print_lines([_("There is no new mail.")])
    if result.is_login_refused:
        return [*result.problems, f"voevoda mailbox {campaign.path} --new-password"]
    return [*result.problems, _("Nothing is lost. Run the command again.")] if result.problems else []


def _print_waiting(campaign: RealmCampaign) -> None:
    world = campaign.game.world
    lines = []
    if waiting := open_mail.waiting_mail(campaign):
        lines.append(_("Waiting for you (--take N, --leave N):"))
        for item in waiting:
            lines.append(f"  {item.id}. {post_wording.describe_received(item, world)}")
            if item.application:
                lines += [f"     > {excerpt(line, 500)}" for line in item.text.splitlines()]
    if unsent := open_mail.unsent_mail(campaign):
        lines.append(_("In the outbox (--send N, --drop N):"))
        lines += [f"  {message.id}. {post_wording.describe_unsent(campaign, message)}" for message in unsent]
    if not world.winner:
        lines += describe_awaited_orders(world, campaign.draft)
    print_lines(lines)
    print_lines(post_wording.describe_shared_addresses(world), warning=True)
    if campaign.post.mailbox:
        print_lines(post_wording.describe_states_without_address(world), warning=True)


def mailbox(game: Path, settings: dict[str, str], *, asks_password: bool, off: bool, forget: bool) -> None:
    """Show the game's mailbox, after changing whichever of its settings are given."""
    with RealmCampaign(game) as campaign:
        if off or forget:
            from voevoda.realm.post.settings import remove_mailbox

            remove_mailbox(campaign, forgets_password=forget)
        elif settings or asks_password:
            _set_mailbox(campaign, settings, asks_password=asks_password)
        print_lines([_describe_mailbox(campaign.post.mailbox)])


def _set_mailbox(campaign: RealmCampaign, settings: dict[str, str], *, asks_password: bool) -> None:
    from voevoda.mail.passwords import saved_password
    from voevoda.realm.post.settings import make_account, set_mailbox, settings_of

    settings = settings_of(campaign) | settings
    for name in ("address", "imap", "smtp"):
        if not settings.get(name):
            raise click.UsageError(_("{name} is missing.", name=f"--{name}"))
    account = make_account(**settings)
    has_password = bool(saved_password(account))  # with no keyring this refuses, before anything is typed
    set_mailbox(campaign, account, _ask_password() if asks_password or not has_password else "")


def _ask_password() -> str:
    """Read the password from the terminal or from a pipe. Other users can see a command's own words."""
    if sys.stdin.isatty():
        return str(click.prompt(_("The mailbox's password"), hide_input=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


def _describe_mailbox(mailbox: Mailbox | None) -> str:
    if mailbox is None:
        return _("The game has no mailbox, and opens no connection.")
    account = mailbox.account
    return f"{account.address} · IMAP {account.imap} · SMTP {account.smtp} · {account.folder}"


def deadline(game: Path, when: str, days: int | None, *, off: bool) -> None:
    """Show the current turn's deadline, after setting it if that is asked for."""
    with RealmCampaign(game) as campaign:
        deadlines = campaign.deadlines
        if when or off or days is not None:
            instant = read_deadline(when) if when else campaign.deadline
            if instant is None and not off:
                raise click.UsageError(_("{name} is missing.", name="WHEN"))
            deadlines.set(campaign.turn, None if off else instant, deadlines.days if days is None else days)
        lines = [post_wording.describe_deadline(campaign)]
        if campaign.deadline:
            lines.append(
                ngettext("Each commit moves it on by {n} day.", "Each commit moves it on by {n} days.", deadlines.days)
            )
        print_lines(lines)
