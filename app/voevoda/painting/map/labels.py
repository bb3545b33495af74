"""Places and paints codes, names, holders' shields and forts. No label's place ever depends on a token."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from voevoda.base import progress
from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.inks import faded
from voevoda.painting.map.cells import CELL, Cells, Shape, cells_for, nearest_room
from voevoda.painting.map.names import ways_to_write
from voevoda.painting.map.scene import Scene
from voevoda.painting.occupied_space import OccupiedSpace, box_of
from voevoda.painting.symbols import paint_emblem, paint_fort, paint_item, paint_shield

Part = Literal["shield", "code", "note", "fort", "capital", "warning", "items"]

# Each is the size of a usual county, as it is shown.
SMALLEST_LABELLED = 16
SMALLEST_NAMED = 44
_SMALLEST_WITH_MONO_SHIELDS = 75
_SMALLEST_WITH_LARGE_NAMES = 110

_ROW_HEIGHT = 14
_NAME_HEIGHT = 11  # of each line
_NAME_OVERHANG = 0.1  # how much of a name's width may be over its sector's border, at each end
_FURTHEST_NAME_SHIFT = 12  # sideways from under its code
_WORKS_SIDE = 13
_MOST_WORKS = 6  # that are pictured under a label
_MAP_MARGIN = 2
_PLATE_OPACITY = 0.78  # under a label on a picture
# The shifts that are tried, in this order, until a label covers no other.
_SHIFTS_DOWN = (0, 7, -7, 15, -15)
_SHIFTS_RIGHT = (0, -4, 4, -8, 8)
_MOST_ITEMS_NAMED = 2  # more are only counted


class Lettering(NamedTuple):
    """A name as it is written on the map."""

    box: QRectF
    lines: tuple[str, ...]
    typeface: QFont


class Label(NamedTuple):
    """A sector's row of code and symbols, with its name below if that fits into the sector."""

    code: str
    row: QRectF
    parts: dict[Part, float]  # what stands in the row, with the width of each
    name: Lettering | None = None
    works: QRectF | None = None  # the pictures of its enterprises, which take the name's place

    @property
    def boxes(self) -> list[QRectF]:
        """The box of the row, and that of the name or the enterprises under it."""
        under = self.name.box if self.name else self.works
        return [self.row, under] if under else [self.row]

    @property
    def box(self) -> QRectF:
        """The bounds of all that."""
        return self.row | self.boxes[-1]


class _LabelSpace:
    """Hands out free boxes between the left and right edges of the map."""

    def __init__(self, sheet: QRectF, kept: Iterable[Label]) -> None:
        self._occupied = OccupiedSpace()
        self._west = sheet.left() + _MAP_MARGIN
        self._east = sheet.right() - _MAP_MARGIN
        for label in kept:
            for box in label.boxes:
                self._occupied.take(box_of(box))

    def claim_near(self, middle: float, top: float, width: float) -> QRectF | None:
        """Take a row's box at or near this place, if one is free."""
        for down, right in product(_SHIFTS_DOWN, _SHIFTS_RIGHT):
            left = min(max(middle - width / 2 + right, self._west), self._east - width)
            box = QRectF(left, top + down, width, _ROW_HEIGHT)
            if self.claim(box):
                return box
        return None

    def claim(self, box: QRectF) -> bool:
        """Take this very box, and return whether it was free."""
        edges = box_of(box)
        is_on_sheet = self._west - _MAP_MARGIN <= box.left() and box.right() <= self._east + _MAP_MARGIN
        if not is_on_sheet or self._occupied.overlapping(edges):
            return False
        self._occupied.take(edges)
        return True


