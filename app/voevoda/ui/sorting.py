"""How every table of the window is sorted by a click on a heading."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from voevoda.base.codes import code_key

_Row = TypeVar("_Row")

_NUMBER = re.compile(r"\(?([+-]?[0-9]{1,18})\)?")  # a ledger has some in brackets


class Order(NamedTuple):
    """The column that a table is sorted by."""

    column: str  # its key
    is_descending: bool = False


def next_order(order: Order | None, clicked: str) -> Order | None:
    """Return the order after a click on a heading: ascending, then descending, and then the table's own again."""
    if order is None or order.column != clicked:
        return Order(clicked)
    return None if order.is_descending else Order(clicked, is_descending=True)


def marked_heading(heading: str, column: str, order: Order | None) -> str:
    """Return a column's heading, with an arrow if the table is sorted by it."""
    if order is None or order.column != column:
        return heading
    return f"{heading} {'↓' if order.is_descending else '↑'}"


def sorted_rows(rows: Iterable[_Row], order: Order, text_of: Callable[[_Row], str]) -> list[_Row]:
    """Sort rows by one cell's text: numbers as numbers, and L2 before L10. Empty cells come last either way."""
    filled: list[_Row] = []
    empty: list[_Row] = []
    for row in rows:
        (filled if text_of(row) else empty).append(row)
    filled.sort(key=lambda row: _key_of(text_of(row)), reverse=order.is_descending)
    return filled + empty


def _key_of(text: str) -> tuple[bool, int, tuple[str | int, ...]]:
    if number := _NUMBER.fullmatch(text):
        return False, int(number[1]), ()
    return True, 0, code_key(text.casefold().replace("ё", "е"))[0]  # Unicode has ё after я
