"""Keeps the window's trials short, and spares them the second that the pool's processes take to start."""

from voevoda.war.rules.trials.count import count_game, empty_tally
from voevoda.war.rules.trials.play import play_game
from voevoda.war.rules.trials.result import TrialResult
from voevoda.war.rules.trials.setup import set_up_trial
from voevoda.war.rules.visibility.secrecy import master_view

MOST_GAMES = 2
MOST_TURNS = 2


def keep_trials_short(monkeypatch):
    """Have the window play real games, but only a few short ones, and in its own process."""
    monkeypatch.setattr("voevoda.war.ui.trials.runner.set_up_trial", _set_up_short_trial)
    monkeypatch.setattr("voevoda.war.ui.trials.runner.run_trial", _run_in_this_process)


def _set_up_short_trial(game, games, turns, seed, styles):
    return set_up_trial(game, min(games, MOST_GAMES), min(turns, MOST_TURNS), seed, styles)


def _run_in_this_process(trial):
    tally = empty_tally(trial)
    for number in range(1, trial.terms.games + 1):
        count_game(tally, trial, number, play_game(trial, number))
    return TrialResult(master_view(trial.game), trial.terms, tally)
