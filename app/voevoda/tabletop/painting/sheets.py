"""The tabletop's papers: where the units stand, and markers at true size."""

from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.model import Heading, Line
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Paper
from voevoda.documents.wrapped_text import WrappedText
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import pen
from voevoda.painting.symbols import paint_emblem
from voevoda.tabletop.painting.table import RULER_THICKNESS, TablePainter, bounds_of
from voevoda.tabletop.rules.table import Base, Table
from voevoda.tabletop.text.sentences import describe_unit, format_angle, format_number

# A page is measured in dots, at 96 to the inch.
_DOTS_PER_CM = 96 / 2.54

_TALLEST_DIAGRAM = 560
_ROW_HEIGHT = 18
_COLUMN_EDGES = (0.025, 0.21, 0.36, 0.79, 0.86, 0.93, 1.0)  # as shares of the page's width

_CHECK_LINE_CM = 10  # the line by which the master checks that the page was printed at true size
_PLACEHOLDERS = 2
_END_TICK_LENGTH = 5


def deployment_sheet(table: Table, title: str, paper: Paper) -> Booklet:
    """Return the pages that say where each unit stands: a diagram of the table, and then a list of the units."""
    width = paper.body.width()
    height = paper.body.height()
    length, breadth = table.size
    diagram_height = min((width - 2 * RULER_THICKNESS) * breadth / length, _TALLEST_DIAGRAM) + 2 * RULER_THICKNESS
    explanation = _(
        "The table is {length} × {breadth} cm. x and y are those of the middle of a unit's front edge, in cm from the "
        "left and the near edge. Facing is clockwise from the far edge.",
        length=format_number(length),
        breadth=format_number(breadth),
    )
    note = WrappedText(Line(explanation), SMALLEST_TYPE, width)
    list_top = diagram_height + note.height + 14
    keys = list(table.units)
    units_on_first_page = _units_that_fit(height - list_top)
    units_on_a_page = _units_that_fit(height)

    def paint_first_page(painter: QPainter) -> None:
        _paint_diagram(painter, table, QRectF(0, 0, width, diagram_height), paper)
        note.paint(painter, 0, diagram_height + 4)
        _paint_unit_list(painter, table, keys[:units_on_first_page], width, top=list_top)

    later_pages = [
        partial(_paint_unit_list, table=table, keys=keys[start : start + units_on_a_page], width=width, top=0)
        for start in range(units_on_first_page, len(keys), units_on_a_page)
    ]
    return Booklet(Heading(title, _("Deployment"), ""), paper, [paint_first_page, *later_pages])


