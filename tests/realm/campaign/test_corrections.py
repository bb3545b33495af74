"""Correcting a turn of Realm that has been committed."""

import pytest

from voevoda.base.errors import RefusalError
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.entries import DeedDone
from voevoda.realm.campaign.wording import describe_no_longer_applying
from voevoda.realm.rules.model import deeds


def test_a_correction_replays_later_turns_and_strands_what_cannot_be_done(board, tmp_path):
    army = board.army((5, 5)).force
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        campaign.commit()
        campaign.do_deeds(deeds.Put(army, (6, 6)), deeds.Give("C2", {"bow": 3}))
        campaign.commit()
        correction = campaign.begin_correction(1)
        correction.add([DeedDone(deeds.Remove(army))])
        assert [replay.changed_reports() for replay in correction.replays] == [["1"]] * 3
        campaign.accept(correction)
        assert campaign.turn == 3
        assert campaign.game.world.forces == {}
        assert campaign.game.world.cities["C2"].goods["bow"] == 3
        assert list(describe_no_longer_applying(campaign.played(2))) == [f"No longer applies. army {army} → 6,6."]


def test_a_correction_does_not_play_past_a_victory_nor_redo_over_a_newer_edit(board, tmp_path):
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        for _turn in range(3):
            campaign.commit()
        correction = campaign.begin_correction(1)
        with pytest.raises(RefusalError, match="would end in turn 1"):
            correction.add([DeedDone(deeds.Remove("C2")), DeedDone(deeds.Remove("C3"))])
        correction.add([DeedDone(deeds.Describe("1", name="Old"))])
        correction.take_back()
        correction.redo()
        correction.take_back()
        correction.add([DeedDone(deeds.Describe("1", name="New"))])
        assert len(correction.acts) == 1
        assert correction.taken_back == []
