"""Sends pages to a printer or a PDF."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QCoreApplication, QMarginsF, QUuid
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter, QTransform

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.job import Side, sides_of
from voevoda.documents.pdf_pages import begin_next_page, without_last_page
from voevoda.documents.sheet import DOTS_PER_INCH, Booklet, exact_page_size

_NO_METADATA = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/">'
    b'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>'
    b"</x:xmpmeta>"
)
_PDF_DATE = re.compile(rb"/(?:Creation|Mod)Date \(D:[^)]*\)")


@cache  # this keeps the application alive
def ensure_qt_application() -> QCoreApplication:
    """Return Qt's application, which its fonts need. If there is none, start one that needs no display."""
    if application := QGuiApplication.instance():
        return application
    show_offscreen_qt_the_fonts()
    return QGuiApplication(["voevoda", "-platform", "offscreen"])


def show_offscreen_qt_the_fonts() -> None:
    """Say where Windows keeps its fonts. With no display, Qt looks only in a folder that does not exist, and warns."""
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")))


def printer_refusal() -> RefusalError:
    """Return the refusal for a device that will not take pages."""
    return RefusalError(_("The printer does not answer. Check it, or save the pages as PDF."))


def print_on(
    device: QPagedPaintDevice,
    sides: Sequence[Side],
    *,
    abort: Callable[[], object] | None = None,
    spare_page: bool = False,
) -> None:
    """Paint sides on a printer or a PDF writer. A Cancel calls `abort` before the job ends.

    Pages of a roll must come after any sheets.
    A spare page is a blank one at the end, for `without_last_page` to take away.
    """
    if sides[0].booklet.paper.is_roll:
        device.setPageSize(exact_page_size(sides[0].size))
    painter = QPainter()
    if not painter.begin(device):
        raise printer_refusal()
    try:
        for number, side in enumerate(progress.track(sides)):
            if number > 0:
                if side.booklet.paper.is_roll and side.size != sides[number - 1].size:
                    device.setPageSize(exact_page_size(side.size))
                if not begin_next_page(device, painter):
                    raise printer_refusal()
            painter.setTransform(_onto_page(device, side))
            side.paint(painter)
        if spare_page and not begin_next_page(device, painter):
            raise printer_refusal()
    except progress.CancelledError:
        if abort:
            abort()
        raise
    finally:
        has_ended = painter.end()
    if not has_ended:
        raise printer_refusal()


def _onto_page(device: QPagedPaintDevice, side: Side) -> QTransform:
    """Scale a sheet to the device's page. A roll keeps its size, and is centred: a driver may leave its margins out."""
    size = side.size
    if side.booklet.paper.is_roll:
        scale = device.logicalDpiX() / DOTS_PER_INCH
        left = (device.width() - size.width() * scale) / 2
        return QTransform.fromTranslate(left if abs(left) > scale else 0, 0).scale(scale, scale)
    scale = min(device.width() / size.width(), device.height() / size.height())
    return QTransform.fromScale(scale, scale)


def as_pdf(booklets: Sequence[Booklet], *, duplex: bool = False, numbered: bool = False) -> bytes:
    """Return booklets as one PDF, whose sheets may be numbered through."""
    first = booklets[0]
    heading = first.heading
    title = heading.campaign if len(booklets) > 1 else f"{heading.whose} · {heading.subtitle}"
    paint = partial(print_on, sides=sides_of(booklets, duplex=duplex, numbered=numbered), spare_page=True)
    return without_last_page(pdf_of(title, first.paper.page_size, paint))


def pdf_of(title: str, size: QPageSize, paint: Callable[[QPagedPaintDevice], None]) -> bytes:
    """Return a PDF of whatever a function paints. It holds no clock time and no random id."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DOTS_PER_INCH)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Voevoda")
    writer.setDocumentId(QUuid())
    writer.setDocumentXmpMetadata(QByteArray(_NO_METADATA))
    paint(writer)
    # The two dates are blanked, and not cut out, since a PDF finds its parts by their offsets.
    return _PDF_DATE.sub(lambda date: b" " * len(date.group()), bytes(buffer.data().data()), count=2)
