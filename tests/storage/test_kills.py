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
    tables = ("log", "turns", "branches", "later")
    counts = [campaign.log.store.values(f"SELECT count(*) FROM {table}") for table in tables]
    return counts, campaign.head, campaign.game.state, dict(campaign.draft.cards)


def test_a_killed_process_leaves_each_change_whole_or_not_at_all(demo, tmp_path, monkeypatch):
    for name, value in victim.later_format().items():
        monkeypatch.setattr(store, name, value)
    marks = [time.perf_counter()]
    with Campaign(Path(shutil.copy(demo.path, tmp_path / "unharmed.voevoda"))) as campaign:
        marks.append(time.perf_counter())
        stages = [contents(campaign)]
        for change in victim.CHANGES:
            change(campaign)
            marks.append(time.perf_counter())
            stages.append(contents(campaign))

    dice, cut_off = Random(1), 0
    for number in range(KILLS):
        path, aim = Path(shutil.copy(demo.path, tmp_path / f"{number}.voevoda")), number % len(stages)
        words = [sys.executable, "-m", "tests.storage.victim", str(path)]
        with subprocess.Popen(words, cwd=ROOT, env=os.environ | {"PYTHONPATH": "app"}, stdout=subprocess.PIPE) as child:
            said = [child.stdout.readline() for _ in range(aim + 1)]
            time.sleep(dice.random() * (marks[aim + 1] - marks[aim]))
            child.kill()
            assert all(said)
            done = b"".join([*said, child.stdout.read()]).count(b"done")
        cut_off += path.with_name(f"{path.name}-journal").exists()
        for backup in backups.backups_of(path):
            store.Store.verify(backup.path)
        with Campaign(path) as campaign:
            assert contents(campaign) in stages[done : done + 2], number
            assert list(find_damage(campaign)) == []
        shutil.rmtree(backups.own_folder())
        path.unlink()
    print(f"{cut_off} of {KILLS} kills fell inside a transaction")
