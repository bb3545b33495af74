"""Lays a whole map out for an export: at a chosen size, with its title above and its legend below."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import elided, font, width_of, write_centred
from voevoda.painting.inks import DAY, pen, province_colour, state_restored
from voevoda.painting.legend import BaseLegend, Symbol, line_symbol
from voevoda.painting.map.backdrop import look_of, with_surround
from voevoda.painting.map.bare import bare_content
from voevoda.painting.map.cells import Cells
from voevoda.painting.map.content import MapStyle
from voevoda.painting.map.ground import paint_ground
from voevoda.painting.map.labels import paint_labels, place_labels
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.painting.map.province_names import paint_province_names, place_province_names
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.terrain_symbols import paint_ford, paint_mountains
from voevoda.painting.symbols import paint_emblem, paint_fort

SHEETS = {"A5": (148, 210), "A4": (210, 297), "A3": (297, 420), "A2": (420, 594), "A1": (594, 841), "A0": (841, 1189)}

_COUNTY_SIZE = 115  # across a usual county, which leaves space for its name
_MARGIN = 12
_TITLE_SIZE = 0.032  # as a share of the sheet's width
_SMALLEST_TITLE = 14
_TITLE_BAND = 1.7  # as a share of the title's size
_LEGEND_WIDTH = 900  # on a wider sheet the legend is enlarged
_MOST_PROVINCES = 60  # in a legend
_MOST_LEGEND = 0.4  # of a sheet's chosen height

# The limits of a PNG.
_SHARPEST = 2.0  # its pixels for each of a screen's, if no size is chosen
_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 16_000
_SHORTEST_SIDE = 200
_SHEET_DOTS_PER_INCH = 300  # fewer on a sheet that would have too many pixels
_MM_PER_INCH = 25.4


class ExportOptions(NamedTuple):
    """What the master asks of an exported map."""

    title: str = ""
    legend: bool = False
    province_names: bool = False
    size: str = ""  # "3000", "3000x2000" or "A3"; with none, every county has room for its name
    drawn: bool = False  # even if the map's picture is its look


class MapSheet:
    """A map's export. It is painted in units of its own, each of which is `pixel_ratio` pixels."""

    def __init__(
        self, editable_map: EditableMap, options: ExportOptions, capital_fort: int, *, is_vector: bool = False
    ) -> None:
        """A size that cannot be made is refused. A vector drawing of no chosen size has no limits."""
        self._options = options
        self._title = " ".join(options.title.split())
        self._outlines = MeshOutlines(editable_map)
        self._content = bare_content(editable_map, capital_fort)
        self._has_picture = not options.drawn and look_of(self._outlines, DAY) is not None
        self._bounds = with_surround(self._outlines) if self._has_picture else self._outlines.bounds
        self.millimetres: QSizeF | None = None  # if a sheet of paper is chosen

        roomy = self._bounds.size() * (_COUNTY_SIZE / self._outlines.county_size)
        if options.size.strip():
            self._take_size(options.size.strip(), self._size_around(roomy))
        else:
            ratio = 1 if is_vector else min(_SHARPEST, _room_to_grow(roomy))
            self.pixel_ratio: float = max(1, ratio)
            self.size = self._size_around(roomy * min(1, ratio))  # the map shrinks, and not its lettering

    def _size_around(self, map_size: QSizeF) -> QSizeF:
        width = map_size.width() + 2 * _MARGIN
        bands = self._title_height(width) + self._legend_height(width)
        return QSizeF(width, map_size.height() + 2 * _MARGIN + bands)

    def _take_size(self, text: str, roomy: QSizeF) -> None:
        if sheet := SHEETS.get(text.upper().replace("\N{CYRILLIC CAPITAL LETTER A}", "A")):
            upright = QSizeF(*sheet)
            self.millimetres = upright.transposed() if roomy.width() > roomy.height() else upright
            ratio = min(_SHEET_DOTS_PER_INCH / _MM_PER_INCH, _room_to_grow(self.millimetres))
            pixels = self.millimetres * ratio
            least_ratio = ratio * _MM_PER_INCH / 96  # so that the lettering is printed no smaller than in a report
        else:
            pixels = self._pixels_of(text, roomy)
            least_ratio = 1
        self.pixel_ratio = max(
            least_ratio, roomy.scaled(pixels, Qt.AspectRatioMode.KeepAspectRatio).width() / roomy.width()
        )
        self.size = pixels / self.pixel_ratio

    def _pixels_of(self, text: str, roomy: QSizeF) -> QSizeF:
        match = re.fullmatch(r"([0-9]{1,9})(?: *[xх×*] *([0-9]{1,9}))?", text.lower())
        if not match:
            raise RefusalError(
                _(
                    "“{size}” is not a size. Write a width in pixels, such as 3000; "
                    "or 3000x2000; or a sheet, from A5 to A0.",
                    size=excerpt(text),
                )
            )
        width = int(match[1])
        if match[2]:
            height = float(match[2])
        elif width >= roomy.width():
            height = width * roomy.height() / roomy.width()
        else:
            inner_width = max(1, width - 2 * _MARGIN)
            height = self._size_around(self._bounds.size() * (inner_width / self._bounds.width())).height()
        pixels = QSizeF(width, max(1, round(height)))
        if min(width, int(match[2] or width)) < _SHORTEST_SIDE or _room_to_grow(pixels) < 1:
            raise RefusalError(
                _(
                    "The size {width}×{height} cannot be made. "
                    "A side has from {least} to {most} pixels, and the whole at most {millions} million.",
                    width=width,
                    height=round(height),
                    least=_SHORTEST_SIDE,
                    most=_LONGEST_SIDE,
                    millions=_MOST_PIXELS // 10**6,
                )
            )
        return pixels

    # The title and the legend

    def _title_height(self, width: float) -> float:
        return _TITLE_BAND * max(_SMALLEST_TITLE, _TITLE_SIZE * width) if self._title else 0

    def _legend(self, width: float) -> tuple[BaseLegend, float]:
        """Return the legend for a sheet of this width, and how much it is enlarged."""
        enlargement = max(1, width / _LEGEND_WIDTH)
        return BaseLegend(self._symbols(), (width - 2 * _MARGIN) / enlargement, DAY), enlargement

    def _legend_height(self, width: float) -> float:
        if not self._options.legend:
            return 0
        legend, enlargement = self._legend(width)
        return legend.height * enlargement + _MARGIN

    def _symbols(self) -> Iterator[Symbol]:
        """Yield only what is on this map."""
        editable_map = self._outlines.editable_map
        if not self._has_picture:  # a picture keeps the artist's colours
            provinces = [province for key, province in editable_map.provinces.items() if editable_map.counties_of[key]]
            for province in provinces[:_MOST_PROVINCES]:
                yield Symbol(20, partial(_paint_swatch, province_colour(DAY, province.colour)), str(province.name))
            if any(sector.sea for sector in editable_map.sectors.values()):
                yield Symbol(20, partial(_paint_swatch, QColor(DAY.sea)), _("sea"))
        if editable_map.capitals:
            yield Symbol(
                12, lambda painter, box: paint_emblem(painter, box.center(), 11, "star", DAY.text), _("capital")
            )
        if forts := [county.fort for county in self._content.counties.values() if county.fort]:
            yield Symbol(14, partial(paint_fort, strength=forts[0], inks=DAY), _("fort"))
        if self._outlines.bridges and not editable_map.is_graph:
            yield line_symbol(paint_ford, DAY, _("ford"))
        if editable_map.barriers:
            yield line_symbol(paint_mountains, DAY, _("no way across"))

    # Painting

    def paint(self, painter: QPainter) -> None:
        """Paint the whole sheet. The title, the map and the legend stay together in its middle."""
        sheet = QRectF(QPointF(), self.size)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(sheet, QColor("white"))
        above = min(self._title_height(sheet.width()), sheet.height() / 4)
        below = min(self._legend_height(sheet.width()), _MOST_LEGEND * sheet.height())
        space = sheet.adjusted(_MARGIN, _MARGIN + above, -_MARGIN, -_MARGIN - below)
        camera = Camera.fitting(self._bounds, space)
        box = camera.transform.mapRect(self._bounds)
        self._paint_map(painter, camera, box if self._has_picture else sheet)
        if above:
            self._paint_title(painter, QRectF(space.left(), box.top() - above - _MARGIN / 2, space.width(), above))
        if below:
            self._paint_legend(painter, QRectF(box.left(), box.bottom() + _MARGIN, box.width(), below - _MARGIN))

    def _paint_map(self, painter: QPainter, camera: Camera, frame: QRectF) -> None:
        style = MapStyle(letters_provinces=self._options.province_names)
        scene = Scene(self._outlines, self._content, camera, frame, DAY, style=style)
        with state_restored(painter):
            if self._has_picture:
                scene = scene.over_picture()
                painter.setClipRect(frame)
            paint_ground(painter, scene)
            cells = Cells(scene)
            labels = place_labels(scene, cells)
            paint_labels(painter, scene, labels)
            paint_province_names(painter, scene, place_province_names(scene, cells, labels))

    def _paint_title(self, painter: QPainter, band: QRectF) -> None:
        size = round(band.height() / _TITLE_BAND)
        fitting = int(0.98 * size * band.width() / max(1, width_of(self._title, font(size, bold=True))))
        typeface = font(max(_SMALLEST_TITLE, min(size, fitting)), bold=True)
        write_centred(painter, band, elided(self._title, typeface, band.width()), typeface, DAY.text)

    def _paint_legend(self, painter: QPainter, band: QRectF) -> None:
        """Paint the legend under the map, smaller than was meant if it does not fit."""
        _legend, enlargement = self._legend(self.size.width())
        legend = BaseLegend(self._symbols(), band.width() / enlargement, DAY)
        while legend.height * enlargement > band.height() + 1 and enlargement > 0.2:
            enlargement *= 0.95
            legend = BaseLegend(self._symbols(), band.width() / enlargement, DAY)
        with state_restored(painter):
            painter.translate(band.topLeft())
            painter.scale(enlargement, enlargement)
            legend.paint(painter, QPointF())


def _room_to_grow(size: QSizeF) -> float:
    """Return how many times longer its sides may be within the limits of a PNG."""
    by_area: float = (_MOST_PIXELS / size.width() / size.height()) ** 0.5
    return min(by_area, _LONGEST_SIDE / max(size.width(), size.height()))


def _paint_swatch(colour: QColor, painter: QPainter, box: QRectF) -> None:
    painter.setPen(pen(DAY.province_line, 0.8))
    painter.setBrush(colour)
    painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 2, 2)
