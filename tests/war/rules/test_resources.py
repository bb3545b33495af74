"""Resources, chains of production, upkeep, and the limit on new units (E5-E9)."""

import pytest
from msgspec.structs import replace

from tests.war.games import OWN_RULES, game_of, play, steps_of
from tests.war.rules.test_economy import after, game_with_town
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.documents.text import as_text
from voevoda.war.rules.deeds.apply_deed import preview_deed
from voevoda.war.rules.deeds.purchases import places_for_new_unit
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.turn.economy import purses_of
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.report import compose_report

FREE_OF_LIMITS = {"reason": "because", "waived": ("money", "raises", "technology")}


def goods_of(game, faction="red"):
    return game.state.estates[faction].goods


def report_text(turn, faction="red"):
    return as_text(compose_report(turn_report(turn, faction)))


def with_stock(treasury=0, **stock):
    return {"red": {"treasury": treasury, "stock": stock}, "blue": {}}


def held(**enterprises):
    """Return red's counties, each with its table of enterprises."""
    return {code: {"holder": "red", "enterprises": table} for code, table in enterprises.items()}


# E5


def shop(**stock):
    prices = {"cavalry": {"coins": 8, "iron": 1}}
    return game_with_town(treasury=0, factions=with_stock(**stock), prices=prices, **OWN_RULES)


def test_e5_a_price_is_paid_in_each_resource():
    game = after(shop(treasury=10, iron=3), deeds.Raise("red", "N1", "cavalry", "A1"))
    assert goods_of(game) == {"coins": 2, "iron": 2}
    assert "cavalry: N1 — amount: -8 coins, -1 iron" in report_text(play(game))


def test_e5_not_even_the_master_takes_a_resource_below_zero():
    game = shop(treasury=10)
    with pytest.raises(RefusalError, match="It costs 8 coins, 1 iron, and the treasury holds 10 coins, 0 iron"):
        after(game, deeds.Raise("red", "N1", "cavalry", "A1", **FREE_OF_LIMITS))
    with pytest.raises(RefusalError, match="Nothing goes below zero"):
        after(game, deeds.Grant("red", -1, "iron"))


def test_e5_every_resource_can_be_paid_at_the_table():
    game = after(shop(), deeds.Raise("red", "N1", "cavalry", "A1", at_table=True))
    assert goods_of(game) == {}
    assert "-8 coins, -1 iron at the table" in report_text(play(game))


def test_e5_the_masters_gift_of_a_resource_is_told():
    game = after(shop(), deeds.Grant("red", 4, "iron"))
    assert "Added to your treasury: 4 iron." in report_text(play(game))


def test_e5_a_trade_goes_both_ways():
    game = after(
        shop(iron=3), deeds.Grant("blue", 9), deeds.Trade("red", "blue", gives={"iron": 2}, takes={"coins": 5})
    )
    assert goods_of(game) == {"coins": 5, "iron": 1}
    assert goods_of(game, "blue") == {"coins": 4, "iron": 2}


@pytest.mark.parametrize(
    ("trade", "cause"),
    [
        ({"takes": {"coins": 10}}, "The other side does not have that much"),
        ({"gives": {"iron": 4}}, "the treasury holds 3 iron"),
        ({"gives": {"iron": -1}}, "at least 1"),
        ({}, "at least 1"),
        ({"gives": {"gold": 1}}, "no resource “gold”"),
    ],
)
def test_e5_a_trade_that_cannot_be_made_is_refused(trade, cause):
    with pytest.raises(RefusalError, match=cause):
        after(shop(iron=3), deeds.Grant("blue", 9), deeds.Trade("red", "blue", **trade))


def test_e5_a_resource_that_someone_holds_cannot_be_deleted():
    game = game_of(factions=with_stock(salt=1), resources={"salt": {}})
    with pytest.raises(RefusalError, match="“salt” cannot be deleted while it is in use: red"):
        after(game, deeds.SetRules(replace(game.rules, resources={"coins": game.rules.resources["coins"]})))


# E6 and E7


def working(turn):
    return [(step.county, str(step.name)) for step in steps_of(turn, steps.Worked)]


def test_e6_an_enterprises_own_income_of_nothing_is_nothing():
    turn = play(game_of(counties=held(A1={"Ruin": {"kind": "other", "income": 0}})))
    assert goods_of(turn.after) == {}


def test_e7_workshops_go_by_county_and_then_by_name():
    forges = {"Forge 10": "smithy", "Forge 2": "smithy", "anvil": "smithy"}
    game = game_of(counties=held(B1={"Aa": "smithy"}, A2=forges), factions=with_stock(iron=4), **OWN_RULES)
    turn = play(game)
    assert working(turn) == [("A2", "anvil"), ("A2", "Forge 2")]
    assert [str(step.name) for step in steps_of(turn, steps.StoodIdle)] == ["Forge 10", "Aa"]


@pytest.mark.parametrize(("armourer_in", "goods"), [("B1", {"coins": 9}), ("A1", {"arms": 1})])
def test_e7_a_workshop_can_use_only_what_an_earlier_one_has_made(armourer_in, goods):
    armourer = {"Shop": {"kind": "other", "income": {"arms": -1, "coins": 9}}}
    counties = held(A2={"Pit": "mine", "Forge": "smithy"}, **{armourer_in: armourer})
    assert goods_of(play(game_of(counties=counties, **OWN_RULES)).after) == goods


def test_e7_a_workshop_takes_all_that_it_needs_or_nothing():
    works = {"Works": {"kind": "other", "income": {"coins": -2, "iron": -1, "arms": 3}}}
    turn = play(game_of(counties=held(A1=works), factions=with_stock(treasury=1, iron=5), **OWN_RULES))
    assert goods_of(turn.after) == {"coins": 1, "iron": 5}
    assert "“Works” in A1 stands idle, for want of what it takes: 2 coins, 1 iron." in report_text(turn)
    assert "Works" not in report_text(turn, "blue")


