"""Reads a user's file as text, however it was saved."""

import codecs
from pathlib import Path

from voevoda.base.errors import RefusalError, unreadable
from voevoda.base.language import _, tidy_unicode

_MEGABYTE = 1_000_000

LARGEST_FILE = 20 * _MEGABYTE
# What the user may choose from, when the encoding that was detected is wrong.
ENCODINGS = ("utf-8", "cp1251", "utf-16", "koi8-r", "cp866", "mac-cyrillic", "cp1252")

# The library names the byte order that a mark shows. Python's codecs read it from the mark themselves.
_CODEC_OF_MARK = {"utf-16le": "utf-16", "utf-16be": "utf-16", "utf-32le": "utf-32", "utf-32be": "utf-32"}

# In UTF-16 the high byte of a letter says which alphabet it is in.
_LATIN_HIGH_BYTE = 0
_CYRILLIC_HIGH_BYTE = 4
_SAMPLE_BYTES = 400
_LEAST_SHARE_OF_HIGH_BYTES = 0.8

_BYTE_ORDER_MARK = "\ufeff"
_END_PADDING = "\x1a\0"  # some old programs end a file with Ctrl+Z, or with zeros


def read_text(path: Path) -> str:
    """Return the text of a user's file, or refuse the file."""
    return decode_text(read_bytes(path), path)


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """Return the bytes of a user's file, or refuse one that cannot be read or has more bytes than the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise RefusalError(_("{file}: larger than the limit of {size} MB.", file=path, size=limit // _MEGABYTE))
    return data


def decode_text(data: bytes, source: object, encoding: str | None = None) -> str:
    """Turn a user's bytes into tidy text with plain line ends. `source` names them in a refusal.

    The encoding is detected unless it is given.
    """
    encoding = encoding or detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        problem = _("{file}, line {line}: this is not text in {encoding}.", file=source, line=line, encoding=encoding)
        raise RefusalError(problem) from None
    text = text.rstrip(_END_PADDING).replace(_BYTE_ORDER_MARK, "")
    if "\0" in text:
        raise RefusalError(_("{file}: this is not a text file.", file=source))
    return tidy_unicode(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def detect_encoding(data: bytes) -> str:
    """Detect the encoding: by the byte-order mark, or else as UTF-16, as UTF-8 or as Windows-1251, in that order.

    The order is fixed because statistical detectors misread short files, such as one line of orders.
    """
    fallback = _fallback_encoding(data)
    if fallback == "utf-8":  # as the program's own files are, so the start does not wait for the library to load
        return fallback

    from bs4.dammit import EncodingDetector

    encoding = next(EncodingDetector(data, user_encodings=[fallback]).encodings)
    return _CODEC_OF_MARK.get(encoding, encoding)


def _fallback_encoding(data: bytes) -> str:
    """Return the encoding to use if the library finds no byte-order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # it misses the mark of an empty file
        return "utf-16"
    sample = data[:_SAMPLE_BYTES]
    if _are_high_bytes(sample[1::2]):
        return "utf-16-le"
    if _are_high_bytes(sample[::2]):
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1251"
    return "utf-8"


def _are_high_bytes(every_other_byte: bytes) -> bool:
    """Return whether these look like the high bytes of English or Russian text in UTF-16."""
    latin = every_other_byte.count(_LATIN_HIGH_BYTE)
    cyrillic = every_other_byte.count(_CYRILLIC_HIGH_BYTE)
    return latin > 0 and latin + cyrillic > _LEAST_SHARE_OF_HIGH_BYTES * len(every_other_byte)
