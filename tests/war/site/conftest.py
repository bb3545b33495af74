import pytest

from tests.war.games import scenario_from_file, scenario_of
from tests.war.site.phones import ServedCampaign
from voevoda.war.campaign.campaign import Campaign


def small_scenario(**settings):
    """Return a game in which Red has a leader, and a miller who owns one army and one operation card."""
    scenario = scenario_of(
        "L1 2 A1, L2 B2, X1 fleet S1, T1 A4, T2 hidden scouts A5",
        "K1 red attack, K2 red breach, K3 blue attack",
        settings={"purses": True, "secrets": "owner", "units_per_barracks": 9, "raises_a_turn": 9} | settings,
        people={
            "king": {"name": "King", "faction": "red", "leader": True},
            "miller": {"name": "Miller", "faction": "red", "treasury": 30},
        },
        counties={"A1": {"holder": "red", "enterprises": {"Keep": "barracks"}}, "A4": {"holder": "blue"}},
    )
    scenario["units"]["L2"]["owner"] = "miller"
    scenario["cards"]["K2"]["owner"] = "miller"
    return scenario


@pytest.fixture
def game(tmp_path):
    """The path of a small campaign."""
    path = tmp_path / "game.voevoda"
    Campaign.create(path, *scenario_from_file(small_scenario())).close()
    return path


@pytest.fixture
def site(game):
    with ServedCampaign(game) as served:
        yield served
    assert served.troubles == []


@pytest.fixture
def red(site):
    return site.phone("faction", "red")


@pytest.fixture
def miller(site):
    return site.phone("person", "miller")


@pytest.fixture
def helper(site):
    return site.phone("helper", "1")
