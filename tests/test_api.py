"""What a script can do with people, resources and kinds: through `voevoda.api`, and through the SQL views."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.released.recorder import unpack_fixture
from voevoda.api import Campaign, RefusalError
from voevoda.cli import run
from voevoda.war.files.rules_file import read_rules_file

NEW_VIEWS = ("people", "goods", "enterprises", "unit_owners", "kinds")


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("api") / "large.voevoda"
    Campaign.demo(path, large=True).close()
    return path


@pytest.fixture
def large(large_file, tmp_path):
    with Campaign(shutil.copy(large_file, tmp_path)) as campaign:
        yield campaign


def rows_of(path, query, *parameters):
    with closing(sqlite3.connect(path)) as database:
        return sorted(database.execute(query, parameters), key=repr)


def test_a_report_and_a_slip_are_the_texts_that_the_command_writes(large, large_file, tmp_path):
    assert run(["report", str(large_file), "--out", str(tmp_path), "--format", "txt", "--people", "--turn", "2"]) == 0
    assert large.report("vale", 2) == (tmp_path / "vale.txt").read_text("utf-8")
    assert large.slip("fedot", 2) == (tmp_path / "people" / "fedot.txt").read_text("utf-8")


def test_a_paper_can_be_had_in_russian(large):
    assert large.slip("fedot", language="ru").startswith("мельник Федот\nЛисток")
    assert "ВАШИ ОТРЯДЫ И КАРТОЧКИ" in large.report("vale", short=True, language="ru")


def test_reading_papers_loads_no_qt(large_file):
    script = "import sys, voevoda.api as api; c = api.Campaign(sys.argv[1]); c.slip('fedot'); c.report('vale'); "
    script += "sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, large_file], check=False).returncode == 0


def test_a_grant_reaches_a_faction_or_a_person(large):
    before = large.show()
    large.grant("vale", 3)
    large.grant("fedot", {"iron": 2, "coins": -1})
    after = large.show()
    assert after["factions"]["vale"]["treasury"] == before["factions"]["vale"]["treasury"] + 3
    assert after["people"]["fedot"]["stock"]["iron"] == before["people"]["fedot"]["stock"]["iron"] + 2
    assert after["people"]["fedot"]["treasury"] == before["people"]["fedot"]["treasury"] - 1


@pytest.mark.parametrize(
    "call",
    [
        lambda campaign: campaign.grant("nobody", 1),
        lambda campaign: campaign.grant("fedot", {"iron": 1, "mithril": 1}),
        lambda campaign: campaign.grant("fedot", {"iron": 1, "coins": -999}),
        lambda campaign: campaign.grant("fedot", 10**30),
        lambda campaign: campaign.slip("nobody"),
        lambda campaign: campaign.slip("fedot", 9),
        lambda campaign: campaign.report("nobody"),
        lambda campaign: campaign.report("vale", -1),
        lambda campaign: campaign.report("vale", language="fr"),
    ],
)
def test_bad_input_is_refused_with_nothing_changed(large, call):
    before = large.show()
    with pytest.raises(RefusalError):
        call(large)
    assert large.show() == before


def test_an_exported_scenario_and_exported_rules_carry_the_masters_own_game(large, tmp_path):
    scenario, _map = large.export(tmp_path / "next.toml")
    with Campaign.create(tmp_path / "next.voevoda", scenario) as copy:
        assert copy.show()["people"] == large.show(1)["people"]
    large.export_rules(tmp_path / "rules.toml")
    assert list(read_rules_file(tmp_path / "rules.toml").kinds) == list(large.show()["kinds"])


def rows_from_json(shown):
    """Return what each view should hold of a position, as `show` gives it."""
    purses = [(key, None, faction) for key, faction in shown["factions"].items()]
    purses += [(person["faction"], key, person) for key, person in shown["people"].items()]
    return {
        "SELECT id, name, faction, leader FROM people": [
            (key, person["name"], person["faction"], int(person["leader"])) for key, person in shown["people"].items()
        ],
        "SELECT faction, person, resource, amount FROM goods": [
            (faction, person, resource, amount)
            for faction, person, purse in purses
            for resource, amount in {"coins": purse["treasury"], **purse["stock"]}.items()
            if amount or resource == "coins"
        ],
        "SELECT county, faction, name, kind, owner FROM enterprises": [
            (code, county["holder"], works["name"], works["kind"], works["owner"] or None)
            for code, county in shown["counties"].items()
            for works in county["works"]
        ],
        "SELECT code, name, owner FROM unit_owners": [
            (code, unit["name"] or None, unit["owner"] or None) for code, unit in shown["units"].items()
        ],
        "SELECT kind, name FROM kinds": [(key, kind["name"]) for key, kind in shown["kinds"].items()],
    }


def assert_views_agree(path, turn, shown):
    for query, rows in rows_from_json(shown).items():
        assert rows, query
        assert rows_of(path, f"{query} WHERE turn = ?", turn) == sorted(rows, key=repr), query


@pytest.mark.parametrize("turn", [1, 4])
def test_the_views_agree_with_show(large, large_file, turn):
    assert_views_agree(large_file, turn, large.show(turn))


def test_a_released_campaign_gains_the_views_at_its_next_commit(tmp_path):
    path = unpack_fixture("war.voevoda", tmp_path)
    with Campaign(path) as campaign:
        campaign.resolve(commit=True)
        assert_views_agree(path, campaign.turn, campaign.show())
    assert rows_of(path, "SELECT count(*) > 0 FROM unit_owners WHERE turn = 1") == [(1,)]


def test_the_views_of_a_realm_campaign_are_empty(tmp_path):
    path = unpack_fixture("realm.voevoda", tmp_path)
    assert run(["resolve", str(path), "--commit"]) == 0
    assert [view for view in NEW_VIEWS if rows_of(path, f"SELECT * FROM {view}")] == []
