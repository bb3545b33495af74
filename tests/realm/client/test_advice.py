"""The forecast, and the list of what needs attention."""

from fractions import Fraction

import pytest

from tests.realm.long_game import game_of_stewards
from voevoda.realm.client.attention import concerns_in
from voevoda.realm.client.forecast import foresee
from voevoda.realm.client.letter import command_text
from voevoda.realm.client.sites import good_sites
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import state_view
from voevoda.realm.text.names import format_cell


@pytest.fixture(scope="module")
def game():
    return game_of_stewards(1, states=1)


def really_played(game, letter, count):
    turns = [resolve(game, {"1": letter})]
    while len(turns) < count:
        turns.append(resolve(turns[-1].after, {}))
    return turns


def test_the_forecast_of_a_city_comes_true(game):
    city = Survey(game).cities_of("1")[0].code
    letter = f"TAX {city} 25\nRATION {city} 0.9\nBUILD {city} Farm 30"
    forecast = foresee(state_view(game, "1"), letter)
    turns = really_played(game, letter, 15)

    def figures(turn):
        record = turn.state.cities[city]
        return record.people, record.goods, record.morale, record.health

    assert list(map(figures, forecast.turns)) == list(map(figures, turns[:6]))
    ((_turn, begun),) = forecast.told(steps.Begun)
    built = [turn.number for turn in turns for step in turn.steps if isinstance(step, steps.Built)]
    assert forecast.turn_of_building(begun.building) == built[-1]


def test_a_building_whose_builders_die_is_given_no_date(board):
    site = board.building("C1", "farm", workers=1, to_build=500)
    city = board["C1"]
    city.people = 1000
    board.building("C1", "market", workers=999, to_build=10**6)
    city.jobs = dict(reversed(city.jobs.items()))  # the newest job is emptied first
    city.health = Fraction(0)
    assert foresee(board.view(), "").turn_of_building(site) is None


def test_a_journey_ends_at_the_tick_that_was_foretold(board):
    army = board.army((5, 5)).force
    board.ground("sea", (6, 4), (6, 5), (6, 6))
    start = board.play().game
    letter = f"GO {army} 7,5"
    journey = foresee(state_view(start, "1"), letter, turns=1).journeys[army]
    turns = really_played(start, letter, 4)
    moves = [(turn.number, step) for turn in turns for step in turn.steps if isinstance(step, steps.Moved)]
    assert journey.cells[1:] == tuple(step.to for _turn, step in moves)
    assert (journey.turn, journey.tick) == (moves[-1][0], moves[-1][1].tick)


def test_suggested_sites_keep_clear_of_other_colonists(game):
    view = state_view(game, "1")
    first, second = (unit for unit in view.world.units.values() if unit.goods)
    taken = good_sites(foresee(view, "", turns=1), second)[0]
    sites = good_sites(foresee(view, f"FOUND {first.code} {format_cell(taken)}", turns=1), second)
    assert min(view.planet.distance(taken, site) for site in sites) >= view.rules.cities.apart


def starve(board, city):
    city.goods = {"coins": 900}


def spend_all(board, city):
    board.building(city.code, "farm")
    city.goods = {"food": 9000}
    city.tax = 0


def use_up_stone(board, city):
    board.building(city.code, "workshop", workers=50, product="wood")
    board.ground("hills", board.survey.planet.neighbours(city.at)[0])
    city.goods = {"food": 9000, "coins": 900}


def open_school(board, city):
    board.building(city.code, "natural-school", workers=50)
    board["1"].heard = ("herbalism",)


def bring_enemy(board, city):
    board.relate("war")
    board.army(board.survey.planet.shifted(city.at, (2, 0)), "2")
    board.play()


def offer_peace(board, _city):
    board.relate("neutral")
    board["2"].stances = {"1": "peace"}


# Each is what goes wrong, some words of the concern, and the verb of its first remedy.
TROUBLES = [
    (starve, "in turn", "build"),
    (spend_all, "cannot pay", "tax"),
    (use_up_stone, "for building: stone", "make"),
    (bring_enemy, "enemy is near", "recruit"),
    (offer_peace, "proposes: peace", "stance"),
    (open_school, "Idle schools", "study"),
    (lambda board, city: board.building(city.code, "workshop", workers=50), "makes nothing", "make"),
    (lambda board, city: board.building(city.code, "farm", to_build=50), "no builders", "work"),
    (lambda board, _city: board.army((5, 5)), "no orders", "go"),
]


@pytest.mark.parametrize(("spoil", "words", "verb"), TROUBLES)
def test_a_trouble_is_listed_with_its_remedy(board, spoil, words, verb):
    board.play()
    spoil(board, board["C1"])
    view = board.view()

    def listed(letter):
        return [concern for concern in concerns_in(foresee(view, letter)) if words in concern.text]

    remedies = listed("")[0].remedies
    assert remedies[0].verb == verb
    if cure := next((remedy for remedy in remedies if remedy.at_once), None):
        assert listed(command_text(cure.verb, cure.values)) == []
