"""How well War's computer player plays, and how fair the generator's maps are, for docs/trials.md."""

from collections import Counter
from random import Random
from statistics import fmean, stdev

from tests.benchmarks.common import Figure
from tests.war.games import steps_of
from tests.war.mirrored_maps import mirrored_game
from tests.war.rules.computer.games import foreseeable_voids
from voevoda.base.language import Name
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.war.campaign.demo import LARGE_DEMO, SMALL_DEMO
from voevoda.war.files.ready_rules import bundled_rules
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.starting_kit import default_seats, starting_game
from voevoda.war.rules.model.steps import Voided
from voevoda.war.rules.trials.play import play_game
from voevoda.war.rules.trials.pool import run_trial
from voevoda.war.rules.trials.setup import set_up_trial

# The player was tuned on the mirrored maps 0 to 4, and the generator on seeds below 40.
MIRRORED_MAPS = range(10, 20)
GENERATED_MAPS = range(41, 71)


def west_share(styles, west_times=1):
    """Return the share of 200 games of 20 turns that the west leads. On every third map a strait parts the sides."""
    shares = []
    for seed in MIRRORED_MAPS:
        game = mirrored_game(seed, west_times=west_times, has_strait=seed % 3 == 0)
        shares.append(run_trial(set_up_trial(game, 20, 20, seed, styles)).share_led("west"))
    return fmean(shares)


def void_shares(scenario):
    """Return the share of actions that are void for a cause that their faction could know, and for any."""
    trial = set_up_trial(read_scenario(scenario).game, 5, 20)
    turns = [played.turn for number in range(1, 6) for played in play_game(trial, number)]
    written = sum(len(card.actions) for turn in turns for card in turn.cards.values())
    voids = sum(len(steps_of(turn, Voided)) for turn in turns)
    return sum(map(foreseeable_voids, turns)) / written, voids / written


def unfairness(pattern, seeds=GENERATED_MAPS):
    """Return how often a map's favourite leads in 20 games of 10 turns, and the counties between first and last.

    Each is a mean over the maps, with its standard error.
    """
    ready = bundled_rules()[0]
    shares = []
    gaps = []
    for seed in seeds:
        board = generate(GeneratorOptions(seed, pattern=pattern)).board
        game = starting_game(board, Name("Trial"), default_seats(board), ready.kit, ready.rules, secret="benchmark")
        result = run_trial(set_up_trial(game, 20, 10))
        counties = [result.final_counties(faction).mean() for faction in result.players]
        shares.append(100 * max(map(result.share_led, result.players)))
        gaps.append(max(counties) - min(counties))
    return [f"{fmean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}" for values in (shares, gaps)]


def favourite_by_chance(factions=6, games=20, trials=100_000):
    """Return how often the favourite of a trial leads, on average, if each game's leader is drawn by lot."""
    dice = Random(0)
    return fmean(max(Counter(dice.choices(range(factions), k=games)).values()) / games for _ in range(trials))


def measure(_folder):
    for style in ("random", "sensible", "cautious", "bold", "trading"):
        yield Figure(f"mirrored maps: a sensible player leads a {style} one", f"{west_share({'east': style}):.1%}", "")
    yield Figure("mirrored maps: twice the forces lead", f"{west_share({}, west_times=2):.1%}", "")
    for demo in (SMALL_DEMO, LARGE_DEMO):
        foreseeable, for_any_cause = void_shares(demo.scenario)
        yield Figure(
            f"{demo.name}: void actions, foreseeably and in all", f"{foreseeable:.2%}, {for_any_cause:.2%}", "2%"
        )
    for pattern in ("land", "round"):
        share, gap = unfairness(pattern)
        yield Figure(f"generated maps, {pattern}: the favourite's leads, and the gap", f"{share}%, {gap} counties", "")
    yield Figure("six equal factions: the favourite's leads by chance alone", f"{favourite_by_chance():.1%}", "")
