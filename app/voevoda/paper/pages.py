"""A report laid out on pages, for a PDF, a printer or the screen."""

from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from voevoda.drawing.fonts import elided, font, width_of, write
from voevoda.drawing.inks import pen
from voevoda.drawing.outlines import Outlines
from voevoda.drawing.symbols import paint_shield
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.narration.document import Document
from voevoda.paper.figure import MapFigure
from voevoda.paper.html import templates

PAGE = QSizeF(794, 1123)  # A4

_MARGIN = 46
_HEADER = 46
_BODY = QRectF(QPointF(), PAGE).adjusted(_MARGIN, _MARGIN + _HEADER, -_MARGIN, -_MARGIN)
_PICTURE = "\ufffc"  # stands for one in a text


class Pages:
    def __init__(self, document: Document, outlines: Outlines) -> None:
        self._document = document
        self._figure = MapFigure(document, outlines, _BODY.width())
        text = self._text = QTextDocument()
        text.setUseDesignMetrics(True)
        text.setDefaultFont(font(12))
        text.setDocumentMargin(0)
        # An empty picture keeps the map's place, since a text document cannot hold vectors.
        gap = QImage(1, 1, QImage.Format.Format_ARGB32)
        gap.fill(0)
        text.addResource(QTextDocument.ResourceType.ImageResource, QUrl("gap"), gap)
        text.setHtml(templates().get_template("print.html").render(document=document, gap=round(self._figure.height)))
        text.setPageSize(_BODY.size())
        self._keep_headings_with_their_text()
        self._map_top = text.documentLayout().blockBoundingRect(text.find(_PICTURE).block()).top()
        self.count = text.pageCount()

    def _keep_headings_with_their_text(self) -> None:
        block = self._text.begin()
        while block.isValid():
            form = block.blockFormat()
            if form.headingLevel():
                top = self._text.documentLayout().blockBoundingRect(block).top()
                if _BODY.height() - top % _BODY.height() < 90:
                    form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                    QTextCursor(block).setBlockFormat(form)
            block = block.next()

    def paint(self, painter: QPainter, page: int) -> None:
        """Pages are counted from 0."""
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))  # whatever the window's theme
        context.clip = QRectF(0, page * _BODY.height(), _BODY.width(), _BODY.height())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_header(painter, _("page {page} of {pages}", page=page + 1, pages=self.count))
        painter.translate(_BODY.topLeft() - context.clip.topLeft())
        painter.setClipRect(context.clip.adjusted(-2, 0, 2, 0))
        self._text.documentLayout().draw(painter, context)
        if context.clip.top() <= self._map_top < context.clip.bottom():
            painter.translate(0, self._map_top)
            self._figure.paint(painter)
        painter.restore()

    def _paint_header(self, painter: QPainter, page: str) -> None:
        document, top, left = self._document, _BODY.top() - _HEADER, _BODY.left() + 38
        paint_shield(painter, QRectF(_BODY.left(), top, 29, 33), document.faction)
        title, small, room = font(19, bold=True), font(12), _BODY.right() - left
        write(painter, left, top + 8, elided(document.title, title, room), title, "black")
        subtitle = f"{document.when} · {document.view.title}"
        write(painter, left, top + 27, elided(subtitle, small, room - width_of(page, small) - 20), small, "black")
        write(painter, _BODY.right() - width_of(page, small), top + 27, page, small, "black")
        painter.setPen(pen("black", 1))
        painter.drawLine(QPointF(_BODY.left(), top + 38), QPointF(_BODY.right(), top + 38))


def print_on(device: QPagedPaintDevice, reports: Iterable[Pages]) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise RefusalError(_("The printer does not answer. Check it, or save the reports as PDF."))
    try:
        scale = min(device.width() / PAGE.width(), device.height() / PAGE.height())
        painter.scale(scale, scale)
        for sheet, (pages, page) in enumerate((one, n) for one in reports for n in range(one.count)):
            if sheet:
                device.newPage()
            pages.paint(painter, page)
    finally:
        painter.end()


def as_pdf(document: Document, outlines: Outlines) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(f"{document.title} · {document.subtitle}")
    writer.setCreator("Voevoda")
    print_on(writer, [Pages(document, outlines)])
    return bytes(buffer.data().data())
