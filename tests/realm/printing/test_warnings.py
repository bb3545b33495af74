"""Who gets no report, and which names will not print."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.war.printing.test_missing_letters import NAME, WARNING
from voevoda.cli import run
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.rules.model import deeds


@pytest.fixture
def campaign(board, tmp_path):
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        campaign.do_deeds(deeds.Describe("1", name=NAME))
        yield campaign


@pytest.mark.parametrize(("turn", "is_written"), [(1, True), (2, False)])
def test_a_state_that_is_out_gets_the_report_of_its_last_turn_and_no_more(campaign, tmp_path, turn, is_written):
    campaign.do_deeds(deeds.Remove("C2"))
    campaign.commit()
    campaign.commit()
    assert run(["report", str(campaign.path), "--out", str(tmp_path), "--format", "txt", "--turn", str(turn)]) == 0
    assert (tmp_path / "2.txt").exists() == is_written


def test_the_command_line_warns_of_letters_that_no_font_has(campaign, tmp_path, capsys):
    assert run(["report", str(campaign.path), "--out", str(tmp_path)]) == 0
    assert WARNING in capsys.readouterr().err


def test_the_window_warns_of_letters_that_no_font_has(sit, campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_args: str(tmp_path))
    master = sit(campaign.path)
    master.press("Ctrl+5")
    master.push("PDF files")
    assert WARNING in master.text()
