"""Paints a map's picture, with no more of its pixels than the screen, the page or the file needs."""

import math
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEngine, QPainter, QTransform

from voevoda.maps.model.geometry import BackgroundPicture, PictureLook
from voevoda.painting.inks import Inks, state_restored
from voevoda.painting.map.outlines import Outlines

if TYPE_CHECKING:
    from voevoda.painting.map.picture_levels import PictureLevels

_PAPER_DOTS_PER_INCH = 150  # the least that is printed, if the picture has as many
_SVG_SHARPNESS = 1.5  # the least pixels for each of a drawing's units
_WIDEST_SURROUND = 0.25  # of the picture beyond the sectors, as a share of their longer side
_UNIT_SQUARE = QRectF(0, 0, 1, 1)


def look_of(outlines: Outlines, inks: Inks) -> PictureLook | None:
    """Return how a map's picture is shown in these inks, or None if the map is drawn."""
    look = outlines.backdrop.look if outlines.backdrop else None
    return look if look and (look.on_mono or not inks.mono) else None


def _placing(backdrop: BackgroundPicture, factor: float) -> QTransform:
    """Return the transform that lays a square of side 1 where the picture lies, in the outlines' units."""
    bottom_left, _bottom_right, top_right, top_left = (QPointF(x, -y) * factor for x, y in backdrop.corners)
    across = top_right - top_left
    down = bottom_left - top_left
    return QTransform(across.x(), across.y(), down.x(), down.y(), top_left.x(), top_left.y())


def backdrop_box(outlines: Outlines) -> QRectF:
    """Return the bounds of a map's picture. They are empty if it has none."""
    return _placing(outlines.backdrop, outlines.factor).mapRect(_UNIT_SQUARE) if outlines.backdrop else QRectF()


def with_surround(outlines: Outlines) -> QRectF:
    """Return the bounds of the sectors, and of what the artist has painted around them: a frame, a title, a sea."""
    bounds = outlines.bounds
    reach = _WIDEST_SURROUND * max(bounds.width(), bounds.height())
    return bounds | (backdrop_box(outlines) & bounds.adjusted(-reach, -reach, reach, reach))


def _levels(backdrop: BackgroundPicture) -> "PictureLevels":
    from voevoda.painting.map.picture_levels import levels_of  # Pillow is loaded only for a map with a picture

    return levels_of(backdrop.data)


def _width_under(transform: QTransform) -> float:
    return math.hypot(transform.m11(), transform.m12())


def is_decoded(outlines: Outlines, pixels_per_unit: float) -> bool:
    """Return whether a map's picture can be painted on a screen at this scale with no wait."""
    backdrop = outlines.backdrop
    if backdrop is None:
        return True
    return _levels(backdrop).is_ready(_width_under(_placing(backdrop, outlines.factor)) * pixels_per_unit)


def paint_backdrop(
    painter: QPainter, backdrop: BackgroundPicture, factor: float, window: QRectF, *, grey: bool = False
) -> None:
    """Paint the part of a picture that is in a window. The painter and the window are in the outlines' units."""
    placing = _placing(backdrop, factor)
    engine = painter.paintEngine().type()
    width = _width_under(placing * painter.worldTransform()) * _pixels_per_dot(painter)
    image = _levels(backdrop).image(width, grey=grey)
    if image.isNull():
        return
    from_pixels = QTransform.fromScale(1 / image.width(), 1 / image.height()) * placing
    part = from_pixels.inverted()[0].mapRect(window).toAlignedRect() & image.rect()
    if part.isEmpty():
        return
    with state_restored(painter):
        painter.setTransform(from_pixels, combine=True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if engine in (QPaintEngine.Type.Raster, QPaintEngine.Type.Pdf):
            # A screen paints only what is in sight, and a PDF holds a whole image once for all its pages.
            painter.drawImage(QPointF(), image)
        elif engine == QPaintEngine.Type.SVG:
            from voevoda.painting.svg_canvas import draw_as_jpeg  # the start does not need Qt's SVG

            draw_as_jpeg(painter, QRectF(part), image.copy(part))
        else:  # Windows' printers are sent each page's pixels anew
            painter.drawImage(QRectF(part), image.copy(part))


def _pixels_per_dot(painter: QPainter) -> float:
    """Return how many of a picture's pixels are wanted along one of the device's own dots."""
    match painter.paintEngine().type():
        case QPaintEngine.Type.Raster:
            return painter.device().devicePixelRatioF()
        case QPaintEngine.Type.SVG:
            return _SVG_SHARPNESS
        case _:
            return _PAPER_DOTS_PER_INCH / painter.device().logicalDpiX()
