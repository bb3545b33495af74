"""Sections 15 and 16 of the rules."""

from fractions import Fraction as F  # noqa: N817
from itertools import combinations

import pytest

from tests.realm.board import Board
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.realm.rules.deeds.apply_deed import do
from voevoda.realm.rules.deeds.joining import new_game
from voevoda.realm.rules.model import deeds, formulas, steps
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import World


@pytest.fixture
def b():
    board = Board()
    for pair in combinations("123", 2):
        board.relate("neutral", *pair)
    board.stock(wood=100)
    return board


def caravans(b):
    return sorted((one.owner, b.survey.place_of(one), *one.goods.items()) for one in b.world.caravans.values())


def test_r15_1_the_highest_bid_fills_first_and_an_offer_lasts_a_turn(b):
    offer = b.play("SELL C1 60 wood FOR 2; SELL C1 5 coins FOR 1", faults=["one-kind"]).one(steps.Posted).offer
    b["3"].treasury = 500
    b.play("", f"BUY {offer} 50 1.5 C2; BUY {offer} 50 2 C2", f"BUY {offer} 50 2.5", faults=["low-bid"])
    assert [(one.buyer, one.goods, one.paid) for one in b.all(steps.Sold)] == [
        ("3", {"wood": 50}, 125),
        ("2", {"wood": 10}, 20),
    ]
    b.play("", f"BUY {offer} 1 9 C2", faults=["no-such"])


def test_r15_1_ties_go_by_lot(b):
    offer, start, buyers = b.play("SELL C1 5 wood FOR 1").one(steps.Posted).offer, b.world, set()
    for seed in range(10):
        b.world, start.seed = start, str(seed)
        buyers.add(b.play("", f"BUY {offer} 5 1 C2", f"BUY {offer} 5 1 C3", faults=["sold-out"]).one(steps.Sold).buyer)
    assert buyers == {"2", "3"}


def test_r15_2_goods_and_payment_appear_as_their_recipients_caravans(b):
    _, lot = b.caravan((7, 7), stone=30)
    offers, b["3"].treasury = b.play(f"SELL C1 60 wood FOR 2; SELL {lot} FOR 45").all(steps.Posted), 500
    b.play("", f"BUY {offers[0].offer} 10 2 C2", f"BUY {offers[1].offer} 1 45")
    assert caravans(b) == [
        ("1", (12, 2), ("coins", 20)),
        ("1", (12, 18), ("coins", 45)),
        ("2", (2, 2), ("wood", 10)),
        ("3", (7, 7), ("stone", 30)),
    ]


def test_r15_3_a_trade_route_runs_from_acceptance_until_cancelled(b):
    near = b.city((6, 2), "2")
    route = b.play().play(f"TRADE C1 {near} 60 wood FOR 30 coins VIA SE").one(steps.RouteChanged).route
    assert not b.play(f"ACCEPT {route}", faults=["not-proposed"]).all(steps.Shipped)
    b.play("", f"ACCEPT {route}")
    assert caravans(b) == [("1", (4, 2), ("wood", 60)), ("2", (4, 2), ("coins", 30))]
    assert [bool(one.force) for one in b.play().all(steps.Shipped)] == [False, True]
    assert b[near].goods["wood"] == 60
    assert not b.play("", f"CANCEL {route}").all(steps.Shipped)


def test_r15_3_freight_goes_one_way_within_a_state(b):
    other = b.city((2, 6))
    b.play(f"FREIGHT C1 C2 5 wood; FREIGHT C1 {other} 5 wood", faults=["no-such"]).play().play()
    assert (b[other].goods["wood"], b["C1"].goods["wood"]) == (10, 85)


def test_r15_4_caravans_pass_neutrals_shun_enemies_and_surrender(b):
    b.army((3, 2), "2")
    army = (
        b.play("CARAVAN C1 40 wood AS Load; MOVE Load 2E; DELIVER Load", faults=["not-in-city"]).one(steps.Raised).force
    )
    assert (b[army].at, b.survey.weight_of(next(iter(b.world.caravans.values())))) == ((4, 2), 4)
    b.relate("war", "1", "3")
    raider, _ = b.army((5, 2), "3")
    assert (b.play("MOVE Load E").one(steps.Halted).cause, b.all(steps.Battle)) == ("enemy", [])
    assert caravans(b.play("", "", f"MOVE {raider} W")) == [("3", (4, 2), ("wood", 40))]


