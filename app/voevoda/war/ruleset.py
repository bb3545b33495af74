"""War, as the command line and the window see it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voevoda.ruleset import CampaignUi, Commands, RuleSet

if TYPE_CHECKING:
    from voevoda.base.toml_file import TomlFile
    from voevoda.ui.host import Host
    from voevoda.ui.menu_items import MenuItem, MenuName
    from voevoda.war.campaign.campaign import Campaign


def _open_campaign(path: Path) -> "Campaign":
    from voevoda.war.campaign.campaign import Campaign

    return Campaign(path)


def _read_scenario(file: "TomlFile") -> Callable[[Path], "Campaign"]:
    from voevoda.war.campaign.campaign import Campaign
    from voevoda.war.files.scenario import read_scenario

    warnings: list[str] = []
    game, geometry = read_scenario(file.path, warnings.append)

    def create(path: Path) -> Campaign:
        campaign = Campaign.create(path, game, geometry)
        if warnings:
            campaign.backup_warnings.append("\n".join(warnings))  # the window tells these as it opens a campaign
        return campaign

    return create


def _open_demo() -> "Campaign":
    from voevoda.war.campaign.demo import open_unplayed_demo

    return open_unplayed_demo()


def open_large_demo() -> "Campaign":
    """Open War's second demo, which is a game of real size with its own troops, resources and people."""
    from voevoda.war.campaign.demo import LARGE_DEMO, open_unplayed_demo

    return open_unplayed_demo(LARGE_DEMO)


def _load_commands() -> Commands:
    from voevoda.war.cli import commands

    return commands


def _load_ui() -> "CampaignUi[Campaign]":
    from voevoda.war.ui.screen import WarScreen
    from voevoda.war.ui.session import WarSession

    return CampaignUi(WarSession, WarScreen)


def _set_up_campaign(host: "Host") -> None:
    host.choose_map_for_campaign()


def _menu_items(menu: "MenuName", host: "Host") -> list["MenuItem"]:
    from voevoda.war.ui.menu_items import items_without_campaign

    return items_without_campaign(menu, host)


WAR = RuleSet(
    name="war",
    open_campaign=_open_campaign,
    read_scenario=_read_scenario,
    open_demo=_open_demo,
    load_commands=_load_commands,
    load_ui=_load_ui,
    set_up_campaign=_set_up_campaign,
    menu_items=_menu_items,
)
