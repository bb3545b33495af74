"""Makes new codes and serials. They come from the campaign's secret, so none can be worked out from another."""

import hashlib
import hmac
import operator
from collections.abc import Collection
from string import digits

from voevoda.base.language import fold_by_key, fold_by_look
from voevoda.maps.model.board import Board, kept_with_board

_LETTERS_IN_BOTH_ALPHABETS = "ABCEHKMPTX"  # There are ten, so that a digit can choose one.
_OTHER_LETTERS = "DGLRUVWZ"

_MOST_UNIT_LETTERS = 6
_SERIAL_LETTERS = 3
_SERIAL_DIGITS = 3
_LEAST_SERIAL_DIFFERENCE = 3

# After this many attempts have failed, the short codes must be crowded, and a code gains a digit.
# With fewer attempts, a long code would mark the last rows of a large roster, which may all be bluffs.
_UNIT_ATTEMPTS_PER_LENGTH = 100
_SERIAL_ATTEMPTS_PER_LENGTH = 30


def unit_code(secret: str, board: Board, taken: Collection[str]) -> str:
    """Return a code that cannot be mistaken for a taken one or for a sector's.

    Every faction and kind draws from the same letters and numbers, in no order, so a code gives nothing away.
    """
    # A roster asks for a code for each of its rows, so the taken ones are folded as one text.
    all_codes = " ".join((*taken, *board.sectors))
    used = {*fold_by_look(all_codes).split(), *fold_by_key(all_codes).split()}
    letters = _unit_letters(board)
    attempt = 0
    while True:
        random_number = _random_number(secret, f"unit {len(taken)}", attempt)
        letter = letters[random_number % len(letters)]
        least = 10 ** (1 + attempt // _UNIT_ATTEMPTS_PER_LENGTH)
        # The lowest digits have chosen the letter, so the number is taken from those above them.
        number = least + (random_number // 100) % (9 * least)
        code = f"{letter}{number}"
        if fold_by_look(code) not in used and fold_by_key(code) not in used:
            return code
        attempt += 1


def card_serial(secret: str, taken: Collection[str]) -> str:
    """Return a serial that differs from every taken one in three places, so that two slips cannot make another."""
    used = [fold_by_look(other) for other in taken]
    attempt = 0
    while True:
        # The digits are reversed because the last ones of a random number are the evenly spread ones.
        random_digits = str(_random_number(secret, f"serial {len(taken)}", attempt))[::-1]
        letters = "".join(_LETTERS_IN_BOTH_ALPHABETS[int(digit)] for digit in random_digits[:_SERIAL_LETTERS])
        length = _SERIAL_LETTERS + _SERIAL_DIGITS + attempt // _SERIAL_ATTEMPTS_PER_LENGTH
        candidate = letters + random_digits[_SERIAL_LETTERS:length]
        look = fold_by_look(candidate)
        if all(_places_that_differ(look, other) >= _LEAST_SERIAL_DIFFERENCE for other in used):
            return candidate
        attempt += 1


def enterprise_id(secret: str, county: str, mark: object) -> str:
    """Return an id for a new enterprise. The mark must differ each time, since no id is ever used again."""
    number = _random_number(secret, f"enterprise {mark}", attempt=0) % 16**8
    return f"{county}/{number:08x}"


def _random_number(secret: str, purpose: str, attempt: int) -> int:
    """Return a very large number that is always the same for these arguments, and is unguessable without the secret."""
    return int.from_bytes(hmac.digest(secret.encode(), f"{purpose} {attempt}".encode(), hashlib.sha256))


@kept_with_board
def _unit_letters(board: Board) -> list[str]:
    """Return the letters that units' codes begin with: if possible, ones that the map's sectors do not use."""
    on_map = {fold_by_look(code.rstrip(digits)) for code in board.sectors}
    unused = [letter for letter in _LETTERS_IN_BOTH_ALPHABETS + _OTHER_LETTERS if fold_by_look(letter) not in on_map]
    return unused[:_MOST_UNIT_LETTERS] or list(_OTHER_LETTERS)


def _places_that_differ(first: str, second: str) -> int:
    return sum(map(operator.ne, first, second)) + abs(len(first) - len(second))
