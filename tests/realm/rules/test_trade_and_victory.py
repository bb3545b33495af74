"""Sections 15 and 16 of the rules."""

from fractions import Fraction
from itertools import combinations

import pytest

from tests.realm.board import Board
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.realm.rules.deeds.apply_deed import apply_deed
from voevoda.realm.rules.deeds.joining import new_game
from voevoda.realm.rules.model import deeds, formulas, steps
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.rules import classic_rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import World


@pytest.fixture
def board():
    board = Board()
    for pair in combinations("123", 2):
        board.relate("neutral", *pair)
    board.stock(wood=100)
    return board


def caravans(board):
    return sorted(
        (caravan.owner, board.survey.place_of(caravan), *caravan.goods.items())
        for caravan in board.world.caravans.values()
    )


def test_r15_1_the_highest_bid_fills_first_and_an_offer_lasts_a_turn(board):
    board.play("SELL C1 60 wood FOR 2; SELL C1 5 coins FOR 1", faults=["one-kind"])
    offer = board.one(steps.Posted).offer
    board["3"].treasury = 500
    board.play("", f"BUY {offer} 50 1.5 C2; BUY {offer} 50 2 C2", f"BUY {offer} 50 2.5", faults=["low-bid"])
    assert [(sale.buyer, sale.goods, sale.paid) for sale in board.all(steps.Sold)] == [
        ("3", {"wood": 50}, 125),
        ("2", {"wood": 10}, 20),
    ]
    board.play("", f"BUY {offer} 1 9 C2", faults=["no-such"])


def test_r15_1_ties_go_by_lot(board):
    board.play("SELL C1 5 wood FOR 1")
    offer = board.one(steps.Posted).offer
    start = board.world
    buyers = set()
    for seed in range(10):
        board.world = start
        start.seed = str(seed)
        board.play("", f"BUY {offer} 5 1 C2", f"BUY {offer} 5 1 C3", faults=["sold-out"])
        buyers.add(board.one(steps.Sold).buyer)
    assert buyers == {"2", "3"}


def test_r15_2_goods_and_payment_appear_as_their_recipients_caravans(board):
    lot = board.caravan((7, 7), stone=30).member
    board.play(f"SELL C1 60 wood FOR 2; SELL {lot} FOR 45")
    offers = board.all(steps.Posted)
    board["3"].treasury = 500
    board.play("", f"BUY {offers[0].offer} 10 2 C2", f"BUY {offers[1].offer} 1 45")
    assert caravans(board) == [
        ("1", (12, 2), ("coins", 20)),
        ("1", (12, 18), ("coins", 45)),
        ("2", (2, 2), ("wood", 10)),
        ("3", (7, 7), ("stone", 30)),
    ]


def test_r15_3_a_trade_route_runs_from_acceptance_until_cancelled(board):
    near = board.city((6, 2), "2")
    board.play()
    board.play(f"TRADE C1 {near} 60 wood FOR 30 coins VIA SE")
    route = board.one(steps.RouteChanged).route
    board.play(f"ACCEPT {route}", faults=["not-proposed"])
    assert not board.all(steps.Shipped)
    board.play("", f"ACCEPT {route}")
    assert caravans(board) == [("1", (4, 2), ("wood", 60)), ("2", (4, 2), ("coins", 30))]
    board.play()
    assert [bool(shipment.force) for shipment in board.all(steps.Shipped)] == [False, True]
    assert board[near].goods["wood"] == 60
    board.play("", f"CANCEL {route}")
    assert not board.all(steps.Shipped)


def test_r15_3_freight_goes_one_way_within_a_state(board):
    other = board.city((2, 6))
    board.play(f"FREIGHT C1 C2 5 wood; FREIGHT C1 {other} 5 wood", faults=["no-such"])
    board.play()
    board.play()
    assert board[other].goods["wood"] == 10
    assert board["C1"].goods["wood"] == 85


def test_r15_4_caravans_pass_neutrals_shun_enemies_and_surrender(board):
    board.army((3, 2), "2")
    board.play("CARAVAN C1 40 wood AS Load; MOVE Load 2E; DELIVER Load", faults=["not-in-city"])
    army = board.one(steps.Raised).force
    assert board[army].at == (4, 2)
    assert board.survey.weight_of(next(iter(board.world.caravans.values()))) == 4
    board.relate("war", "1", "3")
    raider = board.army((5, 2), "3").force
    board.play("MOVE Load E")
    assert board.one(steps.Halted).cause == "enemy"
    assert board.all(steps.Battle) == []
    board.play("", "", f"MOVE {raider} W")
    assert caravans(board) == [("3", (4, 2), ("wood", 40))]


