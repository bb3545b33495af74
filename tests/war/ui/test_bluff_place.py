"""The counter's own suggestions do not tell a bluff from an army (I2)."""

from tests.master import Master
from tests.war.games import campaign_of


def test_a_bluff_bought_with_the_defaults_appears_where_an_army_would(qtbot, tmp_path):
    counties = {"A1": {"holder": "red"}, "A2": {"holder": "red", "enterprises": {"Camp": "barracks"}}}
    factions = {"red": {"name": "Red", "treasury": 20}}
    campaign_of(tmp_path / "game.voevoda", counties=counties, factions=factions).close()
    master = Master(tmp_path / "game.voevoda")
    master.press("Ctrl+2", "1", "B", "Return", "A", "Return")
    places = {unit.kind: unit.at for unit in master.campaign.game.state.units.values()}
    master.close()
    assert places == {"bluff": "A2", "army": "A2"}
