"""Random queues at the counter. What should hold is worked out here from the state, not by the code under test."""

import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from hypothesis import given, settings

from tests.war.games import campaign_of, cards_of, hand_in_cards
from tests.war.random_worlds import random_cards, random_deeds, random_game, seeds
from voevoda.maps.model.geometry import MapGeometry
from voevoda.storage.check import find_damage
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.chronology import Chronology
from voevoda.war.campaign.entries import CardEntered, DeedDone
from voevoda.war.campaign.wording import describe_stranded
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.turn.resolve import resolve

PRICE_KEYS = {deeds.Upgrade: "upgrade", deeds.MakeCard: "card", deeds.Research: "research"}


def money(game):
    return sum(estate.treasury for estate in game.state.estates.values())


def paid_to_the_bank(deed, rules):
    if isinstance(deed, deeds.Grant):
        return -deed.amount
    if deed.at_table:
        return 0
    if getattr(deed, "technology", "") == "reconnaissance":
        return rules.technologies["reconnaissance"]
    return rules.prices.get(getattr(deed, "kind", PRICE_KEYS.get(type(deed))), 0)


def built(game, faction, kind):
    held = (county for county in game.state.counties.values() if county.holder == faction)
    return sum(1 for county in held for enterprise in county.enterprises if enterprise.kind == kind)


def unit_count(game, faction, kinds):
    return sum(1 for unit in game.state.units.values() if unit.faction == faction and unit.kind in kinds)


def limits_passed(deed, before, after):
    for faction, estate in after.state.estates.items():
        if estate.treasury < min(0, before.state.estates[faction].treasury) and not isinstance(deed, deeds.Grant):
            yield "money"
        for building, kinds in (("barracks", ("army", "scouts")), ("shipyard", ("fleet",))):
            allowed = max(unit_count(before, faction, kinds), built(after, faction, building))
            if unit_count(after, faction, kinds) > allowed:
                yield "room"
    needed = "reconnaissance" if getattr(deed, "kind", "") == "scouts" else getattr(deed, "operation", "")
    if needed and needed not in before.state.estates[deed.faction].technologies:
        yield "technology"
    if isinstance(deed, deeds.Upgrade) and not built(before, deed.faction, "armoury"):
        yield "armoury"
    if isinstance(deed, deeds.MakeCard) and not built(before, deed.faction, "headquarters"):
        yield "headquarters"


@given(seeds)
def test_money_is_conserved(dice):
    game = random_game(dice)
    for _turn in range(3):
        for deed, before, game in random_deeds(dice, game, 25):  # noqa: B020
            assert money(before) - money(game) == paid_to_the_bank(deed, game.rules)
        turn = resolve(game, random_cards(dice, game))
        earned = sum(step.amount for step in turn.steps if isinstance(step, steps.Earned))
        assert money(turn.after) - money(game) == earned
        game = turn.after


def test_no_limit_is_passed_without_an_override():
    passed = Counter()
    for dice in map(Random, range(150)):
        for deed, before, after in random_deeds(dice, random_game(dice), 60):
            assert list(broken_invariants(after)) == []
            for limit in limits_passed(deed, before, after):
                assert limit in deed.waived, deed
                assert deed.reason == "because", deed
                passed[limit] += 1
    assert passed.keys() == {"money", "room", "technology", "armoury", "headquarters"}


def entries(cards):
    return [CardEntered(write_card(card), card) for card in cards]


@contextmanager
def played(dice):
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "game.voevoda"), random_game(dice, fog="open"), MapGeometry()) as campaign,
    ):
        for _turn in range(3):
            if purchases := [deed for deed, _before, _after in random_deeds(dice, campaign.game, 20)]:
                campaign.do_deeds(*purchases)
            campaign.record(entries(random_cards(dice, campaign.game)))
            campaign.commit()
        yield campaign


@settings(max_examples=25)
@given(seeds)
def test_after_a_correction_each_purchase_is_made_again_or_flagged(dice):
    with played(dice) as campaign:
        wanted = {turn: campaign.draft_of(turn).deeds for turn in (2, 3)}
        correction = campaign.begin_correction(1)
        correction.add(entries(random_cards(dice, campaign.game_at(1))))
        campaign.accept(correction)
        for turn, purchases in wanted.items():
            draft = campaign.draft_of(turn)
            game = campaign.played(turn - 1).turn.after
            flagged = [edit.deed for edit in draft.stranded if isinstance(edit, DeedDone)]
            assert Counter(purchases) == Counter(draft.deeds) + Counter(flagged)
            for deed in draft.deeds:
                game = apply_deed(game, deed)
            assert game.state == campaign.game_at(turn).state
        for faction, estate in campaign.game.state.estates.items():
            assert sum(line.amount for line in Chronology(campaign).ledger(faction)) == estate.treasury
        assert list(find_damage(campaign)) == []


def test_a_purchase_whose_barracks_was_never_taken_is_flagged_and_not_paid_for(tmp_path):
    counties = {"A2": {"holder": "blue", "enterprises": {"Keep": "barracks", "Tower": "barracks"}}}
    with campaign_of(tmp_path / "game.voevoda", "L1 A1", counties=counties) as campaign:
        campaign.do_deeds(deeds.Grant("red", 10))
        hand_in_cards(campaign, "L1: A2")
        campaign.commit()
        campaign.do_deeds(deeds.Raise("red", "L2", "army", "A2"))
        hand_in_cards(campaign, "L2: A3")
        for card, units, treasury in (("L1: wait", {"L1"}, 10), ("L1: A2", {"L1", "L2"}, 6)):
            correction = campaign.begin_correction(1)
            correction.add(entries(cards_of(campaign.game_at(1), card)))
            campaign.accept(correction)
            state = campaign.game.state
            flagged = " ".join(describe_stranded(campaign.draft, campaign.game))
            is_raised = "L2" in units
            assert state.units.keys() == units
            assert state.estates["red"].treasury == treasury
            assert ("no barracks" not in flagged) == is_raised
            assert ("L2" in campaign.draft.cards) == is_raised
