"""A backup can be read and restored, and never written to."""

import pytest

from voevoda import api
from voevoda.cli import run
from voevoda.storage import backups
from voevoda.war.campaign.campaign import Campaign


@pytest.fixture
def voevoda(tmp_path, monkeypatch, capsys):
    """A function that runs a command in the test's folder, and returns its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (run(list(map(str, words))), *capsys.readouterr())


@pytest.fixture
def backup(demo):
    """The newer of the demo's two backups, which is at turn 3."""
    demo.commit()
    demo.commit()
    return backups.newest_good(demo.path).path


def turn_of(path):
    with Campaign(path) as campaign:
        return campaign.turn


@pytest.mark.parametrize("command", ["resolve --commit", "undo", "orders cards.txt"])
def test_a_command_that_would_write_to_a_backup_is_refused(voevoda, backup, command, tmp_path):
    (tmp_path / "cards.txt").write_text("D1: wait")
    before = backup.read_bytes()
    name, *rest = command.split()
    code, _out, errors = voevoda(name, backup, *rest)
    assert code == 1
    assert "voevoda restore" in errors
    assert backup.read_bytes() == before


@pytest.mark.parametrize(
    "command", ["show", "resolve", "check", "report --out reports --format txt", "print --what orders --out cards.pdf"]
)
def test_a_backup_can_be_read_and_printed_from(voevoda, backup, command):
    before = backup.read_bytes()
    name, *rest = command.split()
    code, _out, errors = voevoda(name, backup, *rest)
    assert code == 0, errors
    assert backup.read_bytes() == before


def test_a_script_cannot_write_to_a_backup(backup):
    with api.Campaign(backup) as campaign, pytest.raises(api.RefusalError, match="is a backup"):
        campaign.resolve(commit=True)


def test_a_realm_backup_is_refused_too(voevoda, tmp_path):
    voevoda("new", "planet.voevoda", "--rules", "realm", "--states", 2, "--stewards", "--seed", 1)
    voevoda("resolve", "planet.voevoda", "--commit")
    backup = backups.newest_good(tmp_path / "planet.voevoda").path
    assert "is a backup" in voevoda("resolve", backup, "--commit")[2]
    assert voevoda("restore", backup, "again.voevoda")[0] == 0
    assert voevoda("resolve", "again.voevoda", "--commit")[0] == 0


def test_a_backup_that_was_copied_out_of_its_series_can_be_played(voevoda, backup, tmp_path):
    (tmp_path / backup.name).write_bytes(backup.read_bytes())
    assert voevoda("resolve", backup.name, "--commit")[0] == 0


def test_a_backup_is_restored_under_a_new_name(voevoda, backup, tmp_path):
    assert "demo-restored.voevoda is at turn 3" in voevoda("restore", backup)[1]
    assert "demo-restored-2.voevoda is at turn 3" in voevoda("restore", backup)[1]
    assert voevoda("resolve", "demo-restored.voevoda", "--commit")[0] == 0


def test_a_lost_campaign_is_restored_from_its_newest_good_backup(voevoda, demo, backup, tmp_path):
    demo.close()
    demo.path.unlink()
    backup.write_bytes(backup.read_bytes().replace(b"L2: E2", b"L2: E3"))
    code, _out, errors = voevoda("restore", demo.path, demo.path)
    assert code == 0
    assert f"{backup.name}: the campaign file is damaged" in errors
    assert turn_of(demo.path) == 2


def test_backups_are_listed_and_chosen_by_turn(voevoda, demo, backup, tmp_path):
    listed = voevoda("restore", demo.path, "--list")[1].splitlines()
    assert [line.partition(",")[0] for line in listed] == ["turn 3", "turn 2"]
    voevoda("restore", demo.path, "second.voevoda", "--turn", 2)
    assert turn_of(tmp_path / "second.voevoda") == 2
    assert "no backup of turn 9" in voevoda("restore", demo.path, "--turn", 9)[2]


def test_restoring_never_overwrites(voevoda, demo, backup):
    assert "never overwritten" in voevoda("restore", backup, demo.path)[2]


def test_nothing_is_restored_into_the_series(voevoda, backup):
    in_series = backup.with_name(backup.name.replace("0002", "0009"))
    assert "this name is for backups" in voevoda("restore", backup, in_series)[2]


def test_a_campaign_with_no_backup_is_told_so(voevoda, demo):
    assert "there is no backup" in voevoda("restore", demo.path)[2]