def test_e7_a_sabotaged_workshop_takes_nothing():
    counties = held(A1={"Forge": "smithy"})
    game = game_of(cards="M1 blue sabotage", counties=counties, factions=with_stock(iron=6), **OWN_RULES)
    struck = play(game, "@blue: #M1 A1 Forge").after
    assert goods_of(play(struck).after) == {"iron": 4, "arms": 1}


# E8


def test_e8_an_unpaid_unit_stays_by_default_and_only_its_faction_is_told():
    turn = play(game_of("L1 A1, L2 A1, T1 A5", factions=with_stock(3), upkeep={"army": 2}))
    assert turn.state.units.keys() == {"L1", "L2", "T1"}
    assert goods_of(turn.after) == {"coins": 1}
    assert "Upkeep was not paid for: L2." in report_text(turn)
    assert "Upkeep was not paid for: T1." in report_text(turn, "blue")


def test_e8_upkeep_comes_after_income_and_is_paid_whole():
    upkeep = {"cavalry": {"coins": 1, "iron": 1}, "army": 1}
    turn = play(game_of("L1 cavalry A1, L2 A1", counties=held(A1={"Mill": "other"}), upkeep=upkeep, **OWN_RULES))
    assert [step.unit for step in steps_of(turn, steps.Unpaid)] == ["L1"]
    assert goods_of(turn.after) == {"coins": 2}


def test_e8_an_allys_passenger_goes_with_an_unpaid_fleet_and_is_not_told_why():
    more = {"settings": {"unpaid": "disbanded"}, "upkeep": {"fleet": 1}, "alliances": [["red", "blue"]]}
    turn = play(game_of("X1 fleet S1, T1 X1", **more))
    assert turn.state.units == {}
    assert "X1 is disbanded, since it is unpaid." in report_text(turn)
    assert "T1 is lost with the fleet that carried it." in report_text(turn, "blue")
    assert "unpaid" not in report_text(turn, "blue")


@pytest.mark.parametrize(
    "more", [{"factions": {"red": {"wild": True}}}, {"settings": {"treasuries": False}}], ids=["wild", "no treasuries"]
)
def test_e8_who_pays_no_upkeep(more):
    assert steps_of(play(game_of("L1 A1", upkeep={"army": 1}, **more)), steps.Unpaid) == []


# E9


def roomy_town(town=None, **settings):
    settings |= {"units_per_barracks": 9, "fleets_per_shipyard": 9}
    return game_with_town(town=town or {"Keep": "barracks", "Yard": "shipyard"}, settings=settings)


def raising(game, count, kind="army", at="A1"):
    """Return the limits that the last of so many new units exceeds."""
    game = after(game, *(deeds.Raise("red", f"N{number}", kind, at) for number in range(1, count)))
    return list(preview_deed(game, deeds.Raise("red", "N99", kind, at)).exceeded_limits)


@pytest.mark.parametrize(("kind", "at"), [("army", "A1"), ("fleet", "S1")])
def test_e9_one_unit_a_turn_in_a_new_campaign(kind, at):
    assert raising(roomy_town(), 1, kind, at) == []
    assert raising(roomy_town(), 2, kind, at) == ["raises"]


def test_e9_each_barracks_raises_its_own():
    game = roomy_town({"Keep": "barracks", "Camp": "barracks"})
    assert raising(game, 2) == []
    assert raising(game, 3) == ["raises"]


@pytest.mark.parametrize(("setting", "limits"), [(3, ["raises"]), (4, []), (0, [])])
def test_e9_is_a_house_rule(setting, limits):
    assert raising(roomy_town(raises_a_turn=setting), 4) == limits


def test_e9_the_master_may_override_it_and_it_begins_again_next_turn():
    both = [deeds.Raise("red", code, "army", "A1", **FREE_OF_LIMITS) for code in ("L1", "L2")]
    game = after(roomy_town(), *both)
    assert game.state.units.keys() == {"L1", "L2"}
    assert raising(play(game).after, 1) == []


def test_e9_a_county_whose_barracks_is_still_free_is_offered_first():
    game = after(roomy_town(), deeds.PutEnterprise("A2", "A2/1", "barracks", Name("Camp")))
    assert places_for_new_unit(after(game, deeds.Raise("red", "L1", "army", "A1")), "red", "army") == ["A2", "A1"]


def test_a_technology_may_need_others_first():
    technologies = {"steel": {"price": {"coins": 2}, "needs": ["mining"]}, "mining": 1, "attack": {"needs": ["steel"]}}
    game = game_with_town(technologies=technologies)
    with pytest.raises(RefusalError, match="must first research: steel"):
        after(game, deeds.Research("red", "attack"))
    game = after(game, *(deeds.Research("red", key) for key in ("mining", "steel", "attack")))
    assert goods_of(game) == {"coins": 50 - 1 - 2 - 8}


@pytest.mark.parametrize(("iron", "income"), [(1, {}), (2, {"iron": -2, "arms": 1}), (4, {"iron": -4, "arms": 2})])
def test_the_income_that_is_told_counts_only_the_smithies_that_can_work(iron, income):
    game = game_of(
        **OWN_RULES | {"income": {"smithy": {"iron": -2, "arms": 1}}},
        factions={"red": {"stock": {"iron": iron}}},
        counties={"A1": {"holder": "red", "enterprises": {"Anvil": "smithy", "Bellows": "smithy"}}},
    )
    assert purses_of(game, "red")[""].income == income
