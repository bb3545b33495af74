"""The codes that the console suggests are short, and like no other."""

import re
from collections import Counter
from string import ascii_uppercase

from tests.war.games import game_of
from voevoda.war.rules.model import new_codes


def test_a_units_code_is_two_digits_after_a_letter_that_the_map_does_not_use():
    board = game_of().board
    codes = [new_codes.unit_code(f"secret {number}", board, taken=()) for number in range(50)]
    assert [code for code in codes if not re.fullmatch("[C-RT-Z][1-9][0-9]", code)] == []


def test_every_new_enterprise_has_an_id_of_its_own():
    assert len({new_codes.enterprise_id("secret", "A1", mark) for mark in range(200)}) == 200


def test_a_units_code_gains_a_digit_when_the_short_ones_are_taken():
    taken = [f"{letter}{number}" for letter in ascii_uppercase for number in range(10, 100)]
    assert re.fullmatch("[A-Z][1-9][0-9][0-9]", new_codes.unit_code("secret", game_of().board, taken))


def test_a_long_code_does_not_mark_the_last_rows_of_a_large_roster():
    board = game_of().board
    codes = []
    for _row in range(400):
        codes.append(new_codes.unit_code("secret", board, codes))
    assert {len(code) for code in codes} == {3}


def test_a_serial_does_not_tell_how_many_cards_came_before_it():
    pairs = []
    for number in range(400):
        first = new_codes.card_serial(f"secret {number}", taken=())
        pairs.append((first, new_codes.card_serial(f"secret {number}", [first])))
    assert 160 < sum(first < second for first, second in pairs) < 240
    assert max(Counter(first[0] for first, _second in pairs).values()) < 65
