"""The master answers the program's own questions with no reason. Whatever overrules the rules still needs one."""

import pytest

from tests.war.games import hand_in_cards
from tests.war.rules.abilities.common import scenario_with_cards
from voevoda.war.rules.visibility.secrecy import turn_report

RED_AND_GREEN = {"peace": [["red", "green"]]}
CHAIN_OF_PEACE = {"peace": [["red", "green"], ["green", "blue"]]}
BARRACKS = {"counties": {"A2": {"holder": "red", "enterprises": {"Keep": "barracks"}}}}


@pytest.fixture
def asked(sit_at):
    """Return a function that sets up a game, enters its cards, and opens the form for its first question."""

    def asked(units, orders="", **more):
        master = sit_at(units, **more)
        if orders:
            hand_in_cards(master.campaign, orders)
        master.press("Ctrl+4")
        master.follow("answer")
        return master

    return asked


def test_the_shore_is_chosen_with_an_arrow_and_enter(asked):
    master = asked("X1 fleet S1, L1 X1", "X1: unload")
    master.press("Down", "Return")
    assert master.campaign.preview().state.units["L1"].at == "B1"


@pytest.mark.parametrize(
    ("units", "more"), [("L1 A1, G1 A1", RED_AND_GREEN), ("L1 A1, G1 A1, T1 A1, W1 9 A1", CHAIN_OF_PEACE)]
)
def test_who_captures_and_who_stands_with_whom_need_no_reason(asked, units, more):
    master = asked(units, **more)
    master.push("Rule so")
    assert master.campaign.preview().questions == ()


def test_which_units_to_disband_needs_no_reason(sit_at):
    master = sit_at("L1 A1, T1 3 A3", **BARRACKS)
    hand_in_cards(master.campaign, "T1: A2")
    master.press("Ctrl+4")
    master.follow("answer")
    master.press("Down", "Space", "Return")
    assert "L1" not in master.campaign.preview().state.units


def test_a_rewritten_card_needs_no_reason_but_allowing_it_as_it_stands_does(asked):
    master = asked(
        "L1 A1, T1 A5", "@red: #K1 A3\nT1: A4, A3", **scenario_with_cards({"K1": "ban enter, forgiving, sector"})
    )
    form = master.resolver.form
    master.choose(form.kind, "Allow it")
    master.push("Rule so")
    assert "A ruling needs a reason." in master.text()
    master.choose(form.kind, "Change the action")
    master.type("\t")
    master.press("Ctrl+A")
    master.type("B4\n")
    assert master.campaign.preview().state.units["T1"].at == "B4"


def test_a_county_in_question_goes_to_an_outsider_only_with_a_reason(sit_at):
    master = sit_at("L1 A1, G1 A1", **RED_AND_GREEN)
    master.press("Ctrl+4")
    master.press("W")
    master.type("A1")
    master.follow("Give this county")
    master.choose(master.resolver.form.fields[0][0], "Blue")
    master.push("Rule so")
    assert "A ruling needs a reason." in master.text()


def test_no_empty_reason_is_printed_for_the_players(asked):
    master = asked("L1 A1, G1 A1", **RED_AND_GREEN)
    master.resolver.form.reason.setFocus()
    master.press("Tab", "Space", "Return")
    assert len(master.campaign.draft.rulings) == 1
    assert turn_report(master.campaign.preview(), "red").verdicts == ()
