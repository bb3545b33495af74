"""A blank sheet's stamp, a table's unknown columns and a scenario's twins, on the command line and from Python."""

import csv
import io
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.cli.test_commands import voevoda  # noqa: F401
from voevoda import api
from voevoda.war.campaign.campaign import Campaign

# ruff: noqa: F811

FORMS = ["xlsx", "csv", "tsv"]
TWINS = 'map.land = ["A1"]\nfactions.east.name = "League"\nfactions.west.name = "League"'


def filled_sheet(voevoda, form, language="en"):
    """Write a sheet, fill in its first box as a script or a spreadsheet would, and return its name."""
    path = Path(f"sheet.{form}")
    voevoda(f"--lang {language} sheet g.voevoda {path}")
    if form == "xlsx":
        book = load_workbook(path)
        next(row for row in book.active if row[0].value == "L1")[1].value = "B1"
        book.save(path)
        return path
    separator = "\t" if form == "tsv" else {"en": ",", "ru": ";"}[language]
    rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")), delimiter=separator))
    next(row for row in rows if row[0] == "L1")[1] = "B1"
    with path.open("w", encoding="cp1251", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return path


def stored():
    with Campaign(Path("g.voevoda")) as campaign:
        return list(campaign.draft.cards)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_is_taken_only_in_its_own_turn(voevoda, form, language):
    path = filled_sheet(voevoda, form, language)
    assert voevoda(f"--lang en orders g.voevoda {path}") == (0, "1 card stored for turn 1.\n", "")
    voevoda("resolve g.voevoda --commit")
    result = voevoda(f"--lang en orders g.voevoda {path} --skip-bad")
    assert result.code == 1
    assert "made for turn 1, and it is now turn 2" in result.err
    assert stored() == []


def test_the_master_may_insist(voevoda):
    path = filled_sheet(voevoda, "csv")
    voevoda("resolve g.voevoda --commit")
    assert "made for turn 1" in voevoda(f"orders g.voevoda {path} --anyway").err
    assert stored() == ["L1"]


def test_another_campaigns_sheet_is_refused(voevoda):
    path = filled_sheet(voevoda, "xlsx")
    voevoda("new other.voevoda --from s.toml")
    assert "made for another campaign" in voevoda(f"orders other.voevoda {path}").err


def test_the_stamp_is_one_more_column_and_holds_no_part_of_the_secret(voevoda):
    voevoda("sheet g.voevoda s.csv")
    header, *rows = csv.reader(io.StringIO(Path("s.csv").read_text(encoding="utf-8-sig")))
    with Campaign(Path("g.voevoda")) as campaign:
        secret = campaign.log.secret
    assert header[-2] == "Already in"
    assert header[-1].startswith("Turn 1 / campaign ")
    assert header[-1].split()[-1] not in secret
    assert {len(row) for row in rows} == {len(header)}


def test_a_script_must_insist_too(voevoda):
    text = filled_sheet(voevoda, "csv").read_text(encoding="cp1251")
    with api.Campaign("g.voevoda") as campaign:
        campaign.resolve(commit=True)
        with pytest.raises(api.RefusalError, match="made for turn 1"):
            campaign.enter(text)
        assert campaign.enter(text, anyway=True) == 1


def test_a_flag_says_what_a_column_is(voevoda):
    refused = voevoda("orders g.voevoda o.txt", "Кто;Куда\nL1;B1")
    assert refused.code == 1
    assert '--column "Кто=MEANING"' in refused.err
    assert voevoda("orders g.voevoda o.txt --column Кто=unit --column Куда=phase1").code == 0
    assert stored() == ["L1"]


def test_a_script_is_warned_of_a_column_and_can_say_what_it_is(voevoda):
    table = "unit,phase 1,who\nL1,B1,Ivan"
    with api.Campaign("g.voevoda") as campaign:
        with pytest.warns(UserWarning, match="“who” is not understood"):
            campaign.enter(table)
        assert campaign.enter(table, columns={"who": "note"}) == 1


def test_twins_are_warned_of_and_the_campaign_is_made(voevoda):
    result = voevoda("new twins.voevoda --from o.txt", TWINS)
    assert result.code == 0
    assert "line 3: factions.west: warning" in result.err
    with pytest.warns(UserWarning, match="line 3"):
        api.Campaign.create("more.voevoda", "o.txt").close()


def test_a_script_is_warned_of_a_line_that_is_passed_over(tmp_path):
    with api.Campaign.demo(tmp_path / "demo.voevoda") as campaign, pytest.warns(UserWarning, match="passed over"):
        campaign.enter("Чайки пагром 14:03\nL1: A6")
