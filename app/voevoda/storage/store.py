"""The SQLite file itself: opening it safely, transactions, and rows that carry a checksum."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from weakref import WeakSet

import msgspec

from voevoda.base import progress
from voevoda.base.disk import draft_in, drop_abandoned_drafts, sync_folder
from voevoda.base.errors import RefusalError, already_exists, excerpt, unwritable
from voevoda.base.exact_fractions import decode_fraction, encode_fraction
from voevoda.base.language import _, without_direction_controls
from voevoda.storage.file_errors import (
    DamagedError,
    ReplacedError,
    check_header,
    check_not_newer,
    damaged,
    out_of_reach,
    replaced,
    sqlite_errors_explained,
)
from voevoda.storage.fingerprint import Fingerprint
from voevoda.storage.schema import (
    ATTACHMENT_TABLES,
    FORMAT,
    MIGRATIONS,
    TABLES,
    SchemaItem,
    is_foreign,
    migrate,
)

if TYPE_CHECKING:
    from sqlite_utils.db import Database, Table

Row = dict[str, Any]

_BUSY_SECONDS = 5
_SCHEMA = "SELECT type, name, tbl_name, rootpage, sql FROM sqlite_master"


class _Place(NamedTuple):
    """The system's own numbers for a file."""

    disk: int
    file: int


