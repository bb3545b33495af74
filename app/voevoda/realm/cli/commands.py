"""What the commands that every rule set has do with a Realm campaign. Qt is loaded only for writing reports."""

from collections.abc import Sequence
from pathlib import Path

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.base.output import print_json, print_lines
from voevoda.base.toml_file import TomlFile
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.intake import describe_set_apart, read_inbox, store_inbox
from voevoda.realm.campaign.json_output import turn_json, view_json
from voevoda.realm.campaign.post_wording import describe_missed_orders
from voevoda.realm.campaign.wording import describe_awaited_orders, describe_no_longer_applying
from voevoda.realm.cli import output, setup
from voevoda.realm.cli.replies import write_replies
from voevoda.realm.files.inbox import Inbox
from voevoda.realm.files.mail import read_mails
from voevoda.realm.files.scenario import read_scenario
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.turn.order_preview import OrderPreview, preview_orders
from voevoda.realm.rules.visibility.secrecy import ViewBuilder, master_view
from voevoda.realm.text.names import Names
from voevoda.realm.text.order_check import describe_skipped_lines
from voevoda.ruleset import OrdersOptions, ReportOptions


def new(game: Path, scenario: TomlFile) -> None:
    """Make a campaign from a scenario."""
    setup.create_campaign(game, read_scenario(scenario))


def orders(game: Path, files: Sequence[Path], options: OrdersOptions) -> None:
    """Store each state's newest letter from some files of mail, and warn of the lines that would be skipped."""
    with RealmCampaign(game) as campaign:
        campaign.refuse_if_over()
        inbox = _read_inbox(campaign, files, options)
        view_builder = ViewBuilder(campaign.game)
        views = {code: view_builder.view(code) for code in inbox.letters}
        if options.replies:
            write_replies(campaign, inbox, views, options.replies)
        if not options.check:
            store_inbox(campaign, inbox)
        if not inbox.has_orders:
            raise RefusalError(*inbox.problems, _("No orders were stored."))
        print_lines([*inbox.problems, *inbox.remarks, *describe_set_apart(campaign, inbox)], warning=True)
        if inbox.late:
            print_lines([_("To take late letters: voevoda mail {file} --take all", file=game)], warning=True)
        for code, letter in inbox.letters.items():
            print_check(letter, views[code])
        if options.check or (inbox.late and not inbox.letters):
            print_lines([_("No orders were stored.")])
        elif not inbox.letters:
            print_lines([_("There are no new orders.")])
        print_lines(describe_awaited_orders(campaign.game.world, campaign.draft))


def _read_inbox(campaign: RealmCampaign, files: Sequence[Path], options: OrdersOptions) -> Inbox:
    problems: list[str] = []
    mails = read_mails(files, problems, options.encoding)
    if options.check:  # a letter that is only being checked is not passed over, whatever is stored
        return Inbox(campaign.game.world, {}, mails, problems)
    return read_inbox(campaign, mails, problems, anyway=options.anyway)


def print_check(letter: Letter, view: View) -> OrderPreview:
    """Print the lines of a letter that would be skipped, and how many commands it has. Return what was found."""
    preview = preview_orders(view, letter.body)
    faults = describe_skipped_lines(view, preview.faults)
    print_lines([f"{letter.source}: {fault}" for fault in faults], warning=True)
    summary = ngettext(
        "{state}: {n} command for turn {turn}.",
        "{state}: {n} commands for turn {turn}.",
        len(Parser(view.rules).read(letter.body)),
        state=Names(view).state(letter.state),
        turn=view.world.turn,
    )
    print_lines([summary])
    return preview


def resolve(game: Path, *, commit: bool, as_json: bool) -> None:
    """Play the current turn and print it. It is kept only if `commit` is true."""
    with RealmCampaign(game) as campaign:
        campaign.refuse_if_over()
        warnings = [
            *describe_awaited_orders(campaign.game.world, campaign.draft),
            *describe_missed_orders(campaign),
            *describe_no_longer_applying(campaign.current),
        ]
        turn = campaign.commit() if commit else campaign.preview()
        if commit and campaign.post.mailbox:
            warnings.append(_("The reports are in the outbox. To send them: voevoda mail {file}", file=game))
        print_lines([*warnings, *campaign.backup_warnings], warning=True)
    if as_json:
        print_json(turn_json(turn, committed=commit))
    else:
        print_lines(output.turn_text(turn, committed=commit))


def show(game: Path, turn: int | None, *, as_json: bool) -> None:
    """Print the position before a turn is played, by default the current one."""
    with RealmCampaign(game) as campaign:
        view = master_view(campaign.game if turn is None else campaign.game_at(turn))
    if as_json:
        print_json(view_json(view))
    else:
        print_lines(output.game_text(view))


def report(game: Path, folder: Path, options: ReportOptions) -> None:
    """Write each state's report of a turn to a file of its own."""
    from voevoda.documents.sheet import Paper
    from voevoda.realm.printing.delivery import ReportWriter, describe_unaddressed, letter_warnings

    if options.short:
        raise RefusalError(_("A Realm report has no short form."))
    with RealmCampaign(game) as campaign:
        writer = ReportWriter(campaign, Paper(options.paper, options.mono))
        packets = writer.packets(options.turn)
        print_lines(writer.write(packets, folder, options.file_format))
        if options.file_format == "eml":
            print_lines(describe_unaddressed(packets), warning=True)
        elif options.file_format == "pdf":
            print_lines(letter_warnings(packets), warning=True)
