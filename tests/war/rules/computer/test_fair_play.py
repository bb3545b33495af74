"""The computer knows no more than a player would, writes sound cards, and plays better than chance."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.war.games import game_of
from tests.war.mirrored_maps import mirrored_game
from tests.war.rules.computer.games import foreseeable_voids, handed_in, tally_of
from voevoda.base.language import using_language
from voevoda.base.paths import bundled_path
from voevoda.war.campaign.demo import LARGE_DEMO, SMALL_DEMO
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.computer.styles import TEMPERS
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.trials.play import play_game
from voevoda.war.rules.trials.setup import set_up_trial

SCENARIOS = {
    "small": SMALL_DEMO.scenario,
    "large": LARGE_DEMO.scenario,
    "abilities": bundled_path("resources", "abilities", "scenario.toml"),
}


def with_other_secrets(game, reader, dice):
    """Return a game in which all that is kept from one faction is different."""
    state = game.state
    units = {}
    for code, unit in state.units.items():
        if unit.faction != reader and not unit.aboard:
            alike = [key for key in game.rules.kinds if game.rules.shown_kind(key) == game.rules.shown_kind(unit.kind)]
            kind = dice.choice(alike)
            strength = dice.randint(game.rules.kinds[kind].weakest, game.rules.kinds[kind].strongest)
            unit = replace(unit, kind=kind, strength=strength)
            if unit.hidden and not game.board.is_sea(unit.at):
                unit = replace(unit, at=dice.choice(game.board.counties))
        units[code] = unit
    counties = {
        code: county
        if county.holder == reader
        else replace(county, enterprises=_disguised(county, dice), pillage_due=(9,))
        for code, county in state.counties.items()
    }
    estates = {
        faction: estate if faction == reader else replace(estate, treasury=dice.randrange(99), technologies=())
        for faction, estate in state.estates.items()
    }
    cards = {
        serial: card if card.faction == reader else replace(card, operation=dice.choice(list(game.rules.operations)))
        for serial, card in state.cards.items()
    }
    return Game(game.board, game.rules, replace(state, units=units, counties=counties, estates=estates, cards=cards))


def _disguised(county, dice):
    kinds = ("barracks", "armoury", "other")
    return tuple(replace(enterprise, kind=dice.choice(kinds)) for enterprise in county.enterprises)


@pytest.mark.parametrize("fog", ["open", "sight"])
def test_its_cards_and_purchases_do_not_change_with_what_it_cannot_see(fog):
    game = read_scenario(SMALL_DEMO.scenario).game
    game = replace(game, rules=replace(game.rules, settings=replace(game.rules.settings, fog=fog)))
    dice = Random(1)
    for played in play_game(set_up_trial(game, 1, 5), 1):
        game = played.turn.after
        for faction in game.state.factions:
            style = dice.choice([*TEMPERS, "random"])
            seen = handed_in(game, faction, style)
            other = handed_in(with_other_secrets(game, faction, dice), faction, style)
            assert other.lines == seen.lines
            assert other.purchases == seen.purchases


@pytest.mark.parametrize("style", ["sensible", "random"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_under_two_in_a_hundred_of_its_actions_are_void_for_a_cause_that_it_could_know(scenario, style):
    game = read_scenario(SCENARIOS[scenario]).game
    trial = set_up_trial(game, 1, 5, styles=dict.fromkeys(game.state.factions, style))
    turns = [played.turn for played in play_game(trial, 1)]
    written = sum(len(card.actions) for turn in turns for card in turn.cards.values())
    assert sum(map(foreseeable_voids, turns)) < 0.02 * written
    assert list(broken_invariants(turns[-1].after)) == []


def test_its_cards_are_text_in_the_masters_language_that_reads_back():
    game = game_of(
        "L1 scouts A1", counties={"A2": {"holder": "blue"}, "A1": {"holder": "red"}, "B1": {"holder": "red"}}
    )
    with using_language("ru"):
        _purchases, game, lines = handed_in(game)
    assert [line.text for line in lines] == ["L1: A2, маскировка"]
    assert [Reader(game).read_line(line.text).card for line in lines] == [line.card for line in lines]


def west_share(games_on_a_map, turns, *, maps=range(3), west_times=1, has_strait=False, **styles):
    games = [mirrored_game(seed, west_times=west_times, has_strait=has_strait) for seed in maps]
    led = sum(tally_of(game, games_on_a_map, turns, **styles).factions["west"].led for game in games)
    return led / (games_on_a_map * len(games))


@pytest.mark.parametrize("has_strait", [False, True])
def test_the_sensible_player_beats_the_random_one_from_either_side(has_strait):
    assert west_share(3, 12, has_strait=has_strait, east="random") >= 0.9
    assert west_share(3, 12, has_strait=has_strait, west="random") <= 0.1


def test_two_sensible_players_split_the_games_evenly():
    standard_error = 0.5 / 60**0.5
    assert abs(west_share(20, 8) - 0.5) < 3 * standard_error


def test_a_side_with_twice_the_forces_leads():
    assert west_share(6, 8, west_times=2) >= 0.8
