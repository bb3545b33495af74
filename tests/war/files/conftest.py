import pytest

from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.scenario import read_scenario


@pytest.fixture
def campaign(tmp_path):
    """The demo's scenario as a campaign, with no card entered."""
    with Campaign.create(tmp_path / "game.voevoda", *read_scenario(SCENARIO)) as campaign:
        yield campaign
