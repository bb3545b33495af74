"""Nothing that everyone can see of a starting kit tells a secret (I2). Each test counts over many seeded games."""

import math
from collections import Counter, defaultdict

import pytest

from tests.maps.small_maps import squares
from voevoda.base.language import Name
from voevoda.war.files.starting_kit import DEFAULT_KIT, default_seats, starting_game
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.visibility.secrecy import faction_view

BOARD = squares("S1 A1 A2 A3 A4 B4 B3 B2 B1 S2", "S3 A5 A6 A7 A8 B8 B7 B6 B5 S4").board
GAMES = 500
SHARES = {"army": 2 / 4, "scouts": 1 / 4, "bluff": 1 / 4}  # of the default kit's tokens that look like armies
MOST_DEVIATIONS = 4  # chance alone strays so far from a share once in 16,000 counts


@pytest.fixture(scope="module")
def games():
    seats = default_seats(BOARD)
    rules = default_rules()
    return [starting_game(BOARD, Name(), seats, DEFAULT_KIT, rules, f"secret {number}") for number in range(GAMES)]


def is_by_chance(count, total, share):
    return abs(count - total * share) <= MOST_DEVIATIONS * math.sqrt(total * share * (1 - share))


def company_of(token, tokens):
    return sum(other.at == token.at for other in tokens)


# What a player can tell of a token, given all those of its faction that look like armies, in the order of the view.
CLUES = {
    "its county": lambda token, _tokens: token.at,
    "its company, in the capital or not": lambda token, tokens: (token.at in BOARD.capitals, company_of(token, tokens)),
    "its place in the list": lambda token, tokens: tokens.index(token),
    "its letter": lambda token, _tokens: token.code[0],
    "its first digit": lambda token, _tokens: token.code[1],
    "its last digit": lambda token, _tokens: token.code[-1],
    "the length of its code": lambda token, _tokens: len(token.code),
}


@pytest.mark.parametrize("clue", CLUES)
def test_nothing_public_tells_a_tokens_kind(games, clue):
    kinds_by_value = defaultdict(Counter)
    for game in games:
        armies = [token for token in faction_view(game, None).tokens.values() if token.kind == "army"]
        for token in armies:
            comrades = [other for other in armies if other.faction == token.faction]
            kinds_by_value[CLUES[clue](token, comrades)][game.state.units[token.code].kind] += 1
    telling = [
        (value, kind, kinds)
        for value, kinds in kinds_by_value.items()
        for kind, share in SHARES.items()
        if not is_by_chance(kinds[kind], kinds.total(), share)
    ]
    assert telling == []


def test_the_order_in_which_units_are_stored_does_not_tell_their_kind(games):
    first_kinds = Counter(
        next(unit.kind for unit in game.state.units.values() if unit.kind in SHARES) for game in games
    )
    assert is_by_chance(first_kinds["army"], GAMES, SHARES["army"])


@pytest.mark.parametrize("kind", ["barracks", "headquarters", "other"])
def test_a_capital_is_no_likelier_than_another_county_to_have_an_enterprise(games, kind):
    capitals = [game.state.counties["A1"] for game in games]
    count = sum(enterprise.kind == kind for county in capitals for enterprise in county.enterprises)
    assert is_by_chance(count, GAMES, DEFAULT_KIT["enterprises", kind] / 8)


def test_either_port_may_have_the_shipyard(games):
    capitals = [game.state.counties["A1"] for game in games]
    count = sum(enterprise.kind == "shipyard" for county in capitals for enterprise in county.enterprises)
    assert is_by_chance(count, GAMES, 1 / 2)


def test_every_capital_has_a_token(games):
    assert all(BOARD.capitals <= {unit.at for unit in game.state.units.values()} for game in games)
