"""Letters each province's name across its land, between the labels of its counties."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from voevoda.painting.fonts import font, width_of
from voevoda.painting.inks import faded
from voevoda.painting.map.cells import Cells, FreeCells, Shape, Window, cells_for, nearest_room
from voevoda.painting.map.labels import SMALLEST_LABELLED, Label, Lettering, paint_lettering
from voevoda.painting.map.names import ways_to_write
from voevoda.painting.map.political import middle_of
from voevoda.painting.map.scene import Scene

_SIZES = (26, 20, 16, 13, 11)  # of the type; the first that fits is taken
_LARGEST_SIZE = 0.3  # as a share of a usual county's
_LETTER_SPACING = 0.12  # of the type's size
_PLATE_OPACITY = 0.6  # under a name on a picture
_OVERHANG = 0.08  # how much of a name's width may be over the province's border, at each end


def place_province_names(scene: Scene, cells: Cells, labels: Sequence[Label]) -> list[Lettering]:
    """Return the names of the provinces in sight, each as large as fits near its middle, clear of these labels."""
    if not scene.style.letters_provinces or scene.county_size < SMALLEST_LABELLED:
        return []
    free = FreeCells.all_of(cells)
    for label in labels:
        for box in label.boxes:
            free.take(cells.window_over(box))
    counties: dict[str, list[str]] = defaultdict(list)
    for code in scene.outlines.sectors_in(scene.frame_on_map):
        sector = scene.outlines.sectors[code]
        if sector.province and not sector.sea:
            counties[sector.province].append(code)
    names = []
    for key, codes in sorted(counties.items()):
        if name := _place_name(scene, cells, free, str(scene.outlines.provinces[key].name), codes):
            free.take(cells.window_over(name.box))
            names.append(name)
    return names


def _place_name(scene: Scene, cells: Cells, free: FreeCells, name: str, counties: list[str]) -> Lettering | None:
    bounds = QRectF()
    for code in counties:
        bounds |= scene.sector_bounds(code)
    window = cells.window_over(bounds)
    inside = cells.in_any_of(counties, window)
    anchors = [scene.anchor(code) for code in counties]
    column, row = cells.cell_at(middle_of(anchors))
    middle = (column - window.left, row - window.top)
    sizes = [size for size in _SIZES if size <= _LARGEST_SIZE * scene.county_size] or _SIZES[-1:]
    for size, lines in product(sizes, ways_to_write(name.upper()) if name else ()):
        typeface = QFont(font(size, bold=True))
        typeface.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, _LETTER_SPACING * size)
        width = cells_for(max(width_of(line, typeface) for line in lines))
        shape = Shape(width, cells_for(size * len(lines)), overhang_x=round(width * _OVERHANG), overhang_y=1)
        if corner := nearest_room(free.within(window), inside, shape, middle):
            taken = Window(window.left + corner[0], window.top + corner[1], shape.width, shape.height)
            return Lettering(cells.box_of(taken), lines, typeface)
    return None


def paint_province_names(painter: QPainter, scene: Scene, names: Sequence[Lettering]) -> None:
    """Paint names that have been placed."""
    for name in names:
        if scene.look:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(scene.inks.halo, _PLATE_OPACITY))
            painter.drawRoundedRect(name.box.adjusted(-3, -1, 2, 1), 4, 4)
        paint_lettering(painter, name, scene.inks.province_line)
