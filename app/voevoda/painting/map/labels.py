"""Codes, names, holders' shields and forts. No label's place ever depends on a token."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.map.scene import Scene
from voevoda.painting.occupied_space import Room
from voevoda.painting.symbols import paint_emblem, paint_fort, paint_item, paint_shield
from voevoda.war.rules.visibility.view import Holding

_ABOVE_ANCHOR = 19  # tokens go below; on a map with no game, the label is centred
SMALLEST_LABELLED, SMALLEST_NAMED, _SMALLEST_SHIELDED, _ROOMY = 16, 44, 75, 110  # a usual county's size as shown


class Label(NamedTuple):
    code: str
    row: QRectF
    parts: dict[str, float]  # what stands in the row, with the width of each
    name: QRectF | None = None

    @property
    def box(self) -> QRectF:
        return self.row | (self.name or QRectF())


def place_labels(
    scene: Scene, kept: Sequence[Label] = (), *, named: bool = True, sheet: QRectF | None = None
) -> list[Label]:
    """A label that would collide is left out. Capitals go first, and every code before any name."""
    if scene.county_size < SMALLEST_LABELLED:
        return []
    plan, room, labels = scene.outlines.plan, Room(), []
    sheet, placed = scene.sheet if sheet is None else sheet, {label.code for label in kept}
    for box in (box for label in kept for box in (label.row, label.name) if box):
        room.take((box.left(), box.top(), box.right(), box.bottom()))
    named &= scene.county_size >= SMALLEST_NAMED
    in_fog, walls = _is_in_fog(scene), set(grid.walls if (grid := scene.view.board.grid) else ())
    west, north, east = sheet.left() + 2, sheet.top() + 2, sheet.right() - 2

    def find_room(middle: float, highest: float, width: float, height: float, *drops: int) -> QRectF | None:
        for top, nudge in product((highest, *(highest + drop for drop in drops)), (0, -4, 4, -8, 8)):
            left = min(max(middle - width / 2 + nudge, west), east - width)
            if not room.near(box := (left, top, left + width, top + height)):
                room.take(box)
                return QRectF(left, top, width, height)
        return None

    wanted = (code for code in scene.outlines.sectors_in(scene.window) if code not in placed)
    for code in sorted(wanted, key=lambda code: code not in plan.capitals):
        if code in walls:
            continue
        at = scene.anchor(code)
        parts = _parts(scene, code, in_fog=in_fog)
        has_name = named and plan.sectors[code].name
        above = (_ABOVE_ANCHOR if named else 11) if scene.view.factions else 13 if has_name else 7
        if row := find_room(at.x(), max(at.y() - above, north), sum(parts.values()), 14, 7, -7, 15, -15):
            labels.append(Label(code, row, parts))
    for index, label in enumerate(labels if named else ()):
        if name := str(plan.sectors[label.code].name):
            width = width_of(name, _name_font(scene, label.code)) + 3
            labels[index] = label._replace(name=find_room(label.row.center().x(), label.row.bottom() + 0.5, width, 12))
    return [*kept, *labels]


def labels_hold(scene: Scene, labels: list[Label], changed: list[str]) -> bool:
    """Whether the labels keep their places, now that these counties have changed."""
    known, in_fog = {label.code: label.parts for label in labels}, _is_in_fog(scene)
    return all(known.get(code) == _parts(scene, code, in_fog=in_fog) for code in changed)


def _is_in_fog(scene: Scene) -> bool:
    """A view that has seen nothing is the bare map, and needs no question marks."""
    return scene.view.rules.settings.fog != "open" and any(one.seen != 0 for one in scene.view.counties.values())


def _doubt(county: Holding) -> str:
    return f"?{county.seen or ''}"


def _items_in(scene: Scene, code: str) -> str:
    codes = [key for key, item in scene.view.items.items() if item.at == code]
    return " ".join(codes) if len(codes) < 3 else f"×{len(codes)}"


def _name_font(scene: Scene, code: str) -> QFont:
    return font(11 if scene.county_size < _ROOMY else 13, italic=scene.outlines.plan.sectors[code].sea)


def _parts(scene: Scene, code: str, *, in_fog: bool) -> dict[str, float]:
    county, capital = scene.view.counties.get(code), code in scene.outlines.plan.capitals
    # On a small mono map the hatches are enough, and shields would be taken for tokens.
    shielded = not scene.inks.mono or scene.county_size >= _SMALLEST_SHIELDED
    parts = {"shield": 15.0} if county and county.holder and shielded else {}
    parts["code"] = width_of(code, font(12, bold=True)) + 2
    if county and in_fog and county.seen is not None:
        parts["doubt"] = width_of(_doubt(county), font(11)) + 2
    if county and county.fort:
        parts["fort"] = width_of(str(county.fort), font(11, bold=True)) + 7
    if capital:
        parts["capital"] = 11
    if county and county.pillage_due:
        parts["pillage"] = 14
    if items := _items_in(scene, code):
        parts["items"] = 12 + width_of(items, font(11))
    return parts


def paint_labels(painter: QPainter, scene: Scene, labels: list[Label]) -> None:
    if scene.inks.mono:  # or the hatches would run through the letters
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("white"))
        for label in (label for label in labels if label.code in scene.view.counties):
            for box in filter(None, (label.row.adjusted(-1.5, -1, 0.5, 1), label.name)):
                painter.drawRoundedRect(box, 3, 3)
    for label in labels:
        _paint_row(painter, scene, label)
        if label.name:
            sector = scene.outlines.plan.sectors[label.code]
            ink = scene.inks.sea_text if sector.sea else scene.inks.faint_text
            write_centred(painter, label.name, str(sector.name), _name_font(scene, label.code), ink)


def _paint_row(painter: QPainter, scene: Scene, label: Label) -> None:
    county, inks = scene.view.counties.get(label.code), scene.inks
    x, y = label.row.left(), label.row.center().y()
    for part, width in label.parts.items():
        if part == "code":
            write(painter, x, y, label.code, font(12, bold=True), inks.text if county else inks.sea_text)
        elif part == "doubt" and county:
            write(painter, x, y, _doubt(county), font(11), inks.text)
        elif part == "capital":
            paint_emblem(painter, QPointF(x + 5.5, y - 0.5), 11, "star", inks.text)
        elif part == "items":
            paint_item(painter, QPointF(x + 6, y), inks)
            write(painter, x + 12, y, _items_in(scene, label.code), font(11), inks.text)
        elif part == "pillage":
            write(painter, x + 1, y, "⚠", font(12, bold=True), inks.danger)
        elif part == "fort" and county:
            paint_fort(painter, QRectF(x, y - 8, width - 1, 14), county.fort, inks)
        elif county and county.holder:
            paint_shield(painter, QRectF(x, y - 7, 13, 14.5), scene.view.factions[county.holder])
        x += width
