"""Draws on the map where a trial's battles fall, which counties change hands, and which nobody visits."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from voevoda.base.language import _
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.inks import blend, faded, pen, state_restored
from voevoda.painting.legend import BaseLegend, Symbol
from voevoda.painting.map.content import POLITICAL
from voevoda.painting.map.framing import without_open_sea
from voevoda.painting.map.ground import paint_ground
from voevoda.painting.map.outlines import Outlines
from voevoda.painting.map.political import counties_by_holder, heart_of, paint_holdings
from voevoda.painting.map.scene import Scene
from voevoda.painting.symbols import paint_shield
from voevoda.war.painting.map_content import content_of
from voevoda.war.painting.trials.drawing import SMALL_TYPE, TITLE_TYPE, ChartInks
from voevoda.war.text.trials.content import MapChart, MapRun
from voevoda.war.text.trials.wording import decimal

_GAP = 12
_CAPTION_HEIGHT = 20
_TALLEST = 0.53  # as a share of the chart's width; two such maps fit a page
_TALLEST_CROWDED = 1.05
# Each is the size of a usual county.
_LARGEST_COUNTY = 90
_SMALLEST_ROOMY = 38
_SMALLEST_WITH_CODES = 24

# The steps of the scale are round numbers of times in a game.
_ROUND_COUNTS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 100)
_OPACITIES = (0.1, 0.3, 0.54, 0.82)  # of a county's wash, at each step
_SWATCH_WIDTH = 20
_SAMPLE_DISCS = (0.06, 0.3, 0.9)  # in the key, as shares of the most battles
_LARGEST_DISC = 40
_STRIPE_GAP = 6
_STRIPE_WIDTH = 1
_SEA_TINT = 0.45
_SHIELD = QRectF(-15, -14, 13, 15)  # from a county's anchor


def _scale_steps(counts: list[float]) -> list[float]:
    """Return the round numbers between a scale's levels. Only a few of the counts reach the highest."""
    high = sorted(counts)[len(counts) * 19 // 20] if counts else 0
    steps = len(_OPACITIES) - 1
    step = min(_ROUND_COUNTS, key=lambda count: abs(steps * count - high))
    return [round(step * number, 2) for number in range(1, steps + 1)]


class MapDrawing:
    """The map of each run, side by side on one scale, with a key below."""

    def __init__(self, chart: MapChart, outlines: Sequence[Outlines], width: float, inks: ChartInks) -> None:
        self._chart = chart
        self._inks = inks
        self._top = _CAPTION_HEIGHT if len(chart.runs) > 1 else 2
        pitch = (width + _GAP) / len(chart.runs)
        self._scenes = [
            self._scene_of(run, run_outlines, QRectF(number * pitch, self._top, pitch - _GAP, width))
            for number, (run, run_outlines) in enumerate(zip(chart.runs, outlines, strict=True))
        ]
        counts = [count for run in chart.runs for count in run.per_game.values()]
        self._most = max(counts, default=0)
        self._steps = _scale_steps(counts)
        self._disc = min(_LARGEST_DISC, *(scene.county_size for scene in self._scenes))

        key_inks = inks.map._replace(text=inks.text)
        self._scale_key = BaseLegend(self._scale_symbols(), width, key_inks)
        self._shields_key = BaseLegend(self._shield_symbols(), width, key_inks)
        self._scale_top = max(scene.frame.bottom() for scene in self._scenes) + _GAP
        self._shields_top = self._scale_top + self._scale_key.height + (_GAP if chart.subject == "battles" else 0)
        self.size = QSizeF(width, self._shields_top + self._shields_key.height)

    def _scene_of(self, run: MapRun, outlines: Outlines, room: QRectF) -> Scene:
        """Fit a map to the top of a box that is as tall as the chart is wide. A crowded one takes more of it."""
        bounds = without_open_sea(outlines)
        largest_scale = _LARGEST_COUNTY / outlines.county_size
        for tallest in (_TALLEST, _TALLEST_CROWDED):
            space = QRectF(0, 0, room.width(), tallest * room.height())
            scale = Camera.fitting(bounds, space, largest_scale).scale
            if scale * outlines.county_size >= _SMALLEST_ROOMY:
                break
        frame = QRectF(room.topLeft(), bounds.size() * scale)
        frame.translate((room.width() - frame.width()) / 2, 0)
        camera = Camera.fitting(bounds, frame, largest_scale)
        # In black and white, the usual sea would be as dark as a county that changes hands.
        inks = self._inks.map._replace(sea=blend(self._inks.page, self._inks.map.sea, _SEA_TINT).name(), shallows=())
        return Scene(outlines, content_of(run.view), camera, frame, inks, style=POLITICAL)

    def _scale_symbols(self) -> Iterator[Symbol]:
        is_of_battles = self._chart.subject == "battles"
        title = _("Battles in a game:") if is_of_battles else _("Captures in a game:")
        yield Symbol(0, lambda _painter, _box: None, title if self._most else f"{title} 0")
        if self._most:
            yield from self._disc_symbols() if is_of_battles else self._wash_symbols()
        if any(run.unvisited for run in self._chart.runs):
            yield Symbol(_SWATCH_WIDTH, partial(self._paint_swatch, level=None), _("nobody ever visits it"))

    def _disc_symbols(self) -> Iterator[Symbol]:
        for share in _SAMPLE_DISCS:
            count = float(f"{share * self._most:.1g}")
            yield Symbol(2 * self._radius(count) + 2, partial(self._paint_disc, count=count), decimal(count, places=6))

    def _wash_symbols(self) -> Iterator[Symbol]:
        steps = [decimal(step, places=2) for step in self._steps]
        captions = [f"< {steps[0]}", *(f"{low}–{high}" for low, high in pairwise(steps)), f"≥ {steps[-1]}"]
        for level, caption in enumerate(captions):
            yield Symbol(_SWATCH_WIDTH, partial(self._paint_swatch, level=level), caption)

    def _shield_symbols(self) -> Iterator[Symbol]:
        holders = {
            holder: scene.content.factions[holder]
            for scene in self._scenes
            for holder in counties_by_holder(scene.content)
        }
        for faction in holders.values():
            yield Symbol(_SHIELD.width(), partial(paint_shield, faction=faction), str(faction.name))

    def paint(self, painter: QPainter) -> None:
        for run, scene in zip(self._chart.runs, self._scenes, strict=True):
            caption_font = font(TITLE_TYPE, italic=True)
            write(painter, scene.frame.left(), self._top / 2, run.caption, caption_font, self._inks.text)
            with state_restored(painter):
                painter.setClipRect(scene.frame)
                paint_ground(painter, scene)
                if self._chart.subject == "battles":
                    paint_holdings(painter, scene)
                self._paint_counts(painter, run, scene)
                if scene.county_size >= _SMALLEST_WITH_CODES:
                    self._paint_codes(painter, scene)
                self._paint_shields(painter, scene)
        self._scale_key.paint(painter, QPointF(0, self._scale_top))
        self._shields_key.paint(painter, QPointF(0, self._shields_top))

    def _paint_counts(self, painter: QPainter, run: MapRun, scene: Scene) -> None:
        def area(code: str) -> QPainterPath:
            return scene.camera.transform.map(scene.outlines.area(code))

        for code, count in run.per_game.items():
            if self._chart.subject == "battles":
                self._paint_disc(painter, QRectF(scene.anchor(code), QSizeF(0, 0)), count)
            else:
                self._paint_wash(painter, area(code), bisect_right(self._steps, count))
        for code in run.unvisited:
            self._paint_hatch(painter, area(code))

    def _radius(self, count: float) -> float:
        """Return the radius of a disc whose area stands for so many battles."""
        return self._disc / 2 * math.sqrt(count / self._most)

    def _paint_disc(self, painter: QPainter, box: QRectF, count: float) -> None:
        radius = self._radius(count)
        painter.setPen(pen(self._inks.map.danger, 0.9))
        painter.setBrush(faded(self._inks.map.danger, 0.7))
        painter.drawEllipse(box.center(), radius, radius)

    def _paint_wash(self, painter: QPainter, area: QPainterPath, level: int) -> None:
        painter.fillPath(area, faded(self._inks.map.danger, _OPACITIES[level]))

    def _paint_hatch(self, painter: QPainter, area: QPainterPath) -> None:
        """Stripe an area with no clip, since Qt's SVG would keep that clip for all that is painted next."""
        box = area.boundingRect().adjusted(-1, -1, 1, 1)
        width = QPointF(_STRIPE_WIDTH, 0)
        stripes = QPainterPath()
        for offset in range(0, math.ceil(box.width() + box.height()), _STRIPE_GAP):
            top = box.topLeft() + QPointF(offset, 0)
            bottom = top + QPointF(-box.height(), box.height())
            stripes.addPolygon(QPolygonF([top, bottom, bottom + width, top + width, top]))
        painter.fillPath(stripes.intersected(area), QColor(self._inks.map.text))

    def _paint_swatch(self, painter: QPainter, box: QRectF, level: int | None) -> None:
        """Paint a piece of land for the key. With no level it is one that nobody visits."""
        area = QPainterPath()
        area.addRect(box)
        painter.fillPath(area, QColor(self._inks.map.land))
        if level is None:
            self._paint_hatch(painter, area)
        else:
            self._paint_wash(painter, area, level)
        painter.strokePath(area, pen(self._inks.map.county_line, 0.8))

    def _paint_shields(self, painter: QPainter, scene: Scene) -> None:
        """Paint each faction's shield in the middle of its land, and aside from that county's own mark."""
        for holder, counties in counties_by_holder(scene.content).items():
            anchors = [scene.anchor(code) for code in sorted(counties)]
            paint_shield(painter, _SHIELD.translated(heart_of(anchors)), scene.content.factions[holder])

    def _paint_codes(self, painter: QPainter, scene: Scene) -> None:
        """Write each sector's code on a plate of the bare ground, a little below its anchor."""
        inks = scene.inks
        typeface = font(SMALL_TYPE, narrow=scene.county_size < _SMALLEST_ROOMY)
        for code, sector in scene.outlines.sectors.items():
            width = width_of(code, typeface) + 3
            plate = QRectF(-width / 2, 3, width, 11).translated(scene.anchor(code))
            painter.fillRect(plate, faded(inks.sea if sector.sea else inks.land, 0.8))
            write_centred(painter, plate, code, typeface, inks.sea_text if sector.sea else inks.text)
