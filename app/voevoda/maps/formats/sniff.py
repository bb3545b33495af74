"""Tells what a file is from its content, whatever it is called."""

import re
import zlib
from typing import Literal

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.files import decode
from voevoda.base.language import _
from voevoda.maps.formats.regions import no_map
from voevoda.maps.model.geometry import LARGEST_MAP_FILE

Kind = Literal["picture", "json", "xml"]


def unpacked(data: bytes, source: object) -> bytes:
    """Drawing programs save SVG packed, as .svgz."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, LARGEST_MAP_FILE + 1)
    except zlib.error:
        raise no_map(source, _("a damaged archive")) from None
    if len(data) > LARGEST_MAP_FILE:
        limit = LARGEST_MAP_FILE // 10**6
        raise RefusalError(_("{file}: larger than the limit of {size} MB.", file=source, size=limit))
    return data


def kind_of(data: bytes, source: object) -> Kind:
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or (data.startswith(b"BM") and b"\0" in data[:14]):
        return "picture"
    others = {
        (b"%PDF",): _("a PDF document"),
        (b"PK\x03\x04",): _("a ZIP archive or an office document"),
        (b"SQLite format 3",): _("a database, such as a campaign"),
        (b"\0\0\x27\x0a",): _("a shapefile"),
        (b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"8BPS"): _("a picture in another format"),
    }
    for marks, found in others.items():
        if data.startswith(marks):
            raise no_map(source, found)
    try:
        start = decode(data[:4000], source, "latin-1" if b"\0" not in data[:4000] else None).lstrip("ï»¿ \t\n")
    except RefusalError:
        raise no_map(source, _("binary data of an unknown kind")) from None
    if re.match(r"(?i)<!doctype html|<html", start):
        raise no_map(source, _("a web page"))
    if start.startswith(("{", "[", "<", "\x1e{")):
        return "xml" if start[0] == "<" else "json"
    if not start:
        raise no_map(source, _("an empty file"))
    if "azgaar.github.io" in start:
        raise no_map(source, _("Azgaar's own save file, from which “Export to JSON, Full” makes a map"))
    raise no_map(source, _("text that begins “{start}”", start=excerpt(decode(data, source).strip(), 40)))
