"""The command that lists a campaign's backups, and makes a new campaign file from one."""

from pathlib import Path

import click

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.output import print_lines
from voevoda.base.writing import free_name
from voevoda.cli.usage import PATH
from voevoda.shell.rulesets import open_campaign
from voevoda.storage import SUFFIX, backups
from voevoda.storage.store import Store


def add_restore(voevoda: click.Group) -> None:
    """Declare the command `voevoda restore`."""

    @voevoda.command(
        help=_("Make a new campaign file from a backup, or from a campaign's newest good one. It never overwrites.")
    )
    @click.argument("source", type=PATH, metavar="BACKUP|GAME")
    @click.argument("new", type=PATH, required=False, metavar="[NEW]")
    @click.option("--turn", type=int, metavar="N", help=_("Take the campaign's newest good backup of this turn."))
    @click.option("--list", "only_list", is_flag=True, help=_("List the campaign's backups, and change nothing."))
    def restore(source: Path, new: Path | None, turn: int | None, *, only_list: bool) -> None:
        is_one_backup = backups.has_backup_name(source) and not backups.backups_of(source)
        if is_one_backup and (only_list or turn is not None):
            raise click.UsageError(_("--list and --turn go with a campaign's file, and not with a backup."))
        if only_list:
            print_lines([f"{backup}: {backup.path}" for backup in _backups_of(source)])
        elif is_one_backup:
            _restore(source, new or free_name(Path(backups.restored_stem(source) + SUFFIX)))
        else:
            backup = _choose_backup(source, turn)
            _restore(backup, new or free_name(source.with_name(backups.restored_stem(backup) + SUFFIX)))


def _backups_of(campaign: Path) -> list[backups.Backup]:
    found = backups.backups_of(campaign)
    if not found:
        raise RefusalError(
            _(
                "{file}: there is no backup of a campaign at this path. Backups are in {folder}",
                file=campaign,
                folder=backups.own_folder(),
            )
        )
    return found


def _choose_backup(campaign: Path, turn: int | None) -> Path:
    """Return the newest backup that is not damaged, and warn of each newer one that is."""
    candidates = [backup for backup in _backups_of(campaign) if turn in (None, backup.turn)]
    if not candidates:
        raise RefusalError(_("{file}: there is no backup of turn {turn}. See --list.", file=campaign, turn=turn))
    for backup in candidates:
        try:
            Store.verify(backup.path)
        except RefusalError as refusal:
            print_lines(refusal.problems, warning=True)
        else:
            return backup.path
    raise RefusalError(_("{file}: every such backup is damaged.", file=campaign))


def _restore(backup: Path, new: Path) -> None:
    backups.restore(backup, new)
    with open_campaign(new) as campaign:
        print_lines(
            [_("{file} is at turn {turn}. It is a copy of {backup}", file=new, turn=campaign.turn, backup=backup)]
        )
