import pytest
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, speaking
from voevoda.war.campaign import Campaign
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_sheets import read_roster, write_roster
from voevoda.war.files.rosters import COLUMNS, Fresh, deeds_from
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.scenario_writer import write_scenario
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.text.house_rules import groups_of, value_of, with_value


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "game.voevoda", *read_scenario(SCENARIO)) as campaign:
        yield campaign


def changes(campaign, roster, source):
    fresh = Fresh(campaign.fresh_code, campaign.fresh_serial, campaign.fresh_enterprise)
    return deeds_from(campaign.game, roster, read_roster(roster, source), fresh, "")


@pytest.mark.parametrize("suffix", ["xlsx", "csv", "tsv"])
@pytest.mark.parametrize("roster", COLUMNS)
def test_an_exported_table_changes_nothing_in_the_other_language(campaign, roster, suffix, tmp_path):
    campaign.do(deeds.ChangeUnit("L1", name=Name("=1+1"), owner=Name("007")))
    with speaking("ru"):
        write_roster(campaign.game, roster, path := tmp_path / f"table.{suffix}")
    assert len(read_roster(roster, Source.of(path))) > 5
    assert changes(campaign, roster, Source.of(path)) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_sheet_is_read_as_it_was_meant(campaign, encoding):
    text = (
        "Наши войска\r\n\r\nМесто;Сила;Код;Фракция;Род\r\nа3 ;2,0;Д1;;\r\nКремни;;Q7;РЯБИНОВАЯ МАРКА;,kta\r\n;;;;\r\n"
    )
    assert changes(campaign, "units", Source("units.csv", text.encode(encoding))) == [
        deeds.ChangeUnit("L1", at="A3"),
        deeds.PlaceUnit("Q7", "red", "bluff", 0, "A5"),
    ]


def test_every_wrong_row_is_named(campaign):
    text = b"faction\tplace\tstrength\nred\tA3\t1\nredd\tA3\t1\nred\tS1\t1\nred\tA3\tmany"
    with pytest.raises(RefusalError) as refusal:
        changes(campaign, "units", Source("Paste", text))
    assert [problem.split(":")[0] for problem in refusal.value.problems] == [f"Paste, row {n}" for n in (3, 4, 5)]


@pytest.mark.parametrize(
    ("roster", "text", "cause"),
    [
        ("units", "Faction;Knid;Place\nred;scouts;A1", "“Knid” meant to be “Kind”"),
        ("units", "Code;Faction;Place\nQ7;red;A1\nq7;red;A2", "row 3: Q7 is in an earlier row"),
        ("enterprises", "County;Name\nA1;Mill\nA1;mill", "row 3: A1 mill is in an earlier row"),
        ("enterprises", "County;Kind\nA1;market", "barracks, shipyard"),
        ("enterprises", "County;Kind;Makes\nA1;barracks;attack", "Only a headquarters"),
    ],
)
def test_a_likely_slip_is_not_passed_over(campaign, roster, text, cause):
    with pytest.raises(RefusalError, match=cause):
        changes(campaign, roster, Source("Paste", text.encode()))


def test_an_export_leaves_the_masters_own_map_alone(campaign, tmp_path):
    (own := tmp_path / "out.geojson").write_text("mine")
    for _twice in range(2):
        assert write_scenario(campaign.game, campaign.chart(), tmp_path / "out.toml")[1].name == "out-2.geojson"
    assert own.read_text() == "mine"


def test_an_exported_scenario_starts_the_same_campaign(campaign, tmp_path):
    rules = campaign.game.rules
    for setting in (setting for group in groups_of(rules) for setting in group.settings):
        if isinstance(value := value_of(rules, setting.path), int):
            rules = with_value(rules, setting.path, not value if isinstance(value, bool) else value + 1)
    look = replace(
        campaign.game.state.factions["red"], name=Name('"Red"\\'), emblem="M50 0L100 100L0 100Z", language="ru"
    )
    hall = campaign.game.state.counties["A1"].enterprises[1]
    campaign.do(
        deeds.SetRules(rules),
        deeds.PutFaction(look),
        deeds.SetStanding("W1", StandingOrder("patrol", ("E2", "E5"))),
        deeds.PutEnterprise("A1", hall.id, "headquarters", hall.name, ("attack",)),
        deeds.Treaty("gold", "red", "alliance"),
        deeds.ChangeCounty("A1", holder=None, fort=0),
    )
    write_scenario(campaign.game, campaign.chart(), tmp_path / "out.toml")
    again = read_scenario(tmp_path / "out.toml").game
    assert (again.rules, again.state) == (campaign.game.rules, campaign.game.state)
    assert (again.board.sectors, again.board.links) == (campaign.game.board.sectors, campaign.game.board.links)
