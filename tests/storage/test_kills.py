"""A process that is killed at any moment leaves a sound campaign file."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from tests.storage import victim
from voevoda.storage import backups, store
from voevoda.storage.check import find_damage
from voevoda.war.campaign.campaign import Campaign

KILLS = int(os.environ.get("VOEVODA_KILLS", "11"))
ROOT = Path(__file__).parents[2]


def contents(campaign):
    """Return enough of a campaign to tell each of the victim's changes from the next."""
    tables = ("log", "turns", "branches", "later")
    counts = [campaign.log.store.values(f"SELECT count(*) FROM {table}") for table in tables]
    return counts, campaign.head, campaign.game.state, dict(campaign.draft.cards)


def kill_victim(path, stage, delay):
    """Start the victim, kill it `delay` seconds into a stage, and return how many changes it had finished."""
    command = [sys.executable, "-m", "tests.storage.victim", str(path)]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": "app"}, stdout=subprocess.PIPE) as child:
        lines = [child.stdout.readline() for _ in range(stage + 1)]
        time.sleep(delay)
        child.kill()
        assert all(lines)
        return b"".join([*lines, child.stdout.read()]).count(b"done")


def test_a_killed_process_leaves_each_change_whole_or_not_at_all(demo, tmp_path, monkeypatch):
    victim.pretend_later_format(monkeypatch.setattr)
    times = [time.perf_counter()]
    with Campaign(Path(shutil.copy(demo.path, tmp_path / "unharmed.voevoda"))) as campaign:
        campaign.log.store.update_format()
        times.append(time.perf_counter())
        stages = [contents(campaign)]
        for change in victim.CHANGES:
            change(campaign)
            times.append(time.perf_counter())
            stages.append(contents(campaign))

    dice = Random(1)
    cut_off = 0
    for number in range(KILLS):
        path = Path(shutil.copy(demo.path, tmp_path / f"{number}.voevoda"))
        stage = number % len(stages)
        done = kill_victim(path, stage, delay=dice.random() * (times[stage + 1] - times[stage]))
        if path.with_name(f"{path.name}-journal").exists():
            cut_off += 1
        for backup in backups.backups_of(path):
            store.Store.verify(backup.path)
        with Campaign(path) as campaign:
            campaign.log.store.update_format()
            assert contents(campaign) in stages[done : done + 2], number
            assert list(find_damage(campaign)) == []
        shutil.rmtree(backups.own_folder())
        path.unlink()
    print(f"{cut_off} of {KILLS} kills fell inside a transaction")
