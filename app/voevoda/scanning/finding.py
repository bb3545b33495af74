"""Finds the forms in a picture: by their QR codes, and by their frames and boxes if a code cannot be read."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from voevoda.scanning.form import Pixels, Points
from voevoda.scanning.light import darkness_of

_SEARCH_SIDE = 2100  # frames and boxes are looked for in a picture that is no longer than this
_SEARCH_DENSITY = 2  # the fewest pixels to a millimetre that a form there is likely to have
_LEAST_DARKNESS = 0.13
_LEAST_BOXES = 4  # in something that is taken for a form
_LEAST_FORM_SIDE = 70  # in pixels
_CORNER_SIDE = 300  # a corner is enlarged to this, for another try at its code
_CORNER_SHARE = 0.42  # of the form's shorter side
_STRETCHES = (1, 1.25, 0.8)  # seen from the side, a form's sides are not in their true proportion


class FoundCode(NamedTuple):
    """A QR code that has been read."""

    data: bytes
    corners: Points  # clockwise from its own top left


def find_codes(grey: Pixels) -> list[FoundCode]:
    """Return the QR codes that can be read in a picture."""
    codes = []
    formats = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for barcode in zxingcpp.read_barcodes(grey, formats, try_rotate=False, try_invert=False):
        place = barcode.position
        corners = (place.top_left, place.top_right, place.bottom_right, place.bottom_left)
        codes.append(FoundCode(barcode.bytes, np.array([(point.x, point.y) for point in corners], np.float32)))
    return without_repeats(codes)


def without_repeats(codes: Sequence[FoundCode]) -> list[FoundCode]:
    """Return each code once. Two that say the same in different places are two codes."""
    kept: list[FoundCode] = []
    for code in codes:
        if not any(is_inside(code.corners.mean(axis=0), other.corners) for other in kept):
            kept.append(code)
    return kept


def is_inside(point: Points, outline: Points) -> bool:
    """Return whether a point is inside an outline."""
    return cv2.pointPolygonTest(outline.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0


def find_outlines(grey: Pixels, known: Sequence[Points]) -> list[Points]:
    """Return the four corners of everything that looks like a form, besides those with the known outlines."""
    factor = -(-max(grey.shape) // _SEARCH_SIDE)
    if min(grey.shape) < _LEAST_FORM_SIDE * factor:
        return []
    small = cv2.resize(grey, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    is_dark = (darkness_of(cv2.GaussianBlur(small, (0, 0), 0.6), _SEARCH_DENSITY) > _LEAST_DARKNESS).view(np.uint8)
    for outline in known:
        cv2.fillConvexPoly(is_dark, (outline / factor).astype(np.int32), 0)
    contours, tree = cv2.findContours(is_dark, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if tree is None:
        return []
    boxes = list(_boxes_among(contours, tree.reshape(-1, 4)))
    taken = [outline / factor for outline in known]
    outlines = []

    def is_new(outline: Points) -> bool:
        middle = outline.mean(axis=0)
        return not any(is_inside(other.mean(axis=0), outline) or is_inside(middle, other) for other in taken)

    for outline in sorted(_frames_among(contours), key=cv2.contourArea):
        if is_new(outline) and (
            _count_inside(boxes, outline) >= _LEAST_BOXES
            or _is_blurred_form(small, outline)
            or _has_code(grey, outline * factor)
        ):
            taken.append(outline)
            outlines.append(outline)
    for outline in _frames_among(_pale_patches(small)):
        if is_new(outline) and find_code_in(grey, outline * factor):
            taken.append(outline)
            outlines.append(outline)
    loose_boxes = [box for box in boxes if not any(is_inside(box[:2], outline) for outline in taken)]
    return [outline * factor for outline in (*outlines, *_groups_of(loose_boxes))]


def _pale_patches(grey: Pixels) -> Sequence[Points]:
    """Return the outlines of what may be paper. In a blurred picture a form's frame can run into the table's grain."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 2)
    _level, is_pale = cv2.threshold(smooth, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    return cv2.findContours(is_pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _boxes_among(contours: Sequence[Points], tree: Pixels) -> Iterator[Points]:
    """Yield the middle and the side of each square outline that stands by itself, as those of squared paper do not."""
    for index in np.flatnonzero(tree[:, 3] >= 0).tolist():  # the holes
        area = cv2.contourArea(contours[index])
        if not 25 < area < 10_000:
            continue
        (x, y), (width, height), _angle = cv2.minAreaRect(contours[index])
        # Seen from the side, a square is any four-cornered shape. A round letter bulges out of its four corners.
        corners = cv2.approxPolyDP(contours[index], 0.22 * math.sqrt(area), closed=True)
        is_four_cornered = len(corners) == 4 and area < 1.25 * cv2.contourArea(corners)
        is_square = (is_four_cornered or area > 0.83 * width * height) and max(width, height) < 1.9 * min(width, height)
        if is_square and cv2.contourArea(contours[tree[index, 3]]) < 2.4 * area:
            yield np.array([x, y, max(width, height)], np.float32)


def _frames_among(contours: Sequence[Points]) -> Iterator[Points]:
    """Yield the corners of each large shape that is nearly four-sided."""
    for contour in contours:
        if len(contour) < 4 or min(cv2.boundingRect(contour)[2:]) < _LEAST_FORM_SIDE:
            continue
        hull = cv2.convexHull(contour)
        area = cv2.contourArea(hull)
        if area < _LEAST_FORM_SIDE**2 or len(hull) < 4:
            continue
        corners = cv2.approxPolyN(hull, 4, ensure_convex=True).reshape(-1, 2).astype(np.float32)
        sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
        is_sliver = sides.min() < 0.25 * sides.max() or area < 0.4 * sides.min() * sides.max()
        if len(corners) == 4 and area > 0.9 * cv2.contourArea(corners) and not is_sliver:
            yield corners


def _count_inside(boxes: Sequence[Points], outline: Points) -> int:
    """Return how many of the boxes inside an outline are of a size to belong to it."""
    side = np.sqrt(cv2.contourArea(outline))
    return sum(10 < side / box[2] < 60 and is_inside(box[:2], outline) for box in boxes)


def _is_blurred_form(grey: Pixels, outline: Points) -> bool:
    """Return whether an outline is of a form's shape, with a dark square in just one corner of its bare paper."""
    sides = outline - np.roll(outline, 1, axis=0)
    is_parallelogram = np.linalg.norm(sides[:2] + sides[2:], axis=1).max() < 0.3 * np.linalg.norm(sides, axis=1).min()
    square = np.array([(0, 0), (24, 0), (24, 24), (0, 24)], np.float32)
    inside = cv2.warpPerspective(grey, cv2.getPerspectiveTransform(outline, square), (24, 24))[3:-3, 3:-3]
    dark, light = np.percentile(inside, (35, 90))
    if not is_parallelogram or dark < 0.72 * light:
        return False
    darknesses = []
    for corner, _to_picture in _corners_of(grey, outline, 42):
        paper = float(np.percentile(corner, 90)) + 1
        darknesses.append(1 - float(corner[6:18, 6:18].mean()) / paper)
    darkest, second, *_others = sorted(darknesses, reverse=True)
    return 0.25 < darkest < 0.7 and second < 0.6 * darkest


def _has_code(grey: Pixels, outline: Points) -> bool:
    """Return whether a frame has a QR code in a corner, as far as the first try at it shows."""
    return any(find_codes(next(_sharpened(corner))) for corner, _to_picture in _corners_of(grey, outline, _CORNER_SIDE))


def _groups_of(boxes: list[Points]) -> Iterator[Points]:
    """Yield an outline round each group of boxes of one size, which may be a form that is partly out of sight."""
    while boxes:
        group = [boxes.pop()]
        for box in group:  # it grows meanwhile
            is_near = [
                np.linalg.norm(other[:2] - box[:2]) < 10 * box[2] and 0.7 < other[2] / box[2] < 1.4 for other in boxes
            ]
            group += [other for other, near in zip(boxes, is_near, strict=True) if near]
            boxes = [other for other, near in zip(boxes, is_near, strict=True) if not near]
        if len(group) >= _LEAST_BOXES:
            middle, (width, height), angle = cv2.minAreaRect(np.array([[box[:2]] for box in group], np.float32))
            slack = 6 * float(group[0][2])
            yield cv2.boxPoints((middle, (width + slack, height + slack), angle))


def _corners_of(grey: Pixels, outline: Points, side: int, stretch: float = 1) -> Iterator[tuple[Pixels, Pixels]]:
    """Yield a square picture of each corner of an outline, with the perspective from it to the picture."""
    for turn in range(4):
        corners = np.roll(outline, -turn, axis=0).astype(np.float32)
        width = float(np.linalg.norm(corners[1] - corners[0])) * stretch
        height = float(np.linalg.norm(corners[3] - corners[0]))
        scale = side / (_CORNER_SHARE * min(width, height))
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) * scale + side / 20
        to_picture = cv2.getPerspectiveTransform(flat, corners)
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        yield (
            cv2.warpPerspective(grey, to_picture, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE),
            to_picture,
        )


def find_code_in(grey: Pixels, outline: Points) -> FoundCode | None:
    """Try harder to read the code in a corner of a form: flattened, enlarged and sharpened."""
    for stretch in _STRETCHES:
        for corner, to_picture in _corners_of(grey, outline, _CORNER_SIDE, stretch):
            for attempt in _sharpened(corner):
                for code in find_codes(attempt):
                    return FoundCode(code.data, cv2.perspectiveTransform(code.corners[None], to_picture)[0])
    return None


def _sharpened(image: Pixels) -> Iterator[Pixels]:
    smooth = cv2.GaussianBlur(image, (0, 0), 1.2)
    levelled = cv2.divide(smooth, cv2.GaussianBlur(smooth, (0, 0), 16), scale=128)
    yield levelled
    for reach, amount in ((3, 1.5), (5, 2.5)):
        sharp = cv2.addWeighted(levelled, 1 + amount, cv2.GaussianBlur(levelled, (0, 0), reach), -amount, 0)
        yield sharp
        yield cv2.threshold(sharp, 122, 255, cv2.THRESH_BINARY)[1]
