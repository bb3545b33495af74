"""Lays out whatever is mostly text."""

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.flow import Flow, Text
from voevoda.documents.model import Document, Figure, Line
from voevoda.documents.sheet import SMALLEST, Booklet, Paper
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.war.printing.figure import MapFigure

_TALLEST_MAP = 690
_SHORT_MAPS = (620, 570, 520, 470, 430, 395, 360)  # its heights, tried until all fits one page
_ASIDE = 165  # the narrowest column beside a map


def lay_out_document(document: Document, paper: Paper, outlines_of: OutlinesOf) -> Booklet:
    if document.is_short and document.figure:
        attempts = (_short(document, document.figure, paper, outlines_of, height) for height in _SHORT_MAPS)
        flow = next((one for one in attempts if len(one.pages) == 1), None)
        flow = flow or _short(document, document.figure, paper, outlines_of, _SHORT_MAPS[0])
        return Booklet(document.heading, paper, flow.pages)
    flow = _full(document, paper, outlines_of, 12)
    if len(flow.pages) > 1 and flow.room > 0.75 * paper.body.height():  # a few lines are not worth a page
        flow = min(flow, _full(document, paper, outlines_of, SMALLEST), key=lambda one: len(one.pages))
    return Booklet(document.heading, paper, flow.pages)


def _full(document: Document, paper: Paper, outlines_of: OutlinesOf, size: int) -> Flow:
    flow = Flow(paper.body, size)
    flow.lines(document.summary, size + 1)
    if document.figure:
        _add_map(flow, document.figure, paper, outlines_of)
    for section in document.sections:
        flow.section(section, gap=12)
    return flow


def _add_map(flow: Flow, figure: Figure, paper: Paper, outlines_of: OutlinesOf) -> None:
    width = paper.body.width()
    outlines = outlines_of(figure.view.board)
    legend = MapFigure(figure, outlines, paper, paper.body).legend(width)
    room = flow.room - legend.height - 12
    drawing = MapFigure(figure, outlines, paper, QSizeF(width, room if 500 < room < _TALLEST_MAP else _TALLEST_MAP))

    def paint(painter: QPainter) -> None:
        legend.paint(painter, QPointF(0, drawing.size.height() + 10))
        painter.translate((width - drawing.size.width()) / 2, 5)
        drawing.paint(painter)

    flow.block(drawing.size.height() + 10 + legend.height, paint)


def _short(document: Document, figure: Figure, paper: Paper, outlines_of: OutlinesOf, height: float) -> Flow:
    """The summary stands beside the map, if there is room for that."""
    width, flow = paper.body.width(), Flow(paper.body, SMALLEST)
    drawing = MapFigure(figure, outlines_of(figure.view.board), paper, QSizeF(width, height), brief=True)
    left = drawing.size.width() + 12
    aside = [Text(line, 12, width - left) for line in document.summary] if width - left >= _ASIDE else []
    tall = sum(text.height + 6 for text in aside)
    if not aside or tall > height:
        news = Line(" ".join(line.text for line in document.summary if not line.lead))
        flow.lines([news, *(line for line in document.summary if line.lead)], 12)
        aside, tall, left = [], 0, width
    legend = drawing.legend(width - left if aside else width)
    if not (beside := bool(aside) and tall + legend.height < drawing.size.height()):
        legend = drawing.legend(width)

    def paint(painter: QPainter) -> None:
        y = 0.0
        for text in aside:
            text.paint(painter, left, y)
            y += text.height + 6
        painter.translate(0 if aside else (width - drawing.size.width()) / 2, 0)
        drawing.paint(painter)
        if beside:
            legend.paint(painter, QPointF(left, drawing.size.height() - legend.height))

    flow.block(max(tall, drawing.size.height()) + 3, paint)
    if not beside:
        flow.block(legend.height, lambda painter: legend.paint(painter, QPointF()))
    for section in document.sections:
        flow.section(section, gap=6)
    return flow
