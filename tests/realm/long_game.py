"""Stewards play each other, and what happens is counted."""

from collections import Counter

from voevoda.base.language import Name
from voevoda.realm.rules.deeds.joining import new_game
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.turn.play import play


def stewards(seed, states=8, rules=None):
    applications = [Application(f"secret{n:02}", ("compact", "scattered")[n % 2], steward=True) for n in range(states)]
    return new_game(World(Name("Test"), "test", str(seed), 1), rules or default_rules(), applications)


def turns(game, count):
    for _ in range(count):
        if game.world.winner:
            return
        yield (turn := play(game, {}))
        game = turn.after


def tally(done):
    counts = Counter()
    for step in done:
        counts[type(step).__name__] += 1
        match step:
            case steps.Battle() if step.bouts:
                counts["sea battles" if step.at_sea else "assaults" if step.city else "land battles"] += 1
            case steps.Sold():
                counts["sales abroad"] += step.seller != step.buyer
            case steps.Delivered():
                counts["shipments abroad"] += len(step.told) > 1
            case steps.Learned():
                counts[step.how] += 1
            case steps.OrdersRead():
                counts["commands"] += step.commands
            case steps.Ate():
                counts["hungry"] += 4 * step.food < step.people
            case steps.Regrouped():
                counts[step.how] += 1
            case steps.StanceChanged():
                counts[step.stance] += 1
    return counts