def _units_that_fit(height: float) -> int:
    return int(height // _ROW_HEIGHT) - 1  # the headings take a row


def _paint_diagram(painter: QPainter, table: Table, room: QRectF, paper: Paper) -> None:
    camera = Camera.fitting(
        bounds_of(table), room.adjusted(RULER_THICKNESS, RULER_THICKNESS, -RULER_THICKNESS, -RULER_THICKNESS)
    )
    table_painter = TablePainter(painter, table, camera, paper.inks)
    table_painter.paint_cloth()
    table_painter.paint_rulers(room)
    for unit in table.units.values():
        table_painter.paint_formation(unit)
    table_painter.paint_names()


def _paint_unit_list(painter: QPainter, table: Table, keys: list[str], width: float, top: float) -> None:
    def middle_of_row(number: int) -> float:
        return top + (number + 0.5) * _ROW_HEIGHT

    for number, key in enumerate(keys, start=1):
        emblem = table.army_of(table.units[key]).emblem
        paint_emblem(painter, QPointF(8, middle_of_row(number)), 12, emblem, "#000000")

    headings = (_("Unit"), _("Side"), _("Formation"), "x", "y", _("Facing"))
    _paint_row(painter, headings, width, middle_of_row(0), is_heading=True)
    for number, key in enumerate(keys, start=1):
        _paint_row(painter, _cells_of(table, key), width, middle_of_row(number), is_heading=False)


def _cells_of(table: Table, key: str) -> tuple[str, ...]:
    unit = table.units[key]
    x, y = unit.at
    side = str(table.army_of(unit).name)
    formation = describe_unit(replace(table, melees=()), key)  # with no word of whom it is fighting
    return table.name_of(key), side, formation, format_number(x), format_number(y), format_angle(unit.facing % 360)


def _paint_row(painter: QPainter, cells: tuple[str, ...], width: float, middle: float, *, is_heading: bool) -> None:
    typeface = font(SMALLEST_TYPE, bold=is_heading)
    for cell, (left, right) in zip(cells, pairwise(_COLUMN_EDGES), strict=True):
        text = elided(cell, typeface, (right - left) * width - 4)
        write(painter, left * width, middle, text, typeface, "black")
    bottom = middle + _ROW_HEIGHT / 2
    painter.setPen(pen("black", 1 if is_heading else 0.3))
    painter.drawLine(QLineF(0, bottom, width, bottom))


def marker_sheet(base: Base, title: str, paper: Paper) -> Booklet:
    """Return a page of markers to cut out, each the size of a base."""

    def paint_page(painter: QPainter) -> None:
        advice = _(
            "Print at 100%, and not fitted to the page. The line below must measure {length} cm. "
            "A marker is {front} × {depth} cm.",
            length=_CHECK_LINE_CM,
            front=format_number(base.front),
            depth=format_number(base.depth),
        )
        note = WrappedText(Line(advice), 12, paper.body.width())
        note.paint(painter, 0, 0)
        _paint_check_line(painter, y=note.height + 22)
        _paint_markers(painter, base, paper, top=note.height + 52)

    return Booklet(Heading(title, _("Markers"), ""), paper, [paint_page], is_cut=True)


def _paint_check_line(painter: QPainter, y: float) -> None:
    """Paint a line with a ruler's ticks and numbers."""
    line_pen = pen("black", 0.6)
    painter.setPen(line_pen)
    painter.drawLine(QLineF(0, y, _CHECK_LINE_CM * _DOTS_PER_CM, y))
    for millimetre in range(10 * _CHECK_LINE_CM + 1):
        x = millimetre * _DOTS_PER_CM / 10
        painter.setPen(line_pen)  # writing a number changes the pen
        painter.drawLine(QLineF(x, y, x, y - _tick_height(millimetre)))
        if millimetre % 10 == 0:
            write_centred(painter, QRectF(x, y + 10, 0, 0), str(millimetre // 10), font(SMALLEST_TYPE), "black")


def _tick_height(millimetre: int) -> int:
    if millimetre % 10 == 0:
        return 12
    if millimetre % 5 == 0:
        return 8
    return 4


def _paint_markers(painter: QPainter, base: Base, paper: Paper, top: float) -> None:
    """Fill the rest of the page with markers. The first few are placeholders, unless the page holds very few."""
    size = QSizeF(base.front, base.depth) * _DOTS_PER_CM
    columns = int(paper.body.width() // size.width())
    rows = int((paper.body.height() - top) // size.height())
    count = columns * rows
    placeholders = _PLACEHOLDERS if count // 2 > _PLACEHOLDERS else 0
    for index in range(count):
        row, column = divmod(index, columns)
        corner = QPointF(column * size.width(), top + row * size.height())
        _paint_marker(painter, QRectF(corner, size), is_placeholder=index < placeholders)


def _paint_marker(painter: QPainter, box: QRectF, *, is_placeholder: bool) -> None:
    painter.setPen(pen("black", 0.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    # A tick shows the middle of each end, to lay the next marker by.
    middle = box.center().y()
    for x in (box.left(), box.right() - _END_TICK_LENGTH):
        painter.drawLine(QLineF(x, middle, x + _END_TICK_LENGTH, middle))
    text = _("Placeholder") if is_placeholder else f"1 {_('UD')} →"
    if width_of(text, font(12)) < box.width() - 12:
        write_centred(painter, box, text, font(12), "black")
