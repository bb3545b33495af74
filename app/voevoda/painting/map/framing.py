"""The parts of a map that are worth their room on a page."""

from PySide6.QtCore import QRectF

from voevoda.painting.map.outlines import Outlines


def without_open_sea(outlines: Outlines) -> QRectF:
    """Return the bounds of all the land, and of every sea sector's label with space for its fleets."""
    margin = 0.2 * outlines.county_size
    bounds = QRectF()
    for code, sector in outlines.sectors.items():
        if sector.sea and not outlines.is_graph:
            bounds |= around_label(outlines, code)
        else:
            bounds |= outlines.area(code).boundingRect().adjusted(-margin, -margin, margin, margin)
    return bounds if outlines.is_graph else bounds & outlines.bounds


def around_label(outlines: Outlines, sea: str) -> QRectF:
    """Return the box around a sea sector's label, with space for its fleets."""
    size = outlines.county_size
    return QRectF(-0.45 * size, -0.45 * size, 0.9 * size, size).translated(outlines.anchor(sea))
