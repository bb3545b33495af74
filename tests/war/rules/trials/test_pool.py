"""A trial in real worker processes."""

import multiprocessing

import pytest

from tests.war.mirrored_maps import mirrored_game
from tests.war.rules.computer.games import tally_of
from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.war.campaign.demo import SMALL_DEMO
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.trials.pool import run_trial
from voevoda.war.rules.trials.setup import set_up_trial


@pytest.mark.parametrize("cores", [1, 3])
def test_a_seed_gives_the_same_result_on_any_number_of_cores(cores, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", str(cores))  # which changes the order of sets in the workers
    game = read_scenario(SMALL_DEMO.scenario).game
    assert run_trial(set_up_trial(game, games=4, turns=6), cores).tally == tally_of(game, 4, 6)


class AfterFirstGame(progress.Progress):
    """Does something once, when the first game has been played."""

    def __init__(self, action):
        super().__init__()
        self._action = action
        self._has_acted = False

    def report(self, share):
        if share and not self._has_acted:
            self._has_acted = True
            self._action(self)
        super().report(share)


def run_endless_trial(action):
    with progress.watched_by(AfterFirstGame(action)):
        run_trial(set_up_trial(mirrored_game(1), games=100_000, turns=2), cores=2)


def test_cancel_stops_the_trial_and_leaves_no_process():
    with pytest.raises(progress.CancelledError):
        run_endless_trial(progress.Progress.cancel)
    assert multiprocessing.active_children() == []


def test_a_worker_that_is_killed_is_told_of():
    with pytest.raises(RefusalError, match="one of its processes was ended"):
        run_endless_trial(lambda _progress: multiprocessing.active_children()[0].kill())
    assert multiprocessing.active_children() == []
