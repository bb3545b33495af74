"""A rule's number is never left to be taken for a code, and a paper says whose rule it is."""

import re

import pytest

from tests.war.games import game_of, play
from voevoda.base.language import using_language
from voevoda.documents.text import as_text
from voevoda.war.rules.visibility.secrecy import faction_view, turn_report
from voevoda.war.text.dispute_slip import dispute_slip
from voevoda.war.text.rulebook import OWN_GAME_RULES, rule_as_played, rule_numbers
from voevoda.war.text.rules_sheet import rules_sheet


def slip_on(units, orders, unit="L1", **more):
    return as_text(dispute_slip(turn_report(play(game_of(units, **more), orders), "red"), unit))


def test_a_slip_calls_a_rule_a_rule():
    assert "1. L1: the card reads “A2”. [rule T2]" in slip_on("L1 A1, T2 A5", "L1: A2")


def test_a_slip_says_which_of_its_points_rest_on_our_ruling():
    assert "[rule T3: our ruling]" in slip_on("L1 A1", "L1: A5, A2")


def test_a_slip_says_which_of_its_points_rest_on_a_house_rule():
    assert "[rule C1: a house rule]" in slip_on("L1 bluff A1", "L1: A2", settings={"bluffs_capture": True})


@pytest.mark.parametrize(
    ("language", "quoted"), [("en", "Rule T3 (ruling) An action"), ("ru", "Правило T3 (толкование) ")]
)
def test_a_quoted_rule_keeps_the_mark_of_our_ruling(language, quoted):
    with using_language(language):
        assert quoted in slip_on("L1 A1", "L1: A5, A2")


def test_the_rules_sheet_keeps_the_marks_and_explains_them():
    text = as_text(rules_sheet(faction_view(game_of("L1 A1"), None)))
    assert "An unmarked rule is the game's own." in text
    assert "Rule H3 (ruling) A hidden unit" in text
    assert "No other unit captures (ruling)." in text


@pytest.mark.parametrize(("language", "word"), [("en", "rule"), ("ru", "п.")])
def test_a_rule_that_cites_another_says_that_it_is_a_rule(language, word):
    rules = game_of().rules
    numbers = [*rule_numbers(), *rule_numbers("abilities")]
    with using_language(language):
        text = " ".join(rule_as_played(number, rules) for number in numbers)
    bare = re.findall(rf"(?<!{re.escape(word)} )\b[A-Z]\d+\b", text)
    # No rule cites those of a master's own game, so these are sample codes.
    assert set(bare).difference(OWN_GAME_RULES).isdisjoint(numbers)
