"""Paints the wash: a tint over the ground that a unit can reach."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from voevoda.painting.inks import Inks, faded
from voevoda.tabletop.rules.shapes import Poses, blocks_of
from voevoda.tabletop.rules.table import Formation, Table

_IMAGE_SIDE = 1100  # dots along the longer side
_MARGIN = 1  # cm


def paint_wash_image(table: Table, unit: Formation, fronts: Poses, inks: Inks) -> tuple[QRectF, QImage]:
    """Paint the ground that the unit could cover, and, darker, where the middle of its front could be.

    Return where the image belongs, with y turned over as a camera sees it, and the image.
    """
    outlines = np.concatenate([fronts.corners(block) for block in blocks_of(unit, table.base)])
    left, bottom = outlines.min(axis=(0, 1)) - _MARGIN
    right, top = outlines.max(axis=(0, 1)) + _MARGIN
    box = QRectF(left, -top, right - left, top - bottom)
    scale = _IMAGE_SIDE / max(box.width(), box.height())
    image = QImage((box.size() * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-box.topLeft())
        # Each shape replaces what is under it, so that the tint is no darker where many overlap.
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setPen(Qt.PenStyle.NoPen)

        painter.setBrush(faded(inks.wash, 0.13))
        for corners in outlines:
            painter.drawConvexPolygon(QPolygonF([QPointF(x, -y) for x, y in corners.tolist()]))

        # The places are only a sample, so each is a disc that is wide enough to meet its neighbours.
        painter.setBrush(faded(inks.wash, 0.3))
        radius = table.base.front * max(1 / 6, unit.speed / 30)
        snapped_to_half_radii = np.round(fronts.points / radius * 2) * radius / 2
        for x, y in np.unique(snapped_to_half_radii, axis=0).tolist():
            painter.drawEllipse(QPointF(x, -y), radius, radius)
    return box, image
