"""What a trial's report finds, and what it keeps quiet about."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.war.games import game_of
from tests.war.trial_results import quiet_result, with_leads
from voevoda.base.language import using_language
from voevoda.documents.text import as_text
from voevoda.war.rules.computer.wares import Ware
from voevoda.war.rules.trials.chance import shares_differ, strays_from
from voevoda.war.rules.trials.result import Spread
from voevoda.war.text.trials.charts import faction_charts, fate_charts
from voevoda.war.text.trials.comparison import changes_in_outcome, changes_tried
from voevoda.war.text.trials.findings import findings_of
from voevoda.war.text.trials.report import trial_summary
from voevoda.war.text.trials.tables import purchases_table, workload_table
from voevoda.war.text.trials.wording import decimal, per_cent

ALL_IS_WELL = ["Nothing is amiss in the balance.", "Expect 20 cards in turn 1, the busiest."]


def claims(result):
    return [finding.claim for finding in findings_of(result)]


def test_a_quiet_trial_tells_only_the_workload():
    assert claims(quiet_result()) == ALL_IS_WELL


def test_a_favourite_is_found_with_its_range_its_cause_and_a_game():
    game = game_of("L1 3 A1, L2 3 A1, T1 2 A5, G1 2 B1, Y1 2 B4")
    finding = findings_of(with_leads(quiet_result(game), red=55, blue=15, green=15, gold=15))[0]
    assert finding.claim == "Red March leads in 55% of games."
    assert finding.details == (
        "The likely range is 45–64%. A fair share would be 25%. "
        "Its counties at the end average 2, against 2 for the best of the rest. "
        "It starts with a strength of 6 (others have 2)."
    )
    assert finding.game == 7


def test_an_advantage_is_not_given_as_the_cause_of_losing():
    result = with_leads(quiet_result(game_of("L1 3 A1"), styles={"red": "idle"}), red=0, blue=34, green=33, gold=33)
    finding = findings_of(result)[0]
    assert finding.claim == "Red March never leads."
    assert finding.details.endswith("25%. It alone has the style “does nothing”.")


@pytest.mark.parametrize(("games", "red", "others"), [(30, 12, 6), (10_000, 3100, 2300)], ids=["by luck", "slightly"])
def test_a_lead_that_is_within_chance_or_small_is_no_finding(games, red, others):
    result = with_leads(quiet_result(games=games), red=red, blue=others, green=others, gold=others)
    assert claims(result) == ALL_IS_WELL


def test_one_game_proves_nothing():
    result = with_leads(quiet_result(games=1), red=1, blue=0, green=0, gold=0)
    assert claims(result) == ["There are too few games to tell whether the war is fair.", ALL_IS_WELL[1]]


def test_a_fair_war_of_many_factions_seldom_raises_an_alarm():
    dice = random.Random(1)
    alarms = 0
    for _trial in range(400):
        leads = Counter(dice.choices(range(12), k=100))
        if any(strays_from(1 / 12, leads[faction] / 100, 100, questions=12) for faction in range(12)):
            alarms += 1
    assert alarms < 0.08 * 400


def test_two_shares_that_are_both_certain_do_not_differ():
    assert not shares_differ(1, 100, 1, 100, questions=1)


def test_a_faction_that_is_wiped_out_is_told_of_once_by_the_campaigns_turns():
    result = with_leads(quiet_result(), red=0, blue=34, green=33, gold=33)
    result = result._replace(view=replace(result.view, turn=5))
    result.tally.factions["red"].wiped_out = Spread({3: 30, 6: 40, 10: 2})
    result.tally.factions["red"].disarmed = Spread({2: 72})
    assert claims(result)[:-1] == ["Red March is wiped out by turn 10 in 70% of games."]


def test_only_the_two_who_fall_soonest_have_findings_of_their_own():
    result = quiet_result()
    for faction, turn in {"red": 9, "blue": 2, "green": 5, "beasts": 1}.items():
        result.tally.factions[faction].wiped_out = Spread({turn: 50})
    first, second, _workload = findings_of(result)
    assert first.claim.startswith("Blue Coast")
    assert second.details.endswith("These are often wiped out as well: Red March.")


def test_a_faction_that_starts_with_nothing_is_not_said_to_fall_in_turn_0():
    result = quiet_result()
    result.tally.factions["red"].wiped_out = Spread({0: 100})
    assert claims(result)[0] == "Red March starts with no county, and no unit that could take one."


def test_being_left_with_no_units_counts_only_in_the_first_half():
    result = quiet_result()
    result.tally.factions["red"].disarmed = Spread({2: 40, 9: 30})
    result.tally.factions["blue"].disarmed = Spread({9: 90})
    assert claims(result)[:-1] == ["Red March is left with no units by turn 2 in 40% of games."]


def test_the_first_bloodbath_is_found():
    result = quiet_result()
    result.tally.losses[2] = Spread({8: 50, 9: 50})
    result.tally.losses[6] = Spread({12: 100})
    assert str(findings_of(result)[0].on_paper) == (
        "Turn 2 is a bloodbath. On average it kills 8.5 of 20 units, which is 42%. Other bloody turns: 6."
    )


@pytest.mark.parametrize(
    ("contact", "claim"),
    [
        ({1: 80, 2: 20}, "The factions clash in the very first turn in 80% of games."),
        ({9: 30}, "The factions never clash in 70% of games."),
    ],
)
def test_contact_at_once_or_never_is_found(contact, claim):
    result = quiet_result()
    result.tally.first_contact = Spread(contact)
    assert claims(result)[0] == claim


def test_a_faction_that_nobody_meets_is_found():
    result = quiet_result()
    result.tally.factions["gold"].first_contact = Spread()
    assert claims(result)[0] == "Left out of the war: Gold Dunes."


def test_money_that_grows_unspent_is_found_but_a_rich_start_is_not():
    result = quiet_result()
    result.tally.factions["red"].money[10] = Spread({300: 100})
    for turn in range(11):
        result.tally.factions["blue"].money[turn] = Spread({900: 100})
    assert findings_of(result)[1].details.startswith("Coins at the end of a usual game: Red March — 300. ")


def test_an_unvisited_county_is_found_with_its_fort_but_a_sea_is_not():
    result = quiet_result(game_of(counties={"A5": {"fort": 3}}))
    del result.tally.games_with_visit["A5"], result.tally.games_with_visit["S5"]
    assert str(findings_of(result)[1].on_paper) == "Nobody ever visits 1 county. A5. Each has a fort."


def test_what_is_never_bought_is_found_with_its_price_and_ends_the_table():
    result = quiet_result(game_of(prices={"fleet": 77}))
    del result.tally.bought[Ware("unit", "fleet")]
    assert findings_of(result)[1].details == "The computer passes these over, at these prices: fleet (77)."
    assert purchases_table([result]).rows[-1] == ("Fleet", "77", "never bought")


def test_a_technology_that_everyone_starts_with_is_not_said_to_go_unbought():
    factions = {key: {"name": key, "technologies": ["reconnaissance"]} for key in ("red", "blue")}
    assert Ware("technology", "reconnaissance") in quiet_result(game_of()).wares_on_offer
    assert Ware("technology", "reconnaissance") not in quiet_result(game_of(factions=factions)).wares_on_offer


def test_ships_are_not_missed_where_there_is_no_sea():
    wares = quiet_result(game_of(map={"land": ["A1", "A2"], "links": ["A1-A2"]})).wares_on_offer
    assert Ware("unit", "fleet") not in wares
    assert Ware("enterprise", "shipyard") not in wares


def test_a_game_in_which_no_army_can_be_bought_is_told_of():
    result = quiet_result(game_of(kinds={"army": {"for_sale": False}}))
    assert findings_of(result)[1].claim == "No unit that takes counties is for sale."


def test_a_favourites_treaty_is_named():
    result = with_leads(quiet_result(game_of(alliances=[["red", "blue"]])), red=70, blue=10, green=10, gold=10)
    assert findings_of(result)[0].details.endswith("It has a treaty with: Blue Coast.")


def test_a_thing_that_is_no_longer_bought_is_a_change_in_the_outcome():
    after = quiet_result()
    del after.tally.bought[Ware("unit", "army")]
    [finding] = changes_in_outcome(quiet_result(), after)
    assert str(finding.on_paper) == "Bought in a game: army 1 → 0."


def test_a_long_trials_table_keeps_the_peak_of_cards():
    result = quiet_result(turns=200)
    result.tally.cards[10] = Spread({40: 20, 50: 60, 60: 20})
    assert workload_table([result]).rows[1][:2] == ("8–14", "50 (40–60)")
    assert claims(result)[-1] == "Expect 50 cards in turn 10, the busiest."


def test_all_factions_have_one_scale():
    result = quiet_result()
    result.tally.factions["red"].strength[4] = Spread({31: 100})
    assert {row.plots[1].top for row in faction_charts([result])} == {31}


def test_a_wild_faction_has_no_bar_of_leads():
    last_row = fate_charts([quiet_result()])[0].rows[-1]
    assert last_row.faction.id == "beasts"
    assert last_row.bars[0] == [None]


def test_the_summary_says_its_terms_and_its_limits():
    game = game_of(settings={"treasuries": False})
    text = as_text(trial_summary(quiet_result(game, seed=9, styles={"blue": "bold"})))
    assert text.startswith("SECRET\n")
    assert "100 games of 10 turns each, from turn 1. Seed: 9. Style of play: sensible; Blue Coast — bold." in text
    assert "Computer players are not people." in text
    assert "The campaign keeps no treasuries." in text


def test_what_is_rare_is_not_rounded_to_never():
    assert [per_cent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]


def test_russian_has_a_decimal_comma():
    with using_language("ru"):
        assert [decimal(number) for number in (2.54, 10.0)] == ["2,5", "10"]


def test_a_comparison_lists_what_was_changed():
    before = quiet_result(game_of("L1 1 A1", prices={"army": 6}))
    game = game_of("L1 2 A1", prices={"army": 9}, counties={"A2": {"fort": 2, "holder": "red"}})
    after = quiet_result(game, games=50, styles={"red": "bold"})
    board = replace(after.view.board, links=after.view.board.links[1:])
    after = after._replace(view=replace(after.view, board=board))
    changes = {line.lead: line.text for line in changes_tried(before, after)}
    assert changes.pop("Rules:").endswith(": 6 → 9.")
    assert changes == {
        "Links:": "removed A1–A2.",
        "Forts:": "A2: 0 → 2.",
        "Holders:": "A2: nobody → Red March.",
        "Units:": "added L1 (army 2, A1); removed L1 (army 1, A1).",
        "Styles:": "Red March: sensible → bold.",
        "Terms:": "number of games: 100 → 50.",
    }


def test_a_comparison_tells_only_the_differences_that_are_beyond_chance():
    after = with_leads(quiet_result(), red=55, blue=20, green=20, gold=5)
    after.tally.factions["red"].counties[10] = Spread({3: 50, 4: 50})
    assert [str(finding.on_paper) for finding in changes_in_outcome(quiet_result(), after)] == [
        "Red March: leads 25% → 55%; counties at the end 2 → 3.5.",
        "Gold Dunes: leads 25% → 5%.",
    ]


@pytest.mark.parametrize(
    ("games", "claim"),
    [(100, "No difference in the outcome is beyond chance."), (1, "The trials have too few games to be compared.")],
)
def test_a_comparison_says_when_it_shows_nothing(games, claim):
    findings = changes_in_outcome(quiet_result(games=games), quiet_result(games=games))
    assert [finding.claim for finding in findings] == [claim]
