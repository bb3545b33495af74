"""Tells a campaign file that has only grown from another copy that was put in its place."""

import sqlite3
from typing import NamedTuple

# Rows are only ever added to these. Every other table changes with the log, or holds nothing of the game.
_GROWING_TABLES = ("log", "branches", "prints", "notes")
# Each row has the time at which it was written, so two copies that have parted do not agree on so many.
_ROWS_COMPARED = 200
_SECRET = "(SELECT max(secret) FROM campaign)"


class _TableEnd(NamedTuple):
    table: str
    last_id: int
    checksums: float  # the sum of those of the last rows


class Fingerprint(NamedTuple):
    """The latest rows that a file was seen to have."""

    secret: str
    ends: list[_TableEnd]

    @classmethod
    def of(cls, connection: sqlite3.Connection) -> "Fingerprint":
        """Return the fingerprint of a file as it is now."""
        # It is taken at every card, and each query waits its turn behind any busy thread, so there is only one.
        last_ids = [f"(SELECT coalesce(max(id), 0) FROM {table})" for table in _GROWING_TABLES]
        sums = map(_sum_query, _GROWING_TABLES, last_ids)
        secret, *numbers = connection.execute(f"SELECT {', '.join([_SECRET, *last_ids, *sums])}").fetchone()
        count = len(_GROWING_TABLES)
        return cls(secret, list(map(_TableEnd, _GROWING_TABLES, numbers[:count], numbers[count:])))

    def is_still_in(self, connection: sqlite3.Connection) -> bool:
        """Return whether the file still has those rows, whatever has been added after them."""
        sums = [_sum_query(end.table, end.last_id) for end in self.ends]
        secret, *checksums = connection.execute(f"SELECT {', '.join([_SECRET, *sums])}").fetchone()
        return bool(secret == self.secret) and checksums == [end.checksums for end in self.ends]


def _sum_query(table: str, last_id: int | str) -> str:
    """Return a subquery for the sum of the checksums of a table's rows that end at this id."""
    return f"(SELECT total(checksum) FROM {table} WHERE id BETWEEN {last_id} - {_ROWS_COMPARED} AND {last_id})"
