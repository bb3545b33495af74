"""What can be wrong with a campaign file, and how each thing is told to the master."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voevoda.base.errors import RefusalError, unreadable
from voevoda.base.language import _
from voevoda.storage import SUFFIX
from voevoda.storage.schema import APPLICATION_ID, FORMAT

# The parts of an SQLite file's header.
_MAGIC = b"SQLite format 3\0"
_HEADER_LENGTH = 100
_USER_VERSION = slice(60, 64)
_APPLICATION_ID = slice(68, 72)

_LONGEST_CAUSE = 200


class DamagedError(RefusalError):
    """The file cannot be trusted, and a backup is the way on."""


class UnwritableError(RefusalError):
    """The file cannot be written to, and another file is the way on."""


class ReplacedError(UnwritableError):
    """Another copy has been put in the file's place, and lacks some of what this program has seen in it."""


def replaced(path: Path) -> ReplacedError:
    """Return the refusal for a file that is no longer the one that was opened."""
    return ReplacedError(_("{file}: another copy has been put in its place. That copy is left as it is.", file=path))


def damaged(path: Path, where: str) -> DamagedError:
    """Return the refusal for a file that is damaged in this place."""
    return DamagedError(
        _("{file}: the campaign file is damaged ({where}). It was left untouched.", file=path, where=where)
    )


def out_of_reach(path: Path) -> UnwritableError:
    """Return the refusal for a file that is read-only, or whose disk has gone."""
    return UnwritableError(_nothing_changed(path, _("the file or its folder is read-only, or is no longer there")))


def _nothing_changed(path: Path, cause: str) -> str:
    return _("{file}: nothing was changed, because {cause}.", file=path, cause=cause)


def _read_header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEADER_LENGTH)
    except OSError as error:
        raise unreadable(path, error) from None


def is_meant_as_campaign(path: Path) -> bool:
    """Return whether a file is named as a campaign, or begins as one. It may be damaged all the same."""
    return path.suffix.lower() == SUFFIX or _read_header(path).startswith(_MAGIC)


def check_header(path: Path) -> None:
    """Refuse a file that is no campaign of a known format. SQLite is not asked, since it may write to what it opens."""
    header = _read_header(path)
    if not header:
        raise DamagedError(_("{file}: this is not a Voevoda campaign: the file is empty.", file=path))
    if len(header) < _HEADER_LENGTH and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise damaged(path, _("it is cut short"))
    is_database = header.startswith(_MAGIC)
    is_ours = header[_APPLICATION_ID] == APPLICATION_ID.to_bytes(4)
    if is_database and not is_ours:
        raise RefusalError(_("{file}: this is not a Voevoda campaign, but another program's database.", file=path))
    if not is_ours:
        raise DamagedError(_("{file}: this is not a Voevoda campaign, or its beginning is damaged.", file=path))
    version = int.from_bytes(header[_USER_VERSION])
    if not is_database or not version:
        raise damaged(path, _("its header"))
    check_not_newer(path, version)


def check_not_newer(path: Path, version: int) -> None:
    """Refuse a format that this program does not know."""
    if version > FORMAT:
        raise RefusalError(
            _(
                "{file}: made by a newer Voevoda (format {found}; this one reads up to {known}). Update the program.",
                file=path,
                found=version,
                known=FORMAT,
            )
        )


@contextmanager
def sqlite_errors_explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors inside the block into refusals."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # such as the use of a closed connection, which says nothing of the file
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _refusal_for(path, error) from None


def _refusal_for(path: Path, error: Exception) -> RefusalError:
    name = getattr(error, "sqlite_errorname", "")  # only an error that SQLite itself raised has one
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return RefusalError(_nothing_changed(path, _("another program is writing to it; try again")))
    if name.startswith("SQLITE_FULL"):
        return UnwritableError(_nothing_changed(path, _("the disk is full")))
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_IOERR")):
        return out_of_reach(path)
    if name.startswith("SQLITE_CORRUPT"):
        return damaged(path, _("its pages do not fit together"))
    return damaged(path, str(error)[:_LONGEST_CAUSE])
