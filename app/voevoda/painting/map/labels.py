"""Places and paints codes, names, holders' shields and forts. No label's place ever depends on a token."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from voevoda.painting.fonts import font, width_of, write, write_centred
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
_NAME_HEIGHT = 12
_MAP_MARGIN = 2
# The shifts that are tried, in this order, until a label covers no other.
_SHIFTS_DOWN = (0, 7, -7, 15, -15)
_SHIFTS_RIGHT = (0, -4, 4, -8, 8)
_MOST_ITEMS_NAMED = 2  # more are only counted


class Label(NamedTuple):
    """A sector's row of code and symbols, with its name below if there is space for it."""

    code: str
    row: QRectF
    parts: dict[Part, float]  # what stands in the row, with the width of each
    name: QRectF | None = None

    @property
    def box(self) -> QRectF:
        """The bounds of both the row and the name."""
        return self.row | (self.name or QRectF())


def space_taken_by(labels: Iterable[Label], *, row_weight: float = 1, name_weight: float = 1) -> OccupiedSpace:
    """Return the space that these labels occupy."""
    space = OccupiedSpace()
    for label in labels:
        space.take(box_of(label.row), row_weight)
        if label.name:
            space.take(box_of(label.name), name_weight)
    return space


class _LabelSpace:
    """Hands out free boxes between the left and right edges of the map."""

    def __init__(self, sheet: QRectF, kept: Iterable[Label]) -> None:
        self._occupied = space_taken_by(kept)
        self._west = sheet.left() + _MAP_MARGIN
        self._east = sheet.right() - _MAP_MARGIN

    def claim(
        self, middle: float, top: float, width: float, height: float, shifts_down: Sequence[int] = (0,)
    ) -> QRectF | None:
        """Take a box at or near this place, if one is free."""
        for down, right in product(shifts_down, _SHIFTS_RIGHT):
            x = min(max(middle - width / 2 + right, self._west), self._east - width)
            y = top + down
            box = (x, y, x + width, y + height)
            if not self._occupied.overlapping(box):
                self._occupied.take(box)
                return QRectF(x, y, width, height)
        return None


def place_labels(
    scene: Scene, kept: Sequence[Label] = (), *, named: bool = True, sheet: QRectF | None = None
) -> list[Label]:
    """Return the kept labels, and new ones for the other sectors in sight, inside the sheet or else the map.

    A label that would collide is left out. Capitals go first, and every code goes before any name.
    """
    if scene.county_size < SMALLEST_LABELLED:
        return []
    named = named and scene.county_size >= SMALLEST_NAMED
    if sheet is None:
        sheet = scene.sheet
    space = _LabelSpace(sheet, kept)
    highest = sheet.top() + _MAP_MARGIN
    labels = []
    for code in _sectors_to_label(scene, kept):
        anchor = scene.anchor(code)
        parts = _parts_of(scene, code)
        top = max(anchor.y() - _rise_above_anchor(scene, code, named=named), highest)
        if row := space.claim(anchor.x(), top, sum(parts.values()), _ROW_HEIGHT, _SHIFTS_DOWN):
            labels.append(Label(code, row, parts))
    if named:
        labels = [_with_name(scene, label, space) for label in labels]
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


def _with_name(scene: Scene, label: Label, space: _LabelSpace) -> Label:
    name = str(scene.outlines.sectors[label.code].name)
    if not name:
        return label
    width = width_of(name, _name_font(scene, label.code)) + 3
    return label._replace(name=space.claim(label.row.center().x(), label.row.bottom() + 0.5, width, _NAME_HEIGHT))


def labels_still_fit(scene: Scene, labels: list[Label], changed: list[str]) -> bool:
    """Return whether the labels keep their places, now that these counties have changed."""
    old_parts = {label.code: label.parts for label in labels}
    return all(old_parts.get(code) == _parts_of(scene, code) for code in changed)


def _items_caption(scene: Scene, code: str) -> str:
    items = scene.content.items.get(code, ())
    return " ".join(items) if len(items) <= _MOST_ITEMS_NAMED else f"×{len(items)}"


def _name_font(scene: Scene, code: str) -> QFont:
    size = 11 if scene.county_size < _SMALLEST_WITH_LARGE_NAMES else 13
    return font(size, italic=scene.outlines.sectors[code].sea)


def _parts_of(scene: Scene, code: str) -> dict[Part, float]:
    """Return what stands in a sector's row, from left to right, with the width of each part."""
    county = scene.content.counties.get(code)
    # On a small mono map the hatches are enough, and shields would be taken for tokens.
    has_shields = not scene.inks.mono or scene.county_size >= _SMALLEST_WITH_MONO_SHIELDS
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
    if scene.inks.mono:
        _clear_hatches(painter, scene, labels)
    for label in labels:
        _paint_row(painter, scene, label)
        if label.name:
            sector = scene.outlines.sectors[label.code]
            ink = scene.inks.sea_text if sector.sea else scene.inks.faint_text
            write_centred(painter, label.name, str(sector.name), _name_font(scene, label.code), ink)


def _clear_hatches(painter: QPainter, scene: Scene, labels: list[Label]) -> None:
    """Paint white under the counties' labels, or the hatches would run through the letters."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("white"))
    for label in labels:
        if label.code in scene.content.counties:
            painter.drawRoundedRect(label.row.adjusted(-1.5, -1, 0.5, 1), 3, 3)
            if label.name:
                painter.drawRoundedRect(label.name, 3, 3)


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
