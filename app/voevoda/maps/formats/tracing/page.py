"""Finds the corners of a page that lies on a table, or of the inside of a frame."""

import cv2
import numpy as np

from voevoda.maps.formats.tracing.arrays import Pixels, disc
from voevoda.maps.formats.tracing.ink import find_edges
from voevoda.maps.model.geometry import Point

Corners = tuple[Point, ...]  # clockwise from the top left

_SEARCH_SIDE = 500
_LEAST_PAGE = 0.3  # of the picture's area
_LEAST_FIT = 0.96  # of a page's area to that between its four corners
_PAGE_INSET = 0.012  # of its size; its very edge has a shadow
_LEAST_SLANT = 0.012  # of a photographed page's side


def page_by_colour(pixels: Pixels, scale: float) -> Corners | None:
    """Return the corners of a four-sided patch that has another colour all round it."""
    factor = min(1, _SEARCH_SIDE / max(pixels.shape))
    if min(pixels.shape[:2]) * factor < _SEARCH_SIDE / 10:
        return None
    small = cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    is_edge = cv2.dilate((find_edges(small) > 0).view(np.uint8), disc(2))
    _count, labels = cv2.connectedComponents(1 - is_edge, connectivity=4)
    on_table = np.unique(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
    is_page = (~np.isin(labels, on_table[on_table > 0])).view(np.uint8)
    # The wood's grain and a pencil beside the page are thin, and go. Then the edge's own width goes.
    solid = cv2.morphologyEx(is_page, cv2.MORPH_OPEN, np.ones((15, 15), np.uint8))
    return _corners_of(cv2.erode(solid, disc(2)), scale * factor)


def page_by_regions(labels: Pixels, scale: float) -> Corners | None:
    """Return the corners of a four-sided region, away from the picture's edge, which has the others inside it."""
    areas = np.bincount(labels.ravel())
    on_edge = np.bincount(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]), minlength=len(areas))
    for label in np.argsort(-areas)[:4].tolist():
        if not label or not areas[label] or on_edge[label] > 0.2 * on_edge.sum():
            continue
        filled = cv2.fillPoly(np.zeros(labels.shape, np.uint8), [_outline_of((labels == label).view(np.uint8))], 1)
        within = labels[filled > 0]
        holds_a_map = np.count_nonzero(np.bincount(within)) > 2 and areas[label] < 0.9 * len(within)
        if holds_a_map and (corners := _corners_of(filled, scale)):
            return corners
    return None


def is_askew(corners: Corners) -> bool:
    """Return whether a page's sides slant, as they do in a photograph and never in a drawing's own frame."""
    sides = np.abs(np.array(corners) - np.roll(corners, 1, axis=0))
    return bool((sides.min(axis=1) > _LEAST_SLANT * sides.max(axis=1)).sum() >= 2)


def _outline_of(mask: Pixels) -> Pixels:
    outlines, _tree = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return max(outlines, key=cv2.contourArea)


def _corners_of(mask: Pixels, scale: float) -> Corners | None:
    if not mask.any():
        return None
    outline = _outline_of(mask)
    area = cv2.contourArea(outline)
    hull = cv2.convexHull(outline)
    if area < _LEAST_PAGE * mask.size or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if area < _LEAST_FIT * cv2.contourArea(corners):
        return None
    corners += (corners.mean(axis=0) - corners) * 2 * _PAGE_INSET
    found = tuple((float(x), float(y)) for x, y in _clockwise(corners) / scale)
    return found if is_askew(found) else _upright_within(found)


def _upright_within(corners: Corners) -> Corners:
    """Return a true rectangle, so that a drawing with a frame is cut and not bent."""
    _far_left, left, right, _far_right = sorted(round(x) for x, _y in corners)
    _far_top, top, bottom, _far_bottom = sorted(round(y) for _x, y in corners)
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _clockwise(corners: Pixels) -> Pixels:
    """Return four corners clockwise from the top left."""
    across, down = (corners - corners.mean(axis=0)).T
    in_order: Pixels = corners[np.argsort(np.arctan2(down, across))]
    return np.roll(in_order, -int(in_order.sum(axis=1).argmin()), axis=0)
