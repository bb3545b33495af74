"""Deeds between turns, income, standing orders, and new codes (section E)."""

from itertools import pairwise

import pytest
from hypothesis import given
from msgspec.structs import replace

from tests.war.games import game_of, play, steps_of
from tests.war.random_worlds import seeds
from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction
from voevoda.base.language import Name, fold_by_look
from voevoda.war.rules.deeds.apply_deed import apply_deed, preview_deed
from voevoda.war.rules.model import deeds, new_codes, steps
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.rulings import DisbandUnits
from voevoda.war.rules.orders.standing_orders import standing_card
from voevoda.war.rules.orders.writer import write_card

TOWN = {"Keep": "barracks", "Yard": "shipyard", "Hall": "headquarters", "Forge": "armoury", "Mill": "other"}


def game_with_town(units="", cards="", treasury=50, town=TOWN, **more):
    """Return a game in which red holds A1, with these enterprises, and A2. Blue holds A3."""
    counties = {"A1": {"holder": "red", "enterprises": town}, "A2": {"holder": "red"}, "A3": {"holder": "blue"}}
    game = game_of(units, cards, counties=counties, **more)
    return apply_deed(game, deeds.Grant("red", treasury)) if treasury else game


def after(game, *deeds_to_do):
    """Return the game after these deeds."""
    for deed in deeds_to_do:
        game = apply_deed(game, deed)
    return game


def treasury_of(game, faction="red"):
    return game.state.estates[faction].treasury


@pytest.mark.parametrize(
    ("units", "deed", "cause"),
    [
        ("L1 A2", deeds.Raise("red", "L2", "army", "A1"), "Every barracks is full: 1 of 1"),
        ("X1 fleet S2", deeds.Raise("red", "X2", "fleet", "S1"), "Every shipyard is full: 1 of 1"),
        ("", deeds.Raise("red", "L2", "army", "A2"), "A2 has no working barracks"),
        ("", deeds.Raise("red", "X2", "fleet", "S2"), "S2 is not linked to a working shipyard"),
        ("", deeds.Raise("red", "L2", "scouts", "A1"), "reconnaissance"),
        ("", deeds.Raise("red", "L2", "bluff", "A3"), "not the faction's own"),
        ("", deeds.MakeCard("red", "K1", "attack"), "has not researched"),
        ("", deeds.Pay("red", "blue", 51), "costs 51, and the treasury holds 50"),
        ("L1 A1", deeds.PassUnit("red", "blue", "L1"), "no room"),
    ],
)
def test_a_limit_is_named_and_passed_only_with_a_reason(units, deed, cause):
    game = game_with_town(units)
    waived = tuple(preview_deed(game, deed).exceeded_limits)
    for refused in (deed, replace(deed, reason="why not"), replace(deed, waived=waived)):
        with pytest.raises(RefusalError, match=cause):
            apply_deed(game, refused)
    assert apply_deed(game, replace(deed, reason="a quest's reward", waived=waived)).state != game.state


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (deeds.Raise("red", "Т1", "bluff", "A1"), "cannot be used"),
        (deeds.Raise("red", "Д1", "bluff", "A1"), "cannot be used"),
        (deeds.PutFaction(Faction("late", Name("BLUE COAST"), "#000000", "sun")), "already called"),
        (deeds.Raise("red", "L9", "army", "S1"), "L9"),
        (deeds.Upgrade("red", "L1"), "greatest strength"),
        (deeds.Upgrade("red", "T1"), "no unit"),
        (deeds.Disband("red", "X1"), "must land first"),
        (deeds.Build("red", "A1", "new", "other", Name("MILL")), "no other in its county"),
        (deeds.Pay("red", "red", 1), "itself"),
        (deeds.PassCounty("red", "green", "A3"), "not the faction's own"),
        (deeds.Treaty("red", "beasts", "peace"), "everyone's enemy"),
    ],
)
def test_what_cannot_be_is_refused_whatever_the_reason(deed, cause):
    with pytest.raises(RefusalError, match=cause):
        preview_deed(game_with_town("L1 3 A1, X1 fleet S1, L2 X1, T1 A3"), deed)


def test_purchases_cost_their_prices():
    game = after(
        game_with_town(),
        deeds.Raise("red", "L1", "army", "A1"),
        deeds.Upgrade("red", "L1"),
        deeds.Research("red", "attack"),
        deeds.MakeCard("red", "K1", "attack"),
        deeds.Build("red", "A2", "new", "barracks", Name("Tower")),
        deeds.Raise("red", "L2", "army", "A2", at_table=True),
    )
    assert [line.amount for line in game.state.estates["red"].ledger] == [50, -6, -5, -8, -3, -10, 0]
    assert treasury_of(game) == 18
    assert game.state.units["L1"].strength == 2
    assert game.state.cards["K1"].faction == "red"


