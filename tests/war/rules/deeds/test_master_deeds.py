"""The master's own changes between turns: each does what it says, and what is impossible is refused."""

import pytest
from msgspec.structs import replace

from tests.war.games import game_of
from tests.war.rules.test_economy import after, game_with_town
from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction, Pact
from voevoda.base.language import Name
from voevoda.maps.model.board import Province
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.state import Game, OperationCard

GAME = game_with_town(
    "L1 2 A1, L2 X1, X1 fleet S1, X2 fleet S3, T1 A3, W1 7 A5", "K1 red attack", town={"Mill": "other"}
)
(MILL,) = GAME.state.counties["A1"].enterprises


def state_after(*deeds_to_do):
    return after(GAME, *deeds_to_do).state


def new_faction(faction_id, name="Latecomers"):
    return deeds.PutFaction(Faction(faction_id, Name(name), "#000000", "sun"))


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (deeds.PlaceUnit("L9", "red", "army", 0, "A2"), "strength from 1 to 3"),
        (deeds.PlaceUnit("L9", "red", "army", 4, "A2"), "strength from 1 to 3"),
        (deeds.PlaceUnit("W9", "beasts", "army", -1, "A2"), "strength from"),
        (deeds.PlaceUnit("L9", "red", "army", 1, "S1", aboard="X1"), "more than one"),
        (deeds.ChangeUnit("L1", strength=4), "strength from 1 to 3"),
        (deeds.ChangeUnit("L1", kind="scouts"), "strength from 1 to 1"),
        (deeds.ChangeUnit("W1", faction="red"), "strength from 1 to 3"),
        (deeds.ChangeCounty("A1", holder="nobody's"), "no faction"),
        (deeds.PutEnterprise("A1", "new", "other", Name()), "needs a name"),
        (deeds.PutEnterprise("A1", "new", "other", Name("Mi-ll!")), "needs a name"),
        (deeds.PutEnterprise("A1", "new", "headquarters", Name("Hall"), ("flight",)), "no operation"),
        (deeds.Grant("purple", 1), "no faction"),
        (deeds.SetStanding("L1", StandingOrder("hold")), "Only a wild"),
        (new_faction("RED"), "faction's id"),
        (new_faction("two words"), "faction's id"),
        (new_faction("red", "Blue Coast"), "already called"),
    ],
)
def test_what_is_impossible_is_refused(deed, cause):
    with pytest.raises(RefusalError, match=cause):
        after(GAME, deed)


@pytest.mark.parametrize(("faction", "strength"), [("red", 1), ("red", 3), ("beasts", 0), ("beasts", 9)])
def test_f3_a_placed_unit_has_a_strength_of_its_kind_or_any_if_it_is_wild(faction, strength):
    assert state_after(deeds.PlaceUnit("L9", faction, "army", strength, "A2")).units["L9"].strength == strength


def test_a_unit_beyond_its_limits_can_be_changed_in_other_ways():
    game = Game(GAME.board, GAME.rules, replace(GAME.state, units={"L1": replace(GAME.state.units["L1"], strength=5)}))
    assert after(game, deeds.ChangeUnit("L1", at="A2")).state.units["L1"].at == "A2"


def test_s1_a_passenger_is_where_its_fleet_is():
    assert state_after(deeds.PlaceUnit("L9", "red", "army", 1, "A1", aboard="X2")).units["L9"].at == "S3"
    assert state_after(deeds.ChangeUnit("L1", aboard="X2")).units["L1"].at == "S3"
    assert state_after(deeds.ChangeUnit("X1", at="S5")).units["L2"].at == "S5"


def test_a_passenger_leaves_its_fleet_only_if_it_is_put_elsewhere():
    assert state_after(deeds.ChangeUnit("L2", at="A2")).units["L2"].aboard is None
    assert state_after(deeds.ChangeUnit("L2", strength=2)).units["L2"].aboard == "X1"


def test_u_the_code_of_a_removed_unit_is_never_used_again():
    game = after(GAME, deeds.RemoveUnit("L1"))
    assert "L1" not in game.state.units
    with pytest.raises(RefusalError, match="cannot be used"):
        after(game, deeds.PlaceUnit("L1", "red", "army", 1, "A1"))


def test_a_standing_order_lasts_only_while_its_unit_is_wild():
    hold = deeds.SetStanding("W1", StandingOrder("hold"))
    assert "W1" in state_after(hold, deeds.ChangeUnit("W1", at="A4")).standing
    assert "W1" not in state_after(hold, deeds.ChangeUnit("W1", faction="red", strength=1)).standing


