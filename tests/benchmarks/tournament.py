"""Players that try to break Realm meet the steward in duels."""

from statistics import mean

from tests.benchmarks.common import Figure
from tests.realm.breakers import BREAKERS, starve_and_tax
from tests.realm.duel import SEATS, duel
from voevoda.realm.rules.model.rules import classic_rules, default_rules

SEEDS = range(101, 110)  # the data and the steward were tuned on others


def match(player, rules, title, target=""):
    """Play a duel from each seat on each seed's planet."""
    duels = [duel(player, rules, seed, seat) for seed in SEEDS for seat in SEATS]
    facts = (
        f"wins {len([ended for ended in duels if ended.player_won])} of {len(duels)}",
        f"mean share {mean(ended.share for ended in duels):.0%}",
        f"{len([ended for ended in duels if ended.is_won_outright])} ended by the rules",
        f"{sum(ended.captures for ended in duels)} cities taken",
    )
    return Figure(title, ", ".join(facts), target)


def measure(_folder):
    yield match(starve_and_tax, classic_rules(), "starve_and_tax, by the classic data")
    for player in BREAKERS:
        yield match(player, default_rules(), player.__name__, target="a third")
