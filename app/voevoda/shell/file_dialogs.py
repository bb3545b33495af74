"""Opens, makes and restores campaigns and tables, through the system's file dialogs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QStandardPaths

from voevoda.base.language import _
from voevoda.base.paths import bundled_path
from voevoda.maps.formats.file_names import MAP_PATTERNS
from voevoda.shell.rulesets import open_campaign, rule_set_named
from voevoda.shell.shell_host import ShellHost
from voevoda.storage import SUFFIX, backups
from voevoda.storage.campaign import OpenCampaign
from voevoda.tabletop import SUFFIX as TABLE_SUFFIX


def _ask_existing_file(host: ShellHost, title: str, folder: str, filters: str) -> Path | None:
    name, _filter = QtWidgets.QFileDialog.getOpenFileName(host.window(), title, folder, filters)
    return Path(name) if name else None


def _ask_new_file(host: ShellHost, title: str, stem: str, kind: str, suffix: str) -> Path | None:
    name, _filter = QtWidgets.QFileDialog.getSaveFileName(
        host.window(),
        title,
        str(Path(host.usual_folder(), stem + suffix)),
        f"{kind} (*{suffix})",
        options=QtWidgets.QFileDialog.Option.DontConfirmOverwrite,  # an existing file is refused in any case
    )
    return Path(name.removesuffix(suffix) + suffix) if name else None


def ask_campaign_file(host: ShellHost, stem: str) -> Path | None:
    """Ask where a new campaign is to be saved."""
    return _ask_new_file(host, _("Save the new campaign as"), stem, _("Campaigns"), SUFFIX)


def ask_backup_folder(host: ShellHost) -> Path | None:
    """Ask for the second folder that backups go to."""
    start = str(backups.second_folder() or host.usual_folder())
    name = QtWidgets.QFileDialog.getExistingDirectory(host.window(), _("A second folder for backups…"), start)
    return Path(name) if name else None


def choose_file_to_open(host: ShellHost) -> None:
    """Ask for a campaign, a map or a table, and open it."""
    filters = f"{_('Campaigns and maps')} (*{SUFFIX} *{TABLE_SUFFIX} {MAP_PATTERNS});;{_('All files')} (*)"
    path = _ask_existing_file(host, _("Open a campaign"), host.usual_folder(), filters)
    if path:
        host.open_file(path)


def ask_reports(host: ShellHost) -> list[Path]:
    """Ask for the ZIPs of a Realm player's reports."""
    downloads = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation)
    names, _filter = QtWidgets.QFileDialog.getOpenFileNames(host.window(), _("Add a report…"), downloads, "ZIP (*.zip)")
    return [Path(name) for name in names]


def new_table(host: ShellHost) -> None:
    """Ask where a new table of miniatures is to be saved, and open it."""
    path = _ask_new_file(host, _("Save the new table as"), _("Battle"), _("Miniatures"), TABLE_SUFFIX)
    if not path:
        return

    def create() -> Path:
        from voevoda.tabletop.files.table_file import TableFile

        return TableFile.create(path).path

    host.tasks.run(create, host.open_file)


def new_from_scenario(host: ShellHost) -> None:
    """Ask for a scenario and for the new campaign's file, and open that campaign."""
    filters = f"{_('Scenarios')} (*.toml);;{_('All files')} (*)"
    folder = host.usual_folder() if host.preferences.values.recent else str(bundled_path("resources", "demo"))
    scenario = _ask_existing_file(host, _("Choose a scenario"), folder, filters)
    if not scenario:
        return

    def read() -> Callable[[Path], OpenCampaign]:
        from voevoda.base.toml_file import TomlFile

        file = TomlFile(scenario)
        return rule_set_named(file.rule_set).read_scenario(file)

    def save(create: Callable[[Path], OpenCampaign]) -> None:
        path = ask_campaign_file(host, scenario.stem)
        if path:
            host.open_campaign_with(partial(create, path))

    host.tasks.run(read, save)


def choose_backup(host: ShellHost) -> None:
    """Ask for a backup, and restore it."""
    filters = f"{_('Campaigns')} (*{SUFFIX})"
    backup = _ask_existing_file(host, _("Restore a backup…"), str(backups.own_folder()), filters)
    if backup:
        restore_backup(host, backup)


def restore_backup(host: ShellHost, backup: Path) -> None:
    """Ask for a new file, copy the backup to it, and open it."""
    path = ask_campaign_file(host, backups.restored_stem(backup))
    if not path:
        return

    def restore() -> OpenCampaign:
        backups.restore(backup, path)
        return open_campaign(path)

    host.open_campaign_with(restore)
