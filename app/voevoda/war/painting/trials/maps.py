"""Draws on the map where a trial's battles fall, which counties change hands, and which nobody visits."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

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
_TALLEST = 0.56  # as a share of the chart's width; two such maps fit a page
_TALLEST_CROWDED = 1.05
# Each is the size of a usual county.
_LARGEST_COUNTY = 90
_SMALLEST_ROOMY = 38
_SMALLEST_WITH_CODES = 24

# The steps of the scale are round numbers of times in a game.
_ROUND_COUNTS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 100)
_OPACITIES = (0.1, 0.3, 0.54, 0.82)  # of a county's wash, at each step
_DISC_SIZES = (0.16, 0.38, 0.64, 0.95)  # as a share of the largest
_LARGEST_DISC = 34
_HATCH_GAP = 5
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
        self._steps = _scale_steps([count for run in chart.runs for count in run.per_game.values()])
        self._disc = min(_LARGEST_DISC, *(0.85 * scene.county_size for scene in self._scenes))
        self._legend = BaseLegend(self._symbols(), width, inks.map._replace(text=inks.text))
        self._legend_top = max(scene.frame.bottom() for scene in self._scenes) + 6 + self._disc / 4
        self.size = QSizeF(width, self._legend_top + self._legend.height + self._disc / 4)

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

    def _symbols(self) -> Iterator[Symbol]:
        is_of_battles = self._chart.subject == "battles"
        title = _("Battles in a game:") if is_of_battles else _("Captures in a game:")
        if any(run.per_game for run in self._chart.runs):
            yield Symbol(0, lambda _painter, _box: None, title)
            steps = [decimal(step, places=2) for step in self._steps]
            captions = [f"< {steps[0]}", *(f"{low}–{high}" for low, high in pairwise(steps)), f"≥ {steps[-1]}"]
            for level, caption in enumerate(captions):
                if is_of_battles:
                    yield Symbol(self._disc * _DISC_SIZES[level] + 2, partial(self._paint_disc, level=level), caption)
                else:
                    yield Symbol(20, partial(self._paint_swatch, level=level), caption)
        else:
            yield Symbol(0, lambda _painter, _box: None, f"{title} 0")
        if any(run.unvisited for run in self._chart.runs):
            yield Symbol(20, partial(self._paint_swatch, level=None), _("nobody ever visits it"))
        if is_of_battles:
            factions = {key: faction for run in self._chart.runs for key, faction in run.view.factions.items()}
            holders = {holder for scene in self._scenes for holder in counties_by_holder(scene.content)}
            for key, faction in factions.items():
                if key in holders:
                    yield Symbol(13, partial(paint_shield, faction=faction), str(faction.name))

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
        self._legend.paint(painter, QPointF(0, self._legend_top))

    def _paint_counts(self, painter: QPainter, run: MapRun, scene: Scene) -> None:
        def area(code: str) -> QPainterPath:
            return scene.camera.transform.map(scene.outlines.area(code))

        for code, count in run.per_game.items():
            level = bisect_right(self._steps, count)
            if self._chart.subject == "battles":
                self._paint_disc(painter, QRectF(scene.anchor(code), QSizeF(0, 0)), level)
            else:
                self._paint_wash(painter, area(code), level)
        for code in run.unvisited:
            self._paint_hatch(painter, area(code))

    def _paint_disc(self, painter: QPainter, box: QRectF, level: int) -> None:
        radius = self._disc * _DISC_SIZES[level] / 2
        painter.setPen(pen(self._inks.map.danger, 0.9))
        painter.setBrush(faded(self._inks.map.danger, 0.7))
        painter.drawEllipse(box.center(), radius, radius)

    def _paint_wash(self, painter: QPainter, area: QPainterPath, level: int) -> None:
        painter.fillPath(area, faded(self._inks.map.danger, _OPACITIES[level]))

    def _paint_hatch(self, painter: QPainter, area: QPainterPath) -> None:
        """Rule an area with real lines. A hatched brush would become a picture in a PDF."""
        box = area.boundingRect()
        with state_restored(painter):
            painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
            painter.setPen(pen(self._inks.map.text, 0.7))
            for offset in range(0, math.ceil(box.width() + box.height()), _HATCH_GAP):
                x = box.left() + offset
                painter.drawLine(QLineF(x, box.top(), x - box.height(), box.bottom()))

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
