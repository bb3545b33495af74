"""What the master changes before a turn is news to those who can see it."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.war.games import game_of, play
from tests.war.random_decks import with_abilities
from tests.war.random_deeds import FREE, random_dealing, random_deed, tried
from tests.war.random_worlds import random_game
from tests.war.rules.abilities.common import game_with_cards
from voevoda.base.factions import Faction
from voevoda.base.language import Name
from voevoda.documents.text import as_text
from voevoda.maps.model.board import Sector
from voevoda.war.rules.deeds.apply_deed import apply_deeds
from voevoda.war.rules.deeds.redraw import Redrawing, redraw_game
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.changes import OwnChanges, WorldChanges
from voevoda.war.rules.visibility.secrecy import make_bulletin, opening_report, turn_report
from voevoda.war.text.chronicle import chronicle
from voevoda.war.text.dispute_slip import dispute_slip
from voevoda.war.text.report import compose_report

COUNTIES = {
    "A1": {"holder": "red", "fort": 0, "enterprises": {"Mill": "other"}},
    "A2": {"holder": "red", "fort": 0},
    "A5": {"holder": "blue", "fort": 0},
}
GAME = game_of("L1 A1, T1 A5, T2 scouts A4", "K1 red attack", counties=COUNTIES)
FOGGY = game_of("L1 A1, T1 A5", counties=COUNTIES, settings={"fog": "sight"})
(MILL,) = GAME.state.counties["A1"].enterprises
RED = GAME.state.factions["red"]
BLUE = GAME.state.factions["blue"]
GREEN = GAME.state.factions["green"]
NEWCOMER = Faction("pink", Name("Pink"), "#b0407a", "star")


def summary(game, reader, orders=""):
    """Return the top of a faction's short report, or with no faction that of the chronicle."""
    turn = play(game, orders)
    if reader:
        document = compose_report(turn_report(turn, reader), short=True)
    else:
        document = chronicle(make_bulletin(turn.before, turn.after))
    return " ".join(map(str, document.summary))


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        (deeds.PlaceUnit("L9", "red", "army", 2, "A2", hidden=True), "Units given: L9 (army 2, A2)."),
        (deeds.ChangeUnit("L1", strength=3), "Units moved or changed: L1 (strength 1 → 3)."),
        (deeds.ChangeUnit("L1", kind="scouts"), "L1 (army → scouts)"),
        (deeds.ChangeUnit("L1", name=Name("Guard")), "L1 (name: Guard)"),
        (deeds.ChangeCounty("A1", pillage_due=(2,)), "is set for the end of turn 2."),
        (deeds.PutEnterprise("A2", "A2/1", "other", Name("Inn")), "Enterprises given: A2, Inn."),
        (deeds.PutEnterprise("A1", MILL.id, "armoury", MILL.name), "A1, Mill → A1, Mill (armoury)."),
        (deeds.RemoveEnterprise("A1", MILL.id, MILL.name), "Enterprises taken away: A1, Mill."),
        (deeds.Grant("red", -4), "Taken from your treasury: 4."),
        (deeds.Grant("red", 4), "Added to your treasury: 4."),
        (deeds.SetTechnology("red", "reconnaissance", known=True), "Technologies gained: reconnaissance."),
        (deeds.PutCard("K2", "red", "breach"), "Operations given: #K2 (breach)."),
        (deeds.PutCard("K1", "red", "attack", spent=True), "Operations taken away: #K1 (attack)."),
        (deeds.Treaty("red", "green", "peace"), f"Treaties changed: {GREEN.name} — war → peace."),
        (deeds.Treaty("red", "green", "alliance", next_turn=True), f"{GREEN.name} — alliance, from turn 2."),
    ],
)
def test_a_change_to_a_factions_secrets_is_told_to_it_alone(deed, told):
    game = apply_deeds(GAME, [deed])
    assert told in summary(game, "red")
    assert summary(game, "blue") == summary(GAME, "blue")
    assert summary(game, None) == summary(GAME, None)


