"""Opening a campaign, and scenarios in and out, through the system's file dialogs."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.campaign import SUFFIX
from voevoda.campaign.war import Campaign
from voevoda.console.preferences import Preferences
from voevoda.console.war.session import Session
from voevoda.demo import SCENARIO
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.tabletop.table import SUFFIX as TABLE_SUFFIX


class Host(Protocol):
    preferences: Preferences
    session: Session | None

    def window(self) -> QWidget: ...
    def folder(self) -> str: ...
    def refuse(self, *problems: str) -> None: ...
    def open_file(self, path: Path) -> None: ...
    def ask_campaign_file(self, stem: str) -> Path | None: ...
    def take_up(self, opening: Callable[[], Campaign]) -> None: ...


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
        from voevoda.exchange.war.scenario import read_scenario

        kinds = f"{_('Scenarios')} (*.toml);;{_('All files')} (*)"
        start = self._host.folder() if self._host.preferences.now.recent else str(SCENARIO.parent)
        chosen = QFileDialog.getOpenFileName(self._host.window(), _("Choose a scenario"), start, kinds)[0]
        if not chosen:
            return
        try:
            scenario = read_scenario(Path(chosen))
        except RefusalError as refusal:
            self._host.refuse(*refusal.problems)
            return
        if path := self._host.ask_campaign_file(Path(chosen).stem):
            self._host.take_up(lambda: Campaign.create(path, *scenario))

    def export_scenario(self, turn: int | None = None) -> None:
        from voevoda.exchange.war.scenario_writer import write_scenario

        if session := self._host.session:
            campaign, kinds = session.campaign, f"{_('Scenarios')} (*.toml)"
            game, usual = campaign.game_at(turn or campaign.turn), str(campaign.path.with_suffix(".toml"))
            if name := QFileDialog.getSaveFileName(self._host.window(), _("Export as a scenario"), usual, kinds)[0]:
                path = Path(name.removesuffix(".toml") + ".toml")
                session.try_to(
                    lambda: write_scenario(game, campaign.chart(game.board), path), _("Saved as {file}", file=path)
                )
