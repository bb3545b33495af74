"""The computer as a player in a campaign. No test here depends on which moves it chooses."""

import pytest
from msgspec.structs import replace

from tests.released.recorder import run_command
from tests.war.games import campaign_of, cards_of, hand_in_cards
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.storage.check import find_damage
from voevoda.war.campaign import computer_act
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardDoubted, CardEntered, CardWithdrawn, Guest, Sender
from voevoda.war.campaign.journal import journal_lines
from voevoda.war.campaign.photos import cards_handed_in
from voevoda.war.rules.computer import hand_in
from voevoda.war.rules.computer.plan import Plan
from voevoda.war.rules.deeds.apply_deed import preview_deed
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.cards import Card, Move, Play, Wait, serials_on
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.visibility.secrecy import master_view, opening_report
from voevoda.war.text.names import Names

PHONE = Sender(Guest("faction", "red"), Name("Red"), "receipt")
# In the demo, red's barracks are full.
NEW_UNIT = [deeds.Disband("red", "L2"), deeds.Raise("red", "Z9", "army", "A1")]


@pytest.fixture
def campaign(blank_demo):
    """The demo's position, in which the computer has been handed red with money to spend."""
    with Campaign(blank_demo) as campaign:
        campaign.hand_over({"red": "sensible"})
        yield campaign


@pytest.fixture
def small(tmp_path):
    with campaign_of(tmp_path / "small.voevoda", "L1 3 A1, L2 2 A2, T1 A5", "K1 red attack") as campaign:
        yield campaign


@pytest.fixture
def raises_a_unit(monkeypatch):
    """Has the computer raise the unit Z9 for red whenever it is shown money, and write a card for each unit."""

    def plan_turn(report, *_rest):
        purchases = NEW_UNIT if report.purses else []
        units = [*units_of(report.view, "red"), *(["Z9"] if purchases else [])]
        return Plan(purchases, [Card(code, (Wait(),)) for code in units])

    monkeypatch.setattr(hand_in, "plan_turn", plan_turn)


def units_of(view, faction):
    return {code for code, token in view.tokens.items() if token.faction == faction}


def computers_units(campaign):
    draft = campaign.draft
    return {head for head, card in draft.cards.items() if draft.computer_faction(head) and not card.is_form}


def unplayed(campaign):
    return campaign.seats.without_cards(campaign.draft, campaign.game)


def test_a_faction_that_is_handed_over_gets_cards_in_every_turn_until_it_is_taken_back(campaign):
    for _turn in range(3):
        assert computers_units(campaign) == units_of(master_view(campaign.game), "red")
        campaign.commit()
    with Campaign(campaign.path) as reopened:
        assert reopened.seats.styles == {"red": "sensible"}
        assert reopened.draft.cards == campaign.draft.cards
    campaign.hand_over({"red": ""})
    assert not campaign.draft.cards
    assert not campaign.draft.deeds
    campaign.commit()
    assert not campaign.draft.acts
    assert list(find_damage(campaign)) == []


def test_one_undo_takes_back_its_turn_and_the_command_line_then_warns(campaign):
    campaign.commit()
    assert unplayed(campaign) == []
    campaign.undo_act(0)
    assert campaign.game.state == campaign.played(1).turn.state
    assert not campaign.draft.cards
    outcome = run_command("--lang", "en", "resolve", campaign.path)
    assert "no cards in for: Rowan March" in outcome.errors
    assert not campaign.refresh()


def test_writing_again_buys_nothing_twice(campaign):
    state = campaign.game.state
    cards = dict(campaign.draft.cards)
    campaign.play_computer()
    assert campaign.game.state == state
    assert campaign.draft.cards == cards
    assert len(campaign.draft.typed) == len(campaign.draft.acts[-1]) - len(campaign.draft.deeds) - 1


@pytest.mark.usefixtures("raises_a_unit")
def test_purchases_stay_while_a_persons_card_depends_on_them(campaign):
    hand_in_cards(campaign, "Z9: hide")
    campaign.play_computer()
    assert campaign.draft.deeds == NEW_UNIT
    campaign.hand_over({"red": ""})
    assert list(campaign.draft.cards) == ["Z9"]
    assert "Z9" in campaign.game.state.units


@pytest.mark.usefixtures("raises_a_unit")
def test_undo_of_taking_back_restores_the_purchases(campaign):
    campaign.hand_over({"red": ""})
    assert "Z9" not in campaign.game.state.units
    campaign.undo_act(1)
    assert "Z9" in computers_units(campaign)
    campaign.redo_edit()
    assert "Z9" not in campaign.game.state.units


@pytest.mark.usefixtures("raises_a_unit")
def test_its_act_is_not_undone_from_under_a_card_by_phone(campaign):
    assert "Z9" in campaign.game.state.units
    campaign.record([CardEntered("Z9: wait", Card("Z9", (Wait(),)), sender=PHONE)])
    with pytest.raises(RefusalError, match="depends on this one"):
        campaign.undo_act(0)


