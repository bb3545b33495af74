"""Opening a campaign, and starting one from a scenario, through the system's file dialogs."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from voevoda.campaign import SUFFIX
from voevoda.campaign.opening import read_any_scenario
from voevoda.console.core.host import Host
from voevoda.demo import SCENARIO
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.tabletop.table import SUFFIX as TABLE_SUFFIX


class FileDialogs:
    def __init__(self, host: Host) -> None:
        self._host = host

    def choose_campaign(self) -> None:
        kinds = f"{_('Campaigns and maps')} (*{SUFFIX} *.geojson *{TABLE_SUFFIX});;{_('All files')} (*)"
        if chosen := QFileDialog.getOpenFileName(self._host.window(), _("Open a campaign"), self._host.folder(), kinds)[
            0
        ]:
            self._host.open_file(Path(chosen))

    def new_table(self) -> None:
        from voevoda.exchange.table_file import TableFile

        usual, kinds = (
            str(Path(self._host.folder(), _("Battle") + TABLE_SUFFIX)),
            f"{_('Miniatures')} (*{TABLE_SUFFIX})",
        )
        option = QFileDialog.Option.DontConfirmOverwrite  # it is refused in any case
        if name := QFileDialog.getSaveFileName(
            self._host.window(), _("Save the new table as"), usual, kinds, options=option
        )[0]:
            try:
                self._host.open_file(TableFile.create(Path(name.removesuffix(TABLE_SUFFIX) + TABLE_SUFFIX)).path)
            except RefusalError as refusal:
                self._host.refuse(*refusal.problems)

    def new_from_scenario(self) -> None:
        kinds = f"{_('Scenarios')} (*.toml);;{_('All files')} (*)"
        start = self._host.folder() if self._host.preferences.now.recent else str(SCENARIO.parent)
        chosen = QFileDialog.getOpenFileName(self._host.window(), _("Choose a scenario"), start, kinds)[0]
        if not chosen:
            return
        try:
            create = read_any_scenario(Path(chosen))
        except RefusalError as refusal:
            self._host.refuse(*refusal.problems)
            return
        if path := self._host.ask_campaign_file(Path(chosen).stem):
            self._host.take_up(lambda: create(path))
