"""New codes and serials. They come from the campaign's secret, so none can be worked out from another."""

import hashlib
import hmac
from collections.abc import Collection, Iterator
from itertools import count

from voevoda.base.language import by_key, by_look
from voevoda.maps.model.board import Board

_IN_BOTH_ALPHABETS = "ABCEHKMPTX"
_OTHERS = "DGLRUVWZ"


def _numbers(secret: str, purpose: str) -> Iterator[int]:
    for number in count():
        yield int.from_bytes(hmac.digest(secret.encode(), f"{purpose} {number}".encode(), hashlib.sha256))


def unit_code(secret: str, board: Board, taken: Collection[str]) -> str:
    """Every faction and kind draws from the same letters and numbers, in no order."""
    used = {fold(code) for code in (*taken, *board.sectors) for fold in (by_look, by_key)}
    on_map = {by_look(code.rstrip("0123456789")) for code in board.sectors}
    letters = [one for one in _IN_BOTH_ALPHABETS + _OTHERS if by_look(one) not in on_map][:6] or list(_OTHERS)
    for tries, number in enumerate(_numbers(secret, f"unit {len(taken)}")):
        least = 10 ** (1 + tries // 4)  # longer, once the short ones are crowded
        code = f"{letters[number % len(letters)]}{least + number // 100 % (9 * least)}"
        if used.isdisjoint((by_look(code), by_key(code))):
            return code
    raise AssertionError


def serial(secret: str, taken: Collection[str]) -> str:
    """It differs from every other in three places, so that no slip, nor two, makes another card of it."""
    used = [by_look(one) for one in taken]
    for tries, number in enumerate(_numbers(secret, f"serial {len(taken)}")):
        digits = str(number)[::-1]
        made = "".join(_IN_BOTH_ALPHABETS[int(digit)] for digit in digits[:3]) + digits[3 : 6 + tries // 30]
        folded = by_look(made)
        if all(sum(map(str.__ne__, folded, other)) + abs(len(folded) - len(other)) >= 3 for other in used):
            return made
    raise AssertionError


def enterprise_id(secret: str, county: str, mark: object) -> str:
    """The mark must differ each time, since a destroyed enterprise's id is not used again."""
    return f"{county}/{next(_numbers(secret, f'enterprise {mark}')) % 16**8:08x}"
