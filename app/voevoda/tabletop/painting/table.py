"""Paints a table of miniatures to scale: its rulers, its formations, and a march being traced."""

import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from voevoda.base.language import _
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import Inks, blend, faded, legible_on, pen
from voevoda.painting.symbols import paint_emblem
from voevoda.tabletop.rules.shapes import Block, Floats, Poses, bases_of, blocks_of, marker_block, pose_of, scout_offset
from voevoda.tabletop.rules.table import Formation, Point, Scout, Table

RULER = 24  # its thickness
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_LARGEST_WASH = 1100  # dots a side


def bounds_of(table: Table) -> QRectF:
    """A camera looks at the table with y turned over, since on the table it grows upwards."""
    return QRectF(0, -table.size[1], *table.size)


def _rectangle(block: Block) -> QRectF:
    return QRectF(block.left, -block.front, block.right - block.left, block.front - block.back)


def _polygon(corners: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, -y) for x, y in corners.tolist()])


def wash_of(table: Table, unit: Formation, fronts: Poses, inks: Inks) -> tuple[QRectF, QImage]:
    """The ground that the unit could cover, and, darker, where the middle of its front could be."""
    covered = np.concatenate([fronts.corners(block) for block in blocks_of(unit, table.base)])
    (left, bottom), (right, top) = covered.min(axis=(0, 1)) - 1, covered.max(axis=(0, 1)) + 1
    box = QRectF(left, -top, right - left, top - bottom)
    scale = _LARGEST_WASH / max(box.width(), box.height())
    image = QImage((box.size() * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-box.topLeft())
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(inks.wash, 0.13))
        for corners in covered:
            painter.drawConvexPolygon(_polygon(corners))
        painter.setBrush(faded(inks.wash, 0.3))
        radius = table.base.front * max(1 / 6, unit.speed / 30)
        for x, y in np.unique(np.round(fronts.points / radius * 2) * radius / 2, axis=0).tolist():
            painter.drawEllipse(QPointF(x, -y), radius, radius)
    return box, image


