"""The commands of a War campaign's menus that open a dialog or another screen. Each loads its code when it is used."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6 import QtWidgets

from voevoda.base.language import _
from voevoda.ui.campaign.screen import BaseScreen
from voevoda.ui.host import Host
from voevoda.ui.widgets import Callback
from voevoda.war.ui.session import WarSession

if TYPE_CHECKING:
    from voevoda.war.ui.trials.ground import TrialSource


class CampaignCommands:
    """Opens the dialogs over a campaign's screen."""

    def __init__(self, session: WarSession, host: Host, screen: BaseScreen) -> None:
        self._session = session
        self._host = host
        self._screen = screen

    def open_seats_dialog(self) -> None:
        from voevoda.war.ui.computer.seats_dialog import open_seats_dialog

        open_seats_dialog(self._session, self._screen)

    def open_site_dialog(self, site_made: Callback) -> None:
        """Open the dialog of the local site, in place of any earlier one."""
        session = self._session

        def show(_module: object) -> None:
            from voevoda.war.ui.site.dialog import SiteDialog

            for earlier in self._screen.findChildren(SiteDialog):
                earlier.reject()
            if session.try_to(lambda: session.site):
                site_made()
                SiteDialog(session, self._screen, self._screen.privacy_switch.hide_secrets).show()

        session.tasks.run(partial(import_module, "voevoda.war.ui.site.dialog"), show)

    def open_calculator(self) -> None:
        from voevoda.war.ui.resolve.calculator import BattleCalculatorDialog

        calculator = BattleCalculatorDialog(self._session.game.rules, self._host.theme, self._host.window())
        calculator.close_with_secrets(self._session, self._screen.privacy_switch.hide_secrets)
        calculator.show()

    def open_trial(self) -> None:
        from voevoda.war.ui.trials.way_in import open_trial

        def read_source() -> "TrialSource":
            from voevoda.war.ui.trials.sources import running_campaign

            return running_campaign(self._session.campaign)

        open_trial(self._host, read_source, self._session)

    def export_scenario(self, turn: int | None = None) -> None:
        """Ask for a file, and save in it the position at the start of a turn, by default the current one."""
        campaign = self._session.campaign
        usual = str(campaign.path.with_suffix(".toml"))
        filters = f"{_('Scenarios')} (*.toml)"
        name, _filter = QtWidgets.QFileDialog.getSaveFileName(
            self._host.window(), _("Export as a scenario"), usual, filters
        )
        if not name:
            return
        path = Path(name.removesuffix(".toml") + ".toml")

        def export() -> None:
            from voevoda.war.files.scenario_writer import write_scenario

            game = campaign.game_at(turn or campaign.turn)
            write_scenario(game, campaign.geometry(game.board), path)

        self._session.run(export, _("Saved as {file}", file=path))