def test_r15_4_a_beaten_escort_forfeits_its_caravans(b):
    b.relate("war")
    (escort, _), (raider, _) = b.army((6, 8), people=100), b.army((5, 8), "2", people=130, tactic="attack")
    _, caravan = b.caravan((6, 8), into=escort)
    assert (b.play("", f"MOVE {raider} E")[caravan].force, bool(b[escort])) == (raider, True)


def test_r16_1_score_and_example_15(b):
    assert formulas.score(5000, 2400, 12) == 110
    b.army((2, 2), people=100, weapon="", goods={"coins": 200})
    b.caravan((2, 2), coins=300)
    b["1"].treasury = 400
    assert b.play()["1"].score == F(1100 + b["C1"].goods["coins"] + 900, 100) + 3


@pytest.mark.parametrize(
    ("turn", "coins", "title", "how"),
    [
        (29, 900_000, 0, None),
        (30, 55_000, 2, None),
        (30, 110_000, 3, None),
        (30, 160_000, 3, "share"),
        (100, 51_000, 1, "lead"),
    ],
)
def test_r16_2_titles_and_victory(b, turn, coins, title, how):
    b.world.turn = turn
    b.stock(coins=coins)
    won = b.play().all(steps.Won)
    assert (b["1"].title, [(one.state, one.how) for one in won]) == (title, [("1", how)] * bool(how))
    b.stock(coins=100)
    assert b.play()["1"].title == title


def test_r16_2_the_sole_survivor_wins(b):
    b["C2"].people = b["C3"].people = 5
    assert (b.play().one(steps.Won).how, b.world.winner) == ("survival", "1")


def test_r16_3_groups_run_in_their_order_and_within_one_as_written(b):
    b.play("STANCE 2 peace; MAP 2; MOVE Late S; TAX C1 5; RECRUIT C1 10 AS Late; TAX C1 7; LEADER Ada")
    kinds = [type(step).__name__ for step in b.steps if step.told[:1] == ("1",)]
    order = ["Raised", "Moved", "MapShared", "Taxed", "Kept", "Ate", "Grew", "Fared", "StanceChanged", "Saw", "Scored"]
    assert [kind for kind in dict.fromkeys(kinds) if kind in order] == order
    assert ([one.line for one in b.all(steps.Obeyed)], b["C1"].tax) == ([8, 5, 7, 4], 7)


def test_r16_4_bad_commands_are_skipped_and_settings_persist(b):
    b.play("TAXX C1 5; TAX C1 7; END; TAX C1 9", faults=["verb"])
    assert (b.one(steps.Skipped).line, b.one(steps.Skipped).fault.nearest, b.play()["C1"].tax) == (2, ("TAX",), 7)


def founded(*applications):
    return new_game(World(Name("Test"), "test", "7", 1), default_rules(), applications)


def test_r16_6_placement_modes():
    game = founded(*(Application("password", mode) for mode in ("compact", "scattered") * 4))
    gaps = [game.planet.distance(*(one.at for one in Survey(game).cities_of(code))) for code in game.world.states]
    assert (set(gaps[::2]) <= {3, 4}, set(gaps[1::2]) <= set(range(8, 13))) == (True, True)
    with pytest.raises(RefusalError, match="8 letters"):
        founded(Application("short"))


def test_r16_7_the_kit_and_a_late_joiner():
    survey = Survey(game := founded(Application("password")))
    for city, palace in zip(survey.cities_of("1"), (["palace"], []), strict=True):
        assert [one.kind for one in survey.buildings_in(city)] == [*palace, *["farm"] * 3, "workshop", "natural-school"]
        assert (city.people, city.free, city.subjects) == (1000, 200, {"natural": "herbalism"})
        assert city.goods == {"food": 2000, "coins": 500, "wood": 100, "stone": 100}
        assert [(one.people, one.weapon) for one in survey.kept_by(city)] == [(50, "spear"), (50, "")]
    site = next(
        cell for cell in game.planet.cells() if survey.is_land(cell) and game.planet.distance(cell, city.at) > 12
    )
    game = do(
        do(game, deeds.Teach("1", "wheel")),
        deeds.Admit(Application("password", sites=(site,), kit=150, of_the_era=True)),
    )
    first = Survey(game).capital_of("2")
    assert (first.at, first.people, game.world.states["2"].known) == (site, 1500, ("crafts", "wheel"))
