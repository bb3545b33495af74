"""Storing the master's deeds in a Realm campaign."""

import pytest

from tests.storage.undoing import undo_last_act
from voevoda.base.errors import RefusalError
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.rules.deeds import apply_deed
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.turn.in_progress import TurnInProgress


@pytest.fixture
def campaign(board, tmp_path):
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        yield campaign


def bows_in(game):
    return game.world.cities["C1"].goods.get("bow", 0)


def test_each_deed_is_done_once(campaign, monkeypatch):
    games_worked_on = []

    def note_and_begin(game):
        games_worked_on.append(game)
        return TurnInProgress(game)

    monkeypatch.setattr(apply_deed, "TurnInProgress", note_and_begin)
    campaign.do_deeds(deeds.Give("C1", {"bow": 3}), deeds.Give("C1", {"bow": 4}))
    assert len(games_worked_on) == 2
    assert bows_in(campaign.game) == 7


def test_a_repeated_deed_counts_again_through_undo_redo_and_reopening(campaign):
    for _time in range(3):
        campaign.do_deeds(deeds.Give("C1", {"bow": 3}))
    undo_last_act(campaign)
    assert bows_in(campaign.game) == 6
    campaign.redo_edit()
    assert bows_in(campaign.game) == 9
    with RealmCampaign(campaign.path) as reopened:
        assert reopened.game == campaign.game


def test_an_act_with_an_impossible_deed_stores_nothing(campaign):
    with pytest.raises(RefusalError):
        campaign.do_deeds(deeds.Give("C1", {"bow": 3}), deeds.Remove("C99"))
    assert bows_in(campaign.game) == 0
    assert campaign.draft.acts == []
