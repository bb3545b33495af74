"""How games of stewards open and end under Realm's default data."""

from collections import Counter

from tests.benchmarks.common import Figure, median, timed
from tests.realm.long_game import count_events, game_of_stewards, play_turns
from tests.realm.openings import OPENING_TURNS, opening_of
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.rules import classic_rules, default_rules
from voevoda.realm.rules.turn.play import play_turn

OPENING_SEEDS = range(101, 107)
WHOLE_GAMES = ((2, 101), (2, 102), (2, 103), (4, 101), (8, 101))  # states, and the seed


def openings(states, rules, title):
    games = [opening_of(seed, states, rules) for seed in OPENING_SEEDS]
    all_states = states * len(games)
    decisions = sum(game.turns_with_a_decision for game in games)
    facts = (
        f"{sum(game.states_in_contact for game in games)} of {all_states} in contact",
        f"a decision in {decisions / (OPENING_TURNS * all_states):.0%} of turns",
        f"a colony grows by {median([growth for game in games for growth in game.colony_growths])}",
        f"two cells a turn on {median([game.quick_land for game in games]):.0%} of the land",
    )
    return Figure(f"the first turns of {states} states, {title}", ", ".join(facts), "")


def whole_game(states, seed):
    counts = Counter()
    for turn in play_turns(game_of_stewards(seed, states), default_rules().victory.last_turn):
        counts += count_events(turn.steps)
    won = next(step for step in turn.steps if isinstance(step, steps.Won))
    scores = [state.score for state in turn.state.states.values()]
    seconds = median([timed(play_turn, turn.before, {}) for _run in range(3)])
    facts = (
        f"won by {won.how} in turn {turn.number} with {float(max(scores) / sum(scores)):.0%}",
        f"{counts['assaults']} assaults, {counts['Captured']} cities taken of {len(turn.state.cities)}",
        f"{counts['Eliminated']} states out",
        f"the last turn takes {seconds:.2f} s",
    )
    return Figure(f"{states} stewards, seed {seed}", ", ".join(facts), "3 s")


def measure(_folder):
    for states in (2, 4, 8):
        yield openings(states, classic_rules(), "classic")
        yield openings(states, default_rules(), "default")
    for states, seed in WHOLE_GAMES:
        yield whole_game(states, seed)
