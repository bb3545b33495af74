"""Purchases and gifts at the edges of their limits (section E)."""

import pytest

from tests.war.games import play
from tests.war.rules.test_economy import after, game_with_town, treasury_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.war.rules.deeds.apply_deed import preview_deed
from voevoda.war.rules.deeds.purchases import places_for_new_unit
from voevoda.war.rules.model import deeds

GAME = game_with_town("L1 A1, X1 fleet S1, L2 X1, T1 A3", "K1 red attack, M1 blue attack")


@pytest.mark.parametrize(
    ("kind", "sectors"), [("army", ["A1"]), ("scouts", ["A1"]), ("fleet", ["S1"]), ("engine", ["A1", "A2"])]
)
def test_e1_where_a_new_unit_appears(kind, sectors):
    assert places_for_new_unit(GAME, "red", kind) == sectors


def test_e1_only_scouts_need_reconnaissance():
    game = after(game_with_town(), deeds.Research("red", "reconnaissance"))
    assert preview_deed(game, deeds.Raise("red", "L1", "scouts", "A1")).exceeded_limits == {}


@pytest.mark.parametrize(
    ("enterprise", "deed", "limit"),
    [("Forge", deeds.Upgrade("red", "L1"), "armoury"), ("Hall", deeds.MakeCard("red", "K1", "attack"), "headquarters")],
)
def test_a_sabotaged_enterprise_makes_nothing(enterprise, deed, limit):
    struck = play(game_with_town("L1 A1", "M1 blue sabotage"), f"@blue: #M1 A1 {enterprise}")
    assert limit in preview_deed(struck.after, deed).exceeded_limits


def test_e3_each_headquarters_makes_a_card_whichever_is_asked_for_first():
    town = {"Hall": "headquarters", "Tent": {"kind": "headquarters", "makes": ["attack"]}}
    game = after(game_with_town(town=town), deeds.Research("red", "attack"), deeds.Research("red", "breach"))
    game = after(game, deeds.MakeCard("red", "K1", "attack"))
    assert preview_deed(game, deeds.MakeCard("red", "K2", "breach")).exceeded_limits == {}


def test_e3_a_house_rule_lets_a_headquarters_make_more_cards():
    game = after(game_with_town(settings={"cards_per_headquarters": 2}), deeds.Research("red", "attack"))
    game = after(game, deeds.MakeCard("red", "K1", "attack"), deeds.MakeCard("red", "K2", "attack"))
    assert list(preview_deed(game, deeds.MakeCard("red", "K3", "attack")).exceeded_limits) == ["headquarters"]


@pytest.mark.parametrize("amount", [1, 50])
def test_a_faction_can_pay_any_part_of_its_treasury(amount):
    game = after(GAME, deeds.Pay("red", "blue", amount))
    assert treasury_of(game, "red") == 50 - amount
    assert treasury_of(game, "blue") == amount


def test_e4_an_empty_treasury_buys_only_what_is_free_or_paid_at_the_table():
    game = game_with_town(treasury=0)
    assert list(preview_deed(game, deeds.Raise("red", "L1", "bluff", "A1")).exceeded_limits) == ["money"]
    assert preview_deed(game, deeds.Raise("red", "L1", "bluff", "A1", at_table=True)).exceeded_limits == {}


def test_the_masters_own_deeds_cost_nothing():
    assert preview_deed(GAME, deeds.RemoveUnit("L1")).price == {}


def test_gifts_change_hands():
    state = after(GAME, deeds.PassCard("red", "blue", "K1"), deeds.PassCounty("red", "blue", "A2")).state
    assert state.cards["K1"].faction == "blue"
    assert state.counties["A2"].holder == "blue"


def test_a_units_card_passes_to_another_owner():
    assert after(GAME, deeds.SetOwner("red", "L1", Name("Olga"))).state.units["L1"].owner == Name("Olga")


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (deeds.Pay("red", "blue", 0), "at least 1"),
        (deeds.PassCard("red", "blue", "M1"), "no unspent card"),
        (deeds.PassCard("red", "blue", "K9"), "no unspent card"),
        (deeds.PassUnit("red", "blue", "L2"), "cannot be passed on"),
        (deeds.PassUnit("red", "blue", "X1"), "cannot be passed on"),
    ],
)
def test_an_impossible_gift_is_refused(deed, cause):
    with pytest.raises(RefusalError, match=cause):
        preview_deed(GAME, deed)
