"""A file that is being imported, as the formats see it."""

import re
import zlib
from functools import cached_property
from pathlib import Path

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.reading import decode_text, read_bytes
from voevoda.maps.formats.json_text import RECORD_SEPARATOR, as_one_document, parse_json
from voevoda.maps.formats.regions import not_a_map
from voevoda.maps.model.geometry import LARGEST_MAP_FILE

_OPENING_LENGTH = 4000  # bytes
_UTF8_MARK_IN_LATIN_1 = "ï»¿"
_GZIP_SIGNATURE = b"\x1f\x8b"
_EXPECT_GZIP_HEADER = 16  # a flag of zlib's


class SourceFile:
    """A file's bytes, and the readings of them that several formats share, each of which is made only once."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path = path
        if data is None:
            data = read_bytes(path, LARGEST_MAP_FILE)
        # Drawing programs save SVG packed, as .svgz.
        self.data = _unpack(data, path) if data.startswith(_GZIP_SIGNATURE) else data

    def companion(self, suffix: str) -> bytes | None:
        """Return the file beside it that has the same name and another suffix, as the parts of a Shapefile have."""
        paths = (self.path.with_suffix(spelling) for spelling in (suffix, suffix.upper()))
        return next((read_bytes(path, LARGEST_MAP_FILE) for path in paths if path.is_file()), None)

    @cached_property
    def opening_text(self) -> str | None:
        """The first of its text, with no leading spaces, or None if it is not text. Only its ASCII is reliable."""
        opening = self.data[:_OPENING_LENGTH]
        # Latin-1 takes any bytes, even a character that is cut in half. Text with zeros in it may be UTF-16 or -32.
        encoding = None if b"\0" in opening else "latin-1"
        try:
            return decode_text(opening, self.path, encoding).lstrip(_UTF8_MARK_IN_LATIN_1 + " \t\n")
        except RefusalError:
            return None

    def text_starts_with(self, *starts: str) -> bool:
        """Return whether the file is text that begins in one of these ways, after any spaces."""
        return self.opening_text is not None and self.opening_text.startswith(starts)

    @property
    def is_web_page(self) -> bool:
        return re.match(r"(?i)<!doctype html|<html", self.opening_text or "") is not None

    @cached_property
    def xml_root(self) -> str:
        """The tag with which its XML begins, without a prefix. It is empty if none is found near the start."""
        if not self.text_starts_with("<"):
            return ""
        without_comments = re.sub(r"(?s)<!--.*?(-->|$)", "", self.opening_text or "")
        tag = re.search(r"<(?:[\w.-]+:)?([\w.-]+)", without_comments)
        return tag[1] if tag else ""

    @property
    def looks_like_json(self) -> bool:
        return self.text_starts_with("{", "[", RECORD_SEPARATOR + "{")

    @cached_property
    def json(self) -> object:
        """The JSON document that it holds, or None if it is not valid JSON."""
        if not self.looks_like_json:
            return None
        try:
            return self._parse_json()
        except RefusalError:
            return None

    def require_json(self) -> object:
        """Return the JSON document that it holds, or refuse the file and say what is wrong with it."""
        return self._parse_json() if self.json is None else self.json

    def _parse_json(self) -> object:
        return parse_json(as_one_document(decode_text(self.data, self.path)), self.path)


def _unpack(packed: bytes, path: Path) -> bytes:
    """Unpack gzip, but never beyond the largest size that a map's file may have."""
    try:
        data = zlib.decompressobj(zlib.MAX_WBITS | _EXPECT_GZIP_HEADER).decompress(packed, LARGEST_MAP_FILE + 1)
    except zlib.error:
        raise not_a_map(path, _("a damaged archive")) from None
    if len(data) > LARGEST_MAP_FILE:
        raise too_large(path)
    return data


def too_large(path: object) -> RefusalError:
    """Return the refusal of a map's file that is past the limit of size."""
    return RefusalError(_("{file}: larger than the limit of {size} MB.", file=path, size=LARGEST_MAP_FILE // 10**6))
