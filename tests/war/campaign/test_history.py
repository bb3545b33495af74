"""Entries and commits are undone and redone, and past turns are corrected."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings

from tests.storage.undoing import undo_last_act
from tests.war.games import campaign_of, cards_of, hand_in_cards
from tests.war.random_worlds import random_cards, random_game, seeds
from voevoda.base.errors import RefusalError
from voevoda.maps.model.geometry import MapGeometry
from voevoda.storage.check import find_damage
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered, RulingMade
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.orders.writer import write_card


@pytest.fixture
def campaign(tmp_path):
    with campaign_of(tmp_path / "game.voevoda", "L1 1 A1, T1 2 A3, G1 B4") as campaign:
        yield campaign


def stored_turn(campaign):
    """Return the turn and its cards, as they are when the file is opened afresh."""
    with Campaign(campaign.path) as reopened:
        assert reopened.draft.cards == campaign.draft.cards
        return reopened.turn, [write_card(card) for card in reopened.draft.cards.values()]


def test_entries_are_undone_and_redone_a_gesture_at_a_time(campaign):
    hand_in_cards(campaign, "L1: A2")
    hand_in_cards(campaign, "L1: B1\nT1: A4")
    undo_last_act(campaign)
    assert stored_turn(campaign) == (1, ["L1: A2"])
    campaign.redo_edit()
    assert stored_turn(campaign) == (1, ["L1: B1", "T1: A4"])


def test_what_was_entered_since_an_undone_commit_returns_after_the_next(campaign):
    for orders in ("L1: A2", "L1: B2"):
        hand_in_cards(campaign, orders)
        campaign.commit()
    hand_in_cards(campaign, "T1: A4")
    campaign.undo_commit()
    campaign.undo_commit()
    assert stored_turn(campaign) == (1, ["L1: A2"])
    campaign.commit()
    assert stored_turn(campaign) == (2, ["L1: B2"])
    campaign.commit()
    assert stored_turn(campaign) == (3, ["T1: A4"])


def test_a_card_whose_unit_has_died_is_listed_and_returns_with_it(campaign):
    campaign.commit()
    hand_in_cards(campaign, "L1: B1")
    campaign.undo_commit()
    hand_in_cards(campaign, "L1: A2, A3")
    campaign.commit()
    assert stored_turn(campaign) == (2, [])
    assert [edit.text for edit in campaign.draft.stranded] == ["L1: B1"]
    campaign.undo_commit()
    undo_last_act(campaign)
    campaign.commit()
    assert stored_turn(campaign) == (2, ["L1: B1"])
    assert campaign.draft.stranded == []


def test_redo_survives_a_restart_but_not_a_change(campaign):
    campaign.commit()
    hand_in_cards(campaign, "L1: B1")
    campaign.undo_commit()
    with Campaign(campaign.path) as reopened:
        reopened.redo_commit()
    campaign.refresh()
    assert stored_turn(campaign) == (2, ["L1: B1"])
    campaign.undo_commit()
    hand_in_cards(campaign, "T1: A4")
    with pytest.raises(RefusalError, match="no commit to redo"):
        campaign.redo_commit()


def test_a_correction_replays_later_turns_and_keeps_the_old_line(campaign):
    for orders in ("L1: A2", "T1: A2", "T1: A1"):
        hand_in_cards(campaign, orders)
        if campaign.turn == 2:
            campaign.record([RulingMade(SetStrength(("A2",), "T1", 3, reason="high ground"))])
        campaign.commit()
    hand_in_cards(campaign, "G1: B3")
    old = campaign.game.state
    correction = campaign.begin_correction(1)
    correction.add([CardEntered("L1: B1", *cards_of(campaign.game_at(1), "L1: B1"))])
    assert campaign.game.state == old
    assert len(correction.replays[1].now.turn.unused_rulings) == 1

    campaign.accept(correction)
    assert stored_turn(campaign) == (4, ["G1: B3"])
    assert campaign.game.state.units["L1"].at == "B1"
    assert list(find_damage(campaign)) == []
    corrected = campaign.game.state
    campaign.restore(campaign.old_lines()[0])
    assert campaign.game.state == old
    campaign.restore(campaign.old_lines()[0])
    assert campaign.game.state == corrected


def test_a_secret_correction_changes_only_its_own_factions_report(campaign):
    campaign.commit()
    correction = campaign.begin_correction(1)
    correction.add([CardEntered("L1: A5", *cards_of(campaign.game_at(1), "L1: A5"))])
    assert correction.replays[0].changed_reports() == ["red"]


@settings(max_examples=25)
@given(seeds)
def test_commit_undo_commit_changes_nothing(dice):
    def snapshot():
        return campaign.game.state, campaign.draft.cards, campaign.played(campaign.turn - 1).turn.steps

    def enter_cards():
        campaign.record([CardEntered(write_card(card), card) for card in random_cards(dice, campaign.game)])

    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "g"), random_game(dice), MapGeometry()) as campaign,
    ):
        enter_cards()
        for _ in range(2):
            campaign.commit()
            enter_cards()
            before = snapshot()
            campaign.undo_commit()
            campaign.commit()
            assert snapshot() == before
