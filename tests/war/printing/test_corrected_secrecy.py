"""What a corrected paper or a note of changes says comes from its reader's own two papers, and from nothing else."""

from random import Random

import pytest

from tests.war.games import cards_of
from tests.war.printing.test_person_secrecy import outcome_for_person, own_world, with_others_secrets
from tests.war.printing.test_print_queue import CHOICES, play
from tests.war.printing.test_secrecy import WORLDS, on_the_table, outcome_for, with_other_secrets
from tests.war.random_decks import with_abilities
from tests.war.random_worlds import random_cards, random_game
from voevoda.documents.output import as_pdf
from voevoda.documents.text import as_text
from voevoda.maps.model.geometry import MapGeometry
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered, RulingMade
from voevoda.war.printing.delivery import booklets_of
from voevoda.war.printing.print_queue import PrintQueue
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.orders.writer import write_card

KINDS = ["short", "packet", "orders", "chronicle", "map", "checklist"]


def correct(campaign, line, reason="", turn=1):
    correction = campaign.begin_correction(turn)
    correction.add([CardEntered(line, cards_of(campaign.game_at(turn), line)[0])])
    campaign.accept(correction, reason)


def give_out(press):
    press.remember_printed(press.compose_items(KINDS, CHOICES))


def papers_for(press, reader):
    items = [*press.compose_corrected(CHOICES), *press.compose_change_notes(CHOICES)]
    return [item for item in items if item.owner == reader]


def pdf_for(press, reader):
    papers = papers_for(press, reader)
    assert papers
    return as_pdf(booklets_of(papers, CHOICES, cached_outlines(lambda _board: MapGeometry())))


def note_for(press, reader):
    return next(as_text(item.content) for item in press.compose_change_notes(CHOICES) if item.owner == reader)


@pytest.mark.parametrize("reader", ["red", ""])
def test_the_reason_the_secrets_and_the_number_of_corrections_leave_no_trace(start, reader):
    files = []
    for blues, lines, reason in (
        ("T1 1 A4, T2 scouts hidden B4", ["T1: A3"], "misread"),
        ("T1 3 A4, T2 scouts hidden A5", ["T1: B4", "T2: wait, wait", "T1: wait, A3"], "Blue's scouts were late"),
    ):
        campaign, press = start(f"L1 A1, {blues}")
        play(campaign, "T1: A5")
        give_out(press)
        for line in lines:
            correct(campaign, line, reason)
        files.append(pdf_for(press, reader))
    assert files[0] == files[1]


def test_the_reason_is_on_nobodys_paper_not_even_that_of_the_cards_owner(start):
    campaign, press = start("L1 A1, T1 A4")
    play(campaign, "T1: A5")
    give_out(press)
    correct(campaign, "T1: A3", "bribed")
    assert "bribed" not in repr([*press.compose_corrected(CHOICES), *press.compose_change_notes(CHOICES)])


def test_a_unit_that_now_hides_reads_like_one_that_now_boards(start):
    notes = []
    for line in ("T1: hide", "T1: S3"):
        campaign, press = start("L1 A1, T1 scouts B4, D1 fleet S3")
        play(campaign, "D1: wait")
        give_out(press)
        correct(campaign, line)
        notes.append(note_for(press, "red"))
    assert "Map: unit T1 (Blue Coast) — was: army, B4; now: not listed" in notes[0]
    assert notes[0] == notes[1]


def test_under_fog_a_change_out_of_sight_brings_no_paper(start):
    campaign, press = start("L1 A1, T1 A5", settings={"fog": "sight"})
    play(campaign, "T1: wait")
    give_out(press)
    correct(campaign, "T1: A4, B4")
    assert {item.owner for item in press.compose_corrected(CHOICES)} == {"blue"}
    assert {item.owner for item in press.compose_change_notes(CHOICES)} == {"blue"}


def test_a_purchase_since_the_printing_does_not_betray_a_secret_correction(start):
    campaign, press = start("L1 A1, T1 scouts hidden A5")
    play(campaign, "T1: wait")
    give_out(press)
    campaign.do_deeds(deeds.PlaceUnit("L2", "red", "army", 1, "B1"))
    correct(campaign, "T1: wait, wait")
    assert {item.owner for item in press.compose_corrected(CHOICES)} == {"blue"}