@pytest.mark.parametrize(
    ("deed", "to_red", "to_others"),
    [
        (deeds.PlaceUnit("L9", "red", "bluff", 0, "A2"), "given: L9 (bluff, A2)", f"L9 ({RED.name}, now in A2)"),
        (deeds.ChangeUnit("L1", at="B1"), "L1 (A1 → B1)", f"Units moved: L1 ({RED.name}, now in B1)."),
        (deeds.RemoveUnit("L1"), "Units taken away: L1.", f"Units no longer in sight: L1 ({RED.name})."),
        (deeds.ChangeUnit("L1", faction="green"), "Units taken away: L1.", f"Units changed: L1 (army, {GREEN.name})."),
        (deeds.ChangeCounty("A2", holder="green"), "Counties lost: A2", f"{RED.name} → {GREEN.name}."),
        (deeds.ChangeCounty("A3", holder="red"), "Counties gained: A3", f"nobody → {RED.name}."),
        (deeds.ChangeCounty("A2", fort=3), "Forts: A2 (0 → 3).", "Forts: A2 (0 → 3)."),
        (deeds.PutFaction(NEWCOMER), "“Pink” joins the game.", "“Pink” joins the game."),
        (deeds.PutFaction(replace(RED, name=Name("Rose"))), "is now called “Rose”.", "is now called “Rose”."),
        (deeds.Retire("green"), f"“{GREEN.name}” leaves the game.", f"“{GREEN.name}” leaves the game."),
        (deeds.SetRules(with_value(GAME.rules, ("prices", "army"), 77)), "→ 77.", "House rules: Prices / army: "),
    ],
)
def test_a_change_in_the_open_is_told_to_everyone(deed, to_red, to_others):
    game = apply_deeds(GAME, [deed])
    assert to_red in summary(game, "red")
    assert to_others in summary(game, "blue")
    assert to_others in summary(game, None)


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        (deeds.GrantEnergy("red", -2), "Energy taken away: 2."),
        (deeds.GiveAbility("K2", "red", "cK1"), "Operations given: #K2 (Card K1)."),
        (deeds.PutItem("P1", Name("Relic"), "B3"), "Items put on the map: P1 (Relic)."),
        (deeds.Dispel("K1"), "No longer in force:"),
    ],
)
def test_changes_to_ability_cards_are_told(deed, told):
    game = play(game_with_cards("L1 A1", {"K1": "strength +1, self, 3 turns"}), "L1: #K1").after
    assert told in summary(apply_deeds(game, [deed]), "red")


def test_new_links_and_sectors_are_told_even_under_fog():
    board = FOGGY.board
    links = (*(link for link in board.links if link != ("A4", "A5")), ("A5", "A6"))
    new_board = replace(board, sectors=board.sectors | {"A6": Sector("A6")}, links=links, edition=2)
    game = redraw_game(FOGGY, Redrawing(new_board, base=1))
    for reader in ("red", None):
        assert "New sectors: A6. New links: A5–A6. No longer linked: A4–A5." in summary(game, reader)


@pytest.mark.parametrize("deed", [deeds.ChangeCounty("A2", holder=None), deeds.PassCounty("red", "blue", "A2")])
def test_a_faction_that_lost_a_county_never_reads_that_its_borders_stand(deed):
    game = apply_deeds(GAME, [deed])
    assert "borders stand" not in summary(game, "red")
    assert "No county has changed hands" not in summary(game, None)


def test_a_gift_of_land_is_not_the_masters_doing():
    game = apply_deeds(GAME, [deeds.PassCounty("red", "blue", "A2")])
    assert "Counties handed over to you: A2" in summary(game, "blue")
    assert "master" not in summary(game, "blue") + summary(game, None)


def test_a_change_that_the_master_has_changed_back_is_no_news():
    game = apply_deeds(GAME, [deeds.ChangeUnit("L1", at="B1"), deeds.Grant("red", 3)])
    game = apply_deeds(game, [deeds.ChangeUnit("L1", at="A1"), deeds.Grant("red", -3)])
    assert summary(game, "red") == summary(GAME, "red")


def test_the_masters_change_is_told_apart_from_a_purchase_for_the_same_unit():
    game = apply_deeds(GAME, [deeds.Upgrade("red", "L1", **FREE), deeds.ChangeUnit("L1", at="B1")])
    assert "L1 (A1 → B1)." in summary(game, "red")


def test_a_newcomer_is_told_what_it_was_given():
    game = apply_deeds(GAME, [deeds.PutFaction(NEWCOMER), deeds.ChangeCounty("B4", holder="pink")])
    assert "Counties gained: B4" in summary(game, "pink")