def place_labels(
    scene: Scene, cells: Cells, kept: Sequence[Label] = (), *, named: bool = True, sheet: QRectF | None = None
) -> list[Label]:
    """Return the kept labels, and new ones for the other sectors in sight, inside the sheet or else the map.

    A label that would collide is left out. Capitals go first, and every code goes before any name.
    """
    if scene.county_size < SMALLEST_LABELLED:
        return []
    named = named and scene.county_size >= SMALLEST_NAMED and (scene.look is None or scene.look.names)
    if scene.style.letters_provinces and scene.county_size < _SMALLEST_WITH_LARGE_NAMES:
        named = False  # they would be written over the provinces' names
    if sheet is None:
        sheet = scene.sheet
    space = _LabelSpace(sheet, kept)
    highest = sheet.top() + _MAP_MARGIN
    labels = []
    for code in progress.track(_sectors_to_label(scene, kept)):
        anchor = scene.anchor(code)
        parts = _parts_of(scene, code)
        top = max(anchor.y() - _rise_above_anchor(scene, code, named=named), highest)
        if row := space.claim_near(anchor.x(), top, sum(parts.values())):
            labels.append(Label(code, row, parts))
    if scene.style.shows_works:
        labels = [label._replace(works=_place_works(scene, label, space)) for label in labels]
    if named:
        labels = [
            label if label.works else label._replace(name=_place_name(scene, cells, label, space)) for label in labels
        ]
    return [*kept, *labels]


def _sectors_to_label(scene: Scene, kept: Sequence[Label]) -> list[str]:
    passed_over = scene.walls | {label.code for label in kept}
    capitals = scene.outlines.capitals
    codes = [code for code in scene.outlines.sectors_in(scene.frame_on_map) if code not in passed_over]
    return sorted(codes, key=lambda code: code not in capitals)


def _rise_above_anchor(scene: Scene, code: str, *, named: bool) -> int:
    """Leave the space below the anchor to tokens. On a map with no game, centre the label."""
    if scene.content.factions:
        return 19 if named else 11
    return 13 if named and scene.outlines.sectors[code].name else 7


def _works_of(scene: Scene, code: str) -> tuple[str, ...]:
    county = scene.content.counties.get(code)
    return county.works[:_MOST_WORKS] if county else ()


def _place_works(scene: Scene, label: Label, space: _LabelSpace) -> QRectF | None:
    width = _WORKS_SIDE * len(_works_of(scene, label.code))
    box = QRectF(label.row.center().x() - width / 2, label.row.bottom() + 1, width, _WORKS_SIDE)
    return box if width and space.claim(box) else None


def _place_name(scene: Scene, cells: Cells, label: Label, space: _LabelSpace) -> Lettering | None:
    """Return a sector's name under its row, narrowed or broken if it must be to stay inside the sector."""
    sector = scene.outlines.sectors[label.code]
    if not sector.name:
        return None
    size = 11 if scene.county_size < _SMALLEST_WITH_LARGE_NAMES else 13
    for lines, narrow in product(ways_to_write(str(sector.name)), (False, True)):
        typeface = font(size, italic=sector.sea, narrow=narrow)
        width = max(width_of(line, typeface) for line in lines) + 2
        height = len(lines) * _NAME_HEIGHT * size / 11
        box = QRectF(label.row.center().x() - width / 2, label.row.bottom(), width, height)
        inside = _shifted_into(cells, label.code, box)
        if inside and space.claim(inside):
            return Lettering(inside, lines, typeface)
    return None


def _shifted_into(cells: Cells, sector: str, box: QRectF) -> QRectF | None:
    """Return a name's box, moved sideways as little as it must be to lie in its sector, or None if it cannot."""
    window = cells.window_over(box.adjusted(-_FURTHEST_NAME_SHIFT, 0, _FURTHEST_NAME_SHIFT, 0))
    width = cells_for(box.width())
    if window.height < box.height() / CELL:
        return None
    shape = Shape(width, window.height, overhang_x=round(width * _NAME_OVERHANG), overhang_y=1)
    column, _row = cells.cell_at(box.center())
    everywhere = ((1 << window.width) - 1,) * window.height
    corner = nearest_room(everywhere, cells.in_sector(sector, window), shape, (column - window.left, 0))
    if corner is None:
        return None
    middle = cells.box_of(window._replace(left=window.left + corner[0], width=width)).center()
    return box.translated(middle.x() - box.center().x(), 0)


def labels_still_fit(scene: Scene, labels: list[Label], changed: list[str]) -> bool:
    """Return whether the labels keep their places, now that these counties have changed."""
    if scene.style.shows_works:
        return False
    old_parts = {label.code: label.parts for label in labels}
    return all(old_parts.get(code) == _parts_of(scene, code) for code in changed)


def _items_caption(scene: Scene, code: str) -> str:
    items = scene.content.items.get(code, ())
    return " ".join(items) if len(items) <= _MOST_ITEMS_NAMED else f"×{len(items)}"


