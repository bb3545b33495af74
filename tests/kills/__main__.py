"""Kills a process again and again, over every way of writing to a campaign, and checks each time that nothing is lost.

    PYTHONPATH=app .venv/bin/python -m tests.kills DIR [--kills 2000] [--seed 1]

DIR must be new, and on a real disk. After a failure, the folder `work` of that script is as the check found it.
A kill is not a power cut: what the system had been given still reaches the disk.
"""

import argparse
from itertools import chain
from pathlib import Path
from random import Random

from tests.kills.killer import kill_during, time_ways
from tests.kills.realm_ways import REALM
from tests.kills.unharmed import UnharmedRun
from tests.kills.war_ways import MIGRATIONS, WAR
from voevoda.base.language import set_language
from voevoda.documents.output import ensure_qt_application

_KILLS_BETWEEN_TIMINGS = 250  # the computer may become busier, or less so


def kill_many(runs, count, dice):
    """Return the kills that fell during each way, by its run and its number. One that comes too late is not counted."""
    kills = {(run, way): [] for run in runs for way in range(len(run.script.ways))}
    for done in range(count):
        if done % _KILLS_BETWEEN_TIMINGS == 0:
            print(f"{done} of {count}", flush=True)
            seconds = {run: time_ways(run) for run in runs}
        run, way = min(kills, key=lambda place: len(kills[place]))
        while True:
            try:
                kill = kill_during(run, way, seconds[run][way], dice)
            except Exception as error:
                error.add_note(f"Kill {done + 1} was aimed at “{run.script.ways[way].name}”. See {run.folder}")
                raise
            if kill.way != way:
                seconds[run][way] *= 0.9  # it may have been timed at a slow moment
            if (run, kill.way) in kills:
                kills[run, kill.way].append(kill)
                break
    return kills


def print_row(title, kills):
    journals = [kill for kill in kills if kill.has_journal]
    hot = [kill for kill in kills if kill.is_hot]
    print(f"{title:45}{len(kills):6}{len(journals):18}{len(hot):13}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--kills", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    set_language("en")
    ensure_qt_application()
    runs = [UnharmedRun(script, options.folder.resolve() / script.name) for script in (WAR, REALM, *MIGRATIONS)]
    kills = kill_many(runs, options.kills, Random(options.seed))
    print(f"{'way':45} kills  in a transaction  hot journal")
    for (run, way), of_way in kills.items():
        print_row(f"{run.script.name}: {run.script.ways[way].name}", of_way)
    print_row(f"all {len(kills)} ways, with nothing lost", list(chain.from_iterable(kills.values())))


if __name__ == "__main__":
    main()
