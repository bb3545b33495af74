"""The tools that leave the shapes alone."""

import math
from dataclasses import replace
from functools import partial

import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from voevoda.base.language import _
from voevoda.map_editor.canvas import REACH, Touch
from voevoda.map_editor.document import Document
from voevoda.map_editor.tools.tool import Tool
from voevoda.maps.edit import attributes
from voevoda.maps.edit.sector_codes import following, renamed
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Backdrop, Extent, Point
from voevoda.painting.fonts import font, write_centred
from voevoda.painting.inks import faded


class Select(Tool):
    works_on_graphs = True

    def hint(self) -> str:
        return _("Click a sector. With Ctrl or Shift, click to add one or drag a frame. Drag to move the map.")

    def reset(self) -> bool:
        self._frame: list[Touch] = []
        return False

    def press(self, touch: Touch) -> bool:
        self._frame = [touch] * touch.adds
        return touch.adds

    def drag(self, touch: Touch) -> None:
        self._frame[1:] = [touch]

    def drop(self, touch: Touch) -> None:
        frame, canvas = shapely.multipoints([self._frame[0].point, touch.point]), self.canvas
        inside = canvas.outlines.mesh.near(box := shapely.envelope(frame))
        inside = [code for code in inside if shapely.intersects_xy(box, *canvas.outlines.plan.place_of(code))]
        self.reset()
        self.document.choose([*self.document.chosen, *(c for one in inside for c in canvas.stands_for.get(one, [one]))])

    def click(self, touch: Touch) -> None:
        codes, chosen = self.canvas.codes_at(touch.point), self.document.chosen
        if touch.adds:
            codes = [c for c in chosen if c not in codes] if set(codes) <= set(chosen) else [*chosen, *codes]
        self.document.choose(codes)

    def paint(self, painter: QPainter) -> None:
        if self._frame[1:]:
            self.paint_line(painter, QPolygonF(QRectF(self._frame[0].pixel, self._frame[1].pixel)).toList(), (3, 3))


class Paint(Tool):
    cursor = Qt.CursorShape.PointingHandCursor

    def hint(self) -> str:
        if province := self.document.plan.provinces.get(self.document.province or ""):
            return _(
                "Click or drag over counties to paint them into {province}. A double click makes the capital. "
                "Ctrl and a click picks up a county's province.",
                province=province.name,
            )
        return _("Click or drag over counties to begin a new province, or choose one from the list.")

    def reset(self) -> bool:
        self._painted: dict[str, None] = {}
        self._last: Point | None = None
        return False

    def press(self, touch: Touch) -> bool:
        self.reset()
        if not touch.adds:
            self.drag(touch)
        return bool(self._painted)

    def drag(self, touch: Touch) -> None:
        """A quick hand leaps over counties."""
        outlines, self._last, last = self.canvas.outlines, touch.point, self._last
        way = shapely.LineString([last, touch.point]) if last and last != touch.point else shapely.Point(touch.point)
        self._painted |= dict.fromkeys(code for code in outlines.mesh.near(way) if not outlines.plan.sectors[code].sea)

    def drop(self, touch: Touch) -> None:
        document, codes = self.document, list(self._painted)
        self.reset()
        if document.province:
            document.mark(_("Paint a province"), codes, province=document.province)
        elif codes:
            found_province(document, codes)

    def click(self, touch: Touch) -> None:
        if not touch.adds:
            self.drop(touch)
        elif codes := self.canvas.codes_at(touch.point):
            self.document.province = self.document.plan.sectors[codes[0]].province
            self.document.changed.emit()

    def double_click(self, touch: Touch) -> None:
        for code in self.canvas.codes_at(touch.point):
            self.document.edit(_("Capital"), partial(attributes.set_capital, code=code))

    def paint(self, painter: QPainter) -> None:
        province = self.document.plan.provinces.get(self.document.province or "")
        self.paint_over(painter, self._painted, faded(province.colour if province else self.inks.light, 0.7))


def found_province(document: Document, codes: list[str]) -> None:
    """A new province of these counties, which becomes the one to paint with."""

    def change(plan: Plan) -> tuple[Plan, dict[str, str]]:
        after, document.province = attributes.add_province(plan)
        after = attributes.mark(after, codes, province=document.province)
        followed = following(plan, after, codes)
        return renamed(after, followed), followed

    document.edit(_("New province"), change)


class Link(Tool):
    cursor = Qt.CursorShape.CrossCursor
    works_on_graphs = shows_links = True
    _from: Touch | None = None

    def hint(self) -> str:
        return _(
            "Drag from one sector to another, or click both. A link is blocked (mountains), "
            "and where there is none, one is made (a ford or a strait)."
        )

    def reset(self) -> bool:
        begun, self._from = self._from, None
        self._to: Touch | None = None
        return begun is not None

    def press(self, touch: Touch) -> bool:
        self._pressed = touch
        return bool(self.canvas.codes_at(touch.point))

    def drag(self, touch: Touch) -> None:
        self._from, self._to = self._pressed, touch

    def hover(self, touch: Touch | None) -> None:
        if self._from:
            self._to = touch
            self.canvas.update()

    def click(self, touch: Touch) -> None:
        if self._from:
            self.drop(touch)
        elif self.canvas.codes_at(touch.point):
            self._from = touch

    def drop(self, touch: Touch) -> None:
        ones, others = (self.canvas.codes_at(one.point) for one in (self._from or touch, touch))
        self.reset()
        if ones and others and ones != others:
            document, before = self.document, len(self.document.plan.links)
            document.edit(_("Link"), partial(attributes.toggle_link, ones=ones, others=others))
            one, other = (
                plan.provinces[plan.sectors[codes[0]].province or ""].name if self.canvas.stands_for else codes[0]
                for plan, codes in ((document.plan, ones), (document.plan, others))
            )
            if len(document.plan.links) > before:
                document.told.emit(_("{one} and {other} are linked now.", one=one, other=other), "good")
            else:
                document.told.emit(_("{one} and {other} are no longer linked.", one=one, other=other), "good")

    def paint(self, painter: QPainter) -> None:
        if self._from:
            self.paint_line(painter, [self.canvas.pixel_of(one.point) for one in (self._from, self._to or self._from)])
            self.paint_dots(painter, [self._from.point], 5, solid=True)


