"""Lays a document out as pages."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Protocol, TypeVar

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.figure import DrawFigure, Drawing
from voevoda.documents.model import Document, Line
from voevoda.documents.page_flow import PageFlow, Wrap
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Paper
from voevoda.documents.wrapped_text import WrappedText

FigureT = TypeVar("FigureT")

_TEXT_SIZE = 12
_LARGE_TEXT_SIZE = 15
_NEARLY_EMPTY = 0.75  # the share of a last page that is left blank by a few lines
_TALLEST_MAP = 690
_LOWEST_MAP = 500  # a map that would have less height than this moves to the next page
# They are tried in turn, until all fits one page.
_SHORT_MAP_HEIGHTS = (620, 570, 520, 470, 430, 395, 360, 330, 300)
_LOWEST_ROOMY_MAP = 330  # from this height down, the summary beside it is one paragraph
_NARROWEST_ASIDE = 165  # the column of text beside a map
_ASIDE_GAP = 6  # between the paragraphs of that column


class _FitFigure(Protocol):
    """Fits the document's figure to a space."""

    def __call__(self, space: QSizeF, /, *, brief: bool = False) -> Drawing: ...


def lay_out_document(document: Document[FigureT], paper: Paper, draw: DrawFigure[FigureT]) -> Booklet:
    """Lay a document out, with its figure after its summary."""
    fit = None if document.figure is None else partial(draw, document.figure, paper)
    flow = _on_one_page(document, paper, fit) if document.is_short and fit else _on_fewest_pages(document, paper, fit)
    return Booklet(document.heading, paper, flow.pages)


def lay_out_notice(document: Document[object], paper: Paper) -> Booklet:
    """Lay out a document with no figure that is read aloud or on a wall. Its type is large, if it then fits a page."""
    flow = PageFlow(paper.body, _LARGE_TEXT_SIZE, paragraph_gap=9)
    flow.add_lines(document.summary)
    for section in document.sections:
        flow.add_section(section, gap=16)
    if len(flow.pages) > 1:
        flow = _on_fewest_pages(document, paper, None)
    return Booklet(document.heading, paper, flow.pages)


def _on_fewest_pages(document: Document[object], paper: Paper, fit: _FitFigure | None) -> PageFlow:
    flow = _full_form(document, paper, fit, _TEXT_SIZE)
    # A few lines are not worth a page, if smaller type would save it.
    if len(flow.pages) > 1 and flow.height_left > _NEARLY_EMPTY * paper.body.height():
        smaller = _full_form(document, paper, fit, SMALLEST_TYPE)
        if len(smaller.pages) < len(flow.pages):
            return smaller
    return flow


def _full_form(document: Document[object], paper: Paper, fit: _FitFigure | None, text_size: int) -> PageFlow:
    flow = PageFlow(paper.body, text_size)
    flow.add_lines(document.summary, text_size + 1)
    if fit:
        _add_figure(flow, paper, fit)
    for section in document.sections:
        flow.add_section(section, gap=12)
    return flow


def _add_figure(flow: PageFlow, paper: Paper, fit: _FitFigure) -> None:
    width = paper.body.width()
    legend = fit(paper.body).legend(width)
    height_left = flow.height_left - legend.height - 12
    height = height_left if _LOWEST_MAP < height_left < _TALLEST_MAP else _TALLEST_MAP
    drawing = fit(QSizeF(width, height))
    legend_top = drawing.size.height() + 10

    def paint(painter: QPainter) -> None:
        legend.paint(painter, QPointF(0, legend_top))
        painter.translate((width - drawing.size.width()) / 2, 5)
        drawing.paint(painter)

    flow.add_block(legend_top + legend.height, paint)


def _on_one_page(document: Document[object], paper: Paper, fit: _FitFigure) -> PageFlow:
    """Shrink the figure until all fits one page. If that fails, give it its full height."""
    wrap = cache(WrappedText)  # most of the text is the same at every attempt
    for height in _SHORT_MAP_HEIGHTS:
        flow = _short_form(document, paper, fit, height, wrap)
        if len(flow.pages) == 1:
            return flow
    return _short_form(document, paper, fit, _SHORT_MAP_HEIGHTS[0], wrap)


def _short_form(document: Document[object], paper: Paper, fit: _FitFigure, height: float, wrap: Wrap) -> PageFlow:
    """Put the summary beside the figure if there is space for that, and above it otherwise."""
    width = paper.body.width()
    flow = PageFlow(paper.body, SMALLEST_TYPE, wrap)
    drawing = fit(QSizeF(width, height), brief=True)
    aside_left = drawing.size.width() + 12
    aside_width = width - aside_left
    summary = document.summary if height > _LOWEST_ROOMY_MAP else _run_together(document.summary)
    aside = [WrappedText(line, _TEXT_SIZE, aside_width) for line in summary] if aside_width >= _NARROWEST_ASIDE else []
    if not aside or _height_of(aside) > height:
        flow.add_lines(_run_together(document.summary), _TEXT_SIZE)
        aside = []
    _add_figure_with_aside(flow, drawing, aside, aside_left, width)
    for section in document.sections:
        flow.add_section(section, gap=6)
    return flow


def _height_of(aside: Sequence[WrappedText]) -> float:
    return sum(text.height + _ASIDE_GAP for text in aside)


def _run_together(summary: Sequence[Line]) -> list[Line]:
    """Join the lines that have no lead into one paragraph, which comes first."""
    news = Line(" ".join(line.text for line in summary if not line.lead))
    return [news, *(line for line in summary if line.lead)]


def _add_figure_with_aside(
    flow: PageFlow, drawing: Drawing, aside: Sequence[WrappedText], left: float, width: float
) -> None:
    """Add a figure with a column of text beside it. The legend ends that column or follows, as takes less room."""
    legend = drawing.legend(width)
    height = max(_height_of(aside), drawing.size.height())
    is_legend_aside = False
    if aside:
        narrow_legend = drawing.legend(width - left)
        column_height = _height_of(aside) + narrow_legend.height
        if column_height < height + legend.height:
            is_legend_aside = True
            legend = narrow_legend
            height = max(height, column_height)

    def paint(painter: QPainter) -> None:
        y = 0.0
        for text in aside:
            text.paint(painter, left, y)
            y += text.height + _ASIDE_GAP
        painter.translate(0 if aside else (width - drawing.size.width()) / 2, 0)
        drawing.paint(painter)
        if is_legend_aside:
            legend.paint(painter, QPointF(left, height - legend.height))

    flow.add_block(height + 3, paint)
    if not is_legend_aside:
        flow.add_block(legend.height, lambda painter: legend.paint(painter, QPointF()))
