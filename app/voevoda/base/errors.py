"""How bad input is turned down."""

import errno
from collections.abc import Container, Iterable
from pathlib import Path

from voevoda.base.disk import sync_folder
from voevoda.base.language import _, nearest_spellings


class RefusalError(Exception):
    """Input that was not taken, with nothing changed. Each problem names its place and its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def with_suggestions(cause: str, typed: str, spellings: Iterable[str], likely: Container[str] = ()) -> str:
    """Return the cause, followed by the spellings that are close to what was typed, if any are."""
    suggestions = nearest_spellings(typed, spellings, likely)
    if not suggestions:
        return cause
    return _("{cause} Nearest: {spellings}.", cause=cause, spellings=", ".join(suggestions))


def excerpt(text: object, limit: int = 60) -> str:
    """Return a user's text, made fit to quote on one line of a message."""
    start = str(text)[: limit + 1]
    printable = "".join(character if character.isprintable() else " " for character in start)
    if len(printable) > limit:
        return printable[:limit] + "…"
    return printable


def unwritable(path: Path, error: OSError) -> RefusalError:
    """Return the refusal for a file that the system would not write."""
    return RefusalError(_("{file}: cannot be written: {cause}.", file=path, cause=_describe_system_error(error)))


def unreadable(path: Path, error: OSError) -> RefusalError:
    """Return the refusal for a file that the system would not read."""
    return RefusalError(_("{file}: cannot be read: {cause}.", file=path, cause=_describe_system_error(error)))


def already_exists(path: Path) -> RefusalError:
    """Return the refusal for a new file whose name is taken."""
    return RefusalError(_("{file}: it already exists, and is never overwritten. Choose another name.", file=path))


def too_many_pixels(source: object, limit: int) -> RefusalError:
    """Return the refusal of a picture that is too large to be opened."""
    millions = limit // 10**6
    return RefusalError(_("{file}: the picture has more than {limit} million pixels.", file=source, limit=millions))


def at_line(file: object, line: int, cause: object) -> str:
    """Return a problem with the file and the line at which it was found."""
    return _("{file}, line {line}: {cause}", file=file, line=line, cause=cause)


def make_folder(folder: Path) -> None:
    """Make a folder and its parents if they are missing, and turn a failure into a refusal."""
    try:
        missing = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    for made in missing:
        sync_folder(made.parent)


def _describe_system_error(error: OSError) -> str:
    """Say why the system refused a file, in the user's language if the cause is a usual one."""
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
