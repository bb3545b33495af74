"""The reports and the letter that a client keeps."""

import pytest

from tests.realm.client.archives import write_archive
from tests.realm.long_game import game_of_stewards, play_turns
from voevoda.base.errors import RefusalError
from voevoda.realm.client.kept_games import kept_games
from voevoda.realm.client.letter import NewLine, posted_movers, with_line
from voevoda.realm.client.library import Library, take_archives
from voevoda.realm.rules.visibility.secrecy import opening_report, turn_reports


@pytest.fixture(scope="module")
def reports():
    """Return state 1's reports, from the opening one on."""
    start = game_of_stewards(1, states=2)
    return [opening_report(start, "1"), *(turn_reports(turn)["1"] for turn in play_turns(start, 3))]


def take(tmp_path, *reports):
    return take_archives([write_archive(tmp_path / "report.zip", *reports)])[0]


def test_a_missing_report_is_noticed_until_it_is_sent_again(tmp_path, reports):
    take(tmp_path, reports[0])
    library = take(tmp_path, reports[2])
    assert library.missing_turns(library.latest()) == [1]
    library = take(tmp_path, reports[3], reports[1])
    assert library.turns() == [0, 1, 2, 3]
    assert [game.label.turn for game in kept_games()] == [4]


def test_another_game_of_the_same_name_is_kept_apart(tmp_path, reports):
    first = take(tmp_path, reports[1])
    second = take(tmp_path, opening_report(game_of_stewards(2, states=2), "1"))
    assert (first.turns(), second.turns()) == ([1], [0])


def test_nothing_is_kept_if_one_zip_is_bad(tmp_path, reports):
    with pytest.raises(RefusalError, match=r"none\.zip"):
        take_archives([write_archive(tmp_path / "good.zip", reports[0]), tmp_path / "none.zip"])
    assert kept_games() == []


def test_a_report_that_is_damaged_or_set_aside_gives_way_to_the_one_before(tmp_path, reports):
    library = take(tmp_path, *reports[:3])
    library.forget(2)
    assert library.latest().turn == 1
    (library.folder / "report-1.json").write_text("{")
    assert library.latest().turn == 0


@pytest.mark.parametrize("draft", ["TAX ALL 5\n", "REALM test 1 old-word 1\nTAX ALL 5\nEND\nBye"])
def test_the_letter_has_one_first_line_and_one_end(tmp_path, reports, draft):
    library = take(tmp_path, reports[1])
    library.save_draft(2, draft)
    lines = Library(library.folder).letter().split("\n")
    assert list(filter(None, lines)) == ["REALM test 1 secret00 2", "TAX ALL 5", "END"]


@pytest.mark.parametrize(
    ("body", "line", "expected"),
    [
        ("", NewLine("TAX C1 5"), "TAX C1 5\n"),
        ("налог c1 9\nTAX C2 9", NewLine("TAX C1 5"), "TAX C1 5\nTAX C2 9\n"),
        ("TAX C1 9\nTAX ALL 9", NewLine("TAX C1 5"), "TAX ALL 9\nTAX C1 5\n"),
        ("MOVE A1 N\nMOVE A1 S AT 9", NewLine("GO A1 1,1"), "GO A1 1,1\nMOVE A1 S AT 9\n"),
        ("BUILD C1 Farm 9", NewLine("BUILD C1 Farm 9"), "BUILD C1 Farm 9\nBUILD C1 Farm 9\n"),
        ("BUILD C1 Farm 9", NewLine("WORK B1 0", is_first=True), "WORK B1 0\nBUILD C1 Farm 9\n"),
    ],
)
def test_a_setting_replaces_the_line_that_set_it_before(body, line, expected):
    assert with_line(body, line)[0] == expected


def test_a_force_is_posted_until_it_is_moved():
    assert posted_movers(["HALT A1\nСТОЙ A2", "", "GO A1 1,1"]) == {"A2"}
