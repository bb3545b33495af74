"""Paints who holds what: the holders' colours, conquests and treaties."""

import math
from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter

from voevoda.painting.inks import faded, holder_tint, pen, state_restored
from voevoda.painting.map.content import MapContent
from voevoda.painting.map.scene import Scene

_STRIPE_GAP = 9
_STRIPE_WIDTH = 3
_VEIL_OVER_PICTURE = 0.12  # it lies under a holder's tint, or the artist's colours would turn that into another


def counties_by_holder(content: MapContent) -> dict[str, set[str]]:
    """Return the counties that each faction holds."""
    held: dict[str, set[str]] = defaultdict(set)
    for code, county in content.counties.items():
        if county.holder:
            held[county.holder].add(code)
    return held


def paint_holdings(painter: QPainter, scene: Scene) -> None:
    """Paint a band of each holder's colour inside its frontier and, if the style says so, all over its land."""
    held = counties_by_holder(scene.content)
    visible = set(scene.outlines.sectors_in(scene.frame_on_map))
    with state_restored(painter):
        painter.setTransform(scene.camera.transform, combine=True)
        for holder, counties in sorted(held.items()):
            in_sight = sorted(counties & visible)
            colour = scene.content.factions[holder].colour
            if scene.style.fills_by_holder:
                tint = holder_tint(scene.inks, colour)
                for code in in_sight:
                    if scene.look:
                        painter.fillPath(scene.outlines.area(code), faded("white", _VEIL_OVER_PICTURE))
                    painter.fillPath(scene.outlines.area(code), tint)
            if in_sight:
                painter.fillPath(scene.outlines.band(frozenset(counties)), faded(colour, scene.inks.band_opacity))
    _paint_conquests(painter, scene, visible)


def _paint_conquests(painter: QPainter, scene: Scene, visible: set[str]) -> None:
    """Stripe each conquered county in the colour of its former holder, or in the plain land's if it had none."""
    for code, former in scene.style.conquests:
        if code not in visible:
            continue
        area = scene.camera.transform.map(scene.outlines.area(code))
        box = area.boundingRect()
        faction = scene.content.factions.get(former or "")
        with state_restored(painter):
            painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
            painter.setPen(pen(faded(faction.colour, 0.6) if faction else scene.inks.land, _STRIPE_WIDTH))
            for offset in range(0, math.ceil(box.width() + box.height()), _STRIPE_GAP):
                x = box.left() + offset
                painter.drawLine(QLineF(x, box.top(), x - box.height(), box.bottom()))
        painter.strokePath(area, pen(scene.inks.text, 1.6))


def middle_of(points: Sequence[QPointF]) -> QPointF:
    """Return the mean of some points."""
    return sum(points, QPointF()) / len(points)


def paint_treaties(painter: QPainter, scene: Scene) -> None:
    """Join the factions that have a treaty, each from the county that is nearest to the middle of its land."""
    lands: dict[str, list[QPointF]] = defaultdict(list)
    for code, county in scene.content.counties.items():
        if county.holder:
            lands[county.holder].append(scene.anchor(code))
    for treaty in scene.style.treaties:
        if treaty.one in lands and treaty.other in lands:
            line = QLineF(heart_of(lands[treaty.one]), heart_of(lands[treaty.other]))
            colours = (scene.content.factions[treaty.one].colour, scene.content.factions[treaty.other].colour)
            paint_treaty(painter, line, colours, scene.inks.halo, is_alliance=treaty.is_alliance)


def heart_of(anchors: Sequence[QPointF]) -> QPointF:
    """Return the anchor that is nearest to the middle of them all."""
    middle = middle_of(anchors)
    return min(anchors, key=lambda anchor: QLineF(anchor, middle).length())


def paint_treaty(painter: QPainter, line: QLineF, colours: tuple[str, str], halo: str, *, is_alliance: bool) -> None:
    """Paint a treaty's line, solid for an alliance and dashed for peace. Each end has the other side's colour."""
    painter.setPen(pen(halo, 7 if is_alliance else 5.5))
    painter.drawLine(line)
    for end, colour in zip((line.p2(), line.p1()), colours, strict=True):
        painter.setPen(pen(colour, 4.5) if is_alliance else pen(colour, 3, dashes=(1.5, 2.2)))
        painter.drawLine(QLineF(line.center(), end))