def _parts_of(scene: Scene, code: str) -> dict[Part, float]:
    """Return what stands in a sector's row, from left to right, with the width of each part."""
    county = scene.content.counties.get(code)
    # On a small mono map the hatches are enough, and shields would be taken for tokens.
    has_shields = not scene.inks.mono or scene.county_size >= _SMALLEST_WITH_MONO_SHIELDS
    if scene.style.fills_by_holder and scene.county_size < SMALLEST_NAMED:
        has_shields = False  # the colour tells the holder, and the tokens need the room
    parts: dict[Part, float] = {}
    if county and county.holder and has_shields:
        parts["shield"] = 15.0
    parts["code"] = width_of(code, font(12, bold=True)) + 2
    if county and county.note:
        parts["note"] = width_of(county.note, font(11)) + 2
    if county and county.fort:
        parts["fort"] = width_of(str(county.fort), font(11, bold=True)) + 7
    if code in scene.outlines.capitals:
        parts["capital"] = 11
    if county and county.has_warning:
        parts["warning"] = 14
    if items := _items_caption(scene, code):
        parts["items"] = 12 + width_of(items, font(11))
    return parts


def paint_labels(painter: QPainter, scene: Scene, labels: list[Label]) -> None:
    """Paint labels that have been placed."""
    if scene.inks.mono or scene.look:
        _clear_ground(painter, scene, labels)
    for label in labels:
        _paint_row(painter, scene, label)
        if label.name:
            sector = scene.outlines.sectors[label.code]
            ink = scene.inks.sea_text if sector.sea else scene.inks.faint_text
            paint_lettering(painter, label.name, ink)
        if label.works:
            for number, picture in enumerate(_works_of(scene, label.code)):
                middle = label.works.topLeft() + QPointF(number + 0.5, 0.5) * _WORKS_SIDE
                paint_emblem(painter, middle, _WORKS_SIDE - 1, picture, scene.inks.text)


def paint_lettering(painter: QPainter, name: Lettering, ink: str) -> None:
    """Paint a name in its box."""
    box = name.box
    line_height = box.height() / len(name.lines)
    for number, text in enumerate(name.lines):
        line = QRectF(box.left(), box.top() + number * line_height, box.width(), line_height)
        write_centred(painter, line, text, name.typeface, ink)


def _clear_ground(painter: QPainter, scene: Scene, labels: list[Label]) -> None:
    """Paint bare ground under the labels, or hatches, arrows or the artist's lines would run through the letters."""
    painter.setPen(Qt.PenStyle.NoPen)
    for label in labels:
        if scene.inks.mono:
            painter.setBrush(QColor(scene.inks.sea if scene.outlines.sectors[label.code].sea else "white"))
        else:
            painter.setBrush(faded(scene.inks.halo, _PLATE_OPACITY))
        painter.drawRoundedRect(label.row.adjusted(-1.5, -1, 0.5, 1), 3, 3)
        if label.name:
            painter.drawRoundedRect(label.name.box, 3, 3)
        if label.works:
            painter.drawRoundedRect(label.works, 3, 3)


def _paint_row(painter: QPainter, scene: Scene, label: Label) -> None:
    county = scene.content.counties.get(label.code)
    inks = scene.inks
    x = label.row.left()
    y = label.row.center().y()
    for part, width in label.parts.items():
        match part:
            case "shield" if county and county.holder:
                paint_shield(painter, QRectF(x, y - 7, 13, 14.5), scene.content.factions[county.holder])
            case "code":
                write(painter, x, y, label.code, font(12, bold=True), inks.text if county else inks.sea_text)
            case "note" if county:
                write(painter, x, y, county.note, font(11), inks.text)
            case "fort" if county:
                paint_fort(painter, QRectF(x, y - 8, width - 1, 14), county.fort, inks)
            case "capital":
                paint_emblem(painter, QPointF(x + 5.5, y - 0.5), 11, "star", inks.text)
            case "warning":
                write(painter, x + 1, y, "⚠", font(12, bold=True), inks.danger)
            case "items":
                paint_item(painter, QPointF(x + 6, y), inks)
                write(painter, x + 12, y, _items_caption(scene, label.code), font(11), inks.text)
        x += width
