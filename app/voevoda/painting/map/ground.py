"""Paints the land, the sea and who holds what."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from voevoda.maps.model.board import Place, Sector
from voevoda.painting.inks import Inks, faded, pen, province_colour
from voevoda.painting.map.hatches import paint_hatch
from voevoda.painting.map.outlines import Edge
from voevoda.painting.map.scene import Scene

_SMALLEST_WITH_SHALLOWS = 12  # a usual county's size as shown


def paint_ground(painter: QPainter, scene: Scene) -> None:
    outlines, camera, inks = scene.outlines, scene.camera, scene.inks
    plan, margin = outlines.plan, 0.3 * outlines.county_size + 4 / camera.scale
    window = scene.window.adjusted(-margin, -margin, margin, margin)
    visible = [plan.sectors[code] for code in outlines.sectors_in(window)]
    land = [sector for sector in visible if not sector.sea]
    # Lines thin out as the map shrinks, or a large map would be all ink.
    unit = min(1.0, max(0.3, scene.county_size / 45)) / camera.scale

    def stroke(lines: Iterable[QPainterPath], line_pen: QPen) -> None:
        for line in lines:
            painter.strokePath(line, line_pen)

    painter.save()
    painter.setTransform(camera.transform, combine=True)
    # With an outline of its own colour, or the table would show between two seas.
    painter.setPen(pen(inks.sea, 0.9 / camera.scale))
    painter.setBrush(QColor(inks.sea))
    for sector in visible:
        if sector.sea:
            painter.drawPath(outlines.fill(sector.code))
    for depth, colour in enumerate(inks.shallows if scene.county_size >= _SMALLEST_WITH_SHALLOWS else ()):
        for sector in land:
            for shallows in outlines.shallows(sector.code)[depth : depth + 1]:
                painter.fillPath(shallows, QColor(colour))
    tints = {key: province_colour(inks, one.colour) for key, one in plan.provinces.items()}
    for sector in land:
        painter.fillPath(outlines.fill(sector.code), tints.get(sector.province or "") or QColor(inks.land))
    _paint_walls(painter, scene, land)
    if scene.tracing and plan.backdrop:
        painter.setOpacity(scene.tracing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(outlines.shown_box(plan.backdrop.extent), outlines.picture)
        painter.setOpacity(1)

    if inks.mono:
        _paint_hatches(painter, scene, land)
        stroke((outlines.fill(sector.code) for sector in land), pen("white", 4.5 * unit))

    edges: dict[Edge, list[QPainterPath]] = defaultdict(list)
    for sector in visible:
        for edge, line in outlines.trim(sector.code).edges:
            edges[edge].append(line)
    stroke(edges["sea"], pen(inks.sea_line, 1.1 * unit, (4, 4)))
    traced = scene.tracing and plan.backdrop
    county_pen = pen(inks.text, 1.5 * unit) if traced else pen(inks.county_line, (1 if inks.mono else 0.8) * unit)
    stroke((outlines.fill(sector.code) for sector in land), county_pen)
    stroke(edges["province"], pen(inks.province_line, (2.4 if inks.mono else 2.1) * unit))
    stroke(edges["coast"], pen(inks.coast, 1.2 * unit))
    for line_pen in barrier_pens(inks, unit):
        stroke(edges["barrier"], line_pen)
    if outlines.is_graph:
        stroke(map(outlines.bridge, sorted(plan.barriers)), barrier_pens(inks, 0.7 * unit)[-1])
    fords = [link for link in sorted(plan.fords) if link not in plan.mesh.borders]
    bridges = [line for link in fords for line in _ford_lines(scene, link)]
    bridges = [line for line in bridges if line.controlPointRect().adjusted(-1, -1, 1, 1).intersects(window)]
    for line_pen in [pen(inks.province_line, 1.6 * unit)] if outlines.is_graph else ford_pens(inks, unit):
        stroke(bridges, line_pen)
    painter.restore()


def _paint_walls(painter: QPainter, scene: Scene, land: list[Sector]) -> None:
    walls = set(grid.walls if (grid := scene.view.board.grid) else ())
    for sector in land:
        if sector.code in walls:
            painter.fillPath(scene.outlines.fill(sector.code), QColor(scene.inks.coast))


def _ford_lines(scene: Scene, link: Place) -> list[QPainterPath]:
    """Where a grid wraps, a stub at either edge, and not a line across the whole map."""
    grid, outlines = scene.view.board.grid, scene.outlines
    if not (grid and grid.is_seam(*link)):
        return [outlines.bridge(link)]
    stubs = []
    for one, other in (link, link[::-1]):
        outward = QLineF(outlines.anchor(other), outlines.anchor(one))
        step = QPointF(outward.dx(), outward.dy()) * outlines.county_size / outward.length()
        stubs.append(QPainterPath(outlines.anchor(one) + step * 0.4))
        stubs[-1].lineTo(outlines.anchor(one) + step * 0.5)
    return stubs


def ford_pens(inks: Inks, unit: float) -> list[QPen]:
    return [pen(inks.text, 5.4 * unit), pen(inks.land, 3 * unit)]


def barrier_pens(inks: Inks, unit: float) -> list[QPen]:
    return [*[pen("white", 8 * unit)] * inks.mono, pen(inks.text, 5 * unit, (0.1, 1.4))]


def _paint_hatches(painter: QPainter, scene: Scene, land: list[Sector]) -> None:
    held: dict[str, QPainterPath] = defaultdict(QPainterPath)
    for sector in land:
        if holder := scene.view.counties[sector.code].holder:
            held[holder].addPath(scene.outlines.fill(sector.code))
    painter.save()
    painter.setTransform(scene.camera.transform.inverted()[0], combine=True)
    for faction, area in sorted(held.items()):
        paint_hatch(painter, scene.camera.transform.map(area), scene.view, faction, scene.sheet)
    painter.restore()


def paint_holdings(painter: QPainter, scene: Scene) -> None:
    """A band of each holder's colour, inside its frontier."""
    held: dict[str, set[str]] = defaultdict(set)
    for code, county in scene.view.counties.items():
        if county.holder:
            held[county.holder].add(code)
    visible = scene.outlines.sectors_in(scene.window)
    painter.save()
    painter.setTransform(scene.camera.transform, combine=True)
    for faction, counties in sorted(held.items()):
        if not counties.isdisjoint(visible):
            colour = faded(scene.view.factions[faction].colour, scene.inks.band)
            painter.fillPath(scene.outlines.band(frozenset(counties)), colour)
    painter.restore()


def paint_lit(painter: QPainter, scene: Scene, sectors: Iterable[str]) -> None:
    outlines, inks = scene.outlines, scene.inks
    painter.save()
    painter.setTransform(scene.camera.transform, combine=True)
    outline = pen(inks.text, 1)
    outline.setCosmetic(True)  # far quicker than a wide pen
    painter.setPen(outline)
    painter.setBrush(faded("#ffffff", inks.glow))
    for code in sectors:
        painter.drawPath(outlines.fill(code))
    painter.restore()
