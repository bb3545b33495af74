"""The SQLite file itself: opening it safely, transactions, and rows that carry a checksum."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from voevoda.base import progress
from voevoda.base.errors import RefusalError, already_there, excerpt, unreadable, unwritable
from voevoda.base.exact_fractions import read_exact, write_exact
from voevoda.base.language import _
from voevoda.storage.schema import APPLICATION_ID, FORMAT, MIGRATIONS, TABLES, is_foreign, migrate

if TYPE_CHECKING:
    from sqlite_utils import Database

Row = dict[str, Any]

_MAGIC = b"SQLite format 3\0"
_BUSY_SECONDS = 5
_SCHEMA = "SELECT type, name, tbl_name, rootpage, sql FROM sqlite_master"


class DamagedError(RefusalError):
    """A backup is the way on."""


class UnwritableError(RefusalError):
    """Another file is the way on."""


class Store:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path  # as it was given
        self.place = path.resolve()
        self._disk = _disk_of(self.place)
        self._damage: DamagedError | None = None
        self._connection = connection
        # A file from a stranger may not call functions from its views or triggers that have side effects.
        for setting in ("trusted_schema = OFF", "foreign_keys = ON", "synchronous = FULL"):
            connection.execute(f"PRAGMA {setting}")

    @cached_property
    def _db(self) -> "Database":
        from sqlite_utils import Database

        return Database(self._connection, execute_plugins=False)

    @classmethod
    def open(cls, path: Path, before_migration: Callable[["Store", int], object] | None = None) -> "Store":
        store = cls._checked(path, "rw")
        try:
            with suppress(sqlite3.Error):  # an SQLite browser may have left it with a write-ahead log
                store._connection.execute("PRAGMA journal_mode = DELETE")
            if (version := store._format) < FORMAT:
                if before_migration:
                    before_migration(store, version)
                with _explained(path):
                    migrate(store._db, MIGRATIONS)
        except RefusalError:
            store.close()
            raise
        return store

    @classmethod
    def verify(cls, path: Path) -> None:
        cls._checked(path, "ro").close()

    @staticmethod
    def peek(path: Path, sql: str) -> str:
        """One value, or none. What is wrong with the file is left for `open` to tell."""
        with suppress(RefusalError, sqlite3.Error, TypeError, UnicodeDecodeError):
            _check_header(path)
            uri = f"{path.resolve().as_uri()}?mode=rw"
            with closing(sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS)) as connection:
                if not any(is_foreign(*row) for row in connection.execute(_SCHEMA)):
                    return str(connection.execute(sql).fetchone()[0])
        return ""

    @classmethod
    def _checked(cls, path: Path, mode: str) -> "Store":
        _check_header(path)
        with _explained(path):
            connection = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=_BUSY_SECONDS, check_same_thread=False
            )
        try:
            with _explained(path):
                store = cls(path, connection)
                store._check_schema()
                store.check_pages()
                store._check_rows()
        except RefusalError:
            connection.close()
            raise
        return store

    @classmethod
    def create(cls, path: Path, fill: Callable[["Store"], None]) -> None:
        """Build the file beside its place, so that it appears whole or not at all."""
        if os.path.lexists(path):
            raise already_there(path)
        draft = path.with_name(f".{os.getpid()}.voevoda-draft")
        try:
            draft.write_bytes(b"")
            with _explained(path), closing(sqlite3.connect(draft)) as connection:
                store = cls(path, connection)
                migrate(store._db, MIGRATIONS)
                with store.writing():
                    fill(store)
            try:
                path.touch(exist_ok=False)  # claims the name, since `replace` would overwrite
            except FileExistsError:
                raise already_there(path) from None
            draft.replace(path)
        except OSError as error:
            raise unwritable(path, error) from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def close(self) -> None:
        self._connection.close()

    def snapshot(self) -> bytes:
        """The whole file, as of one moment."""
        with _explained(self.path):
            return self._connection.serialize()

    def check_on_disk(self, snapshot: bytes) -> None:
        """SQLite reads from its cache, and would go on writing to a file that has been damaged under it."""
        with suppress(OSError):
            if self.place.read_bytes() != snapshot:
                try:
                    Store.verify(self.place)
                except DamagedError as damage:
                    self._damage = damage
                    raise

    def check_still_there(self) -> None:
        """A stick that was pulled out and put back is another disk, and the open file is not on it."""
        if self._damage:
            raise self._damage
        if self._disk != _disk_of(self.place):
            cause = _("the file or its folder is read-only, or is no longer there")
            raise UnwritableError(_("{file}: nothing was changed, because {cause}.", file=self.path, cause=cause))

    def damaged(self, where: str) -> RefusalError:
        return _damaged(self.path, where)

    def damaged_row(self, table: str, row: object) -> RefusalError:
        return self.damaged(_("table {table}, row {row}", table=table, row=row))

    @property
    def _format(self) -> int:
        """Not the header's, which may be that of a migration that was cut off and has now been rolled back."""
        return int(self.values("PRAGMA user_version")[0][0])

    def check_pages(self, check: str = "quick_check") -> None:
        with _explained(self.path):
            if self._connection.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
                raise self.damaged(_("its pages do not fit together"))

    def _check_schema(self) -> None:
        for row in self.values(_SCHEMA):
            if is_foreign(*row):
                raise self.damaged(_("“{name}” was put into it by another program", name=excerpt(row[1])))

    def _check_rows(self) -> None:
        """All of them, so that nothing is ever written to a file with damage in an earlier turn."""
        is_older = self._format < FORMAT
        for table in progress.track([one for one in TABLES if not is_older or self._db.table(one).exists()]):
            for _row in self.rows(table):
                pass

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. It takes the lock first, so that what is read inside it is still true at its end."""
        self.check_still_there()
        with _explained(self.path):
            db = self._db
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                with db.atomic():
                    yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def next_id(self, table: str) -> int:
        return int(self.values(f"SELECT coalesce(max(id), 0) + 1 FROM {table}")[0][0])

    def append(self, table: str, rows: Iterable[Row]) -> None:
        self._db.table(table).insert_all(row | {"checksum": _checksum(row)} for row in rows)

    def put(self, table: str, row: Row) -> None:
        self._db.table(table).insert(row | {"checksum": _checksum(row)}, replace=True)

    def values(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        with _explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def rows(self, table: str, condition: str = "1", *parameters: object) -> Iterator[Row]:
        """Whole rows in the order of their ids, each checked against its checksum."""
        with _explained(self.path):
            found = self._connection.execute(f"SELECT * FROM {table} WHERE {condition} ORDER BY id", parameters)
            columns = [column[0] for column in found.description]
            for row in (dict(zip(columns, values, strict=True)) for values in found):
                if row.pop("checksum", None) != _checksum(row):
                    raise self.damaged_row(table, row.get("id"))
                yield row

    def row(self, table: str, key: int) -> Row:
        for row in list(self.rows(table, "id = ?", key)):
            return row
        raise self.damaged_row(table, key)

    def decode(self, table: str, row: Row, column: str, kind: Any) -> Any:
        try:
            return msgspec.json.decode(row[column], type=kind, dec_hook=read_exact)
        except (msgspec.MsgspecError, TypeError, RecursionError):
            raise self.damaged_row(table, row["id"]) from None


def _disk_of(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_dev
    return None


def encode(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=write_exact).decode()


def _checksum(row: Row) -> int:
    """SQLite notices a broken page, but not a changed byte inside a value."""
    return zlib.crc32(
        "\0".join(f"{column}={row[column]}" for column in sorted(row) if row[column] is not None).encode()
    )


def _check_header(path: Path) -> None:
    """Read as plain bytes: SQLite itself may write to a file that it opens."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise unreadable(path, error) from None
    ours = header[68:72] == APPLICATION_ID.to_bytes(4)
    if not header:
        raise DamagedError(_("{file}: this is not a Voevoda campaign: the file is empty.", file=path))
    if len(header) < 100 and _MAGIC.startswith(header[:16]):
        raise _damaged(path, _("it is cut short"))
    if not ours and header.startswith(_MAGIC):
        raise RefusalError(_("{file}: this is not a Voevoda campaign, but another program's database.", file=path))
    if not ours:
        raise DamagedError(_("{file}: this is not a Voevoda campaign, or its beginning is damaged.", file=path))
    version = int.from_bytes(header[60:64])
    if not header.startswith(_MAGIC) or not version:
        raise _damaged(path, _("its header"))
    if version > FORMAT:
        raise RefusalError(
            _(
                "{file}: made by a newer Voevoda (format {found}; this one reads up to {known}). Update the program.",
                file=path,
                found=version,
                known=FORMAT,
            )
        )


def _damaged(path: Path, where: str) -> RefusalError:
    return DamagedError(
        _("{file}: the campaign file is damaged ({where}). It was left untouched.", file=path, where=where)
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # such as the use of a closed file, which says nothing of the file
    except (sqlite3.Error, UnicodeDecodeError) as error:
        name = getattr(error, "sqlite_errorname", "")
        kind: type[RefusalError] = UnwritableError
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            kind, cause = RefusalError, _("another program is writing to it; try again")
        elif name.startswith("SQLITE_FULL"):
            cause = _("the disk is full")
        elif name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_IOERR")):
            cause = _("the file or its folder is read-only, or is no longer there")
        else:
            is_torn = name.startswith("SQLITE_CORRUPT")
            raise _damaged(path, _("its pages do not fit together") if is_torn else str(error)[:200]) from None
        raise kind(_("{file}: nothing was changed, because {cause}.", file=path, cause=cause)) from None