def test_where_the_master_put_anothers_unit_is_not_told_since_two_moves_would_show_scouts():
    game = apply_deeds(GAME, [deeds.PlaceUnit("T9", "blue", "scouts", 1, "B2")])
    text = summary(game, "red", "T9: B3, B4")
    assert f"T9 ({BLUE.name}, now in B4)" in text
    assert "B2" not in text


def test_a_placed_unit_that_hides_is_not_told_of():
    game = apply_deeds(GAME, [deeds.PlaceUnit("T9", "blue", "scouts", 1, "B2")])
    assert "T9" not in summary(game, "red", "T9: hide") + summary(game, None, "T9: hide")


def test_a_unit_that_the_master_hides_is_told_of_as_one_that_is_taken_away():
    game = apply_deeds(play(GAME).after, [deeds.ChangeUnit("L1", hidden=True)])
    assert f"Units no longer in sight: L1 ({RED.name})." in summary(game, "blue")


@pytest.mark.parametrize("reader", ["blue", None])
def test_a_unit_that_is_hidden_while_the_game_is_set_up_is_told_to_its_faction_alone(reader):
    game = apply_deeds(GAME, [deeds.ChangeUnit("L1", hidden=True)])
    assert "L1 (hidden)" in summary(game, "red")
    assert "L1" not in summary(game, reader)


def test_a_dispute_slip_says_that_the_master_moved_its_unit():
    report = turn_report(play(apply_deeds(GAME, [deeds.ChangeUnit("L1", at="B1")])), "red")
    assert "Before the turn, the master changed L1: A1 → B1. [rule I6" in as_text(dispute_slip(report, "L1"))


def test_a_dispute_slip_says_that_the_master_gave_its_unit():
    report = turn_report(play(apply_deeds(GAME, [deeds.PlaceUnit("L9", "red", "army", 2, "A2")])), "red")
    assert "Before the turn, the master gave you L9: army 2, A2." in as_text(dispute_slip(report, "L9"))


def test_under_fog_a_change_out_of_sight_is_not_told():
    far_away = [deeds.PlaceUnit("T9", "blue", "army", 1, "A5"), deeds.ChangeCounty("B4", holder="blue")]
    assert summary(apply_deeds(FOGGY, far_away), "red") == summary(FOGGY, "red")


def test_under_fog_what_only_comes_into_sight_is_not_the_masters_doing():
    game = apply_deeds(FOGGY, [deeds.ChangeUnit("L1", at="A4")])
    assert turn_report(play(game), "red").changes.world == WorldChanges()


def random_start(seed):
    dice = Random(seed)
    game = random_game(dice)
    return dice, with_abilities(dice, game) if seed % 2 else game


@pytest.mark.parametrize("seed", range(40))
def test_purchases_and_gifts_are_never_the_masters_doing(seed):
    dice, game = random_start(seed)
    for _ in range(25):
        game = tried(game, random_dealing(dice, game))
    turn = play(game)
    for faction in game.state.factions:
        changes = turn_report(turn, faction).changes
        assert changes.own == OwnChanges()
        assert changes.world == WorldChanges()
    assert make_bulletin(turn.before, turn.after).changes == WorldChanges()


def holdings(game, faction):
    report = opening_report(game, faction)
    view = report.view
    units = [token for token in view.tokens.values() if token.faction == faction]
    counties = [county for county in view.counties.values() if county.holder == faction and county.seen is None]
    return units, counties, report.purse.goods, report.technologies, report.operation_cards, report.stances


@pytest.mark.parametrize("seed", range(40))
def test_no_change_of_the_masters_to_a_factions_holdings_is_passed_over(seed):
    dice, game = random_start(seed)
    for _ in range(12):
        deed = random_deed(dice, game)
        before = Game(game.board, game.rules, game.state)
        game = tried(before, deed)
        for faction in game.state.factions:
            if not isinstance(deed, deeds.FactionDeed) and holdings(before, faction) != holdings(game, faction):
                assert summary(game, faction) != summary(replace(game, prelude=None), faction), deed


@pytest.mark.parametrize("reader", ["red", "blue", None])
def test_filling_an_empty_map_for_turn_1_is_no_news(reader):
    empty = replace(GAME, state=replace(GAME.state, units={}))
    later = replace(empty, state=replace(empty.state, turn=2))
    placing = [deeds.PlaceUnit("L1", "red", "army", 1, "A1")]
    assert "L1" not in summary(apply_deeds(empty, placing), reader, "L1: wait")
    assert "L1" in summary(apply_deeds(later, placing), reader, "L1: wait")
