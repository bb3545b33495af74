"""Spoilt copies of good files are either refused, or give a game that can be played."""

import json
import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomli_w
from hypothesis import example, given, settings

from tests.war.games import play
from tests.war.random_worlds import random_cards, seeds
from voevoda.base.errors import RefusalError
from voevoda.base.paths import bundled_path
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.formats.map_file import read_editable_map
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.turn.resolve import resolve

ODD_VALUES = [
    0, -1, 1.5, 10**18, 1e308, True, "", " ", "A1", "S1", "L1", "X2", "red", "fleet", "patrol", "\0", "../..",
    "я" * 300, [], [[]], [0], ["A1"],
    ["red", "red"], [[0, 0], [1, 1]], {}, {"": ""}, {"en": 1}, {"kind": "barracks", "makes": 1},
]  # fmt: skip
NEW_KEYS = [
    "aboard",
    "hidden",
    "standing",
    "route",
    "wild",
    "settings",
    "kinds",
    "operations",
    "technologies",
    "label",
    "fords",
]
MARKS = [mark.encode() for mark in '#@:,;!">-\n\t\0№Ж ']
FEWER_EXAMPLES = settings(max_examples=settings().max_examples // 3)


def spoil(dice, tree, odd_values):
    """Change, drop or add one value, at a random depth."""
    keys = list(tree) if isinstance(tree, dict) else range(len(tree))
    key = dice.choice(keys)
    roll = dice.random()
    if isinstance(tree[key], dict | list) and tree[key] and roll < 0.85:
        spoil(dice, tree[key], odd_values)
    elif dice.random() < 0.2:
        del tree[key]
    else:
        is_new = isinstance(tree, dict) and dice.random() < 0.3
        tree[dice.choice(NEW_KEYS) if is_new else key] = json.loads(json.dumps(dice.choice(odd_values)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@FEWER_EXAMPLES
@given(seeds)
def test_a_spoilt_scenario(folder, dice):
    tree = tomllib.loads(SCENARIO.read_text(encoding="utf-8"))
    for _ in range(dice.randint(1, 2)):
        spoil(dice, tree, ODD_VALUES)
    path = folder / "spoilt.toml"
    path.write_text(tomli_w.dumps(tree), encoding="utf-8")
    with suppress(RefusalError):
        game = read_scenario(path).game
        assert list(broken_invariants(game)) == []
        turn = resolve(game, random_cards(dice, game)) if game.state.cards and game.state.units else play(game)
        assert list(broken_invariants(turn.after)) == []


@FEWER_EXAMPLES
@example(dice=Random(1860))  # NaN in a border
@given(seeds)
def test_a_spoilt_map(folder, dice):
    tree = json.loads((bundled_path("maps") / "three-crowns.geojson").read_bytes())
    for _ in range(dice.randint(1, 3)):
        spoil(dice, tree, [*ODD_VALUES, None, float("nan"), float("inf"), "\ud800"])
    path = folder / "spoilt.geojson"
    path.write_text(json.dumps(tree), encoding="utf-8")
    with suppress(RefusalError):
        plan = read_editable_map(path)
        assert all(code in plan.sectors for link in plan.board.links for code in link)
        assert all(flaw.text for flaw in find_flaws(plan))


@FEWER_EXAMPLES
@given(seeds)
def test_a_spoilt_file_of_cards(dice):
    game = read_scenario(SCENARIO).game
    data = bytearray(SCENARIO.with_name("orders.txt").read_bytes())
    for _ in range(dice.randint(1, 30)):
        at = dice.randrange(len(data))
        junk = dice.choice([*MARKS, dice.randbytes(1)])
        data[at : at + dice.randint(0, 3)] = junk
    with suppress(RefusalError):
        batch = read_orders(game, [Source(dice.choice(["cards.txt", "cards.csv"]), bytes(data))], None)
        assert all("cards." in problem for problem in batch.problems)
        turn = resolve(game, [line.card for line in batch.lines])
        assert list(broken_invariants(turn.after)) == []
