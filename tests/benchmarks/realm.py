"""Stewards play whole games by the classic data, and the last turn is timed."""

from collections import Counter

from tests.benchmarks.common import Figure, median, timed
from tests.realm.long_game import count_events, game_of_stewards, play_turns
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.rules.model.rules import classic_rules
from voevoda.realm.rules.turn.play import play_turn
from voevoda.storage.check import find_damage

COUNTED = (
    "Founded",
    "studied",
    "sales abroad",
    "shipments abroad",
    "war",
    "land battles",
    "sea battles",
    "Captured",
    "Spied",
)


def _whole_game(path, seed):
    counts = Counter()
    with RealmCampaign.create(path, game_of_stewards(seed, rules=classic_rules())) as campaign:
        while not campaign.game.state.winner:
            turn = campaign.commit()
            counts += count_events(turn.steps)
        damage = list(find_damage(campaign))
    cities = turn.state.cities.values()
    facts = [turn.number, len(cities), sum(city.people for city in cities), *(counts[key] for key in COUNTED)]
    skipped = f"{counts['Skipped']} of {counts['commands']} skipped, {counts['hungry']} of {counts['Ate']} hungry"
    told = f"{' | '.join(map(str, facts))} | {skipped} | {path.stat().st_size / 1e6:.1f} MB | {len(damage)} faults"
    return turn.before, Figure(f"seed {seed}: turns, cities, residents, {', '.join(COUNTED)}", told, "")


def measure(folder):
    games = []
    for seed in range(1, 6):
        game, figure = _whole_game(folder / f"{seed}.voevoda", seed)
        games.append(game)
        yield figure
    *_, large = (turn.before for turn in play_turns(game_of_stewards(1, 80, classic_rules()), 100))
    rounds = [[timed(play_turn, game, {}) for game in (*games, large)] for _ in range(5)]
    *small, slow = (median(times) for times in zip(*rounds, strict=True))
    yield Figure(
        "turn 100 of 8 states, with its stewards", " ".join(f"{seconds:.2f}" for seconds in small) + " s", "3 s"
    )
    size = f"{large.board.width}×{large.board.height}, {len(large.state.cities)} cities, turn {large.state.turn}"
    yield Figure(f"80 states on {size}", f"{slow:.1f} s: {slow / median(small):.1f} times the median", "15")
