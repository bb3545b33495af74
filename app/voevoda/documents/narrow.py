"""Lays a document out in one narrow column, for a slip or a roll. Its tables become paragraphs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.model import Document, Heading, Line, Section
from voevoda.documents.page_flow import PageFlow
from voevoda.documents.roll import Piece, Roll
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Painting, Paper
from voevoda.documents.wrapped_text import WrappedText
from voevoda.painting.inks import pen
from voevoda.painting.qr_code import paint_qr_code
from voevoda.painting.symbols import paint_shield

ROLL_TEXT_SIZE = 12

_SHIELD = QSizeF(22, 25)
_NAME_INDENT = 28  # the shield stands before it
_NAME_SIZE = 15
_RULE_GAP = 3  # above and below the line under the head
_PARAGRAPH_GAP = 2
_SECTION_GAP = 5
_CODE_SIDE = 68  # which is 18 millimetres
_CODE_MARGIN = 7
_LEAST_WIDTH_BESIDE_CODE = 160


class NarrowHead:
    """The shield, and beside it a name and some lines in small type. Nothing in it is cut short."""

    def __init__(self, heading: Heading, paper: Paper, width: float, lines: Sequence[Line], link: str = "") -> None:
        """A link is painted as a QR code: beside the words if there is room, and otherwise under them."""
        self._faction = paper.recoloured(heading.faction) if heading.faction else None
        self._width = width
        self._link = link
        self._left = _NAME_INDENT if self._faction else 0
        text_width = width - self._left
        code_room = _CODE_SIDE + _CODE_MARGIN
        is_beside = text_width - code_room >= _LEAST_WIDTH_BESIDE_CODE
        if link:
            lines = [*lines, Line(_("This code opens your own page. Show it to nobody."))]
            text_width -= code_room if is_beside else 0
        self._texts = [WrappedText(Line("", heading.whose), _NAME_SIZE, text_width)]
        self._texts += [WrappedText(line, SMALLEST_TYPE, text_width) for line in lines if str(line)]
        height = max(sum(text.height for text in self._texts), _SHIELD.height())
        corner = QPointF(width - _CODE_SIDE, 0) if is_beside else QPointF(self._left, height + _CODE_MARGIN)
        self._code_square = QRectF(corner, QSizeF(_CODE_SIDE, _CODE_SIDE))
        if link:
            height = max(height, self._code_square.bottom() + _CODE_MARGIN - _RULE_GAP)
        self.height = height + 2 * _RULE_GAP

    def paint(self, painter: QPainter) -> None:
        if self._faction:
            paint_shield(painter, QRectF(QPointF(1, 3), _SHIELD), self._faction)
        y = 0.0
        for text in self._texts:
            text.paint(painter, self._left, y)
            y += text.height
        if self._link:
            paint_qr_code(painter, self._link, self._code_square)
        rule = self.height - _RULE_GAP
        painter.setPen(pen("black", 0.8))
        painter.drawLine(QPointF(0.5, rule), QPointF(self._width - 0.5, rule))


def narrow_pieces(document: Document[object], paper: Paper, space: QSizeF, size: int) -> list[Piece]:
    """Return a document as pieces that fit a space, each under a head that says whose it is. Most have one piece."""
    heading = document.heading

    def head_with(place: str) -> NarrowHead:
        lines = [Line(heading.what, heading.mark), Line(place)]
        return NarrowHead(heading, paper, space.width(), lines, document.link)

    def flow_under(head: NarrowHead) -> PageFlow:
        flow = PageFlow(space - QSizeF(0, head.height), size, paragraph_gap=_PARAGRAPH_GAP)
        flow.add_lines(document.summary)
        for section in document.sections:
            flow.add_section(_without_columns(section), gap=_SECTION_GAP)
        return flow

    heads = [head_with("")]
    flow = flow_under(heads[0])
    if len(flow.pages) > 1:
        flow = flow_under(head_with("…"))
        count = len(flow.pages)
        heads = [head_with(_("page {page} of {pages}", page=page + 1, pages=count)) for page in range(count)]
    heights = [space.height()] * (len(heads) - 1) + [space.height() - max(flow.height_left, 0)]
    return [
        Piece(partial(_paint_piece, head, body), height)
        for head, body, height in zip(heads, flow.pages, heights, strict=True)
    ]


def lay_out_on_roll(document: Document[object], paper: Paper) -> Booklet:
    """Lay a document out on a roll. Its figure could not be read there, so it is left out, and the paper says so."""
    if document.figure is not None:
        remark = Section("", [Line(_("The map is not printed on a roll."))])
        document = document._replace(sections=[*document.sections, remark])
    return Roll(document.heading, paper, narrow_pieces(document, paper, paper.body, ROLL_TEXT_SIZE))


def _without_columns(section: Section) -> Section:
    rows = section.table.entries() if section.table else ()
    paragraphs = [Line(row.summary or "\n" + "\n".join(row.details), _as_lead(row.title, row.summary)) for row in rows]
    return Section(section.title, [*section.lines, *paragraphs])


def _as_lead(title: str, summary: str) -> str:
    return f"{title} —" if title and summary else title


def _paint_piece(head: NarrowHead, body: Painting, painter: QPainter) -> None:
    head.paint(painter)
    painter.translate(0, head.height)
    body(painter)