def test_a_persons_card_replaces_the_computers_quietly_and_is_never_overwritten(small):
    small.hand_over({"red": "sensible"})
    assert cards_handed_in(small.draft) == {}
    (card,) = cards_of(small.game, "L1: B1, A1")
    small.record([CardEntered("L1: B1, A1", card, sender=PHONE)])
    assert small.draft.sources.second_cards() == []
    small.play_computer()
    assert small.draft.cards_without_computers() == {"L1": card}
    assert small.draft.cards["L1"] == card


def test_it_leaves_standing_orders_and_the_masters_doubts_alone(small):
    small.do_deeds(deeds.PlaceUnit("W1", "beasts", "army", 3, "B4"), deeds.SetStanding("W1", StandingOrder("hold")))
    small.record([CardDoubted("L2")])
    small.hand_over({"red": "sensible", "beasts": "bold"})
    assert "W1" not in computers_units(small)
    assert "L2" in small.draft.doubts


def test_an_operation_on_a_persons_card_is_not_the_computers_to_play(small, monkeypatch):
    def plan_turn(report, *_rest):
        return Plan([], [Card("L2", (*map(Play, report.operation_cards), Move("A3")))])

    monkeypatch.setattr(hand_in, "plan_turn", plan_turn)
    small.hand_over({"red": "sensible"})
    assert serials_on(small.draft.cards["L2"]) == ["K1"]
    hand_in_cards(small, "L1: #K1, A2")
    assert small.draft.cards["L2"] == Card("L2", (Move("A3"),))
    small.play_computer()
    assert small.draft.cards["L2"] == Card("L2", (Move("A3"),))


def test_a_refused_purchase_takes_its_cards_with_it(small, monkeypatch):
    purchases = [deeds.Raise("red", "L7", "army", "A5"), deeds.MakeCard("red", "K7", "attack")]
    cards = [Card("L7", (Move("A4"),)), Card("L1", (Play("K7"), Move("A2"))), Card("@red", (Play("K7", "A2"),))]
    monkeypatch.setattr(hand_in, "plan_turn", lambda *_all: Plan(purchases, cards))
    handed_in = hand_in.hand_in(small.game, [opening_report(small.game, "red")], {"red": "sensible"}, 1, "secret")
    assert handed_in.purchases == []
    assert [line.card for line in handed_in.lines] == [Card("L1", (Move("A2"),))]


@pytest.mark.parametrize("turns_before", [0, 1])
def test_it_does_not_know_what_others_have_just_bought(blank_demo, monkeypatch, turns_before):
    seen = []

    def watch(game, reports, *rest, **more):
        seen.extend(reports)
        return hand_in.hand_in(game, [], *rest, **more)

    monkeypatch.setattr(computer_act, "hand_in", watch)
    with Campaign(blank_demo) as campaign:
        for _turn in range(turns_before):
            campaign.commit()
        campaign.hand_over({"blue": "sensible"})
        campaign.do_deeds(
            replace(
                NEW_UNIT[1], reason="a gift", waived=tuple(preview_deed(campaign.game, NEW_UNIT[1]).exceeded_limits)
            )
        )
        campaign.play_computer()
    before, after = seen
    assert after == before


def test_a_faction_taken_back_after_an_undone_commit_gets_no_old_cards(campaign):
    campaign.commit()
    campaign.undo_commit()
    campaign.hand_over({"red": ""})
    campaign.commit()
    assert not campaign.draft.cards
    assert not campaign.draft.deeds
    assert not campaign.draft.stranded


def test_a_correction_keeps_the_handover_and_the_marks(campaign):
    corrected_unit = min(computers_units(campaign))
    campaign.commit()
    campaign.commit()
    correction = campaign.begin_correction(1)
    assert correction.drift() is None
    correction.add([CardWithdrawn(corrected_unit)])
    campaign.accept(correction)
    assert computers_units(campaign)
    campaign.play_computer()
    assert computers_units(campaign) == units_of(master_view(campaign.game), "red")
    assert list(find_damage(campaign)) == []


def test_a_commit_that_the_computer_cannot_follow_stores_nothing(campaign, monkeypatch):
    def fail(*_all):
        raise RefusalError("no room on the disk")

    monkeypatch.setattr(computer_act, "computer_act", fail)
    with pytest.raises(RefusalError):
        campaign.commit()
    assert not campaign.refresh()
    assert campaign.turn == 1


def test_the_journal_tells_of_the_computer_and_the_reports_do_not(small, tmp_path):
    small.hand_over({"red": "bold"})
    texts = [line.text for line in journal_lines(small, Names(master_view(small.game)), 100)]
    assert any(text.startswith("Handed to the computer") and "(bold)" in text for text in texts)
    assert any(text.startswith("L1") and text.endswith("· computer") for text in texts)
    with campaign_of(tmp_path / "by-hand.voevoda", "L1 3 A1, L2 2 A2, T1 A5", "K1 red attack") as by_hand:
        if small.draft.deeds:
            by_hand.do_deeds(*small.draft.deeds)
        by_hand.record([CardEntered(entry.text, entry.card) for entry in small.draft.typed])
        by_hand.commit()
        small.commit()
        assert by_hand.reports() == small.reports()