class TablePainter:
    def __init__(self, painter: QPainter, table: Table, camera: Camera, inks: Inks) -> None:
        self._painter, self._table, self._camera, self._inks = painter, table, camera, inks
        self._ground = "#ffffff" if inks.mono else inks.land
        self._taken: list[QRectF] = []  # by labels

    def spot(self, point: Point) -> QPointF:
        return self._camera.shown(QPointF(point[0], -point[1]))

    def _from(self, pose: Poses) -> QTransform:
        (x, y), heading = pose.first
        return QTransform().translate(x, -y).rotate(heading) * self._camera.transform

    def _shape(self, pose: Poses, blocks: Iterable[Block], margin: float = 0) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for block in blocks:
            path.addRoundedRect(_rectangle(block.grown(margin)), margin, margin)
        return self._from(pose).map(path).simplified()

    def _draw(self, path: QPainterPath, fill: QColor | None, line: QColor | str, width: float, *dashes: float) -> None:
        if fill:
            self._painter.fillPath(path, fill)
        self._painter.strokePath(path, pen(line, width, dashes))

    def _step(self, unit: float, least: float) -> int:
        return next((one for one in _STEPS if one * unit * self._camera.scale >= least), _STEPS[-1])

    def cloth(self) -> None:
        painter, (length, breadth), ud = self._painter, self._table.size, self._table.base.front
        painter.fillRect(box := self._camera.transform.mapRect(bounds_of(self._table)), QColor(self._ground))
        step = self._step(ud, 18) * ud
        painter.setPen(pen(blend(self._ground, self._inks.county_line, 0.2), 0.7))
        painter.drawLines(
            [QLineF(self.spot((x, 0)), self.spot((x, breadth))) for x in np.arange(step, length, step).tolist()]
            + [QLineF(self.spot((0, y)), self.spot((length, y))) for y in np.arange(step, breadth, step).tolist()]
        )
        painter.setPen(pen(self._inks.province_line, 1.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)

    def rulers(self, room: QRectF) -> None:
        """Centimetres below and on the left, and UD above and on the right. They keep within the room."""
        painter, inks = self._painter, self._inks
        box = self._camera.transform.mapRect(bounds_of(self._table)) & room.adjusted(*[RULER] * 2, *[-RULER] * 2)
        frame = QPainterPath()
        frame.addRect(box.adjusted(*[-RULER] * 2, *[RULER] * 2))
        frame.addRect(box.adjusted(-0.7, -0.7, 0.7, 0.7))
        painter.fillPath(frame, QColor(inks.table))
        for unit, across, down, outward in (
            (1.0, box.bottom(), box.left(), 1),
            (self._table.base.front, box.top(), box.right(), -1),
        ):
            small, large = self._step(unit, 4), self._step(unit, 34)
            small = small if large % small == 0 else large
            for axis in (0, 1):
                for mark in range(0, int(self._table.size[axis] / unit + 1e-9) + 1, small):
                    at = self.spot((mark * unit, mark * unit))
                    foot = QPointF(down, at.y()) if axis else QPointF(at.x(), across)
                    if box.adjusted(-1, -1, 1, 1).contains(foot):
                        way = QPointF(-outward, 0) if axis else QPointF(0, outward)
                        is_by_title = not axis and abs(foot.x() - down) < 9
                        self._tick(foot, way, str(mark) * (mark % large == 0 and not is_by_title))
        for corner, text in (
            (box.bottomLeft() + QPointF(-13, 14), _("cm")),
            (box.topRight() + QPointF(13, -14), _("UD")),
        ):
            write_centred(painter, QRectF(corner, corner), text, font(11, bold=True), inks.text)

    def _tick(self, foot: QPointF, way: QPointF, number: str) -> None:
        self._painter.setPen(pen(self._inks.faint_text, 0.7))
        self._painter.drawLine(foot, foot + way * (5 if number else 2.5))
        if number:
            write_centred(
                self._painter, QRectF(foot + way * 14.5, foot + way * 14.5), number, font(11), self._inks.faint_text
            )

    def wash(self, box: QRectF, image: QImage) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._painter.drawImage(self._camera.transform.mapRect(box), image)

    def halos(self, mover: str, target: str | None) -> None:
        """Filled where no marker may lie, and dashed where the unit may pass and not end."""
        table, side = self._table, self._table.units[mover].side
        for key, unit in table.units.items():
            if key in (mover, target):
                continue
            is_friend, blocks = unit.side == side, blocks_of(unit, table.base)
            halo = self._shape(pose_of(unit), blocks, table.base.front / (1 + is_friend))
            if is_friend or unit.demoralised:
                colour = self._inks.sea_text if is_friend else self._inks.danger
                self._draw(halo, faded(colour, 0.05), faded(colour, 0.8), 1, 4, 4)
            else:
                self._draw(halo, faded(self._inks.danger, 0.13), faded(self._inks.danger, 0.7), 1)

    def formation(self, unit: Formation, *, ringed: str = "") -> None:
        painter, base, pose, army = self._painter, self._table.base, pose_of(unit), self._table.army_of(unit)
        colour = QColor("#000000" if self._inks.mono else army.colour)
        fill = (
            QColor(self._ground)
            if self._inks.mono
            else blend(self._ground, colour, 0.3)
            if unit.demoralised
            else colour
        )
        if ringed:
            self._draw(self._shape(pose, blocks_of(unit, base)), None, ringed, 7)
        seen, size = self._from(pose), 0.8 * min(base.front, base.depth) * self._camera.scale
        for block in bases_of(unit, base):
            outline = seen.map(QPolygonF(_rectangle(block)))
            painter.setPen(pen(self._inks.text, 0.7, (3, 3) * unit.demoralised))
            painter.setBrush(fill)
            painter.drawPolygon(outline)
            if size >= 6:
                paint_emblem(painter, seen.map(_rectangle(block).center()), size, army.emblem, legible_on(fill))
        self._front(pose, unit, self._inks.text)

    def _front(self, pose: Poses, unit: Formation, colour: QColor | str) -> None:
        """A heavy line and a chevron, within the bases, so that no gap looks narrower than it is."""
        seen, half, dot = self._from(pose), unit.width * self._table.base.front / 2, 1 / self._camera.scale
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(colour))
        self._painter.drawPolygon(seen.map(QPolygonF(QRectF(-half, 0, 2 * half, 2 * dot))))
        self._painter.drawPolygon(
            seen.map(QPolygonF([QPointF(-4 * dot, 0), QPointF(0, -5 * dot), QPointF(4 * dot, 0)]))
        )

    def placeholder(self, unit: Formation, scout: Scout) -> None:
        base = self._table.base
        block = Block(-base.front / 2, base.front / 2, -base.depth, 0)
        pose = pose_of(unit).shifted(scout_offset(unit, base, scout), 0)
        self._draw(self._shape(pose, [block]), QColor(self._ground), self._inks.text, 1.4)

    def marker(self, pose: Poses, number: int, *, is_laid: bool = True, is_wrong: bool = False) -> None:
        inks, shape = self._inks, self._shape(pose, [marker_block(self._table.base)])
        self._taken.append(shape.boundingRect())
        fill = QColor(inks.danger if is_wrong else inks.light)
        if is_laid:
            self._draw(shape, fill, inks.text, 1)
        else:
            self._draw(shape, faded(fill, 0.3), inks.danger if is_wrong else inks.text, 1.2, 3, 3)
        ink = legible_on(fill) if is_laid else inks.text
        write_centred(self._painter, shape.boundingRect(), "×" if is_wrong else str(number), font(11, bold=True), ink)

    def ghost(self, unit: Formation, *, is_wrong: bool) -> None:
        colour = self._inks.danger if is_wrong else self._inks.text
        pose, tint = pose_of(unit), faded(self._table.army_of(unit).colour, 0.25)
        for block in bases_of(unit, self._table.base):
            self._draw(self._shape(pose, [block]), tint, faded(colour, 0.35), 0.7)
        self._draw(self._shape(pose, blocks_of(unit, self._table.base)), None, colour, 1.5, 4, 3)
        self._front(pose, unit, colour)

    def name(self, key: str) -> None:
        """Behind the unit, or beside it if that place is taken."""
        table, unit = self._table, self._table.units[key]
        text = elided("× " * bool(table.foes_of(key)) + table.name_of(key), font(11, bold=True), 120)
        body = self._shape(pose_of(unit), blocks_of(unit, table.base)).boundingRect()
        tag = QRectF(0, 0, width_of(text, font(11, bold=True)) + 6, 14)
        away = (body.width() + tag.width()) / 2 + 2, (body.height() + tag.height()) / 2 + 2
        back = -math.sin(math.radians(unit.facing)), math.cos(math.radians(unit.facing))
        ways = sorted(((0, 1), (0, -1), (1, 0), (-1, 0)), key=lambda way: -way[0] * back[0] - way[1] * back[1])
        places = [tag.translated(body.center() - tag.center() + QPointF(x * away[0], y * away[1])) for x, y in ways]
        tag = next((one for one in places if not any(map(one.intersects, self._taken))), places[0])
        self._taken.append(tag)
        self._painter.fillRect(tag, faded(self._ground, 0.75))
        write_centred(self._painter, tag, text, font(11, bold=True), self._inks.text)

    def names(self) -> None:
        base = self._table.base
        self._taken += [
            self._shape(pose_of(one), blocks_of(one, base)).boundingRect() for one in self._table.units.values()
        ]
        for key in self._table.units:
            self.name(key)

    def tape(self, start: Point, end: Point, colour: str) -> None:
        line = QLineF(self.spot(start), self.spot(end))
        self._painter.setPen(pen(colour, 1.8))
        self._painter.drawLine(line)
        self._painter.setBrush(QColor(colour))
        for tip in (line.p1(), line.p2()):
            self._painter.drawEllipse(tip, 1.8, 1.8)

    def callout(self, near: Point, text: str, colour: str, room: QRectF) -> None:
        typeface, at = font(12, bold=True), self.spot(near)
        text = elided(text, typeface, room.width() - 2 * RULER - 16)
        box = QRectF(at.x() + 22, at.y() + 14, width_of(text, typeface) + 14, 22)
        box.moveRight(min(box.right(), room.right() - RULER - 1))
        box.moveBottom(min(box.bottom(), room.bottom() - RULER - 1))
        self._painter.setPen(pen(colour, 1.2))
        self._painter.setBrush(QColor(self._ground))
        self._painter.drawRoundedRect(box, 4, 4)
        write(self._painter, box.left() + 7, box.center().y(), text, typeface, colour)
