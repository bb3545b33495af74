"""A correction's reason, its line in the journal, and what its preview blames on the engine."""

import pytest
from msgspec.structs import replace

from tests.released.recorder import unpack_fixture
from tests.storage.undoing import undo_last_act
from tests.war.games import campaign_of, hand_in_cards
from voevoda.base.factions import Faction
from voevoda.base.language import Name
from voevoda.shell.rulesets import open_campaign
from voevoda.war.campaign.entries import RulingMade
from voevoda.war.rules.model.deeds import ChangeCounty, PutFaction, Retire, SetStanding
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.turn import resolve as engine

NEWER_ENGINE = "This version of Voevoda plays these turns otherwise"


@pytest.fixture
def campaign(tmp_path):
    with campaign_of(tmp_path / "game.voevoda", "L1 A1, T1 A4, W1 B4") as campaign:
        yield campaign


def play(campaign, *turns):
    for orders in turns:
        hand_in_cards(campaign, orders)
        campaign.commit()


def begin_correction(master, line=None):
    master.press("Ctrl+4")
    master.choose(master.resolver.turns, "Turn 1")
    master.open_tab("History")
    master.follow("Correct a card")
    if line:
        master.type(f"{line}\n")
    return master


def accept(master, reason):
    master.push("Accept the correction")
    master.type(f"{reason}\n")


def journal(master):
    master.screen.open("journal")
    master.settle()
    return master.text()


def test_a_correction_is_not_accepted_without_a_reason(sit, campaign):
    play(campaign, "L1: A2")
    master = begin_correction(sit(campaign.path), "L1: B1")
    accept(master, "  ")
    assert "A correction needs a reason." in master.text()
    assert master.campaign.game.state.units["L1"].at == "A2"


def test_the_journal_names_the_card_the_one_it_replaced_and_the_reason(sit, campaign):
    play(campaign, "L1: A2", "T1: A5")
    master = begin_correction(sit(campaign.path), "L1: B1")
    master.type("T1: A3\n")
    accept(master, "<b>misread</b>")
    text = journal(sit(campaign.path))
    assert "L1: B1 (was: L1: A2)\nT1: A3 (was: no card)\nReason for the correction: <b>misread</b>" in text
    assert text.count("T1: A5") == 1  # a card that is only played again was not entered again


def test_the_journal_tells_two_corrections_of_one_turn_apart(sit, campaign):
    play(campaign, "L1: A2")
    master = sit(campaign.path)
    accept(begin_correction(master, "L1: B1"), "misread")
    begin_correction(master).follow("withdraw")
    accept(master, "it was late")
    text = journal(master)
    assert "again.\nL1: card withdrawn (was: L1: B1)\nReason for the correction: it was late" in text
    assert "again.\nL1: B1 (was: L1: A2)\nReason for the correction: misread" in text


def test_the_journal_names_a_ruling_in_a_correction_that_was_stored_with_no_reason(sit, campaign):
    play(campaign, "L1: A2, A3\nT1: A3")
    correction = campaign.begin_correction(1)
    correction.add([RulingMade(SetStrength(("A3",), "L1", 5, reason="a hero"))])
    campaign.accept(correction)
    text = journal(sit(campaign.path))
    assert "again.\nRuling: Battle in A3: L1 has strength 5. Reason: a hero" in text
    assert "Reason for the correction" not in text


def test_the_reason_outlasts_a_rebuild_of_the_window_and_is_listed_with_the_old_line(sit, campaign):
    play(campaign, "L1: A2")
    master = begin_correction(sit(campaign.path), "L1: B1")
    master.push("Accept the correction")
    master.type("misread")
    master.window.set_dark(True)
    master.settle()
    master.push("Accept the correction")
    assert "restore\nL1: B1\nReason: misread" in master.text()


def test_the_preview_tells_a_newer_engines_differences_from_the_corrections_own(sit, campaign, monkeypatch):
    resolve = engine.resolve

    def older_engine(game, cards, rulings):
        """It carries out only the first action of a card."""
        return resolve(game, [replace(card, actions=card.actions[:1]) for card in cards], rulings)

    with monkeypatch.context() as patch:
        patch.setattr(engine, "resolve", older_engine)
        play(campaign, "L1: A2\nT1: A5, A4")
    text = begin_correction(sit(campaign.path), "L1: B1").text()
    own, drifted = text.split("Even without your changes:", 1)
    assert NEWER_ENGINE in own
    assert "L1: in B1 (was: in A2)" in own
    assert "T1: in" not in own
    assert "T1: in A4 (was: in A5)" in drifted
    assert "L1: in" not in drifted


def test_the_same_engine_is_not_blamed_nor_a_ruling_that_had_lapsed_already(sit, campaign):
    campaign.record([RulingMade(SetStrength(("A3",), "L1", 5, reason="a hero"))])
    play(campaign, "L1: A2")
    text = begin_correction(sit(campaign.path), "L1: B1").text()
    assert NEWER_ENGINE not in text
    assert "No longer applies" not in text


def test_a_standing_orders_card_that_was_taken_back_is_not_blamed_on_the_engine(campaign):
    campaign.do_deeds(SetStanding("W1", StandingOrder("patrol", ("B4", "B3"))))
    campaign.commit()
    assert "W1" in campaign.draft.cards
    undo_last_act(campaign)
    campaign.commit()
    assert campaign.begin_correction(1).drift() == "restored entries"


def test_a_realm_campaign_of_the_release_is_not_blamed_on_the_engine(tmp_path):
    with open_campaign(unpack_fixture("realm.voevoda", tmp_path)) as campaign:
        assert campaign.begin_correction(1).drift() is None


def test_the_preview_names_a_later_faction_and_lists_no_report_of_a_retired_one(sit, campaign):
    play(campaign, "L1: A2")
    campaign.do_deeds(PutFaction(Faction("pink", Name("Rose Vale"), "#b0407a", "star")), Retire("blue"))
    campaign.do_deeds(ChangeCounty("B2", holder="pink"))
    play(campaign, "L1: B2")
    text = begin_correction(sit(campaign.path), "L1: B1, B2").text()
    second_turn = text.split("In turn 2")[1]
    assert "Rose Vale" in second_turn
    assert "pink" not in second_turn
    assert str(campaign.game.state.factions["blue"].name) not in second_turn
