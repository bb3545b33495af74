"""Tells a campaign file that has only grown from another copy that was put in its place."""

import sqlite3
from typing import NamedTuple

# Rows are only ever added to these. Every other table changes with the log, or holds nothing of the game.
_GROWING_TABLES = ("log", "branches", "prints", "notes")
# Each row has the time at which it was written, so two copies that have parted do not agree on so many.
_ROWS_COMPARED = 200


class _TableEnd(NamedTuple):
    table: str
    last_id: int
    checksums: int  # the sum of those of the last rows


class Fingerprint(NamedTuple):
    """The latest rows that a file was seen to have."""

    secret: str
    ends: list[_TableEnd]

    @classmethod
    def of(cls, connection: sqlite3.Connection) -> "Fingerprint":
        """Return the fingerprint of a file as it is now."""
        ends = []
        for table in _GROWING_TABLES:
            last_id = connection.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()[0]
            ends.append(_end_of(connection, table, last_id))
        return cls(_secret_of(connection), ends)

    def is_still_in(self, connection: sqlite3.Connection) -> bool:
        """Return whether the file still has those rows, whatever has been added after them."""
        if _secret_of(connection) != self.secret:
            return False
        return all(_end_of(connection, end.table, end.last_id) == end for end in self.ends)


def _secret_of(connection: sqlite3.Connection) -> str:
    return str(connection.execute("SELECT max(secret) FROM campaign").fetchone()[0])


def _end_of(connection: sqlite3.Connection, table: str, last_id: int) -> _TableEnd:
    query = f"SELECT total(checksum) FROM {table} WHERE id BETWEEN ? AND ?"
    checksums = connection.execute(query, (last_id - _ROWS_COMPARED, last_id)).fetchone()[0]
    return _TableEnd(table, last_id, int(checksums))
