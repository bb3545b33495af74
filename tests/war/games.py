"""Small games for tests, on the map of the adjudication cases.

A1 - A2 - A3 - A4 - A5        S1 touches A1 and B1, S2 only B2, S3 touches B3 and B4.
|    |    |    |              The sea runs S1 - S2 - S3 - S4 - S5.
B1 - B2 - B3 - B4
"""

import json
import tempfile
import tomllib
from pathlib import Path

from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.files.decks import SAMPLE_DECK
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.turn.resolve import resolve

SAMPLE_SCENARIO = SAMPLE_DECK.with_name("scenario.toml")
CASES = tomllib.loads((Path(__file__).parent / "cases.toml").read_text(encoding="utf-8"))
OWN_GAME_CASES = tomllib.loads((Path(__file__).parent / "own-game-cases.toml").read_text(encoding="utf-8"))
# Cavalry, raiders, a troll and a dragon; iron and arms; a mine and a smithy.
OWN_RULES = {key: OWN_GAME_CASES[key] for key in ("kinds", "resources", "enterprises", "income")}
WORLD = {"map": CASES["map"], "factions": CASES["factions"]}
# A unit's faction, by the first letter of its code. The codes of fleets begin with X or D.
FACTIONS = {"L": "red", "X": "red", "T": "blue", "D": "blue", "G": "green", "Y": "gold", "W": "beasts"}
_FLEET_LETTERS = ("X", "D")


def toml_of(scenario):
    """Return a scenario as the text of a TOML file."""
    return "".join(f"{key} = {_inline_toml(value)}\n" for key, value in scenario.items())


def _inline_toml(value):
    if isinstance(value, dict):
        pairs = [f"{_inline_toml(key)} = {_inline_toml(item)}" for key, item in value.items()]
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def scenario_of(units="", cards="", held=(), **more):
    """Return a scenario on the usual map, with any more of its keys.

    Units are written as "L1 3 A1, X1 fleet S1, L2 X1, T1 hidden A2": a code, any of a strength, a kind and "hidden",
    and then a sector or the fleet that carries it. Operation cards are written as "K1 red attack, K2 blue breach".
    `held` has more cards, as a scenario writes them.
    """
    unit_table = {}
    for code, *words, place in _split_list(units):
        unit_table[code] = _unit_of(code, words, place)
    card_table = {}
    for serial, faction, operation in _split_list(cards):
        card_table[serial] = {"faction": faction, "operation": operation}
    card_table.update(held)
    return WORLD | {"units": unit_table, "cards": card_table} | more


def _split_list(text):
    """Return the words of each entry of a list with commas."""
    return [entry.split() for entry in text.split(",") if entry]


def _unit_of(code, words, place):
    unit = {"faction": FACTIONS[code[0]]}
    if place.startswith(_FLEET_LETTERS):
        unit["aboard"] = place
    else:
        unit["at"] = place
    for word in words:
        if word.isdigit():
            unit["strength"] = int(word)
        elif word == "hidden":
            unit["hidden"] = True
        else:
            unit["kind"] = word
    return unit


def scenario_from_file(scenario):
    """Write a scenario to a real file, and return what is read from that."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.toml")
        path.write_text(toml_of(scenario), encoding="utf-8")
        return read_scenario(path)


def game_of(*args, **more):
    """Return the game of the scenario that `scenario_of` makes."""
    return scenario_from_file(scenario_of(*args, **more)).game


def campaign_of(path, *args, **more):
    """Create a campaign at this path from the scenario that `scenario_of` makes."""
    return Campaign.create(path, *scenario_from_file(scenario_of(*args, **more)))


def cards_of(game, orders):
    """Return the cards that are written one a line."""
    reader = Reader(game)
    readings = [reader.read_line(line) for line in orders.split("\n")]
    return [reading.card for reading in readings if reading]


def hand_in_cards(campaign, orders):
    """Hand in the cards that are written one a line."""
    lines = orders.split("\n")
    cards = cards_of(campaign.game, orders)
    campaign.record([CardEntered(line, card) for line, card in zip(lines, cards, strict=True)])


def play(game, orders="", rulings=()):
    """Resolve a turn with the cards that are written one a line."""
    return resolve(game, cards_of(game, orders), rulings)


def unit_places(turn):
    """Return the sector of each unit that is left after a turn."""
    return {code: unit.at for code, unit in turn.state.units.items()}


def steps_of(turn, kind):
    """Return a turn's steps of one class."""
    return [step for step in turn.steps if isinstance(step, kind)]
