"""From content to pages, and from pages to a printer or a PDF."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import QBuffer, QByteArray, QCoreApplication, QMarginsF, QUuid
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.sheet import Booklet

_NO_METADATA = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/></x:xmpmeta>'


@cache
def need_qt() -> QCoreApplication:
    """Qt needs one for its fonts. Paper needs no display, and the cache keeps it alive."""
    return QGuiApplication.instance() or QGuiApplication(["voevoda", "-platform", "offscreen"])


def print_on(device: QPagedPaintDevice, booklets: Sequence[Booklet], *, duplex: bool = False) -> None:
    painter, silent = QPainter(), RefusalError(_("The printer does not answer. Check it, or save the pages as PDF."))
    if not painter.begin(device):
        raise silent
    try:
        page = booklets[0].paper.page
        scale = min(device.width() / page.width(), device.height() / page.height())
        painter.scale(scale, scale)
        for number, (booklet, side) in enumerate(
            progress.track([(one, side) for one in booklets for side in one.sides(duplex=duplex)])
        ):
            if number and not device.newPage():
                raise silent
            booklet.paint(painter, *side)
    finally:
        ended = painter.end()
    if not ended:
        raise silent


def as_pdf(booklets: Sequence[Booklet], *, duplex: bool = False) -> bytes:
    heading = booklets[0].heading
    title = heading.campaign if booklets[1:] else f"{heading.whose} · {heading.subtitle}"
    return pdf_of(title, booklets[0].paper.page_size, lambda writer: print_on(writer, booklets, duplex=duplex))


def pdf_of(title: str, size: QPageSize, paint: Callable[[QPagedPaintDevice], None]) -> bytes:
    """It holds no clock time and no random id."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Voevoda")
    writer.setDocumentId(QUuid())
    writer.setDocumentXmpMetadata(QByteArray(_NO_METADATA))
    paint(writer)
    # Blanked, and not cut, since a PDF finds its parts by their places.
    dates = re.compile(rb"/(?:Creation|Mod)Date \(D:[^)]*\)")
    return dates.sub(lambda found: b" " * len(found[0]), bytes(buffer.data().data()), 2)
