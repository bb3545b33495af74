"""Makes the console of each rule set. Realm is loaded only when it is needed."""

from voevoda.campaign.core.campaign import SomeCampaign
from voevoda.campaign.war import Campaign
from voevoda.console.core.host import Host
from voevoda.console.core.session import SomeSession
from voevoda.console.preferences import Preferences
from voevoda.console.war.session import Session


def session_of(campaign: SomeCampaign, preferences: Preferences) -> SomeSession:
    if isinstance(campaign, Campaign):
        return Session(campaign, preferences)
    from voevoda.campaign.realm.campaign import RealmCampaign
    from voevoda.console.realm.session import RealmSession

    assert isinstance(campaign, RealmCampaign)
    return RealmSession(campaign, preferences)


def new_realm(host: Host) -> None:
    from voevoda.console.realm.founding import FoundingDialog

    FoundingDialog(host).open()


def realm_demo(host: Host) -> None:
    from voevoda.realm_demo import fresh_realm_demo

    host.take_up(fresh_realm_demo)
