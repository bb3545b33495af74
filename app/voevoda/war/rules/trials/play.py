"""Plays one game of a trial. Its number decides its dice, so any game can be played again by itself."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from voevoda.base.language import using_language
from voevoda.war.rules.computer.hand_in import hand_in
from voevoda.war.rules.computer.styles import IDLE
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.model.rulings import GiveCounty, WhoCaptures
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.orders.standing_orders import standing_card
from voevoda.war.rules.trials.setup import Trial
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import opening_report


class TrialTurn(NamedTuple):
    """One turn of a trial game."""

    purchases: list[FactionDeed]  # they were made before it was played
    turn: Turn


def play_game(trial: Trial, number: int) -> Iterator[TrialTurn]:
    """Yield the turns of the game that has this number."""
    game = trial.game
    for _turn in range(trial.terms.turns):
        # So that nothing at all can depend on the master's language.
        with using_language("en"):
            played = _play_turn(game, trial, seed=f"{trial.terms.seed} {number}")
        yield played
        game = played.turn.after


def _play_turn(game: Game, trial: Trial, seed: str) -> TrialTurn:
    styles = trial.terms.styles
    present = {unit.faction for unit in game.state.units.values()}
    present |= {county.holder for county in game.state.counties.values() if county.holder}
    # All the reports are made before anyone buys, so no faction gains by being later in the list.
    reports = [opening_report(game, faction) for faction in styles if faction in present and styles[faction] != IDLE]
    purchases, game, lines = hand_in(game, reports, styles, seed, secret=seed)

    cards = [line.card for line in lines]
    ordered = [code for code in game.state.standing if styles[game.state.units[code].faction] != IDLE]
    cards += [card for code in ordered if (card := standing_card(game, code))]
    turn = resolve(game, cards)
    if lots := _draw_lots(turn, Random(f"{seed} {turn.number}")):
        turn = resolve(game, cards, lots)
    return TrialTurn(purchases, turn)


def _draw_lots(turn: Turn, dice: Random) -> list[GiveCounty]:
    """Draw for each county that equally strong friends have entered together (C1).

    The rules would give it to the first code, and so to the same faction in every game.
    """
    captors = turn.before.rules.captors
    lots = []
    for question in turn.questions:
        if not isinstance(question, WhoCaptures):
            continue
        strengths = dict.fromkeys(question.claimants, 0)
        for unit in turn.state.units.values():
            if unit.at == question.county and unit.faction in strengths and unit.kind in captors and unit.in_the_open:
                strengths[unit.faction] += unit.strength
        winner = dice.choice([faction for faction in strengths if strengths[faction] == strengths[question.default]])
        if winner != question.default:
            lots.append(GiveCounty(question.county, winner, reason="C1"))
    return lots
