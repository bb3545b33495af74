"""The window's side of not losing a game: backups, a new home for the file, and the log of errors."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from voevoda.campaign import backups
from voevoda.campaign.core.campaign import SomeCampaign
from voevoda.campaign.opening import open_campaign
from voevoda.console.core.host import Host
from voevoda.game.home import home
from voevoda.language import _

_LONGEST_LOG = 1_000_000


class Safety:
    def __init__(self, host: Host) -> None:
        self._host = host

    def choose_backup(self) -> None:
        kinds, start = f"{_('Campaigns')} (*.voevoda)", str(backups.own_folder())
        if name := QFileDialog.getOpenFileName(self._host.window(), _("Restore a backup…"), start, kinds)[0]:
            self.restore(Path(name))

    def restore(self, backup: Path) -> None:
        def restored(path: Path) -> SomeCampaign:
            backups.restore(backup, path)
            return open_campaign(path)

        if path := self._host.ask_campaign_file(f"{backup.parent.name.rpartition('-')[0]}-{_('restored')}".lstrip("-")):
            self._host.take_up(lambda: restored(path))

    def carry_on_elsewhere(self) -> None:
        session = self._host.session
        if session and (path := self._host.ask_campaign_file(f"{session.campaign.path.stem}-2")):
            self._host.take_up(lambda: session.lifeline.carry_to(path), is_same_game=True)
            if (carried := self._host.session) and carried is not session:
                carried.try_to(carried.campaign.back_up, _("The campaign goes on in {file}", file=path))

    def choose_second_folder(self) -> None:
        """The first copy is made at once, so that a folder that will not do is known now."""
        session, start = self._host.session, str(backups.second_folder() or self._host.folder())
        name = QFileDialog.getExistingDirectory(self._host.window(), _("A second folder for backups…"), start)
        if session and name:

            def choose() -> None:
                backups.name_second_folder(Path(name))
                session.campaign.back_up()

            session.try_to(choose, _("Backups now go to {folder} too.", folder=name))

    def forget_second_folder(self) -> None:
        if session := self._host.session:
            session.try_to(lambda: backups.name_second_folder(None), _("Backups now stay on this computer."))


def log_error(error: BaseException) -> Path:
    path, told = home() / "errors.log", "".join(traceback.format_exception(error))
    with suppress(OSError):  # the disk may be the very trouble
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LONGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S}\n{told}\n")
    return path
