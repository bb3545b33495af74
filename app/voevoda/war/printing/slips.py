"""Lays out the slips of one faction's people as strips, which are cut apart with one straight cut each."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.model import Heading, title_after_turn
from voevoda.documents.page_flow import PageFlow
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Painting, Paper, paint_cut_marks
from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.painting.inks import state_restored
from voevoda.painting.symbols import paint_shield
from voevoda.war.text.content import WarDocument
from voevoda.war.text.paper_kinds import FOR_A_PERSON, paper_title

_PADDING = 9  # between a cut and the nearest ink
_HEAD_HEIGHT = 25
_NAME_INDENT = 23  # the shield stands before it
_GAP = 10  # between the parts of a strip's head
_SECTION_GAP = 4  # lines are set close, so this is what groups them


class _Strip(NamedTuple):
    """A slip, or a page of a very long one. Its height depends on no other slip, and so tells nothing of one."""

    heading: Heading
    body: Painting
    height: float


def lay_out_slips(slips: Sequence[WarDocument], turn: int, paper: Paper) -> Booklet:
    """Lay slips out on as few sheets as their order allows. Uncut, a sheet is only for the faction's leader."""
    sheets: list[list[_Strip]] = [[]]
    for slip in slips:
        for strip in _strips_of(slip, paper):
            if sheets[-1] and sum(other.height for other in sheets[-1]) + strip.height > paper.body.height():
                sheets.append([])
            sheets[-1].append(strip)
    faction = slips[0].heading.faction
    assert faction
    title = title_after_turn(paper_title(FOR_A_PERSON), turn)
    heading = Heading(str(faction.name), title, slips[0].heading.campaign, faction, mark=_("CUT APART"))
    return Booklet(heading, paper, [partial(_paint_sheet, strips, paper) for strips in sheets], is_cut=True)


def _strips_of(slip: WarDocument, paper: Paper) -> Iterator[_Strip]:
    frame = _HEAD_HEIGHT + 2 * _PADDING
    space = QSizeF(paper.body.width(), paper.body.height() - frame)
    flow = PageFlow(space, SMALLEST_TYPE, paragraph_gap=0)
    flow.add_lines(slip.summary)
    for section in slip.sections:
        # A slip's lines have leads that say what they are. Only the tables of a correction need their titles.
        has_title = bool(slip.heading.mark and section.table)
        flow.add_section(section if has_title else section._replace(title=""), gap=_SECTION_GAP)
    *full_pages, last_page = flow.pages
    for page in full_pages:
        yield _Strip(slip.heading, page, paper.body.height())
    yield _Strip(slip.heading, last_page, paper.body.height() - flow.height_left)


def _paint_sheet(strips: Sequence[_Strip], paper: Paper, painter: QPainter) -> None:
    width = paper.body.width()
    paint_cut_marks(painter, QSizeF(width, 0), columns=1, rows=0)
    for strip in strips:
        with state_restored(painter):
            painter.translate(0, _PADDING)
            _paint_head(painter, strip.heading, paper)
            painter.translate(0, _HEAD_HEIGHT)
            strip.body(painter)
        painter.translate(0, strip.height)
        paint_cut_marks(painter, QSizeF(width, 0), columns=1, rows=0)


def _paint_head(painter: QPainter, heading: Heading, paper: Paper) -> None:
    """Paint the shield and the person's name, and at the right the faction, the turn and any mark."""
    width = paper.body.width()
    middle = 10
    if heading.faction:
        paint_shield(painter, QRectF(QPointF(), QSizeF(17, 20)), paper.recoloured(heading.faction))
    name_font = font(15, bold=True)
    name = elided(heading.whose, name_font, width / 2)
    write(painter, _NAME_INDENT, middle, name, name_font, "black")
    left = _NAME_INDENT + width_of(name, name_font) + _GAP
    if heading.mark:
        mark_font = font(SMALLEST_TYPE, bold=True)
        write(painter, left, middle, heading.mark, mark_font, "black")
        left += width_of(heading.mark, mark_font) + _GAP
    small = font(SMALLEST_TYPE)
    what = elided(heading.what, small, width - left)
    write(painter, width - width_of(what, small), middle, what, small, "black")
