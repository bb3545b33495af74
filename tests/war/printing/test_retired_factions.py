"""A faction gets the report of every turn that it played, and nothing for a turn that it does not play."""

import pytest

from tests.war.printing.common import page_pictures, pdf_of
from tests.war.printing.test_print_queue import CHOICES, correct, play
from voevoda.cli import run
from voevoda.documents.text import as_text
from voevoda.war.printing.print_queue import Choices
from voevoda.war.rules.model.deeds import Retire
from voevoda.war.text.paper_kinds import FOR_A_FACTION


@pytest.fixture
def retired(start):
    """A campaign in which Blue played turn 1, and has just retired."""
    campaign, press = start("L1 A1, T1 A4")
    play(campaign, "T1: A5")
    press.remember_printed(press.compose_items(["short", "orders"], CHOICES))
    campaign.do_deeds(Retire("blue"))
    return campaign, press


def blues_kinds(items):
    return [item.kind for item in items if item.owner == "blue"]


@pytest.mark.parametrize(("turn", "is_written"), [(0, True), (1, True), (2, False)])
def test_report_writes_a_file_only_for_a_turn_that_was_played(retired, tmp_path, turn, is_written):
    campaign, _press = retired
    campaign.commit()
    assert run(["report", str(campaign.path), "--out", str(tmp_path), "--format", "txt", "--turn", str(turn)]) == 0
    assert (tmp_path / "blue.txt").exists() == is_written
    assert (tmp_path / "red.txt").exists()


def test_a_faction_that_has_just_retired_gets_its_last_report_and_no_cards(retired):
    _campaign, press = retired
    assert blues_kinds(press.compose_items(FOR_A_FACTION, CHOICES)) == ["short", "packet"]


def test_a_tick_from_before_does_not_bring_a_retired_faction_papers(retired):
    campaign, press = retired
    campaign.commit()
    assert blues_kinds(press.compose_items(FOR_A_FACTION, Choices(wanted={"blue": True}))) == []


def test_a_retired_faction_gets_its_corrected_report_and_no_corrected_cards(retired):
    campaign, press = retired
    correct(campaign, 1, "T1: A3")
    assert blues_kinds(press.compose_corrected(CHOICES)) == ["short"]


def test_the_masters_sheet_has_no_section_for_a_retired_faction(retired):
    _campaign, press = retired
    (sheet,) = press.compose_items(["master"], CHOICES)
    assert "@BLUE" not in as_text(sheet.content)


def test_a_retired_faction_has_no_wall_tokens(retired):
    _campaign, press = retired
    (item,) = press.compose_items(["tokens"], CHOICES)
    view = item.content.figure.view
    with_blue = pdf_of(item.content)
    view.factions = {key: faction for key, faction in view.factions.items() if key != "blue"}
    assert page_pictures(with_blue)[0].tobytes() == page_pictures(pdf_of(item.content))[0].tobytes()


def test_the_masters_sheet_says_once_who_is_out_of_the_game(retired):
    _campaign, press = retired
    (sheet,) = press.compose_items(["master"], CHOICES)
    assert as_text(sheet.content).count("Out of the game:") == 1
