"""Small games for tests, on the map of the adjudication cases.

A1 - A2 - A3 - A4 - A5        S1 touches A1 and B1, S2 only B2, S3 touches B3 and B4.
|    |    |    |              The sea runs S1 - S2 - S3 - S4 - S5.
B1 - B2 - B3 - B4
"""

import json
import tempfile
import tomllib
from pathlib import Path

from voevoda.war.campaign import Campaign, CardEntered
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.orders import Reader
from voevoda.war.rules.turn.resolve import resolve

CASES = tomllib.loads((Path(__file__).parent / "cases.toml").read_text(encoding="utf-8"))
WORLD = {"map": CASES["map"], "factions": CASES["factions"]}
FACTIONS = {"L": "red", "X": "red", "T": "blue", "D": "blue", "G": "green", "Y": "gold", "W": "beasts"}


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{inline(key)} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def toml_of(scenario):
    return "".join(f"{key} = {inline(value)}\n" for key, value in scenario.items())


def scenario_of(units="", cards="", held=(), **more):
    """Units are written as "L1 3 A1, X1 fleet S1, L2 X1, T1 hidden A2". The letter gives the faction."""
    table = {}
    for code, *words, place in (unit.split() for unit in units.split(",") if unit):
        table[code] = {"faction": FACTIONS[code[0]], "aboard" if place[0] in "XD" else "at": place}
        for word in words:
            if word.isdigit():
                table[code]["strength"] = int(word)
            else:
                table[code] |= {"hidden": True} if word == "hidden" else {"kind": word}
    hands = {s: {"faction": f, "operation": o} for s, f, o in (card.split() for card in cards.split(",") if card)}
    return WORLD | {"units": table, "cards": hands | dict(held)} | more


def read(scenario):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.toml")
        path.write_text(toml_of(scenario), encoding="utf-8")
        return read_scenario(path)


def game_of(*args, **more):
    return read(scenario_of(*args, **more)).game


def campaign_of(path, *args, **more):
    return Campaign.create(path, *read(scenario_of(*args, **more)))


def cards_of(game, orders):
    reader = Reader(game)
    return [reading.card for line in orders.split("\n") if (reading := reader.line(line))]


def enter(campaign, orders):
    lines = orders.split("\n")
    campaign.record([CardEntered(*pair) for pair in zip(lines, cards_of(campaign.game, orders), strict=True)])


def play(game, orders="", rulings=()):
    return resolve(game, cards_of(game, orders), rulings)


def places(turn):
    return {code: unit.at for code, unit in turn.state.units.items()}


def steps_of(turn, kind):
    return [step for step in turn.steps if isinstance(step, kind)]
