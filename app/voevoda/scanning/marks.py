"""Says which boxes a hand has marked, and what else it has drawn. Lengths are in millimetres.

Ink is judged blot by blot, and not box by box, since a ring leaves its own box empty and runs through the next.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from voevoda.scanning.blots import DUST, Blot, find_blots
from voevoda.scanning.flaws import Cause, Doubt
from voevoda.scanning.form import PIXELS_PER_MM, Form, Rect, slices_of
from voevoda.scanning.ink import Ink
from voevoda.scanning.traces import ink_along_labels, tinted_boxes, traces_in_boxes

# Darknesses, as shares of the print's own.
_FAINTEST_WRITING = 0.13
_FAINT = 0.26  # as it is seen
_FIRM = 0.27  # as it would be with no blur
_STRUCK_LABEL = 0.12
_FAINTEST_STRAY = 0.17
_DARKEST_SHADOW = 0.45

# Areas.
_SPECK = 1.2
_TRACE_IN_EMPTY_GROUP = 0.04
_WORTH_OF_COLOUR = 0.032  # so much less of a trace will do if it is coloured
_TRACE_BESIDE_A_MARK = 0.2
_TRACE_OF_CREASE = 0.8  # of one that is black

_SHORTEST_STRAY = 3.0
_SHORTEST_FAINT_MARK = 2.2
_NARROWEST_SHADOW = 1.15
_THINNEST_PEN = 0.35

# These are measured by the box.
_SHORTEST_MARK = 0.42
_LONGEST_MARK = 3.6
_WIDEST_FLAT_MARK = 1.8
_WIDEST_FILL = 1.6
_LONGEST_STROKE = 2.5
_FITS_ITS_BOX = 1.5  # in area, as are the next three
_LARGEST_FILL = 1.85
_LARGEST_SOLID = 1.45
_LARGEST_CROSS = 2.9
_HEAVIER = 1.8  # times the area of another mark on its card
_CLEAR_LEAD = 2.0  # a mark covers so many times more of its box than of any other


class Marks(NamedTuple):
    """What a hand has done to a form."""

    boxes: list[int]  # those that are marked, or may be, by their places in the form's list
    doubts: list[Doubt]


def find_marks(ink: Ink, form: Form) -> Marks:
    """Return the boxes that are marked, and the doubts about them and about any other ink."""
    marks = Marks([], [])
    marking_blots = []
    other_blots = []
    is_struck = ink_along_labels(ink, form) > _STRUCK_LABEL
    for blot in _with_rings_joined([blot for blot in find_blots(ink) if not _is_smudge(blot)], form):
        if blot.area_in(form.write_in) > blot.area / 2:
            if blot.area > _SPECK / 2:
                marks.doubts.append(Doubt(Cause.WRITING, form.write_in))
        elif boxes := _boxes_marked_by(blot, form):
            marking_blots.append(blot)
            marks.boxes.extend(boxes)
            if is_struck[boxes[0]] and not _goes_round(
                blot, form.boxes[boxes[0]]
            ):  # a ring may well run through the label
                marks.doubts.append(Doubt(Cause.CROSSED_OUT, form.boxes[boxes[0]]))
            if cause := _doubt_about(blot, form.boxes[boxes[0]], ink, has_rivals=len(boxes) > 1):
                marks.doubts.append(Doubt(cause, blot.rect))
        else:
            other_blots.append(blot)
    marks.doubts.extend(Doubt(Cause.STRAY_INK, blot.rect) for blot in other_blots if _is_stray(blot, marking_blots))
    marks.doubts.extend(Doubt(Cause.CROSSED_OUT, blot.rect) for blot in _unlike_the_others(marking_blots, form))
    for index in list(_boxes_with_traces(ink, form, marks.boxes, marking_blots)):
        marks.boxes.append(index)
        marks.doubts.append(Doubt(Cause.FAINT, form.boxes[index]))
    return Marks(sorted(set(marks.boxes)), list(dict.fromkeys(marks.doubts)))


def _unlike_the_others(marking_blots: Sequence[Blot], form: Form) -> Iterator[Blot]:
    """Yield each wide and heavy mark on a card that also has a light tick or cross, which shows how this hand marks."""
    for blot in marking_blots:
        box = max(form.boxes, key=blot.share_covered)
        lighter_ones = [other for other in marking_blots if blot.area > _HEAVIER * other.area]
        if not lighter_ones or blot.rect[2] < _WIDEST_FILL * box[2] or _goes_round(blot, box):
            continue
        is_hand_light = any(other.area_beyond_strokes(2) < DUST for other in lighter_ones)
        if is_hand_light and blot.area_beyond_strokes(2) > _SPECK:
            yield blot


def _goes_round(blot: Blot, box: Rect) -> bool:
    """Return whether a blot is a ring round a box. A crossing-out can look hollow too, where the print hides it."""
    return blot.is_ring() and blot.area_in(box, -0.25 * box[2]) < _SPECK


def _is_smudge(blot: Blot) -> bool:
    """Return whether a blot is too faint and small to judge by its shape. In a box, it still counts as a trace."""
    if blot.darkness < _FAINTEST_WRITING:
        return True
    return blot.darkness < _FAINT and (blot.size < _SHORTEST_FAINT_MARK or blot.area < _SPECK)


def _is_stray(blot: Blot, marking_blots: Sequence[Blot]) -> bool:
    """Return whether ink that marks no box means something. It may be a shadow's corner, or a mark's broken tail."""
    if blot.area < _SPECK or blot.size < _SHORTEST_STRAY or blot.darkness < _FAINTEST_STRAY:
        return False
    if blot.darkness < _DARKEST_SHADOW and blot.line_width() > _NARROWEST_SHADOW:
        return False
    if blot.darkness < _FAINT and blot.area > max(2 * _SPECK, 0.55 * blot.hull_area):  # no writing is so solid
        return False
    return blot.area > 2 * _SPECK or not any(blot.area_in(mark.rect, 3) > blot.area / 3 for mark in marking_blots)


def _with_rings_joined(blots: list[Blot], form: Form) -> list[Blot]:
    """Join the pieces of any ring that the print or a skipping pen has broken."""
    for x, y, side, _height in form.boxes:
        around = (x - side * 0.7, y - side * 0.6, side * 3.6, side * 2.2)  # a ring may take in the label's code
        pieces = [blot for blot in blots if _lies_within(blot.rect, around)]
        if len(pieces) < 2:
            continue
        whole = Blot.joined(pieces)
        is_drawn_in_box = any(piece.area_in((x, y, side, side), -0.25 * side) > _SPECK / 2 for piece in pieces)
        if whole.is_ring() and whole.share_covered((x, y, side, side)) > 0.8 and not is_drawn_in_box:
            blots = [whole, *(blot for blot in blots if blot not in pieces)]
    return blots


def _lies_within(inner: Rect, outer: Rect) -> bool:
    return all(
        outer[axis] <= inner[axis] and inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2] for axis in (0, 1)
    )


def _boxes_marked_by(blot: Blot, form: Form) -> list[int]:
    """Return the box that a blot marks, if any, and then any others that it could be meant for."""
    shares = [blot.share_covered(box) for box in form.boxes]
    best, *others = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
    if blot.area_in(form.boxes[best], -0.3) < DUST and (shares[best] < 0.1 or blot.area < _SPECK):
        return []
    return [best, *(index for index in others[:3] if _is_rival(blot, form, shares, best, index))]


def _boxes_with_traces(ink: Ink, form: Form, marked: Sequence[int], blots: Sequence[Blot]) -> Iterator[int]:
    """Yield the other boxes that may have a very faint mark. Less will do where it would be its group's only one."""
    traces = traces_in_boxes(ink, form)
    usual = float(np.median(traces))
    marked_groups = {form.groups[index] for index in marked}
    for index, box in enumerate(form.boxes):
        of_crease = _TRACE_OF_CREASE * float(ink.creases[slices_of(box, 1)].max())
        least = _TRACE_IN_EMPTY_GROUP + of_crease / 2
        if form.groups[index] in marked_groups:
            least = _TRACE_BESIDE_A_MARK + of_crease
        excess = traces[index] - least - 4 * usual
        if index in marked or excess < -_WORTH_OF_COLOUR:
            continue
        if excess < 0 and not tinted_boxes(ink, form)[index]:
            continue
        if not any(blot.area_in(box, 3) for blot in blots):
            yield index