def test_m2_any_county_may_be_given_a_fort():
    county = state_after(deeds.ChangeCounty("A2", fort=5)).counties["A2"]
    assert county.fort == 5
    assert county.holder == "red"


def test_an_enterprise_is_changed_or_removed_by_its_id():
    added = deeds.PutEnterprise("A1", "new", "armoury", Name("Forge"))
    changed = deeds.PutEnterprise("A1", MILL.id, "barracks", MILL.name)
    removed = deeds.RemoveEnterprise("A1", MILL.id, MILL.name)
    assert [each.kind for each in state_after(added, changed).counties["A1"].enterprises] == ["barracks", "armoury"]
    assert [each.kind for each in state_after(added, removed).counties["A1"].enterprises] == ["armoury"]


@pytest.mark.parametrize(("kind", "makes"), [("headquarters", ("attack",)), ("other", ())])
def test_e3_only_a_headquarters_makes_cards(kind, makes):
    (hall,) = state_after(deeds.PutEnterprise("A2", "new", kind, Name("Hall"), ("attack",))).counties["A2"].enterprises
    assert hall.makes == makes


@pytest.mark.parametrize(("serial", "operation"), [("K1", "attack"), ("K1", "breach"), ("M7", "attack")])
def test_a_card_is_given_out_or_changed(serial, operation):
    assert state_after(deeds.PutCard(serial, "blue", operation)).cards[serial] == OperationCard("blue", operation)


def test_a_technology_is_given_and_taken_away():
    given = deeds.SetTechnology("red", "attack", known=True)
    assert state_after(given).estates["red"].technologies == ("attack",)
    assert state_after(given, replace(given, known=False)).estates["red"].technologies == ()


def test_a_faction_joins_late_and_changes_its_look():
    assert state_after(new_faction("late")).estates["late"].treasury == 0

    restyled = state_after(new_faction("red", "Red March"))
    assert restyled.factions["red"].colour == "#000000"
    assert restyled.estates["red"].treasury == 50


def test_a_retired_faction_takes_only_its_own_treaties_with_it():
    treaties = [
        deeds.Treaty("red", "blue", "peace"),
        deeds.Treaty("red", "green", "alliance"),
        deeds.Treaty("red", "gold", "peace", next_turn=True),
        deeds.Treaty("blue", "green", "peace"),
    ]
    state = state_after(*treaties, deeds.Retire("red"))
    assert state.peace == (("blue", "green"),)
    assert state.alliances == ()
    assert state.pacts == ()


def test_a_retired_faction_is_given_nothing():
    with pytest.raises(RefusalError, match="no faction"):
        after(GAME, deeds.Retire("red"), deeds.Grant("red", 1))


def test_f2_a_treaty_replaces_the_one_that_its_two_factions_had_waiting():
    state = state_after(
        deeds.Treaty("blue", "green", "peace", next_turn=True),
        deeds.Treaty("red", "blue", "peace", next_turn=True),
        deeds.Treaty("red", "blue", "alliance", next_turn=True),
    )
    assert state.pacts == (Pact("blue", "green", "peace"), Pact("blue", "red", "alliance"))


@pytest.mark.parametrize("stance", ["war", "peace", "alliance"])
@pytest.mark.parametrize("former", ["peace", "alliance"])
def test_f2_a_treaty_replaces_the_former_stance(former, stance):
    game = after(GAME, deeds.Treaty("red", "blue", former), deeds.Treaty("red", "blue", stance))
    assert game.stances.between("red", "blue") == stance


def test_messages_add_up():
    state = state_after(deeds.SendMessage("red", "Winter comes."), deeds.SendMessage("", "Supper at six."))
    assert [message.to for message in state.messages] == ["red", ""]


def test_m2_a_new_usual_fort_goes_only_to_the_capitals_that_had_the_usual_one():
    game = game_of(counties={"A1": {"fort": 3}, "A2": {"fort": 5}, "A3": {"fort": 3}})
    provinces = {code: Province(code, Name(code), "#000000", capital=code) for code in ("A1", "A2")}
    game = Game(replace(game.board, provinces=provinces), game.rules, game.state)
    rules = replace(game.rules, settings=replace(game.rules.settings, capital_fort=4))
    counties = after(game, deeds.SetRules(rules)).state.counties
    assert [counties[code].fort for code in ("A1", "A2", "A3")] == [4, 5, 3]


def test_a_treasury_holds_up_to_the_largest_number():
    full = after(GAME, deeds.Grant("red", LARGEST_NUMBER - 50))
    with pytest.raises(RefusalError, match="A treasury holds up to"):
        after(full, deeds.Grant("red", 1))
