"""The walk can fail: each kind of fault is planted in the program, and must be found."""

import shutil
import sys
import threading

import pytest
from PySide6.QtCore import qWarning

from tests.walk import alarms, sample_files
from tests.walk.tours import Tour
from tests.walk.walker import Walker, WalkError
from voevoda.realm.rules.deeds.apply_deed import apply_deed
from voevoda.realm.rules.model import deeds
from voevoda.shell.error_log import log_error
from voevoda.tabletop.ui.view import TableView

SEED = 7


def walk_on_table(folder, steps=100):
    walker = Walker(folder, SEED, "en")
    with walker.walking():
        Tour(walker, steps).table()
    return walker


def plant_in_clicks_on_table(monkeypatch, fault):
    monkeypatch.setattr(TableView, "on_press", lambda _view, _event: fault())


def spin():
    while True:
        threading.Event().wait(0.01)


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (lambda: {}["planted"], "KeyError: 'planted'"),
        (lambda: qWarning("planted"), "Qt warns: planted"),
        (lambda: log_error(ValueError("planted")), "The error log has an entry"),
    ],
    ids=["exception", "warning", "error log"],
)
def test_a_planted_fault_fails_it(folder, monkeypatch, fault, told):
    plant_in_clicks_on_table(monkeypatch, fault)
    with pytest.raises(WalkError, match=told) as failure:
        walk_on_table(folder)
    assert f"The seed is {SEED}." in str(failure.value)
    assert "picture 'TableView" in str(failure.value)


def test_an_exception_in_a_slot_fails_it(folder, monkeypatch):
    monkeypatch.setattr(TableView, "set_measuring", lambda _view, is_measuring: is_measuring and sys.no_such_thing)
    with pytest.raises(WalkError, match="no_such_thing"):
        walk_on_table(folder, steps=300)


def test_a_hang_fails_it(folder, monkeypatch):
    walker = Walker(folder, SEED, "en")

    def hang():
        with walker.walking():
            monkeypatch.setattr(alarms, "HANG_SECONDS", 0.05)
            walker.do("hangs", spin)

    with pytest.raises(WalkError, match="has hung"):
        hang()


def test_a_change_that_is_shown_but_not_stored_fails_it(folder):
    walker = Walker(folder, SEED, "en")

    def store_nothing():
        campaign = walker.campaign
        campaign.game = apply_deed(campaign.game, deeds.Describe("1", name="Unstored"))

    def walk():
        with walker.walking():
            walker.do("opens", lambda: walker.window.open_file(walker.folder / sample_files.REALM))
            walker.do("changes the game", store_nothing)

    with pytest.raises(WalkError, match="opens to another game"):
        walk()


def test_the_same_seed_makes_the_same_walk(samples, tmp_path, monkeypatch):
    logs = []
    for name in ("first", "again"):
        shutil.copytree(samples, tmp_path / name / "files")
        monkeypatch.setenv("VOEVODA_HOME", str(tmp_path / name / "home"))
        walker = walk_on_table(tmp_path / name, steps=12)
        logs.append(walker.log_path.read_text(encoding="utf-8"))
    assert logs[0] == logs[1]
