"""Stewards play each other, and what happens is counted."""

from collections import Counter

from voevoda.base.language import Name
from voevoda.realm.rules.deeds.joining import new_game
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.turn.play import play_turn

HUNGRY_BELOW = 0.25  # of a full ration


def game_of_stewards(seed, states=8, rules=None):
    """Return a new game in which every state has a steward, and every other one has scattered cities."""
    applications = []
    for number in range(states):
        mode = "scattered" if number % 2 else "compact"
        applications.append(Application(f"secret{number:02}", mode, steward=True))
    world = World(Name("Test"), "test", str(seed), turn=1)
    return new_game(world, rules or default_rules(), applications)


def play_turns(game, count):
    """Play and yield so many turns with no letters, or fewer if a state wins."""
    for _turn in range(count):
        if game.world.winner:
            return
        turn = play_turn(game, {})
        yield turn
        game = turn.after


def count_events(turn_steps):
    """Count the steps of each class, and some finer kinds of event."""
    counts = Counter()
    for step in turn_steps:
        counts[type(step).__name__] += 1
        match step:
            case steps.Battle() if step.bouts:
                counts[_battle_kind(step)] += 1
            case steps.Sold() if step.seller != step.buyer:
                counts["sales abroad"] += 1
            case steps.Delivered() if len(step.told) > 1:
                counts["shipments abroad"] += 1
            case steps.Learned() | steps.Regrouped():
                counts[step.how] += 1
            case steps.OrdersRead():
                counts["commands"] += step.commands
            case steps.Ate() if step.food < HUNGRY_BELOW * step.people:
                counts["hungry"] += 1
            case steps.StanceChanged():
                counts[step.stance] += 1
    return counts


def _battle_kind(battle):
    if battle.at_sea:
        return "sea battles"
    return "assaults" if battle.city else "land battles"