def test_a_ruling_that_a_correction_adds_keeps_its_strength_and_its_reason(start):
    campaign, press = start("L1 2 A1, T1 A2")
    play(campaign, "L1: A2")
    give_out(press)
    correction = campaign.begin_correction(1)
    correction.add([RulingMade(SetStrength(("A2",), "T1", 77, reason="a hero"))])
    campaign.accept(correction)
    note = note_for(press, "red")
    assert "Units lost: L1" in note
    assert "77" not in note
    assert "hero" not in note


def entries(cards):
    return [CardEntered(write_card(card), card) for card in cards]


def corrected_campaign(path, game, cards, late_cards):
    """Return the turn before and after a correction, and each reader's papers about it."""
    with Campaign.create(path, game, MapGeometry()) as campaign:
        campaign.record(entries(cards))
        was = campaign.commit(backed_up=False)
        press = PrintQueue(campaign)
        press.remember_printed(press.compose_items(["packet", "chronicle"], CHOICES))
        correction = campaign.begin_correction(1)
        correction.add(entries(late_cards))
        campaign.accept(correction, path.stem)
        texts = {}
        for item in (*press.compose_corrected(CHOICES), *press.compose_change_notes(CHOICES)):
            texts.setdefault(item.owner, []).append(as_text(item.content))
        return (was, correction.corrected.turn), texts


def as_seen(turns, reader):
    return [outcome_for(turn, reader) if reader else on_the_table(turn.after) for turn in turns]


def test_in_random_games_blues_secrets_change_nobody_elses_corrections(tmp_path):
    worlds = WORLDS // 2
    compared = 0
    for seed in range(worlds):
        dice = Random(seed)
        game = random_game(dice, dice.randint(4, 10))
        if seed % 2:
            game = with_abilities(dice, game)
        cards = random_cards(dice, game)
        late_cards = [card for card in random_cards(dice, game) if not card.is_form][:2]
        other_game, other_cards = with_other_secrets(dice, game, cards)
        turns, texts = corrected_campaign(tmp_path / f"one{seed}.voevoda", game, cards, late_cards)
        other_turns, other_texts = corrected_campaign(
            tmp_path / f"other{seed}.voevoda", other_game, other_cards, late_cards
        )
        for reader in ("", *game.state.factions):
            if reader != "blue" and as_seen(turns, reader) == as_seen(other_turns, reader):
                assert texts.get(reader) == other_texts.get(reader), (seed, reader)
                compared += reader in texts
    assert compared >= worlds / 2


def corrected_slips(path, game, cards, late_cards, person):
    """Return the turn before and after a correction, and a person's papers about it."""
    with Campaign.create(path, game, MapGeometry()) as campaign:
        campaign.record(entries(cards))
        was = campaign.commit(backed_up=False)
        press = PrintQueue(campaign)
        press.remember_printed([press.compose_person_slip(person, CHOICES)])
        correction = campaign.begin_correction(1)
        correction.add(entries(late_cards))
        campaign.accept(correction, path.stem)
        papers = [*press.compose_corrected(CHOICES), *press.compose_change_notes(CHOICES)]
        return (was, correction.corrected.turn), [as_text(item.content) for item in papers]


def test_in_random_games_a_fellows_secrets_change_no_corrected_slip(tmp_path):
    worlds = WORLDS // 2
    compared = 0
    for seed in range(worlds):
        dice, game, cards = own_world(seed, secrets="owner")
        reader = game.state.people["red-1"].name
        own = [code for code, unit in game.state.units.items() if unit.owner == reader]
        late_cards = [card for card in random_cards(dice, game) if card.head in own][:2]
        if not late_cards:
            continue
        other_game = with_others_secrets(dice, game, "red", spared="red-1")
        turns, texts = corrected_slips(tmp_path / f"one{seed}.voevoda", game, cards, late_cards, "red-1")
        others, other_texts = corrected_slips(tmp_path / f"two{seed}.voevoda", other_game, cards, late_cards, "red-1")
        if all(
            outcome_for_person(one, "red-1") == outcome_for_person(two, "red-1")
            for one, two in zip(turns, others, strict=True)
        ):
            assert texts == other_texts, seed
            compared += bool(texts)
    assert compared >= worlds / 8
