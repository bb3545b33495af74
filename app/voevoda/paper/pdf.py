"""A report as a PDF, with real text and a vector map."""

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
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
from voevoda.language import _
from voevoda.narration.document import Document
from voevoda.paper.figure import MapFigure
from voevoda.paper.html import templates

_PIXELS_PER_INCH = 96
_MARGIN = 46
_HEADER = 46
_OBJECT = "\ufffc"  # stands in a text for a picture


def as_pdf(document: Document, outlines: Outlines) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_PIXELS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(f"{document.title} · {document.subtitle}")
    writer.setCreator("Voevoda")
    body = QRectF(0, 0, writer.width(), writer.height()).adjusted(_MARGIN, _MARGIN + _HEADER, -_MARGIN, -_MARGIN)
    figure = MapFigure(document, outlines, body.width())
    text = _laid_out(document, figure, body.size(), writer)
    map_top = text.documentLayout().blockBoundingRect(text.find(_OBJECT).block()).top()

    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))  # whatever the window's theme
    with QPainter(writer) as painter:
        for page in range(text.pageCount()):
            if page:
                writer.newPage()
            _paint_header(painter, document, body, _("page {page} of {pages}", page=page + 1, pages=text.pageCount()))
            context.clip = QRectF(0, page * body.height(), body.width(), body.height())
            painter.save()
            painter.translate(body.topLeft() - context.clip.topLeft())
            painter.setClipRect(context.clip.adjusted(-2, 0, 2, 0))
            text.documentLayout().draw(painter, context)
            if context.clip.top() <= map_top < context.clip.bottom():
                painter.translate(0, map_top)
                figure.paint(painter)
            painter.restore()
    return bytes(buffer.data().data())


def _laid_out(document: Document, figure: MapFigure, size: QSizeF, writer: QPdfWriter) -> QTextDocument:
    text = QTextDocument()
    text.documentLayout().setPaintDevice(writer)
    text.setDefaultFont(font(12))
    text.setDocumentMargin(0)
    # An empty picture keeps the map's place, since a text document cannot hold vectors.
    gap = QImage(1, 1, QImage.Format.Format_ARGB32)
    gap.fill(0)
    text.addResource(QTextDocument.ResourceType.ImageResource, QUrl("gap"), gap)
    text.setHtml(templates().get_template("print.html").render(document=document, map_height=round(figure.height)))
    text.setPageSize(size)
    _keep_headings_with_their_text(text)
    return text


def _keep_headings_with_their_text(text: QTextDocument) -> None:
    block, height = text.begin(), text.pageSize().height()
    while block.isValid():
        if block.blockFormat().headingLevel():
            top = text.documentLayout().blockBoundingRect(block).top()
            if height - top % height < 120:
                form = block.blockFormat()
                form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(form)
        block = block.next()


def _paint_header(painter: QPainter, document: Document, body: QRectF, page: str) -> None:
    top, left = body.top() - _HEADER, body.left() + 38
    paint_shield(painter, QRectF(body.left(), top, 29, 33), document.faction)
    title, small = font(19, bold=True), font(12)
    room = body.right() - left
    write(painter, left, top + 8, elided(document.title, title, room), title, "black")
    subtitle = f"{document.when} · {document.view.title}"
    write(painter, left, top + 27, elided(subtitle, small, room - width_of(page, small) - 20), small, "black")
    write(painter, body.right() - width_of(page, small), top + 27, page, small, "black")
    painter.setPen(pen("black", 1))
    painter.drawLine(QPointF(body.left(), top + 38), QPointF(body.right(), top + 38))
