"""A position is exported as a scenario."""

from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.scenario_writer import write_scenario
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.rule_values import value_at, with_value
from voevoda.war.text.house_rules import rule_groups


def test_an_export_leaves_the_masters_own_map_alone(campaign, tmp_path):
    masters_map = tmp_path / "out.geojson"
    masters_map.write_text("mine")
    for _attempt in range(2):
        _scenario, exported_map = write_scenario(campaign.game, campaign.geometry(), tmp_path / "out.toml")
        assert exported_map.name == "out-2.geojson"
    assert masters_map.read_text() == "mine"


def with_every_flag_and_number_changed(rules):
    paths = [row.path for group in rule_groups(rules) for row in group.rows]
    for path in paths:
        value = value_at(rules, path)
        if isinstance(value, bool):
            rules = with_value(rules, path, not value)
        elif isinstance(value, int):
            rules = with_value(rules, path, value + 1)
    return rules


def test_an_exported_scenario_starts_the_same_campaign(campaign, tmp_path):
    state = campaign.game.state
    faction = replace(state.factions["red"], name=Name('"Red"\\'), emblem="M50 0L100 100L0 100Z", language="ru")
    hall = state.counties["A1"].enterprises[1]
    campaign.do_deeds(
        deeds.SetRules(with_every_flag_and_number_changed(campaign.game.rules)),
        deeds.PutFaction(faction),
        deeds.SetStanding("W1", StandingOrder("patrol", ("E2", "E5"))),
        deeds.PutEnterprise("A1", hall.id, "headquarters", hall.name, ("attack",)),
        deeds.Treaty("gold", "red", "alliance"),
        deeds.ChangeCounty("A1", holder=None, fort=0),
    )
    write_scenario(campaign.game, campaign.geometry(), tmp_path / "out.toml")
    again = read_scenario(tmp_path / "out.toml").game
    assert again.rules == campaign.game.rules
    assert again.state == campaign.game.state
    assert again.board.sectors == campaign.game.board.sectors
    assert again.board.links == campaign.game.board.links