def test_a_headquarters_makes_one_card_a_turn_and_only_its_own_kinds():
    game = game_with_town(town={"Hall": {"kind": "headquarters", "makes": ["attack"]}})
    game = after(game, deeds.Research("red", "attack"), deeds.Research("red", "breach"))
    assert "makes" in preview_deed(game, deeds.MakeCard("red", "K1", "breach")).exceeded_limits["headquarters"]
    game = apply_deed(game, deeds.MakeCard("red", "K1", "attack"))
    second = deeds.MakeCard("red", "K2", "attack")
    assert list(preview_deed(game, second).exceeded_limits) == ["headquarters"]
    assert preview_deed(play(game).after, second).exceeded_limits == {}


def test_a_game_without_treasuries_asks_for_no_money_and_pays_none():
    game = apply_deed(
        game_with_town(treasury=0, settings={"treasuries": False}), deeds.Raise("red", "L1", "army", "A1")
    )
    assert treasury_of(play(game).after) == 0


def test_a_sabotaged_enterprise_yields_and_makes_nothing():
    struck = play(game_with_town(cards="K1 blue sabotage"), "@blue: #K1 A1 Keep")
    idle = play(struck.after)
    assert [step.amount for step in steps_of(struck, steps.Earned)] == [7]
    assert [step.amount for step in steps_of(idle, steps.Earned)] == [6]
    assert list(preview_deed(struck.after, deeds.Raise("red", "L1", "army", "A1")).exceeded_limits) == ["place"]


def test_a_lost_barracks_asks_whom_to_disband():
    game = game_with_town("L1 A5, T1 A2")
    asked = play(game, "T1: A1")
    (question,) = asked.questions
    assert question.faction == "red"
    assert question.units == ("L1",)
    assert "L1" in asked.state.units

    answered = play(game, "T1: A1", [DisbandUnits("red", "barracks", ("L1",), reason="his choice")])
    assert "L1" not in answered.state.units


def test_a_treaty_from_the_next_turn_does_not_stop_this_turns_battle():
    game = game_with_town("L1 A1, T1 A2")
    later = play(apply_deed(game, deeds.Treaty("red", "blue", "peace", next_turn=True)), "T1: A1")
    assert steps_of(later, steps.Battle)
    assert later.after.stances.between("red", "blue") == "peace"

    at_once = play(apply_deed(game, deeds.Treaty("red", "blue", "peace")), "T1: A1")
    assert not steps_of(at_once, steps.Battle)


@pytest.mark.parametrize(
    ("order", "cards"),
    [
        (StandingOrder("hold"), ["wait"] * 3),
        (StandingOrder("patrol", ("A5", "A2")), ["A4, A3", "A2, A3", "A4, A5"]),
        (StandingOrder("raid"), ["A4, A3", "A2, A1", "pillage"]),
    ],
)
def test_a_standing_order_writes_each_turns_card(order, cards):
    game = apply_deed(game_with_town("W1 A5"), deeds.SetStanding("W1", order))
    for card in cards:
        written = write_card(standing_card(game, "W1"))
        assert written == f"W1: {card}"
        game = play(game, written).after


def test_a_retired_faction_leaves_nothing_behind():
    game = apply_deed(game_with_town("L1 A1, X1 fleet S1, L2 X1", "K1 red attack"), deeds.Retire("red"))
    assert game.state.units == {}
    assert game.state.counties["A1"].holder is None
    assert game.state.cards["K1"].spent is True


@given(seeds)
def test_no_two_slips_make_one_serial_of_another(dice):
    secret = str(dice.random())
    serials = []
    for _ in range(40):
        serials.append(new_codes.card_serial(secret, serials))
    *earlier, last = serials
    for serial in earlier:
        pairs = zip(fold_by_look(serial), fold_by_look(last), strict=False)
        assert sum(first != second for first, second in pairs) >= 3
    assert new_codes.card_serial(secret + "x", []) != serials[0]


def test_suggested_codes_come_in_no_order():
    board = game_with_town().board
    codes = []
    for _ in range(300):
        codes.append(new_codes.unit_code("secret", board, codes))
    assert len({fold_by_look(code) for code in (*codes, *board.sectors)}) == 300 + len(board.sectors)
    rises = sum(code < next_code for code, next_code in pairwise(codes))
    assert 100 < rises < 200
