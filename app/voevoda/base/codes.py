"""The short codes of sectors, units and operation cards."""

import re
from collections.abc import Iterable
from functools import lru_cache

LONGEST_CODE = 16

_CODE = re.compile(rf"\w{{1,{LONGEST_CODE}}}")
_NUMBER = re.compile(r"([0-9]+)")


def is_code(text: str) -> bool:
    """Return whether the text is short enough for a code, and has only letters, digits and underscores."""
    return _CODE.fullmatch(text) is not None


@lru_cache(maxsize=1 << 16)
def code_key(code: str) -> tuple[tuple[str | int, ...], str]:
    """Return the key that sorts codes by their letters, and then by their numbers as numbers: L2, L10, T1."""
    parts = _NUMBER.split(code.casefold())  # the numbers are at the odd places
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts)), code


def in_code_order(codes: Iterable[str]) -> list[str]:
    """Return the codes sorted as a person would sort them: L2, L10, T1."""
    return sorted(codes, key=code_key)