def _is_rival(blot: Blot, form: Form, shares: list[float], best: int, other: int) -> bool:
    """Return whether a blot could be meant for another box too, or be two marks that touch."""
    if not shares[other]:
        return False
    if shares[other] * _CLEAR_LEAD > shares[best]:
        return True
    box = form.boxes[other]
    step = np.subtract(box[:2], form.boxes[best][:2])
    depths = (blot.points[blot.points_in(box, -0.2 * box[2])] - box[:2] - box[2] / 2) @ step / np.linalg.norm(step)
    return bool((depths > 0).sum() > DUST * PIXELS_PER_MM**2)


def _doubt_about(blot: Blot, box: Rect, ink: Ink, *, has_rivals: bool) -> Cause | None:
    side = box[2]
    if blot.size > _LONGEST_MARK * side or _is_scribble(blot, box):
        return Cause.CROSSED_OUT
    if has_rivals or blot.share_covered(box) < 0.3 * min(1, blot.hull_area / side**2):
        return Cause.BETWEEN_BOXES
    # Blur takes more from a thin line's darkness than from its width.
    own_width = math.sqrt(max(blot.line_width() ** 2 - (2.6 * ink.blur) ** 2, _THINNEST_PEN**2))
    own_darkness = blot.darkness / math.erf(own_width / (2.83 * ink.blur))
    if blot.darkness < _FAINT or own_darkness < _FIRM or blot.size < _SHORTEST_MARK * side:
        return Cause.FAINT
    return None


def _is_scribble(blot: Blot, box: Rect) -> bool:
    """Return whether a blot is more than a ring or two strokes. A fill is more too, but it keeps to its box."""
    side = box[2]
    _x, _y, width, height = blot.rect
    outline = blot.hull_area / side**2
    is_along_label = width > max(_WIDEST_FLAT_MARK * side, 1.45 * height)
    if (outline < _FITS_ITS_BOX and not is_along_label) or blot.is_ring():
        return False
    if is_along_label:
        return width > _LONGEST_STROKE * side or blot.area_beyond_strokes(1) > _SPECK
    if outline > _LARGEST_CROSS or blot.solid_area() > _LARGEST_SOLID * side**2:
        return True
    return blot.area_beyond_strokes(2) > (_SPECK / 3 if outline > _LARGEST_FILL else 2 * _SPECK)
