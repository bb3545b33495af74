"""Tells what a folder of campaigns holds, in a form that can be compared."""

import sqlite3
from contextlib import closing
from hashlib import sha256

from tests.kills.ways import GAME
from voevoda.storage import SUFFIX, backups


def digest_of(path):
    """Return a digest of a file's format, its schema and every row of every table."""
    with closing(sqlite3.connect(path)) as connection:
        schema = connection.execute("SELECT type, name, sql FROM sqlite_master ORDER BY name").fetchall()
        # The table of migrations has the time at which each was made, by a clock that is not ours to stop.
        tables = [name for kind, name, _sql in schema if kind == "table" and name != "_sqlite_migrations"]
        rows = [connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
        version = connection.execute("PRAGMA user_version").fetchone()
    return sha256(repr((version, schema, rows)).encode()).hexdigest()


def campaigns_in(folder):
    return sorted(folder.glob(f"*{SUFFIX}"))


def stored_in(folder):
    """Return the digest of each campaign in a folder, by its name."""
    return {path.name: digest_of(path) for path in campaigns_in(folder)}


def backed_up_in(folder):
    """Return the folder, the number and the digest of each backup that would be listed."""
    listed = backups.backups_of(folder / GAME)
    return {(backup.path.parent, backup.number, digest_of(backup.path)) for backup in listed}
