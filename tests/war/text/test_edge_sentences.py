"""Where there is no winner, no shipyard or nothing to choose between, a sentence of its own says so."""

import pytest

from tests.war.games import campaign_of, game_of, play
from voevoda.base.language import using_language
from voevoda.documents.text import as_text
from voevoda.war.rules.model.facts import Room
from voevoda.war.rules.model.rulings import SetOutcome, WhichToDisband
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.first_wording import report_as_first_worded
from voevoda.war.text.names import Names
from voevoda.war.text.report import compose_report
from voevoda.war.text.report_summary import battle_results
from voevoda.war.text.rooms import describe_rooms
from voevoda.war.text.rulings import describe_question, describe_ruling


@pytest.fixture(scope="module")
def report():
    """The report of a faction that has an army and no barracks."""
    return turn_report(play(game_of("L1 A1")), "red")


@pytest.fixture(autouse=True)
def in_russian():
    with using_language("ru"):
        yield


@pytest.mark.parametrize(
    ("barracks", "shipyards", "text"),
    [
        ((3, 4), (1, 1), "Занято мест в казармах: 3 из 4. На верфях: 1 из 1."),
        ((3, 4), (1, 0), "Занято мест в казармах: 3 из 4. Верфей нет. Не хватает места для 1 отряда (верфь)."),
        ((0, 0), (3, 1), "Казарм нет. Занято мест на верфях: 1 из 1. Не хватает места для 2 отрядов (верфь)."),
        ((0, 0), (0, 0), "Ни казарм, ни верфей нет."),
    ],
)
def test_no_more_places_are_in_use_than_there_are(report, barracks, shipyards, text):
    rooms = {"barracks": Room(*barracks), "shipyard": Room(*shipyards)}
    assert describe_rooms(rooms, Names(report.view)) == text


@pytest.mark.parametrize("short", [False, True])
def test_only_the_first_wording_counts_one_of_none(report, short):
    assert "1 из 0" in as_text(report_as_first_worded(report, short=short))
    assert "1 из 0" not in as_text(compose_report(report, short=short))


@pytest.mark.parametrize(("units", "question"), [(("L1",), "L1. Распустить?"), (("L1", "L2"), "На выбор: L1, L2.")])
def test_the_master_chooses_whom_to_disband_only_among_several(report, units, question):
    assert question in describe_question(WhichToDisband("red", "barracks", units, surplus=1), Names(report.view))


def test_a_battle_may_have_no_winner_and_no_losses(report):
    text = describe_ruling(
        SetOutcome(place=("A1",), faction="red", winner=None, dead=(), reason=""), Names(report.view)
    )
    assert text.endswith("Победителя нет. Потерь нет.")


def test_a_report_does_not_call_a_battle_with_no_winner_lost(tmp_path):
    with campaign_of(tmp_path / "game.voevoda", "L1 A1, T1 A1") as campaign:
        campaign.commit()
        (report,) = (report for report in campaign.reports() if report.faction == "red")
    assert list(battle_results(report)) == ["1 бой окончился без победителя."]
