"""What War puts in the menus. Those that need no campaign are there on the first screen too."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from voevoda.console.core.host import Host
from voevoda.console.core.screen import Item, Menu
from voevoda.console.war.session import Session
from voevoda.language import _
from voevoda.war.rules import default_rules

if TYPE_CHECKING:
    from voevoda.console.war.screen import Screen


def usual_items(menu: Menu, host: Host, screen: "Screen | None" = None) -> list[Item]:
    return {
        "tools": [
            Item(_("Battle calculator"), partial(_calculate, host, screen), ("Ctrl+B",)),
            Item(_("Ask again how I type codes"), partial(host.preferences.change, keys_first=None), (), False),
        ],
        "help": [
            Item(_("A sheet for the table"), partial(host.show_manual, "table"), (), False),
            Item(_("A guide for players"), partial(host.show_manual, "players"), (), False),
        ],
    }.get(menu, [])


def _calculate(host: Host, screen: "Screen | None") -> None:
    from voevoda.console.war.resolver.calculator import Calculator

    calculator = Calculator(screen.session.game.rules if screen else default_rules(), host.theme, host.window())
    if screen:
        calculator.close_with_secrets(screen.session, screen.curtain.draw)
    calculator.show()


def export_scenario(session: Session, host: Host, turn: int | None = None) -> None:
    from voevoda.exchange.war.scenario_writer import write_scenario

    campaign, kinds = session.campaign, f"{_('Scenarios')} (*.toml)"
    game, usual = campaign.game_at(turn or campaign.turn), str(campaign.path.with_suffix(".toml"))
    if name := QFileDialog.getSaveFileName(host.window(), _("Export as a scenario"), usual, kinds)[0]:
        path = Path(name.removesuffix(".toml") + ".toml")
        session.try_to(lambda: write_scenario(game, campaign.chart(game.board), path), _("Saved as {file}", file=path))
