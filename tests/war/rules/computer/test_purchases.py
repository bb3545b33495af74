"""What the computer buys."""

import pytest

from tests.war.games import CASES, game_of
from tests.war.rules.computer.games import handed_in, tally_of
from voevoda.war.campaign.demo import LARGE_DEMO, SMALL_DEMO
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.computer.hand_in import UnusedCodes
from voevoda.war.rules.computer.plan import plan_turn
from voevoda.war.rules.computer.wares import Ware, ware_bought_by
from voevoda.war.rules.model import deeds
from voevoda.war.rules.trials.play import play_game
from voevoda.war.rules.trials.setup import set_up_trial
from voevoda.war.rules.visibility.secrecy import opening_report


def home(treasury, units="", enterprises=(), **more):
    """Return a game in which red holds two counties, and blue one far away."""
    factions = CASES["factions"] | {"red": {"name": "Red", "treasury": treasury}}
    built = {f"House {number}": kind for number, kind in enumerate(enterprises)}
    counties = {"A1": {"holder": "red", "enterprises": built}, "A2": {"holder": "red"}, "A5": {"holder": "blue"}}
    return game_of(units, factions=factions, counties=counties, **more)


def wares_of(game, **options):
    return [ware for deed in handed_in(game, **options).purchases if (ware := ware_bought_by(deed))]


def test_it_raises_an_army_and_gives_it_a_card_at_once():
    purchases, _game, lines = handed_in(home(6, enterprises=["barracks"]))
    [raised] = purchases
    assert raised.kind == "army"
    assert [line.card.head for line in lines] == [raised.code]


def test_it_builds_the_barracks_that_an_army_needs():
    game = home(16, prices={"other": 99})
    assert wares_of(game) == [Ware("enterprise", "barracks"), Ware("unit", "army")]


def test_it_builds_for_income_once_it_has_an_army():
    game = home(8, "L1 3 A1, L2 3 A1, L3 3 A2, L4 3 A2", enterprises=["barracks"] * 4)
    assert wares_of(game) == [Ware("enterprise", "other")]


def test_a_price_that_is_too_high_keeps_a_thing_on_the_shelf():
    usual, dear = (tally_of(home(40, enterprises=["other"], prices={"other": price}), 2, 6) for price in (8, 40))
    assert usual.purchases_of(Ware("enterprise", "other")).mean() > 0
    assert dear.purchases_of(Ware("enterprise", "other")).mean() == 0


def test_it_builds_what_yields_the_resource_that_its_armies_lack():
    rules = {
        "resources": {"mithril": {"name": "mithril"}},
        "prices": {"army": {"coins": 1, "mithril": 2}, "pit": 5},
        "income": {"pit": {"mithril": 2}},
    }
    factions = CASES["factions"] | {"red": {"name": "Red", "treasury": 8}}
    counties = {"A1": {"holder": "red", "enterprises": {"Keep": "barracks"}}}
    game = game_of(factions=factions, counties=counties, enterprises={"pit": {"name": "pit"}}, **rules)
    tally = tally_of(game, 1, 2)
    assert tally.purchases_of(Ware("enterprise", "pit")).mean() == 1
    assert tally.purchases_of(Ware("unit", "army")).mean() == 1


def test_it_raises_no_unit_that_it_could_not_keep():
    game = home(7, enterprises=["barracks"], upkeep={"army": 5})
    assert Ware("unit", "army") not in wares_of(game)


def test_without_treasuries_it_buys_nothing():
    assert wares_of(home(50, enterprises=["barracks"], settings={"treasuries": False})) == []


def test_people_pay_for_their_faction_out_of_their_own_purses():
    game = read_scenario(LARGE_DEMO.scenario).game
    purchases = [deed for faction in game.state.factions for deed in handed_in(game, faction).purchases]
    assert any(isinstance(deed, deeds.Trade) and deed.person for deed in purchases)


@pytest.mark.parametrize("style", ["sensible", "random"])
@pytest.mark.parametrize("demo", [SMALL_DEMO, LARGE_DEMO], ids=["small", "large"])
def test_the_counter_accepts_all_that_it_asks_for(demo, style):
    game = read_scenario(demo.scenario).game
    trial = set_up_trial(game, 1, 4, styles=dict.fromkeys(game.state.factions, style))
    for game in [played.turn.after for played in play_game(trial, 1)]:
        for faction in game.state.factions:
            plan = plan_turn(opening_report(game, faction), style, 1, UnusedCodes(game, "secret"))
            assert handed_in(game, faction, style).purchases == plan.purchases
