import pytest

from tests.war.games import campaign_of
from voevoda.war.printing.print_queue import PrintQueue


@pytest.fixture
def start(tmp_path):
    """A function that makes a small campaign, and returns it with its print queue."""
    campaigns = []

    def start(*args, **more):
        campaigns.append(campaign_of(tmp_path / f"g{len(campaigns)}.voevoda", *args, **more))
        return campaigns[-1], PrintQueue(campaigns[-1])

    yield start
    for campaign in campaigns:
        campaign.close()
