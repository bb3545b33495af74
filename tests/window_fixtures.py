"""Fixtures that open the real window and answer its file dialogs."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.master import Master
from tests.war.games import campaign_of
from voevoda.ui import blocking_tasks
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.scenario import read_scenario


@pytest.fixture
def sit(qtbot, monkeypatch):
    """A function that opens a window. `qtbot` makes an exception in a slot fail the test."""
    # However quick a task is, its answer comes later, as a slow one's does.
    monkeypatch.setattr(blocking_tasks, "SHORT_WAIT_SECONDS", 0)
    masters = []

    def sit(path=None, language="en"):
        masters.append(Master(path, language))
        return masters[-1]

    yield sit
    for master in masters:
        master.close()


@pytest.fixture
def blank_demo(tmp_path):
    """The demo's position, with no card entered."""
    path = tmp_path / "blank.voevoda"
    Campaign.create(path, *read_scenario(SCENARIO)).close()
    return path


@pytest.fixture
def sit_at(sit, tmp_path):
    """A function that makes a small campaign, as `campaign_of` does, and opens it in a window."""

    def sit_at(*args, **more):
        number = len(list(tmp_path.glob("*.voevoda")))
        path = tmp_path / f"game{number}.voevoda"
        campaign_of(path, *args, **more).close()
        return sit(path)

    return sit_at


@pytest.fixture
def answer(monkeypatch):
    """A function that names the file with which the system's file dialogs are answered."""

    def answer(path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_args, **_options: (str(path), ""))
        return path

    return answer
