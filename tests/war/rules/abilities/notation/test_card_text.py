"""A card's text is written back as a person would write it, and what cannot be played is refused."""

import pytest

from voevoda.base.language import Name, using_language
from voevoda.war.rules.abilities.notation.card_text import read_card, retitled, write_card
from voevoda.war.rules.abilities.notation.scanner import NotationError


def card(text):
    return read_card(Name("Card"), text)


@pytest.mark.parametrize(
    "text",
    [
        "attack +1, self",
        "[3]\nstrength -1, unit, enemy, 2 turns",
        "[0-3]\nreport, 2 units, all",
        'attack +1, self\nbonus "Loud": turns +1',
    ],
)
def test_a_card_is_written_back_with_nothing_added(text):
    assert write_card(card(text)) == text


@pytest.mark.parametrize(
    ("turns", "word"),
    [(2, "хода"), (3, "хода"), (4, "хода"), (5, "ходов"), (11, "ходов"), (14, "ходов"), (21, "ход"), (22, "хода")],
)
def test_a_russian_word_agrees_with_its_number(turns, word):
    lasting = card(f"attack +1, {turns} turns")
    with using_language("ru"):
        assert write_card(lasting).endswith(f"{turns} {word}")


@pytest.mark.parametrize("quoted", ['"Who goes?"', "«Who goes?»", "“Who goes?”"])
def test_a_text_may_be_in_any_quotes(quoted):
    assert card(f"ask {quoted}").effects[0].text == Name("Who goes?")


@pytest.mark.parametrize("tag", ["[side]", "[multi]", "[form]", "[near]", "[1-3]"])
def test_a5_a_card_that_nobody_plays_has_no_tag_for_playing(tag):
    with pytest.raises(NotationError, match="Nobody plays"):
        card(f"[passive]{tag} K1\nattack +1, zone")


def test_a_new_title_replaces_only_the_language_in_use_if_there_are_two():
    assert retitled(Name("Roar", "Рёв"), "Howl") == Name("Howl", "Рёв")
    assert retitled(Name(ru="Рёв"), "Howl") == Name("Howl")


def test_an_effect_that_grows_with_the_price_needs_a_price_above_0():
    with pytest.raises(NotationError):
        card("[0-3] attack +1x")
