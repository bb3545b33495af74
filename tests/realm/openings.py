"""What the first turns of a game of stewards are like."""

from typing import NamedTuple

from tests.realm.long_game import game_of_stewards, play_turns
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import TICKS, step_time
from voevoda.realm.rules.model.survey import Survey

OPENING_TURNS = 5
# Each of these either spends what could have gone to something else, or calls for a new order.
DECISIONS = (steps.Begun, steps.Raised, steps.Founded, steps.Learned, steps.Met)


class Opening(NamedTuple):
    """Counts over all the states of one game."""

    states_in_contact: int  # that have met another
    turns_with_a_decision: int  # of each state
    colony_growths: list[int]  # of each new city, in the last turn
    quick_land: float  # the share of the land on which the kit's soldiers make two cells a turn or more


def opening_of(seed, states, rules):
    game = game_of_stewards(seed, states, rules)
    turns = list(play_turns(game, OPENING_TURNS))
    deciders = [{code for step in turn.steps if isinstance(step, DECISIONS) for code in step.told} for turn in turns]
    growths = [step for step in turns[-1].steps if isinstance(step, steps.Grew)]
    return Opening(
        states_in_contact=len([state for state in turns[-1].state.states.values() if state.stances]),
        turns_with_a_decision=sum(map(len, deciders)),
        colony_growths=[step.amount for step in growths if step.city not in game.world.cities],
        quick_land=_quick_land(game),
    )


def _quick_land(game):
    survey = Survey(game)
    speed = survey.speed_of(next(unit for unit in game.world.units.values() if unit.weapon))
    costs = [survey.terrain(cell).cost for cell in game.planet.cells() if survey.is_land(cell)]
    quick = [cost for cost in costs if 2 * step_time(game.rules, cost, speed) <= TICKS]
    return len(quick) / len(costs)
