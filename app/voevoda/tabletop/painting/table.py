"""Paints a table of miniatures to scale: its rulers, its formations, and a march being traced.

Lengths on the table are in centimetres, and those on the screen or the page are in dots.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from voevoda.base.language import _
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import Inks, blend, faded, pen, text_colour_on
from voevoda.painting.symbols import paint_emblem
from voevoda.tabletop.rules.shapes import Block, Poses, bases_of, blocks_of, marker_block, pose_of, scout_offset
from voevoda.tabletop.rules.table import Formation, Point, Scout, Table

# These are in dots.
RULER_THICKNESS = 24  # its thickness
_LEAST_GRID_SPACING = 18
_LEAST_TICK_SPACING = 4
_LEAST_NUMBER_SPACING = 34
_ROOM_FOR_RULER_TITLE = 9
_SMALLEST_EMBLEM = 6
_WIDEST_NAME = 120
_TEXT_SIZE = 11

_ROUND_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_SIDES_FOR_A_NAME = ((0, 1), (0, -1), (1, 0), (-1, 0))  # below a unit, above it, to its right and to its left


def bounds_of(table: Table) -> QRectF:
    """Return the table's rectangle as a camera sees it: with y turned over, since on the table y grows upwards."""
    length, breadth = table.size
    return QRectF(0, -breadth, length, breadth)


def _rectangle_of(block: Block) -> QRectF:
    return QRectF(block.left, -block.front, block.right - block.left, block.front - block.back)


class _RulerPair(NamedTuple):
    """A level ruler and an upright one, which meet at a corner and count in the same measure."""

    measure: float  # in centimetres
    corner: QPointF
    outward: int  # 1 if the ticks point down and to the left, and -1 if up and to the right


