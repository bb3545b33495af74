"""What is shown as stored has reached the disk, and what a killed program has left is cleared away."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from voevoda.base.errors import RefusalError
from voevoda.base.writing import write_whole
from voevoda.storage import backups
from voevoda.war.campaign.demo import make_demo

EXTRA = 3
only_where_folders_sync = pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")


@pytest.fixture
def synced(monkeypatch):
    """The names that were in each folder when it was last synced, by the folder's number on its disk."""
    names = {}
    fsync = os.fsync

    def watched_fsync(descriptor):
        facts = os.fstat(descriptor)
        if stat.S_ISDIR(facts.st_mode):
            names[facts.st_ino] = os.listdir(descriptor)  # noqa: PTH208 - it is a descriptor
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", watched_fsync)
    return lambda path: path.name in names.get(path.parent.stat().st_ino, [])


@pytest.fixture
def dead_process():
    """The number of a process that has ended."""
    with subprocess.Popen([sys.executable, "-c", ""]) as process:
        return process.pid


def test_a_commit_waits_for_its_journal_to_be_gone_from_the_disk(demo):
    assert demo.log.store.values("PRAGMA synchronous") == [(EXTRA,)]
    assert demo.log.store.values("PRAGMA fullfsync") == [(1,)]


@only_where_folders_sync
def test_a_new_campaign_is_in_its_folder_on_the_disk(synced, tmp_path):
    make_demo(tmp_path / "new.voevoda").close()
    assert synced(tmp_path / "new.voevoda")


@only_where_folders_sync
def test_a_backup_and_the_folders_made_for_it_are_on_the_disk(demo, synced):
    demo.commit()
    backup = backups.newest_good(demo.path).path
    assert synced(backup)
    assert synced(backup.parent)
    assert synced(backups.own_folder())


@only_where_folders_sync
def test_any_saved_file_is_in_its_folder_on_the_disk(synced, tmp_path):
    write_whole(tmp_path / "map.geojson", b"{}")
    assert synced(tmp_path / "map.geojson")


def test_the_next_backup_clears_away_a_killed_one(demo, dead_process):
    demo.commit()
    folder = backups.newest_good(demo.path).path.parent
    (folder / f".{dead_process}-0.part").write_bytes(b"half a campaign")
    demo.commit()
    assert list(folder.glob(".*")) == []


@pytest.mark.parametrize("name", [".{}-campaign.part", ".{}-campaign.part-journal", ".{}.voevoda-draft"])
def test_a_new_campaign_clears_away_a_killed_one(name, dead_process, tmp_path):
    (tmp_path / name.format(dead_process)).write_bytes(b"half a campaign")
    make_demo(tmp_path / "new.voevoda").close()
    assert list(tmp_path.glob(".*")) == []


def test_a_running_programs_draft_and_a_strangers_file_are_left(dead_process, tmp_path):
    kept = {tmp_path / f".{os.getppid()}-0.part", tmp_path / "film.part", tmp_path / f".{dead_process}.part"}
    for path in kept:
        path.write_bytes(b"wanted")
    write_whole(tmp_path / "map.geojson", b"{}")
    assert set(tmp_path.glob("*.part")) == kept


def test_a_copy_that_fails_its_check_is_closed_before_it_is_deleted(demo, tmp_path, monkeypatch):
    """Windows cannot delete a file that is open."""
    copy = tmp_path / "copy.voevoda"
    open_when_deleted = []
    unlink = Path.unlink

    def watched_unlink(path):
        open_when_deleted.extend(Path(file.path).name for file in psutil.Process().open_files())
        unlink(path)

    monkeypatch.setattr(Path, "unlink", watched_unlink)
    with pytest.raises(RefusalError, match="damaged"):
        backups.write_verified(copy, demo.path.read_bytes().replace(b"L2: E2", b"L2: E3"))
    assert not copy.exists()
    assert demo.path.name in open_when_deleted
    assert copy.name not in open_when_deleted
