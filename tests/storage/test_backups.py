"""Backups: making, rotating and restoring them, and carrying a game on in another file."""

import sqlite3

import pytest

from tests.vanishing import make_vanish
from tests.war.games import hand_in_cards
from voevoda import api
from voevoda.base.errors import RefusalError
from voevoda.storage import backups, file_errors, schema, store
from voevoda.storage.check import find_damage
from voevoda.storage.recovery import RecoverySnapshot
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.model import deeds


def test_backups_are_rotated_in_both_folders(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    stick = tmp_path / "stick"
    stick.mkdir()
    backups.set_second_folder(stick)
    for _ in range(3):
        demo.commit()
    kept = [(backup.turn, backup.path.is_relative_to(stick)) for backup in backups.backups_of(demo.path)]
    assert kept == [(4, False), (4, True), (3, False), (3, True)]


def test_a_missing_stick_is_told_and_stops_nothing(demo, tmp_path):
    (tmp_path / "stick").mkdir()
    backups.set_second_folder(tmp_path / "stick")
    (tmp_path / "stick").rename(tmp_path / "pocket")
    demo.commit()
    assert demo.turn == 2
    assert backups.newest_good(demo.path).turn == 2
    assert not (tmp_path / "stick").exists()
    assert "stick: not found" in demo.backup_warnings[0]


def test_a_damaged_file_names_the_newest_good_backup(demo, tmp_path):
    demo.commit()
    demo.commit()
    newest, older = backups.backups_of(demo.path)
    for path in (demo.path, newest.path):
        path.write_bytes(path.read_bytes().replace(b"L2: E2", b"L2: E3"))
    with pytest.raises(RefusalError, match=older.path.name):
        Campaign(demo.path)
    with pytest.raises(RefusalError, match="never overwritten"):
        backups.restore(older.path, demo.path)
    backups.restore(older.path, tmp_path / "again.voevoda")
    with Campaign(tmp_path / "again.voevoda") as again:
        assert again.turn == 2
        assert list(find_damage(again)) == []


def pretend_later_format(monkeypatch):
    """Make the program a version with one more file format."""

    def later_format(db):
        db.execute(f"PRAGMA user_version = {schema.FORMAT + 1}")

    monkeypatch.setattr(store, "MIGRATIONS", (*schema.MIGRATIONS, later_format))
    for module in (store, file_errors):
        monkeypatch.setattr(module, "FORMAT", schema.FORMAT + 1)


def test_a_migration_waits_for_its_backup(demo, monkeypatch):
    pretend_later_format(monkeypatch)
    before = demo.path.read_bytes()
    backups.own_folder().parent.mkdir(exist_ok=True)
    backups.own_folder().write_text("in the way")
    with pytest.raises(RefusalError, match="without a backup"):
        hand_in_cards(demo, "D1: B4")
    assert demo.path.read_bytes() == before
    backups.own_folder().unlink()
    hand_in_cards(demo, "D1: B4")
    assert backups.newest_good(demo.path).path.read_bytes() == before
    assert demo.path.read_bytes() != before


def test_a_damaged_older_file_is_not_migrated(demo, monkeypatch):
    pretend_later_format(monkeypatch)
    spoiled = demo.path.read_bytes().replace(b"L2: E2", b"L2: E3")
    demo.path.write_bytes(spoiled)
    with pytest.raises(RefusalError, match="damaged"):
        Campaign(demo.path)
    assert demo.path.read_bytes() == spoiled


def fill_the_disk(campaign, _monkeypatch):
    campaign.log.store.values("PRAGMA max_page_count = 1")


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (fill_the_disk, "the disk is full"),
        (lambda campaign, _: campaign.log.store.values("PRAGMA query_only = ON"), "read-only"),
        (lambda campaign, monkeypatch: make_vanish(campaign.path, monkeypatch), "no longer there"),
        (lambda campaign, _: campaign.path.write_bytes(b"\xff" * 9000), "damaged"),
    ],
)
def test_the_game_carries_on_in_another_file(demo, tmp_path, mishap, cause, monkeypatch):
    recovery = RecoverySnapshot(demo)
    demo.commit()
    hand_in_cards(demo, "D1: B4")
    recovery.keep_up()
    demo.do_deeds(deeds.Raise("red", "Q1", "bluff", "A1"))
    hand_in_cards(demo, "Q1: A6")
    mishap(demo, monkeypatch)
    with pytest.raises(RefusalError, match=cause):
        demo.commit()
    with recovery.carry_to(tmp_path / "new.voevoda") as new:
        assert new.game.state == demo.game.state
        assert new.draft.acts == demo.draft.acts
        assert new.commit().state.units["Q1"].at == "A6"
        assert list(find_damage(new)) == []


def test_a_script_is_warned_of_a_failed_backup_and_keeps_one_series_wherever_it_goes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with api.Campaign.demo("game.voevoda") as campaign:
        monkeypatch.chdir(tmp_path.parent)
        stick = tmp_path / "stick"
        stick.mkdir()
        backups.set_second_folder(stick)
        stick.rename(tmp_path / "pocket")
        stick.mkdir()  # its mount point
        with pytest.warns(UserWarning, match="No backup was made"):
            campaign.resolve(commit=True)
    assert [backup.turn for backup in backups.backups_of(tmp_path / "game.voevoda")] == [2]
    with pytest.raises(sqlite3.ProgrammingError):
        campaign.show()
