"""Plays small games with computer players, in this process."""

from tests.war.games import steps_of
from voevoda.war.rules.computer.hand_in import hand_in
from voevoda.war.rules.model.steps import Voided
from voevoda.war.rules.trials.count import count_game, empty_tally
from voevoda.war.rules.trials.play import play_game
from voevoda.war.rules.trials.setup import set_up_trial
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.reported_game import game_as_reported
from voevoda.war.rules.visibility.secrecy import opening_report


def handed_in(game, faction="red", style="sensible", seed=1):
    """Return one faction's purchases and cards for a turn."""
    return hand_in(game, [opening_report(game, faction)], {faction: style}, seed, secret="secret")


def lines_of(game, **options):
    """Return the text of one faction's cards for a turn."""
    return [line.text for line in handed_in(game, **options).lines]


def turns_alone(game, turns, faction="red", style="sensible"):
    """Return the turns of a game in which every other faction does nothing."""
    styles = dict.fromkeys(game.state.factions, "idle") | {faction: style}
    return [played.turn for played in play_game(set_up_trial(game, 1, turns, styles=styles), 1)]


def tally_of(game, games, turns, **styles):
    """Return the tally of a trial."""
    trial = set_up_trial(game, games, turns, styles=styles)
    tally = empty_tally(trial)
    for number in range(1, games + 1):
        count_game(tally, trial, number, play_game(trial, number))
    return tally


def foreseeable_voids(turn):
    """Return how many of a turn's actions are void on the map as their own faction saw it."""
    game = turn.before
    voids = 0
    for faction in game.state.factions:
        cards = [card for head, card in turn.cards.items() if game.faction_of(head) == faction]
        foreseen = resolve(game_as_reported(opening_report(game, faction)), cards)
        voids += len(steps_of(foreseen, Voided))
    return voids