class Label(Tool):
    cursor = Qt.CursorShape.OpenHandCursor

    def hint(self) -> str:
        if self.document.plan.is_graph:
            return _("Drag a sector to move it.")
        return _("Drag a label to move it; its sector's tokens go with it. A double click puts it back.")

    def reset(self) -> bool:
        self._code: str | None = None
        self._grip: Point = (0, 0)  # from the mouse to the label
        self._place: Point | None = None
        return False

    def _label_at(self, touch: Touch) -> str | None:
        canvas, plan = self.canvas, self.document.plan
        under = canvas.codes_at(touch.point)
        far = {
            code: (canvas.pixel_of(plan.place_of(code)) - touch.pixel).manhattanLength()
            for code in (*canvas.outlines.mesh.near(shapely.Point(touch.point), 3 * canvas.reach), *plan.labels)
        }
        nearest = min(far, key=lambda code: far[code], default=None)
        return nearest if nearest and far[nearest] < 3 * REACH else next(iter(under), None)

    def press(self, touch: Touch) -> bool:
        self._code = self._label_at(touch)
        if self._code:
            x, y = self.document.plan.place_of(self._code)
            self._grip = x - touch.point[0], y - touch.point[1]
        return self._code is not None

    def drag(self, touch: Touch) -> None:
        self._place = touch.point[0] + self._grip[0], touch.point[1] + self._grip[1]

    def drop(self, touch: Touch) -> None:
        self.drag(touch)
        code, place = self._code or "", self._place
        self.document.edit(_("Move a label"), partial(attributes.place_label, code=code, place=place))
        self.reset()

    def click(self, touch: Touch) -> None:
        self.document.choose(filter(None, [self._label_at(touch)]))

    def double_click(self, touch: Touch) -> None:
        if code := self._label_at(touch):
            self.document.edit(_("Move a label"), partial(attributes.place_label, code=code, place=None))

    def paint(self, painter: QPainter) -> None:
        if self._code and self._place:
            start, end = map(self.canvas.pixel_of, (self.document.plan.place_of(self._code), self._place))
            self.paint_line(painter, [start, end], (2, 3))
            self.paint_dots(painter, [self._place], 4, solid=True)
            box = QRectF(end.x(), end.y() - 21, 0, 14)
            write_centred(painter, box, self._code, font(12, bold=True), self.inks.wash)


class MovePicture(Tool):
    cursor = Qt.CursorShape.SizeAllCursor
    needs_shapes = True

    def hint(self) -> str:
        if self.document.plan.backdrop:
            return _("Drag the picture to move it, or a corner to change its size. It is stored with the map.")
        return _("Choose a picture to trace over. It is stored with the map.")

    def reset(self) -> bool:
        self._extent: Extent | None = None
        return False

    def _corners(self) -> list[Point]:
        backdrop = self.document.plan.backdrop
        if backdrop is None:
            return []
        west, south, east, north = self._extent or backdrop.extent
        return [(west, south), (east, south), (east, north), (west, north)]

    def press(self, touch: Touch) -> bool:
        corners = self._corners()
        held = (n for n, corner in enumerate(corners) if math.dist(corner, touch.point) < 2 * self.canvas.reach)
        self._start, self._pivot = touch.point, next((corners[n - 2] for n in held), None)
        return bool(corners and (self._pivot or shapely.Polygon(corners).contains(shapely.Point(touch.point))))

    def drag(self, touch: Touch) -> None:
        self._extent = None
        corners, (x, y) = self._corners()[::2], self._pivot or self._start
        if self._pivot:
            scale = max(0.05, math.dist(self._pivot, touch.point) / math.dist(self._pivot, self._start))
            (west, south), (east, north) = ((x + (cx - x) * scale, y + (cy - y) * scale) for cx, cy in corners)
        else:
            (west, south), (east, north) = ((cx + touch.point[0] - x, cy + touch.point[1] - y) for cx, cy in corners)
        self._extent = west, south, east, north

    def drop(self, touch: Touch) -> None:
        self.drag(touch)
        if (backdrop := self.document.plan.backdrop) and self._extent:
            self.document.edit(_("Picture"), partial(with_backdrop, backdrop=Backdrop(backdrop.data, self._extent)))

    def paint(self, painter: QPainter) -> None:
        if corners := self._corners():
            pixels = [self.canvas.pixel_of(corner) for corner in corners]
            if self._extent:
                painter.setOpacity(0.5)
                painter.drawImage(QRectF(pixels[3], pixels[1]), self.canvas.outlines.picture)
                painter.setOpacity(1)
            self.paint_line(painter, [*pixels, pixels[0]], (3, 3))
            self.paint_dots(painter, corners, 6)


def with_backdrop(plan: Plan, backdrop: Backdrop | None) -> Plan:
    return replace(plan, backdrop=backdrop)
