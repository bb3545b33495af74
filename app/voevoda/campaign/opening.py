"""Opens a campaign of any rule set."""

from collections.abc import Callable
from pathlib import Path

from voevoda.campaign.core.campaign import SomeCampaign
from voevoda.campaign.store import Store
from voevoda.campaign.war.campaign import Campaign


def rule_set_of(path: Path) -> str:
    return Store.peek(path, "SELECT rule_set FROM campaign")


def open_campaign(path: Path) -> SomeCampaign:
    """Realm is loaded only for a file that needs it."""
    if rule_set_of(path) != "realm":
        return Campaign(path)
    from voevoda.campaign.realm.campaign import RealmCampaign

    return RealmCampaign(path)


def read_any_scenario(path: Path) -> Callable[[Path], SomeCampaign]:
    """Gives what makes a campaign of it."""
    from voevoda.exchange.toml_file import TomlFile
    from voevoda.exchange.war.scenario import read_scenario

    if (file := TomlFile(path)).rule_set != "realm":
        scenario = read_scenario(path)
        return lambda place: Campaign.create(place, *scenario)
    from voevoda.campaign.realm.campaign import RealmCampaign
    from voevoda.exchange.realm.founding import read_founding

    game = read_founding(file).game()
    return lambda place: RealmCampaign.create(place, game)
