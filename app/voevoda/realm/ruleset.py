"""Realm, as the command line and the window see it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voevoda.ruleset import CampaignUi, Commands, RuleSet

if TYPE_CHECKING:
    from voevoda.base.toml_file import TomlFile
    from voevoda.realm.campaign.campaign import RealmCampaign
    from voevoda.ui.host import Host
    from voevoda.ui.menu_items import MenuItem, MenuName


def _open_campaign(path: Path) -> "RealmCampaign":
    from voevoda.realm.campaign.campaign import RealmCampaign

    return RealmCampaign(path)


def _read_scenario(file: "TomlFile") -> Callable[[Path], "RealmCampaign"]:
    from voevoda.realm.campaign.campaign import RealmCampaign
    from voevoda.realm.files.scenario import read_scenario

    game = read_scenario(file).make_game()
    return lambda path: RealmCampaign.create(path, game)


def _open_demo() -> "RealmCampaign":
    from voevoda.realm.campaign.demo import open_unplayed_demo

    return open_unplayed_demo()


def _load_commands() -> Commands:
    from voevoda.realm.cli import commands

    return commands


def _load_ui() -> "CampaignUi[RealmCampaign]":
    from voevoda.realm.ui.screen import RealmScreen
    from voevoda.realm.ui.session import RealmSession

    return CampaignUi(RealmSession, RealmScreen)


def _set_up_campaign(host: "Host") -> None:
    from voevoda.realm.ui.new_game import NewGameDialog

    NewGameDialog(host).open()


def _menu_items(_menu: "MenuName", _host: "Host") -> list["MenuItem"]:
    return []


REALM = RuleSet(
    name="realm",
    open_campaign=_open_campaign,
    read_scenario=_read_scenario,
    open_demo=_open_demo,
    load_commands=_load_commands,
    load_ui=_load_ui,
    set_up_campaign=_set_up_campaign,
    menu_items=_menu_items,
)
