"""Reads a text file, however it was saved, and writes a file whole or not at all."""

import codecs
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from voevoda.base.errors import RefusalError, unreadable, unwritable
from voevoda.base.language import _

LARGEST_FILE = 20_000_000  # bytes
ENCODINGS = ("utf-8", "cp1251", "utf-16", "koi8-r", "cp866", "mac-cyrillic", "cp1252")

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise RefusalError(_("{file}: larger than the limit of {size} MB.", file=path, size=limit // 1_000_000))
    return data


def encoding_of(data: bytes) -> str:
    """The byte-order mark, then UTF-8, then Windows-1251. Detectors misread short Russian files."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    # With no mark, UTF-16 shows in its high bytes: 0 for Latin, 4 for Cyrillic.
    for encoding, high in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high.count(0) and high.count(0) + high.count(4) > 0.8 * len(high):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1251"
    return "utf-8"


def decode(data: bytes, source: object, encoding: str | None = None) -> str:
    """Text with plain line ends."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        problem = _("{file}, line {line}: this is not text in {encoding}.", file=source, line=line, encoding=encoding)
        raise RefusalError(problem) from None
    text = text.rstrip("\x1a\0").replace("\ufeff", "")
    if "\0" in text:
        raise RefusalError(_("{file}: this is not a text file.", file=source))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def harmless(cell: str) -> str:
    """So that no spreadsheet takes it for a formula."""
    return "'" * cell.startswith(FORMULA_STARTS) + cell


def as_meant(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell


def keep_aside(path: Path, coming: bytes) -> Path | None:
    """Copy a file that is about to be replaced by another. Gives the copy."""
    if not path.is_file() or (old := read_bytes(path, 10 * LARGEST_FILE)) in (b"", coming):
        return None
    kept = next(one for number in count(1) if not (one := path.with_name(f"{path.name}.{number}.bak")).exists())
    write_whole(kept, old)
    return kept


def write_keeping(path: Path, data: bytes) -> None:
    keep_aside(path, data)
    write_whole(path, data)


def write_whole(path: Path, data: bytes) -> None:
    """A write that fails leaves an earlier file of that name as it was."""
    write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """All are written beside their places, and only then put in them."""
    drafts = {path: path.parent / f".{os.getpid()}-{number}.part" for number, path in enumerate(files)}
    try:
        for path, data in files.items():
            if path.is_dir():
                raise IsADirectoryError
            with drafts[path].open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise unwritable(path, error) from None
