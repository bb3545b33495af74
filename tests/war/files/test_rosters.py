"""Rosters are written as sheets, and read back as deeds."""

import pytest

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_deeds import CodeMakers, deeds_from_rows
from voevoda.war.files.roster_rows import COLUMNS
from voevoda.war.files.roster_sheets import read_roster, write_roster
from voevoda.war.rules.model import deeds


def changes(campaign, roster, source):
    fresh = CodeMakers(campaign.new_unit_code, campaign.new_serial, campaign.new_enterprise_id)
    return deeds_from_rows(campaign.game, roster, read_roster(roster, source), fresh, "")


@pytest.mark.parametrize("suffix", ["xlsx", "csv", "tsv"])
@pytest.mark.parametrize("roster", COLUMNS)
def test_an_exported_table_changes_nothing_in_the_other_language(campaign, roster, suffix, tmp_path):
    campaign.do_deeds(deeds.ChangeUnit("L1", name=Name("=1+1"), owner=Name("007")))
    path = tmp_path / f"table.{suffix}"
    with using_language("ru"):
        write_roster(campaign.game, roster, path)
    assert len(read_roster(roster, Source.read(path))) > 5
    assert changes(campaign, roster, Source.read(path)) == []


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
    places = [problem.split(":")[0] for problem in refusal.value.problems]
    assert places == ["Paste, row 3", "Paste, row 4", "Paste, row 5"]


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
