"""Lays out a document of text that must take one page, whatever that costs."""

from bisect import bisect_left
from functools import cache

from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section
from voevoda.documents.page_flow import PageFlow
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Paper
from voevoda.documents.wrapped_text import WrappedText

_PARAGRAPH_GAP = 1
_SECTION_GAP = 4


def lay_out_one_page(document: Document[object], paper: Paper) -> Booklet:
    """Lay out as many of the sections' lines as fit, from the first on, and name the sections that lose any."""
    wrap = cache(WrappedText)  # the text is the same at every attempt

    def flow_without(dropped: int) -> PageFlow:
        flow = PageFlow(paper.body, SMALLEST_TYPE, wrap, paragraph_gap=_PARAGRAPH_GAP)
        flow.add_lines(document.summary)
        for section in _first_lines(document.sections, total - dropped):
            flow.add_section(section, gap=_SECTION_GAP)
        return flow

    total = sum(len(section.lines) for section in document.sections)
    flow = flow_without(0)
    if len(flow.pages) > 1:
        flow = flow_without(bisect_left(range(total), True, lo=1, key=lambda n: len(flow_without(n).pages) == 1))
    return Booklet(document.heading, paper, flow.pages)


def _first_lines(sections: list[Section], count: int) -> list[Section]:
    """Return the sections with only this many lines in all, after a remark on what is left out."""
    kept = []
    left_out = []
    for section in sections:
        lines = section.lines[:count]
        count -= len(lines)
        if lines:
            kept.append(section._replace(lines=lines))
        if len(lines) < len(section.lines):
            left_out.append(_("{section} (in part)", section=section.title) if lines else section.title)
    if not left_out:
        return kept
    remark = Line("; ".join(left_out) + ".", "⚠ " + _("No room on this page for:"))
    return [Section("", [remark]), *kept]
