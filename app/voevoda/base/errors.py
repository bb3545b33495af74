"""How bad input is turned down."""

import errno
from collections.abc import Container, Iterable
from pathlib import Path

from voevoda.base.language import _, nearest


class RefusalError(Exception):
    """Input that was not taken, with nothing changed. Each problem names its place and its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def with_nearest(cause: str, typed: str, spellings: Iterable[str], likely: Container[str] = ()) -> str:
    close = nearest(typed, spellings, likely)
    return _("{cause} Nearest: {spellings}.", cause=cause, spellings=", ".join(close)) if close else cause


def excerpt(text: object, limit: int = 60) -> str:
    """A user's text, fit to quote on one line of a message."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "…"


def _system_cause(error: OSError) -> str:
    """Why the system refused a file, in the user's language where the cause is a usual one."""
    if isinstance(error, FileNotFoundError):
        return _("there is no such file or folder")
    if isinstance(error, IsADirectoryError):
        return _("it is a folder, not a file")
    if isinstance(error, NotADirectoryError | FileExistsError):
        return _("a file stands where a folder is needed")
    if isinstance(error, PermissionError):
        return _("access is denied, or another program has it open")
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _("the disk is full")
    if error.errno in (errno.EROFS, errno.EIO, errno.ENODEV):
        return _("the file or its folder is read-only, or is no longer there")
    return error.strerror or str(error)


def unwritable(path: Path, error: OSError) -> RefusalError:
    return RefusalError(_("{file}: cannot be written: {cause}.", file=path, cause=_system_cause(error)))


def unreadable(path: Path, error: OSError) -> RefusalError:
    return RefusalError(_("{file}: cannot be read: {cause}.", file=path, cause=_system_cause(error)))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None


def already_there(path: Path) -> RefusalError:
    return RefusalError(_("{file}: it already exists, and is never overwritten. Choose another name.", file=path))