class TablePainter:
    """Paints one view of a table. The caller paints the layers that it wants, from the cloth upwards."""

    def __init__(self, painter: QPainter, table: Table, camera: Camera, inks: Inks) -> None:
        self._painter = painter
        self._table = table
        self._camera = camera
        self._inks = inks
        self._cloth_colour = "#ffffff" if inks.mono else inks.land
        self._occupied: list[QRectF] = []  # what a name should not cover

    def paint_cloth(self) -> None:
        """Paint the table's top, with a grid in whole UD and a border."""
        painter = self._painter
        length, breadth = self._table.size
        box = self._camera.transform.mapRect(bounds_of(self._table))
        painter.fillRect(box, QColor(self._cloth_colour))

        one_ud = self._table.base.front
        step = self._round_step(one_ud, _LEAST_GRID_SPACING) * one_ud
        upright_lines = [self._line((x, 0), (x, breadth)) for x in np.arange(step, length, step).tolist()]
        level_lines = [self._line((0, y), (length, y)) for y in np.arange(step, breadth, step).tolist()]
        painter.setPen(pen(blend(self._cloth_colour, self._inks.county_line, 0.2), 0.7))
        painter.drawLines(upright_lines + level_lines)

        painter.setPen(pen(self._inks.province_line, 1.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)

    def paint_rulers(self, room: QRectF) -> None:
        """Paint centimetres below and on the left, and UD above and on the right. They keep within the room."""
        table_box = self._camera.transform.mapRect(bounds_of(self._table))
        box = table_box & room.adjusted(RULER_THICKNESS, RULER_THICKNESS, -RULER_THICKNESS, -RULER_THICKNESS)
        frame = QPainterPath()
        frame.addRect(box.adjusted(-RULER_THICKNESS, -RULER_THICKNESS, RULER_THICKNESS, RULER_THICKNESS))
        frame.addRect(box.adjusted(-0.7, -0.7, 0.7, 0.7))  # a hole that spares the table's border
        self._painter.fillPath(frame, QColor(self._inks.background))
        self._paint_ticks(_RulerPair(1.0, box.bottomLeft(), outward=1), box)
        self._paint_ticks(_RulerPair(self._table.base.front, box.topRight(), outward=-1), box)
        self._paint_ruler_title(_("cm"), box.bottomLeft() + QPointF(-13, 14))
        self._paint_ruler_title(_("UD"), box.topRight() + QPointF(13, -14))

    def _paint_ticks(self, rulers: _RulerPair, box: QRectF) -> None:
        measure, corner, outward = rulers
        tick_step = self._round_step(measure, _LEAST_TICK_SPACING)
        number_step = self._round_step(measure, _LEAST_NUMBER_SPACING)
        if number_step % tick_step:
            tick_step = number_step
        visible = box.adjusted(-1, -1, 1, 1)
        length, breadth = self._table.size
        for extent, is_level in ((length, True), (breadth, False)):
            last_mark = int(extent / measure + 1e-9)
            for mark in range(0, last_mark + 1, tick_step):
                on_diagonal = self._on_screen((mark * measure, mark * measure))
                if is_level:
                    foot = QPointF(on_diagonal.x(), corner.y())
                    direction = QPointF(0, outward)
                else:
                    foot = QPointF(corner.x(), on_diagonal.y())
                    direction = QPointF(-outward, 0)
                if visible.contains(foot):
                    is_by_title = is_level and abs(foot.x() - corner.x()) < _ROOM_FOR_RULER_TITLE
                    is_numbered = mark % number_step == 0 and not is_by_title
                    self._paint_tick(foot, direction, str(mark) if is_numbered else "")

    def _paint_tick(self, foot: QPointF, direction: QPointF, number: str) -> None:
        colour = self._inks.faint_text
        self._painter.setPen(pen(colour, 0.7))
        self._painter.drawLine(foot, foot + direction * (5 if number else 2.5))
        if number:
            centre = foot + direction * 14.5
            write_centred(self._painter, QRectF(centre, centre), number, font(_TEXT_SIZE), colour)

    def _paint_ruler_title(self, title: str, centre: QPointF) -> None:
        write_centred(self._painter, QRectF(centre, centre), title, font(_TEXT_SIZE, bold=True), self._inks.text)

    def paint_wash(self, box: QRectF, image: QImage) -> None:
        """Lay the image of a unit's reach over the cloth."""
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._painter.drawImage(self._camera.transform.mapRect(box), image)

    def paint_halos(self, mover: str, target: str | None) -> None:
        """Paint the room to leave round the other units: solid where no marker may lie, dashed where it may not end."""
        table = self._table
        inks = self._inks
        side = table.units[mover].side
        for key, unit in table.units.items():
            if key in (mover, target):
                continue
            is_friend = unit.side == side
            halo = self._outline_of(unit, margin=table.base.front / 2 if is_friend else table.base.front)
            if is_friend or unit.demoralised:
                colour = inks.sea_text if is_friend else inks.danger
                self._draw(halo, faded(colour, 0.05), pen(faded(colour, 0.8), 1, dashes=(4, 4)))
            else:
                self._draw(halo, faded(inks.danger, 0.13), pen(faded(inks.danger, 0.7), 1))

    def paint_formation(self, unit: Formation, *, ringed: str = "") -> None:
        """Paint a unit base by base. `ringed` is the colour of a ring round it, if it is to have one."""
        if ringed:
            self._draw(self._outline_of(unit), None, pen(ringed, 7))
        painter = self._painter
        base = self._table.base
        fill = self._fill_of(unit)
        dashes = (3, 3) if unit.demoralised else ()
        emblem = self._table.army_of(unit).emblem
        emblem_size = 0.8 * min(base.front, base.depth) * self._camera.scale
        to_screen = self._transform_from(pose_of(unit))
        for block in bases_of(unit, base):
            rectangle = _rectangle_of(block)
            painter.setPen(pen(self._inks.text, 0.7, dashes))
            painter.setBrush(fill)
            painter.drawPolygon(to_screen.map(QPolygonF(rectangle)))
            if emblem_size >= _SMALLEST_EMBLEM:
                paint_emblem(painter, to_screen.map(rectangle.center()), emblem_size, emblem, text_colour_on(fill))
        self._paint_front_edge(unit, to_screen, self._inks.text)

    def _fill_of(self, unit: Formation) -> QColor:
        if self._inks.mono:
            return QColor(self._cloth_colour)
        colour = QColor(self._table.army_of(unit).colour)
        return blend(self._cloth_colour, colour, 0.3) if unit.demoralised else colour

    def _paint_front_edge(self, unit: Formation, to_screen: QTransform, colour: QColor | str) -> None:
        """Paint a heavy line and a chevron. The line is within the bases, so that no gap looks narrower than it is."""
        half_width = unit.width * self._table.base.front / 2
        dot = 1 / self._camera.scale
        line = QPolygonF(QRectF(-half_width, 0, 2 * half_width, 2 * dot))
        chevron = QPolygonF([QPointF(-4 * dot, 0), QPointF(0, -5 * dot), QPointF(4 * dot, 0)])
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(colour))
        self._painter.drawPolygon(to_screen.map(line))
        self._painter.drawPolygon(to_screen.map(chevron))

    def paint_placeholder(self, unit: Formation, scout: Scout) -> None:
        """Paint the blank base that keeps the scout's place while the markers are laid."""
        base = self._table.base
        block = Block(-base.front / 2, base.front / 2, -base.depth, 0)
        pose = pose_of(unit).shifted(scout_offset(unit, base, scout), 0)
        self._draw(self._shape(pose, [block]), QColor(self._cloth_colour), pen(self._inks.text, 1.4))

    def paint_marker(self, pose: Poses, number: int, *, is_laid: bool = True, is_wrong: bool = False) -> None:
        """Paint a marker with its number, or with a cross if it is wrong. One that is not yet laid is dashed."""
        inks = self._inks
        shape = self._shape(pose, [marker_block(self._table.base)])
        self._occupied.append(shape.boundingRect())
        fill = QColor(inks.danger if is_wrong else inks.highlight)
        if is_laid:
            self._draw(shape, fill, pen(inks.text, 1))
            text_colour = text_colour_on(fill)
        else:
            self._draw(shape, faded(fill, 0.3), pen(inks.danger if is_wrong else inks.text, 1.2, dashes=(3, 3)))
            text_colour = inks.text
        text = "×" if is_wrong else str(number)
        write_centred(self._painter, shape.boundingRect(), text, font(_TEXT_SIZE, bold=True), text_colour)

    def paint_ghost(self, unit: Formation, *, is_wrong: bool) -> None:
        """Paint a unit faintly, where it would stand."""
        colour = self._inks.danger if is_wrong else self._inks.text
        pose = pose_of(unit)
        tint = faded(self._table.army_of(unit).colour, 0.25)
        for block in bases_of(unit, self._table.base):
            self._draw(self._shape(pose, [block]), tint, pen(faded(colour, 0.35), 0.7))
        self._draw(self._outline_of(unit), None, pen(colour, 1.5, dashes=(4, 3)))
        self._paint_front_edge(unit, self._transform_from(pose), colour)

    def paint_names(self) -> None:
        """Paint every unit's name, clear of the units, the markers and the other names where that can be done."""
        bodies = {key: self._outline_of(unit).boundingRect() for key, unit in self._table.units.items()}
        self._occupied += bodies.values()
        for key, body in bodies.items():
            self._paint_name(key, body)

    def _paint_name(self, key: str, body: QRectF) -> None:
        typeface = font(_TEXT_SIZE, bold=True)
        text = self._table.name_of(key)
        if self._table.foes_of(key):
            text = "× " + text
        text = elided(text, typeface, _WIDEST_NAME)
        label = QRectF(0, 0, width_of(text, typeface) + 6, 14)
        label = self._place_label(label, body, self._table.units[key].facing)
        self._occupied.append(label)
        self._painter.fillRect(label, faded(self._cloth_colour, 0.75))
        write_centred(self._painter, label, text, typeface, self._inks.text)

    def _place_label(self, label: QRectF, body: QRectF, facing: float) -> QRectF:
        """Return the label moved behind a unit, or to another side of it if that place is taken."""
        back_x = -math.sin(math.radians(facing))
        back_y = math.cos(math.radians(facing))
        hindmost_first = sorted(_SIDES_FOR_A_NAME, key=lambda side: -side[0] * back_x - side[1] * back_y)
        to_centre = body.center() - label.center()
        dx = (body.width() + label.width()) / 2 + 2
        dy = (body.height() + label.height()) / 2 + 2
        places = [label.translated(to_centre + QPointF(x * dx, y * dy)) for x, y in hindmost_first]
        for place in places:
            if not any(map(place.intersects, self._occupied)):
                return place
        return places[0]

    def paint_tape(self, start: Point, end: Point, colour: str) -> None:
        """Paint a measuring tape between two points."""
        line = self._line(start, end)
        self._painter.setPen(pen(colour, 1.8))
        self._painter.drawLine(line)
        self._painter.setBrush(QColor(colour))
        for tip in (line.p1(), line.p2()):
            self._painter.drawEllipse(tip, 1.8, 1.8)

    def paint_callout(self, near: Point, text: str, colour: str, room: QRectF) -> None:
        """Paint a line of text in a box, below and to the right of a point, and clear of the room's rulers."""
        typeface = font(12, bold=True)
        text = elided(text, typeface, room.width() - 2 * RULER_THICKNESS - 16)
        anchor = self._on_screen(near)
        box = QRectF(anchor.x() + 22, anchor.y() + 14, width_of(text, typeface) + 14, 22)
        box.moveRight(min(box.right(), room.right() - RULER_THICKNESS - 1))
        box.moveBottom(min(box.bottom(), room.bottom() - RULER_THICKNESS - 1))
        self._painter.setPen(pen(colour, 1.2))
        self._painter.setBrush(QColor(self._cloth_colour))
        self._painter.drawRoundedRect(box, 4, 4)
        write(self._painter, box.left() + 7, box.center().y(), text, typeface, colour)

    def _on_screen(self, point: Point) -> QPointF:
        x, y = point
        return self._camera.to_screen(QPointF(x, -y))

    def _line(self, start: Point, end: Point) -> QLineF:
        return QLineF(self._on_screen(start), self._on_screen(end))

    def _transform_from(self, pose: Poses) -> QTransform:
        """Return the transform that puts a pose's blocks on the screen."""
        (x, y), heading = pose.first
        return QTransform().translate(x, -y).rotate(heading) * self._camera.transform

    def _shape(self, pose: Poses, blocks: Iterable[Block], margin: float = 0) -> QPainterPath:
        """Return one outline on the screen round some blocks, at a distance of `margin` from them."""
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for block in blocks:
            path.addRoundedRect(_rectangle_of(block.grown(margin)), margin, margin)
        return self._transform_from(pose).map(path).simplified()

    def _outline_of(self, unit: Formation, margin: float = 0) -> QPainterPath:
        return self._shape(pose_of(unit), blocks_of(unit, self._table.base), margin)

    def _draw(self, path: QPainterPath, fill: QColor | None, stroke: QPen) -> None:
        if fill:
            self._painter.fillPath(path, fill)
        self._painter.strokePath(path, stroke)

    def _round_step(self, measure: float, least_spacing: float) -> int:
        """Return the smallest round number of measures that is at least so many dots long."""
        for step in _ROUND_STEPS:
            if step * measure * self._camera.scale >= least_spacing:
                return step
        return _ROUND_STEPS[-1]
