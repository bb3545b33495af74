"""The codes that the console suggests are short, and like no other."""

import re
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
