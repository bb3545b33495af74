"""Writes a document in the formats in which a player may be sent it."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

from voevoda.base.language import using_language
from voevoda.documents.figure import DrawFigure
from voevoda.documents.html import as_html
from voevoda.documents.layout import lay_out_document
from voevoda.documents.model import Document
from voevoda.documents.output import as_pdf, ensure_qt_application
from voevoda.documents.sheet import Paper
from voevoda.documents.text import as_text

FigureT = TypeVar("FigureT")

_DEVICE_NAMES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)  # no file on Windows may be called so
_FORMATS_IN_A_ZIP = ("pdf", "html", "txt")
_READABLE_BY_ALL = 0o644 << 16  # Unix permissions, where a ZIP entry keeps them


def file_name(faction: str, suffix: str) -> str:
    """Return a name for a faction's file that every system allows."""
    stem = re.sub(r"[^\w-]", "_", faction)
    if _DEVICE_NAMES.fullmatch(stem):
        stem += "_"
    return f"{stem}.{suffix}"


def document_files(
    document: Document[FigureT],
    formats: Iterable[str],
    *,
    language: str,
    paper: Paper,
    draw: DrawFigure[FigureT],
    enclosures: Callable[[], dict[str, bytes]] = dict,
    stem: str = "",
) -> Iterator[tuple[str, bytes]]:
    """Return the name and contents of the document's file in each format: "pdf", "html", "txt" or "zip".

    A ZIP holds the document in the other three formats, and the enclosures, which are given by their suffixes.
    The files are named after the stem, or else after the document's faction.
    """
    stem = stem or (document.heading.faction.id if document.heading.faction else "")
    ensure_qt_application()

    @cache
    def render(suffix: str) -> bytes:
        if suffix == "zip":
            parts = {inner: render(inner) for inner in _FORMATS_IN_A_ZIP} | enclosures()
            return zip_files({file_name(stem, inner): data for inner, data in parts.items()})
        with using_language(language):
            if suffix == "html":
                return as_html(document, draw).encode()
            if suffix != "pdf":
                return as_text(document).encode()
            booklet = lay_out_document(document, paper, draw)
        return as_pdf([booklet])

    return ((file_name(stem, suffix), render(suffix)) for suffix in formats)


def zip_files(files: dict[str, bytes]) -> bytes:
    """Return a ZIP of the files. It holds no clock time, so the same files always give the same bytes."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = _READABLE_BY_ALL
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return zipped.getvalue()
