"""Plays a trial's games on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice, takewhile
from multiprocessing.synchronize import Event

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.trials.count import count_game, empty_tally
from voevoda.war.rules.trials.play import play_game
from voevoda.war.rules.trials.result import Tally, TrialResult
from voevoda.war.rules.trials.setup import Trial
from voevoda.war.rules.visibility.secrecy import master_view

_MOST_WORKERS = 61  # that Windows lets one pool have
_GAMES_WAITING_FOR_A_WORKER = 2  # If all were handed to the pool at once, memory would grow with their number.
_SECONDS_BETWEEN_REPORTS = 0.05


def run_trial(trial: Trial, cores: int | None = None) -> TrialResult:
    """Play a trial's games, on so many cores or on all of them. It reports its progress, and can be cancelled."""
    workers = min(cores or os.cpu_count() or 1, trial.terms.games, _MOST_WORKERS)
    # A forked copy of the window would inherit its threads' locks, and Windows cannot fork at all.
    context = multiprocessing.get_context("spawn")
    is_called_off = context.Event()
    tally = empty_tally(trial)
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(trial, is_called_off))
    try:
        for game_tally in _tallies_of_games(pool, trial.terms.games, workers):
            tally.add(game_tally)
    except BrokenProcessPool:
        raise RefusalError(_("The trial has stopped, because one of its processes was ended from outside.")) from None
    finally:
        is_called_off.set()
        pool.shutdown(cancel_futures=True)
    return TrialResult(master_view(trial.game), trial.terms, tally)


def _tallies_of_games(pool: ProcessPoolExecutor, games: int, workers: int) -> Iterator[Tally]:
    """Yield each game's tally as it comes."""
    numbers = iter(range(1, games + 1))
    under_way: set[Future[Tally]] = set()
    finished = 0
    while finished < games:
        progress.report(finished / games)
        room = _GAMES_WAITING_FOR_A_WORKER * workers - len(under_way)
        under_way |= {pool.submit(_play_in_worker, number) for number in islice(numbers, room)}
        done, under_way = wait(under_way, timeout=_SECONDS_BETWEEN_REPORTS, return_when=FIRST_COMPLETED)
        finished += len(done)
        for future in done:
            yield future.result()


# The rest runs in the workers. Each is given its work once, and keeps what it has worked out about the board.

_trial: Trial
_is_called_off: Event


def _start_worker(trial: Trial, is_called_off: Event) -> None:
    global _trial, _is_called_off
    _trial = trial
    _is_called_off = is_called_off
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the program, which then calls the trial off.
    threading.Thread(target=_end_with_the_program, daemon=True).start()


def _end_with_the_program() -> None:
    """End this worker if the program is killed, for it would otherwise wait for work for ever."""
    if program := multiprocessing.parent_process():
        program.join()
        os._exit(1)


def _play_in_worker(number: int) -> Tally:
    tally = empty_tally(_trial)
    turns = takewhile(lambda _turn: not _is_called_off.is_set(), play_game(_trial, number))
    count_game(tally, _trial, number, turns)
    return tally
