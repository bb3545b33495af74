"""A faction's files."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache

from voevoda.base.language import speaking
from voevoda.documents.html import as_html
from voevoda.documents.model import Content, Document
from voevoda.documents.output import as_pdf, lay_out, need_qt
from voevoda.documents.sheet import Paper
from voevoda.documents.text import as_text
from voevoda.painting.map.outlines import OutlinesOf

_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)  # no file on Windows may be called so
_PACKED = ("pdf", "html", "txt")


def file_name(faction: str, suffix: str) -> str:
    stem = re.sub(r"[^\w-]", "_", faction)
    return f"{stem}{'_' if _DEVICES.fullmatch(stem) else ''}.{suffix}"


def faction_files(
    packet: Content, cards: Content | None, language: str, forms: Iterable[str], paper: Paper, outlines_of: OutlinesOf
) -> Iterator[tuple[str, bytes]]:
    """Names, and contents. A ZIP has the packet in every form, and the order cards."""
    assert isinstance(packet, Document)
    faction = packet.heading.faction.id if packet.heading.faction else ""
    need_qt()

    @cache
    def render(form: str) -> bytes:
        if form == "pdf":
            return as_pdf([lay_out(packet, language, paper, outlines_of)])
        if form != "zip":
            with speaking(language):
                return (as_html(packet, outlines_of) if form == "html" else as_text(packet)).encode()
        parts = {inner: render(inner) for inner in _PACKED}
        if cards:
            parts["cards.pdf"] = as_pdf([lay_out(cards, language, paper, outlines_of)])
        return packed({file_name(faction, suffix): data for suffix, data in parts.items()})

    return ((file_name(faction, form), render(form)) for form in forms)


def packed(files: dict[str, bytes]) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with no clock time
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return zipped.getvalue()
