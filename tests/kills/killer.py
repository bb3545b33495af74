"""Kills victims at random moments, and judges what each has left."""

import time
from typing import NamedTuple

from tests.kills.contents import backed_up_in, campaigns_in, stored_in
from tests.kills.unharmed import repeatable
from tests.kills.victim import STORED, WRITING, Victim
from tests.kills.ways import GAME
from voevoda.shell.rulesets import open_campaign
from voevoda.storage import backups
from voevoda.storage.check import find_damage
from voevoda.storage.store import Store

# Some kills are to come just after the word that a change is stored, since that is when a false one would show.
_OVERSHOOT = 1.1


class Kill(NamedTuple):
    """Where a kill fell, and what it left."""

    way: int  # the one that was under way; if the victim had ended, it is the number of ways
    has_journal: bool  # it fell inside a transaction
    is_hot: bool  # the journal was complete, so the file itself may have been half written


def time_ways(run):
    """Return the seconds that each way takes now, from its first write until it returns."""
    run.go_back_to(0)
    seconds = []
    with repeatable(run.folder):
        victim = Victim(run.folder, run.script.ways)
        for _way in run.script.ways:
            victim.wait_for(WRITING)
            start = time.perf_counter()
            victim.wait_for(STORED)
            seconds.append(time.perf_counter() - start)
        victim.kill()
    return seconds


def kill_during(run, way, seconds, dice):
    """Kill a victim while it writes in a way that takes so many seconds, and check what it has left."""
    first = max(way - 1, 0)  # so that it has just acknowledged something
    run.go_back_to(first)
    with repeatable(run.folder):
        victim = Victim(run.folder, run.script.ways[first:])
        if first < way:
            victim.wait_for(STORED)
        victim.wait_for(WRITING)
        time.sleep(dice.uniform(0, seconds * _OVERSHOOT))
        victim.kill()
        journals = [path.read_bytes() for path in run.folder.glob("*-journal")]
        # SQLite fills in a journal's first bytes last, just before it touches the file.
        kill = Kill(first + victim.acknowledged, bool(journals), any(any(journal[:8]) for journal in journals))
        check_remains(run, kill.way)
    return kill


def check_remains(run, acknowledged):
    """Assert that the folder has the work of so many ways, and of the next one all, none, or some whole parts."""
    # The program opens each file first, so that it is the one to meet a journal.
    for path in campaigns_in(run.folder):
        with open_campaign(path) as campaign:
            assert list(find_damage(campaign)) == [], f"{path.name} fails its check"
    for backup in backups.backups_of(run.folder / GAME):
        Store.verify(backup.path)

    before = run.stages[acknowledged]
    after = run.stages[min(acknowledged + 1, len(run.script.ways))]
    allowed = [before.stored, after.stored]
    if after is not before:
        allowed += after.on_the_way
    assert stored_in(run.folder) in allowed, "a change that was shown as stored is lost, or half of one is stored"
    backed_up = backed_up_in(run.folder)
    assert backed_up >= before.backed_up & after.backed_up, "a backup is lost"
    assert backed_up <= before.backed_up | after.backed_up, "a backup holds what it should not"

    with open_campaign(run.folder / GAME) as campaign:
        campaign.log.add_note(campaign.turn, "The game goes on")