class Store:
    """One connection to a campaign file.

    It may be used from any thread, but by one at a time: the window hands it to a blocking task and waits.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path  # as it was given, for messages
        self.full_path = path.resolve()
        self.before_migration: Callable[[int], object] | None = None  # it is given the old format's number
        self._place = _place_of(self.full_path)
        self._fingerprint: Fingerprint | None = None
        self._replacement: ReplacedError | None = None
        self._refusal_to_write: RefusalError | None = None
        self._connection = connection
        self._tables: dict[str, Table] = {}
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        # The views and triggers of a file from a stranger may not call functions that have side effects.
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA foreign_keys = ON")
        # A commit ends as its journal is deleted, and only EXTRA waits for that deletion to reach the disk.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")  # for macOS

    @cached_property
    def _db(self) -> "Database":
        from sqlite_utils import Database  # it is slow to load, and reading does not need it

        return Database(self._connection, execute_plugins=False)

    # Opening and closing

    @classmethod
    def open(cls, path: Path) -> "Store":
        """Open and check a file. One of an older format is read as it is, and is migrated at the first write."""
        store = cls._open_checked(path, "rw")
        with suppress(sqlite3.Error):  # an SQLite browser may have left it with a write-ahead log
            store._connection.execute("PRAGMA journal_mode = DELETE")
        return store

    @classmethod
    def open_to_read(cls, path: Path, refusal_to_write: RefusalError) -> "Store":
        """Open and check a file that must not be changed. Every write is answered with this refusal."""
        store = cls._open_checked(path, "ro")
        store._refusal_to_write = refusal_to_write
        return store

    @classmethod
    def verify(cls, path: Path) -> None:
        """Refuse a file that is not a sound campaign, without writing to it."""
        cls._open_checked(path, "ro").close()

    @staticmethod
    def peek(path: Path, sql: str) -> str:
        """Return one value from a file, or an empty string. Whatever is wrong with the file is left for `open`."""
        with suppress(RefusalError, sqlite3.Error, TypeError, UnicodeDecodeError):
            check_header(path)
            with closing(_connect(path, "rw")) as connection:
                if not any(is_foreign(SchemaItem(*row)) for row in connection.execute(_SCHEMA)):
                    return str(connection.execute(sql).fetchone()[0])
        return ""

    @classmethod
    def _open_checked(cls, path: Path, mode: Literal["ro", "rw"]) -> "Store":
        check_header(path)
        with sqlite_errors_explained(path):
            connection = _connect(path, mode)
        store = None
        try:
            with sqlite_errors_explained(path):
                store = cls(path, connection)
                store._check_schema()
                store.check_pages()
                store._check_rows()
                store._fingerprint = Fingerprint.of(connection)
        except BaseException:
            (store or connection).close()
            raise
        return store

    @classmethod
    def create(cls, path: Path, fill: Callable[["Store"], None]) -> None:
        """Make a file and let `fill` write its rows. It is built beside its place, and appears whole or not at all."""
        if os.path.lexists(path):
            raise already_exists(path)
        drop_abandoned_drafts(path.parent)
        draft = draft_in(path.parent, "campaign")
        try:
            draft.write_bytes(b"")
            with sqlite_errors_explained(path), closing(sqlite3.connect(draft)) as connection:
                store = cls(path, connection)
                migrate(store._db, MIGRATIONS)
                with store._transaction():
                    fill(store)
            # The name is not claimed with an empty file first, since a kill would leave that in the campaign's place.
            if os.path.lexists(path):
                raise already_exists(path)
            draft.rename(path)
            sync_folder(path.parent)
        except OSError as error:
            raise unwritable(path, error) from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def close(self) -> None:
        """Close the file. A query that is only half read would keep it open, so those are ended first."""
        for cursor in list(self._cursors):
            cursor.close()
        self._cursors.clear()
        self._connection.close()

    def snapshot(self) -> bytes:
        """Return the whole file, as of one moment."""
        self.check_not_replaced()
        with sqlite_errors_explained(self.path):
            return self._connection.serialize()

    # Checks

    def check_on_disk(self, snapshot: bytes) -> None:
        """Refuse, now and at every later write, a file that has been damaged while it was open.

        SQLite reads from its cache, and would go on writing to it.
        """
        with suppress(OSError):
            if self.full_path.read_bytes() == snapshot:
                return
            try:
                Store.verify(self.full_path)
            except DamagedError as damage:
                self._refusal_to_write = damage
                raise

    def check_writable(self) -> None:
        """Refuse a file that must not be written to. A stick that was pulled out and put back is another disk."""
        if self._refusal_to_write:
            raise self._refusal_to_write
        place = _place_of(self.full_path)
        if not place or not self._place or place.disk != self._place.disk:
            raise out_of_reach(self.path)
        self.check_not_replaced()

    def check_not_replaced(self) -> None:
        """Refuse, now and from now on, a file that has had another copy put in its place."""
        if self._replacement:
            raise self._replacement
        if self._fingerprint is None or self._connection.in_transaction:
            return
        place = _place_of(self.full_path)
        if not place or not self._place or place.disk != self._place.disk:
            return  # it is gone, which is not the same
        # Our own connection trusts its cache if the file's count of changes is the same, as another copy's may be.
        with sqlite_errors_explained(self.path), closing(_connect(self.full_path, "rw")) as fresh:
            fresh.execute("PRAGMA trusted_schema = OFF")
            fingerprint = Fingerprint.of(fresh)
            has_all_seen = fingerprint == self._fingerprint or self._fingerprint.is_still_in(fresh)
        if place.file != self._place.file or not has_all_seen:
            self._replacement = replaced(self.path)
            raise self._replacement
        self._fingerprint = fingerprint

    def damaged(self, where: str) -> RefusalError:
        """Return the refusal for damage in this place."""
        return damaged(self.path, where)

    def damaged_row(self, table: str, row_id: object) -> RefusalError:
        return self.damaged(_("table {table}, row {row}", table=table, row=row_id))

    @property
    def _format(self) -> int:
        # The header's number may be that of a migration that was cut off, and has now been rolled back.
        return int(self.values("PRAGMA user_version")[0][0])

    def check_pages(self, check: Literal["quick_check", "integrity_check"] = "quick_check") -> None:
        """Have SQLite check the file's structure."""
        with sqlite_errors_explained(self.path):
            verdict = self._connection.execute(f"PRAGMA {check}(1)").fetchone()[0]
        if verdict != "ok":
            raise self.damaged(_("its pages do not fit together"))

    def _check_schema(self) -> None:
        for row in self.values(_SCHEMA):
            item = SchemaItem(*row)
            if is_foreign(item):
                raise self.damaged(_("“{name}” was put into it by another program", name=excerpt(item.name)))

    def _check_rows(self) -> None:
        """Check every checksum, so that nothing is ever written to a file with damage in an earlier turn."""
        for table in progress.track(TABLES):
            for _row in self.rows(table):
                pass

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Make the block one transaction. It takes the lock first, so what is read inside is still true at its end."""
        self.update_format()
        with self._transaction():
            yield

    def update_format(self) -> None:
        """Make the file ready for writing: check it, and migrate it if it is of an older format."""
        self.check_writable()
        file_format = self._format
        check_not_newer(self.path, file_format)  # a newer program may have migrated it since it was opened
        if file_format == FORMAT:
            return
        with self._transaction():
            if self._format < FORMAT and self.before_migration:
                self.before_migration(self._format)
            migrate(self._db, MIGRATIONS)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with sqlite_errors_explained(self.path):
            db = self._db
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                with db.atomic():
                    yield
                fingerprint = Fingerprint.of(self._connection)
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise
        self._fingerprint = fingerprint

    def _table(self, name: str) -> "Table":
        if name not in self._tables:  # sqlite-utils asks the file about a name each time
            self._tables[name] = self._db.table(name)
        return self._tables[name]

    def next_id(self, table: str) -> int:
        return int(self.values(f"SELECT coalesce(max(id), 0) + 1 FROM {table}")[0][0])

    def append(self, table: str, rows: Iterable[Row]) -> None:
        """Add rows to a table, each with its checksum."""
        self._table(table).insert_all(row | {"checksum": _checksum(row)} for row in rows)

    def put(self, table: str, row: Row) -> None:
        """Add a row, or replace the one with its id."""
        self._table(table).insert(row | {"checksum": _checksum(row)}, replace=True)

    # Reading

    def values(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        """Return the result of a query, with no checksums checked."""
        with sqlite_errors_explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def rows(self, table: str, condition: str = "1", *parameters: object) -> Iterator[Row]:
        """Yield whole rows in the order of their ids, each checked against its checksum.

        Direction controls are taken out of them here, so that no stored text, however old, reverses what follows it.
        """
        with sqlite_errors_explained(self.path):
            cursor = self._connection.execute(f"SELECT * FROM {table} WHERE {condition} ORDER BY id", parameters)
            self._cursors.add(cursor)
            columns = [column[0] for column in cursor.description]
            for values in cursor:
                row = dict(zip(columns, values, strict=True))
                stored_checksum = row.pop("checksum", None)
                if stored_checksum != _checksum(row):
                    raise self.damaged_row(table, row.get("id"))
                yield {
                    column: without_direction_controls(value) if isinstance(value, str) else value
                    for column, value in row.items()
                }

    def attachments(self, table: str, condition: str = "1", *parameters: object) -> Iterator[Row]:
        """Yield rows as `rows` does, from a table that a file of an older format may not have yet."""
        if self._format >= ATTACHMENT_TABLES[table]:
            yield from self.rows(table, condition, *parameters)

    def row(self, table: str, row_id: int) -> Row:
        """Return a row that must be there."""
        rows = list(self.rows(table, "id = ?", row_id))
        if not rows:
            raise self.damaged_row(table, row_id)
        return rows[0]

    def decode(self, table: str, row: Row, column: str, record_type: Any) -> Any:
        """Return the record whose JSON is in this column."""
        try:
            return msgspec.json.decode(row[column], type=record_type, dec_hook=decode_fraction)
        except (msgspec.MsgspecError, TypeError, RecursionError):
            raise self.damaged_row(table, row["id"]) from None


def encode(value: object) -> str:
    """Return a record as the JSON that the file stores."""
    return msgspec.json.encode(value, enc_hook=encode_fraction).decode()


def without_host(uri: str) -> str:
    """Return a file's URI as SQLite takes it: the server of a Windows share goes into the URI's path."""
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{without_host(path.resolve().as_uri())}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, check_same_thread=False)


def _place_of(path: Path) -> _Place | None:
    with suppress(OSError):
        facts = path.stat()
        return _Place(facts.st_dev, facts.st_ino)
    return None


def _checksum(row: Row) -> int:
    """Return a row's checksum. SQLite notices a broken page, but not a changed byte inside a value."""
    cells = [f"{column}={row[column]}" for column in sorted(row) if row[column] is not None]
    return zlib.crc32("\0".join(cells).encode())
