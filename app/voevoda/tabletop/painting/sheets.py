"""The tabletop's papers: where the units stand, and markers at true size."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.flow import Text
from voevoda.documents.model import Heading, Line
from voevoda.documents.sheet import SMALLEST, Booklet, Paper
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import pen
from voevoda.painting.symbols import paint_emblem
from voevoda.tabletop.painting.table import RULER, TablePainter, bounds_of
from voevoda.tabletop.rules.table import Base, Table
from voevoda.tabletop.text.sentences import degrees, figure, tell_unit

_CM = 96 / 2.54
_ROW = 18
_COLUMNS = (0.025, 0.21, 0.36, 0.79, 0.86, 0.93, 1.0)
_CHECK = 10  # cm
_PLACEHOLDERS = 2


def deployment_sheet(table: Table, title: str, paper: Paper) -> Booklet:
    width, height = paper.body.width(), paper.body.height()
    tall = min((width - 2 * RULER) * table.size[1] / table.size[0], 560) + 2 * RULER
    note = _(
        "The table is {length} × {breadth} cm. x and y are those of the middle of a unit's front edge, in cm from the "
        "left and the near edge. Facing is clockwise from the far edge.",
        length=figure(table.size[0]),
        breadth=figure(table.size[1]),
    )
    keys, text = list(table.units), Text(Line(note), SMALLEST, width)
    top = tall + text.height + 14
    first, each = int((height - top) // _ROW) - 1, int(height // _ROW) - 1

    def opening(painter: QPainter) -> None:
        room = QRectF(0, 0, width, tall)
        camera = Camera.fitting(bounds_of(table), room.adjusted(RULER, RULER, -RULER, -RULER))
        drawn = TablePainter(painter, table, camera, paper.inks)
        drawn.cloth()
        drawn.rulers(room)
        for unit in table.units.values():
            drawn.formation(unit)
        drawn.names()
        text.paint(painter, 0, tall + 4)
        _paint_roll(table, keys[:first], width, top, painter)

    rest = [partial(_paint_roll, table, keys[n : n + each], width, 0) for n in range(first, len(keys), each)]
    return Booklet(Heading(title, _("Deployment"), ""), paper, [opening, *rest])


def _paint_roll(table: Table, keys: list[str], width: float, top: float, painter: QPainter) -> None:
    rows = [(_("Unit"), _("Side"), _("Formation"), "x", "y", _("Facing"))]
    for key in keys:
        unit = table.units[key]
        told = table.name_of(key), str(table.army_of(unit).name), tell_unit(replace(table, melees=()), key)
        rows.append((*told, figure(unit.at[0]), figure(unit.at[1]), degrees(unit.facing % 360)))
        paint_emblem(painter, QPointF(8, top + (len(rows) - 0.5) * _ROW), 12, table.army_of(unit).emblem, "#000000")
    for number, cells in enumerate(rows):
        y, typeface = top + (number + 0.5) * _ROW, font(SMALLEST, bold=not number)
        for cell, left, right in zip(cells, _COLUMNS, _COLUMNS[1:], strict=False):
            write(painter, left * width, y, elided(cell, typeface, (right - left) * width - 4), typeface, "black")
        painter.setPen(pen("black", 0.3 if number else 1))
        painter.drawLine(QLineF(0, y + _ROW / 2, width, y + _ROW / 2))


def marker_sheet(base: Base, title: str, paper: Paper) -> Booklet:
    def paint(painter: QPainter) -> None:
        advice = _(
            "Print at 100%, and not fitted to the page. The line below must measure {length} cm. "
            "A marker is {front} × {depth} cm.",
            length=_CHECK,
            front=figure(base.front),
            depth=figure(base.depth),
        )
        (text := Text(Line(advice), 12, paper.body.width())).paint(painter, 0, 0)
        _paint_check(painter, text.height + 22)
        top, size = text.height + 52, QSizeF(base.front, base.depth) * _CM
        columns, rows = int(paper.body.width() // size.width()), int((paper.body.height() - top) // size.height())
        for number in range(columns * rows):
            corner = QPointF(number % columns * size.width(), top + number // columns * size.height())
            _paint_marker(painter, QRectF(corner, size), is_placeholder=number < _PLACEHOLDERS < columns * rows // 2)

    return Booklet(Heading(title, _("Markers"), ""), paper, [paint], is_cut=True)


def _paint_check(painter: QPainter, y: float) -> None:
    painter.setPen(line := pen("black", 0.6))
    painter.drawLine(QLineF(0, y, _CHECK * _CM, y))
    for mark in range(10 * _CHECK + 1):
        painter.setPen(line)
        painter.drawLine(QLineF(x := mark * _CM / 10, y, x, y - (12 if mark % 10 == 0 else 8 if mark % 5 == 0 else 4)))
        if mark % 10 == 0:
            write_centred(painter, QRectF(x, y + 10, 0, 0), str(mark // 10), font(SMALLEST), "black")


def _paint_marker(painter: QPainter, box: QRectF, *, is_placeholder: bool) -> None:
    painter.setPen(pen("black", 0.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    for x in (box.left(), box.right() - 5):  # the middles of its ends, to lay the next by
        painter.drawLine(QLineF(x, box.center().y(), x + 5, box.center().y()))
    text = _("Placeholder") if is_placeholder else f"1 {_('UD')} →"
    if width_of(text, font(12)) < box.width() - 12:
        write_centred(painter, box, text, font(12), "black")
