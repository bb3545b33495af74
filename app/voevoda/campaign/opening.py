"""Opens a campaign of any rule set."""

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
