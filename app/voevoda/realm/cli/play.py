"""`voevoda play --check`: a player's own check of a letter. It keeps nothing, and loads no Qt."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.output import print_lines
from voevoda.realm.cli.commands import print_check
from voevoda.realm.client.archive import read_archive
from voevoda.realm.files.inbox import Inbox
from voevoda.realm.files.mail import read_mails
from voevoda.realm.rules.model.view import View


def check(archives: Sequence[Path], orders: Path) -> int:
    """Print what the master's check would say of a letter, and return 1 if any of its commands would be skipped."""
    view = _newest_view(archives)
    file_problems: list[str] = []
    mails = read_mails([orders], file_problems)
    # The others' passwords are blank in a view, and a letter must not pass for theirs.
    world = replace(view.world, states={view.reader: view.world.states[view.reader]})
    if world.winner:
        raise RefusalError(_("The game is over for you, and no more orders are taken."))
    inbox = Inbox(world, {}, mails, file_problems)
    if not inbox.has_orders:
        raise RefusalError(*inbox.problems, _("No orders were stored."))
    print_lines([*inbox.problems, *inbox.remarks], warning=True)
    if not inbox.letters:  # it only asks for reports
        return 0 if inbox.requests else 1
    preview = print_check(inbox.letters[view.reader], view)
    return 1 if preview.skipped else 0


def _newest_view(archives: Sequence[Path]) -> View:
    reports = [received.report for path in archives for received in read_archive(path)]
    if len({(report.view.world.name, report.view.reader) for report in reports}) > 1:
        raise RefusalError(_("These reports are of different games or states. Give those of one."))
    return max(reversed(reports), key=lambda report: report.turn).view
