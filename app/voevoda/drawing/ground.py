"""Paints the land, the sea and who holds what."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from voevoda.drawing.inks import blend, faded, pen
from voevoda.drawing.scene import Scene


def paint_ground(painter: QPainter, scene: Scene) -> None:
    outlines, _, camera, _, inks = scene
    board, window = outlines.board, scene.window
    visible = outlines.sectors_in(window)
    # Lines thin out as the map shrinks, or a large map would be all ink.
    thinning = min(1.0, max(0.3, scene.county_size / 45))

    def stroke(lines: Iterable[QPainterPath], colour: str, width: float, dashes: tuple[float, ...] = ()) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(colour, width * thinning / camera.scale, dashes))
        for line in lines:
            if line.controlPointRect().adjusted(-1, -1, 1, 1).intersects(window):
                painter.drawPath(line)

    painter.save()
    painter.setTransform(camera.transform, combine=True)
    seas = [outlines.fills[code] for code in visible if board.is_sea(code)]
    if outlines.shallows:
        painter.fillRect(outlines.bounds, QColor(inks.sea))
        for shallows, colour in zip(outlines.shallows, inks.shallows, strict=True):
            painter.fillPath(shallows, QColor(colour))
    else:
        for sea in seas:
            painter.fillPath(sea, QColor(inks.sea))
    stroke(seas if outlines.is_graph else outlines.sea_lines, inks.sea_line, 1.1, (4, 4))

    tints = {key: blend(inks.land, one.colour, inks.province_tint) for key, one in board.provinces.items()}
    for code in visible:
        if not board.is_sea(code):
            painter.fillPath(outlines.fills[code], tints.get(board.sectors[code].province or "", QColor(inks.land)))

    stroke(outlines.county_lines, inks.county_line, 0.9)
    stroke(outlines.province_lines, inks.province_line, 2.1)
    stroke(outlines.coasts, inks.coast, 1.2)
    stroke(outlines.barriers, inks.text, 4.5, (0.1, 1.5))
    stroke(outlines.bridges, inks.province_line, 1.6, () if outlines.is_graph else (1, 2.5))
    if outlines.shallows:
        painter.setPen(pen(inks.coast, 1 / camera.scale))
        painter.drawRect(outlines.bounds)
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
    outlines, _, camera, _, inks = scene
    painter.save()
    painter.setTransform(camera.transform, combine=True)
    outline = pen(inks.text, 1)
    outline.setCosmetic(True)  # far quicker than a wide pen
    painter.setPen(outline)
    painter.setBrush(faded("#ffffff", inks.glow))
    for code in sectors:
        painter.drawPath(outlines.fills[code])
    painter.restore()
