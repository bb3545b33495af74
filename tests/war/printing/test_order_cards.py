"""What an order card offers its unit, and that all cards look alike."""

import pytest

from tests.war.games import cards_of, game_of
from tests.war.printing.common import page_texts, pdf_of
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.text.content import Way
from voevoda.war.text.printed_cards import order_cards

EXTRA = "K1 red extra-action"
OWNERS_SECRETS = {
    "settings": {"secrets": "owner"},
    "people": {"king": {"faction": "red", "leader": True}, "miller": {"faction": "red"}},
}


def deck_of(*args, strength=True, **more):
    return order_cards(opening_report(game_of(*args, **more), "red"), strength=strength)


@pytest.mark.parametrize(
    ("place", "offers"),
    [
        ("A1", ["Embark: S1"]),
        ("A2", ["Move, then embark: S1, S2"]),
        ("A5", []),  # two moves from the coast, with two actions
    ],
)
def test_embarking_is_offered_only_within_reach_of_a_coast(place, offers):
    (notes,) = deck_of(f"L1 {place}").faces[0].notes
    assert list(map(str, notes)) == [*offers, "Or: wait, pillage, #serial"]


@pytest.mark.parametrize(
    ("units", "cards", "spare"),
    [
        ("L1 A1", EXTRA, 1),
        ("L1 A1", "K1 red attack", 0),
        ("L1 A1", "K1 blue extra-action", 0),
        ("L1 bluff A1", EXTRA, 0),
    ],
)
def test_a_unit_has_a_box_for_an_extra_action_that_it_could_be_given(units, cards, spare):
    assert deck_of(units, cards).faces[0].spare_boxes == spare


@pytest.mark.parametrize("secrecy", [OWNERS_SECRETS, {"strength": False}])
def test_the_box_is_always_there_for_a_reader_who_may_not_know_the_factions_cards(secrecy):
    holding = deck_of("L1 A1", EXTRA, **secrecy).faces[0]
    assert holding == deck_of("L1 A1", **secrecy).faces[0]
    assert holding.spare_boxes == 1


def test_the_extra_box_can_be_typed_as_it_is_filled_in():
    game = game_of("L1 A1", EXTRA)
    assert cards_of(game, "L1: A2, A3, #K1 A4") == cards_of(game, "L1: A2, A3, #K1, A4")


def test_a_card_with_too_many_moves_keeps_its_table_and_names_them_all(qapp):
    deck = deck_of("L1 A1")
    face = deck.faces[0]
    ways = [Way(f"Q{number}", "Quarry", "Z1 Z2") for number in range(1, 13)]
    (text,) = page_texts(pdf_of(deck._replace(faces=[face._replace(ways=face.ways._replace(rows=ways))])))
    assert "Q1 Quarry → Z1 Z2" in text
    assert "Q12 Quarry" in text
    assert "Or: wait" in text