def test_r15_4_a_beaten_escort_forfeits_its_caravans(board):
    board.relate("war")
    escort = board.army((6, 8), people=100).force
    raider = board.army((5, 8), "2", people=130, tactic="attack").force
    caravan = board.caravan((6, 8), into=escort).member
    board.play("", f"MOVE {raider} E")
    assert board[caravan].force == raider
    assert board[escort]


def test_r16_1_score_and_example_15(board):
    assert formulas.score(5000, 2400, 12) == 110
    board.army((2, 2), people=100, weapon="", goods={"coins": 200})
    board.caravan((2, 2), coins=300)
    board["1"].treasury = 400
    board.play()
    assert board["1"].score == Fraction(1100 + board["C1"].goods["coins"] + 900, 100) + 3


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
def test_r16_2_titles_and_victory(board, turn, coins, title, how):
    board.world.turn = turn
    board.stock(coins=coins)
    board.play()
    won = board.all(steps.Won)
    assert board["1"].title == title
    assert [(step.state, step.how) for step in won] == ([("1", how)] if how else [])
    board.stock(coins=100)
    board.play()
    assert board["1"].title == title


def test_r16_2_the_sole_survivor_wins(board):
    board["C2"].people = board["C3"].people = 5
    board.play()
    assert board.one(steps.Won).how == "survival"
    assert board.world.winner == "1"


def test_r16_3_groups_run_in_their_order_and_within_one_as_written(board):
    board.play("STANCE 2 peace; MAP 2; MOVE Late S; TAX C1 5; RECRUIT C1 10 AS Late; TAX C1 7; LEADER Ada")
    kinds = [type(step).__name__ for step in board.steps if step.told[:1] == ("1",)]
    order = ["Raised", "Moved", "MapShared", "Taxed", "Kept", "Ate", "Grew", "Fared", "StanceChanged", "Saw", "Scored"]
    assert [kind for kind in dict.fromkeys(kinds) if kind in order] == order
    assert [step.line for step in board.all(steps.Obeyed)] == [8, 5, 7, 4]
    assert board["C1"].tax == 7


def test_r16_4_bad_commands_are_skipped_and_settings_persist(board):
    board.play("TAXX C1 5; TAX C1 7; END; TAX C1 9", faults=["verb"])
    assert board.one(steps.Skipped).line == 2
    assert board.one(steps.Skipped).fault.nearest == ("TAX",)
    board.play()
    assert board["C1"].tax == 7


def founded(*applications):
    return new_game(World(Name("Test"), "test", "7", 1), classic_rules(), applications)


def test_r16_6_placement_modes():
    game = founded(*(Application("password", mode) for mode in ("compact", "scattered") * 4))
    gaps = [game.planet.distance(*(city.at for city in Survey(game).cities_of(code))) for code in game.world.states]
    assert set(gaps[::2]) <= {3, 4}
    assert set(gaps[1::2]) <= set(range(8, 13))
    with pytest.raises(RefusalError, match="8 letters"):
        founded(Application("short"))


def test_r16_7_the_kit_and_a_late_joiner():
    game = founded(Application("password"))
    survey = Survey(game)
    for city, palace in zip(survey.cities_of("1"), (["palace"], []), strict=True):
        assert [building.kind for building in survey.buildings_in(city)] == [
            *palace,
            *["farm"] * 3,
            "workshop",
            "natural-school",
        ]
        assert city.people == 1000
        assert city.free == 200
        assert city.subjects == {"natural": "herbalism"}
        assert city.goods == {"food": 2000, "coins": 500, "wood": 100, "stone": 100}
        assert [(unit.people, unit.weapon) for unit in survey.supported_by(city)] == [(50, "spear"), (50, "")]
    site = next(
        cell for cell in game.planet.cells() if survey.is_land(cell) and game.planet.distance(cell, city.at) > 12
    )
    game = apply_deed(game, deeds.Teach("1", "wheel"))
    game = apply_deed(game, deeds.Admit(Application("password", sites=(site,), kit=150, of_the_era=True)))
    first = Survey(game).capital_of("2")
    assert first.at == site
    assert first.people == 1500
    assert game.world.states["2"].known == ("crafts", "wheel")
