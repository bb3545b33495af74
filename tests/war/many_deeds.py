"""Long runs of deeds for a small game of `tests/war/games.py`, for counting and timing their cost."""

from itertools import count, islice

from tests.war.random_deeds import FREE
from voevoda.base.language import Name
from voevoda.war.rules.model import deeds

SCENARIO = {"units": "T1 A2", "counties": {"A1": {"holder": "red", "fort": 0}, "A5": {"holder": "blue"}}}


def placings(number):
    yield deeds.PlaceUnit(f"N{number}", "red", "army", 1, "A1")


def grants(_number):
    yield deeds.Grant("red", 1)


def mixed(number):
    """Yield deeds that add to every table of a game, and deeds that look into each."""
    yield deeds.Grant("red", 50)
    yield deeds.Build("red", "A1", f"A1/{number}", "barracks", Name(f"Hall {number}"), **FREE)
    yield deeds.Raise("red", f"N{number}", "army", "A1")
    yield deeds.Upgrade("red", f"N{number}", **FREE)
    yield deeds.MakeCard("red", f"K{number}", "attack", **FREE)
    yield deeds.PlaceUnit(f"P{number}", "blue", "scouts", 1, "B4")
    yield deeds.ChangeUnit(f"P{number}", at="A3")
    yield deeds.RemoveUnit(f"P{number}")
    yield deeds.PassCard("red", "blue", f"K{number}")
    yield deeds.SendMessage("red", "Well done")


def run_of(make_round, length):
    """Return this many deeds, from one round after another."""
    return list(islice((deed for number in count(1) for deed in make_round(number)), length))
