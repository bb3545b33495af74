"""Trials whose counts are made up, so that tests of the report do not depend on how the computer plays."""

from collections import Counter
from fractions import Fraction

from tests.war.games import game_of
from voevoda.war.rules.computer.wares import wares_for_sale
from voevoda.war.rules.trials.count import empty_tally
from voevoda.war.rules.trials.result import Spread, TrialResult
from voevoda.war.rules.trials.setup import set_up_trial
from voevoda.war.rules.visibility.secrecy import master_view


def quiet_result(game=None, games=100, turns=10, **terms):
    """Return a trial in which nothing is amiss: all lead equally often, go everywhere and buy everything."""
    trial = set_up_trial(game or game_of(), games, turns, **terms)
    tally = empty_tally(trial)
    result = TrialResult(master_view(trial.game), trial.terms, tally)

    def always(value):
        return Spread({value: games})

    tally.games = games
    tally.first_contact = always(min(3, turns))
    tally.games_with_visit = Counter(dict.fromkeys(trial.game.board.sectors, games))
    tally.bought = {ware: always(1) for ware in wares_for_sale(trial.game.rules)}
    for turn in result.played_turns:
        tally.cards[turn] = always(20)
        tally.units[turn] = always(20)
        for course in (tally.purchases, tally.battles, tally.losses):
            course[turn] = always(1)
    for faction in tally.factions.values():
        for turn in range(turns + 1):
            for course in (faction.counties, faction.strength, faction.money):
                course[turn] = always(2)
    for key in result.players:
        tally.factions[key].led = Fraction(games, len(result.players))
        tally.factions[key].first_contact = always(min(3, turns))
    return result


def with_leads(result, **games_led):
    """Change how many games some factions lead. The first of them leads in game 7."""
    for faction, games in games_led.items():
        result.tally.factions[faction].led = Fraction(games)
    result.tally.note_example(next(iter(games_led)), "led", 7)
    return result
