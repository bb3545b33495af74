"""Long work stops at a Cancel, and leaves nothing half done."""

import pytest

from voevoda.base import progress
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.demo import make_demo
from voevoda.realm.files.mail import read_mails
from voevoda.realm.printing.delivery import ReportWriter
from voevoda.realm.rules.model import deeds


class CancelledAt(progress.Progress):
    """Presses Cancel as soon as this share of the work is done."""

    def __init__(self, share):
        super().__init__()
        self._cancel_at = share

    def report(self, share):
        super().report(share)
        if self.share >= self._cancel_at:
            self.cancel()
            super().report(share)


def run_until_cancelled(work, share):
    with pytest.raises(progress.CancelledError), progress.watched_by(CancelledAt(share)):
        work()


def test_no_report_is_written(board, tmp_path, qapp):
    folder = tmp_path / "reports"
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        writer = ReportWriter(campaign)
        packets = writer.packets()
        run_until_cancelled(lambda: writer.write(packets, folder, "zip"), share=0.5)
    assert not folder.exists()


def test_no_deed_is_stored(board, tmp_path):
    gifts = [deeds.Give(city, {"bow": 3}) for city in ("C1", "C2")]
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        run_until_cancelled(lambda: campaign.do_deeds(*gifts), share=0.5)
        assert campaign.draft.acts == []
        assert "bow" not in campaign.game.world.cities["C1"].goods


def test_no_demo_is_left(tmp_path):
    path = tmp_path / "demo.voevoda"
    run_until_cancelled(lambda: make_demo(path), share=0.05)
    assert not path.exists()


def test_reading_a_folder_of_mail_stops(tmp_path):
    for name in ("1.txt", "2.txt"):
        (tmp_path / name).write_text("Hello")
    run_until_cancelled(lambda: read_mails([tmp_path], problems=[]), share=0.5)
