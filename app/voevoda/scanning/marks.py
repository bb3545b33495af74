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
from voevoda.scanning.traces import traces_in_boxes

# Darknesses, as shares of the print's own.
_FAINTEST_WRITING = 0.13
_FIRM = 0.27
_DARKEST_SHADOW = 0.25

# Areas.
_SPECK = 1.2
_TRACE_IN_EMPTY_GROUP = 0.08
_TRACE_BESIDE_A_MARK = 0.25
_TRACE_OF_CREASE = 0.8  # of one that is black

_SHORTEST_STRAY = 3.0
_SHORTEST_FAINT_MARK = 1.9
_THINNEST_PEN = 0.35

# These are measured by the box.
_SHORTEST_MARK = 0.5
_LONGEST_MARK = 3.3
_LARGEST_FILL = 1.7  # in area
_LARGEST_SOLID = 1.25
_CLEAR_LEAD = 2.0  # a mark covers so many times more of its box than of any other


class Marks(NamedTuple):
    """What a hand has done to a form."""

    boxes: list[int]  # those that are marked, or may be, by their places in the form's list
    doubts: list[Doubt]


def find_marks(ink: Ink, form: Form) -> Marks:
    """Return the boxes that are marked, and the doubts about them and about any other ink."""
    marks = Marks([], [])
    blots = list(find_blots(ink))
    for blot in blots:
        if blot.darkness < _FAINTEST_WRITING and blot.size < _SHORTEST_FAINT_MARK:
            continue
        if blot.area_in(form.write_in) > blot.area / 2:
            if blot.area > _SPECK / 2 and blot.darkness > _FAINTEST_WRITING:
                marks.doubts.append(Doubt(Cause.WRITING, form.write_in))
            continue
        shares = [blot.share_covered(box) for box in form.boxes]
        ranked = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
        best = ranked[0]
        if blot.area_in(form.boxes[best], -0.3) > DUST or (shares[best] > 0.1 and blot.area > _SPECK):
            rivals = [index for index in ranked[1:4] if _is_rival(blot, form, shares, best, index)]
            marks.boxes.extend([best, *rivals])
            if cause := _doubt_about(blot, form.boxes[best], ink, has_rivals=bool(rivals)):
                marks.doubts.append(Doubt(cause, blot.rect))
        elif blot.area > _SPECK and blot.size > _SHORTEST_STRAY and blot.darkness > _FAINTEST_WRITING:
            marks.doubts.append(Doubt(Cause.STRAY_INK, blot.rect))
    for index in list(_boxes_with_traces(ink, form, marks.boxes, blots)):
        marks.boxes.append(index)
        marks.doubts.append(Doubt(Cause.FAINT, form.boxes[index]))
    return Marks(sorted(set(marks.boxes)), list(dict.fromkeys(marks.doubts)))


def _boxes_with_traces(ink: Ink, form: Form, marked: Sequence[int], blots: Sequence[Blot]) -> Iterator[int]:
    """Yield the other boxes that may have a very faint mark. Less will do where it would be its group's only one."""
    traces = traces_in_boxes(ink, form)
    usual = float(np.median(traces))
    marked_groups = {form.groups[index] for index in marked}
    firm_blots = [blot for blot in blots if blot.darkness > _FAINTEST_WRITING]
    for index, box in enumerate(form.boxes):
        least = _TRACE_IN_EMPTY_GROUP
        if form.groups[index] in marked_groups:
            least = _TRACE_BESIDE_A_MARK + _TRACE_OF_CREASE * float(ink.creases[slices_of(box, 1)].max())
        if index in marked or traces[index] < least + 4 * usual:
            continue
        if not any(blot.area_in(box, 2) for blot in firm_blots):
            yield index


def _is_rival(blot: Blot, form: Form, shares: list[float], best: int, other: int) -> bool:
    """Return whether a blot could be meant for another box too, or be two marks that touch."""
    if not shares[other]:
        return False
    if shares[other] * _CLEAR_LEAD > shares[best]:
        return True
    box = form.boxes[other]
    step = np.subtract(box[:2], form.boxes[best][:2])
    depths = (blot.points[blot.points_in(box)] - box[:2] - box[2] / 2) @ step / np.linalg.norm(step)
    return bool((depths > 0).sum() > DUST * PIXELS_PER_MM**2)


def _doubt_about(blot: Blot, box: Rect, ink: Ink, *, has_rivals: bool) -> Cause | None:
    side = box[2]
    is_shaded = ink.shadows[slices_of(box)].mean() > _DARKEST_SHADOW  # a broad scribble of pencil looks like a shadow
    if blot.size > _LONGEST_MARK * side or _is_scribble(blot, box) or is_shaded:
        return Cause.CROSSED_OUT
    if has_rivals or blot.share_covered(box) < 0.3 * min(1, blot.hull_area / side**2):
        return Cause.BETWEEN_BOXES
    # Blur takes more from a thin line's darkness than from its width.
    own_width = math.sqrt(max(blot.line_width() ** 2 - (2.6 * ink.blur) ** 2, _THINNEST_PEN**2))
    if blot.darkness / math.erf(own_width / (2.83 * ink.blur)) < _FIRM or blot.size < _SHORTEST_MARK * side:
        return Cause.FAINT
    return None


def _is_scribble(blot: Blot, box: Rect) -> bool:
    """Return whether a blot is more than a ring or two strokes. A fill is more too, but it keeps to its box."""
    if blot.hull_area < _LARGEST_FILL * box[2] ** 2 or blot.is_ring():
        return False
    if blot.solid_area() > _LARGEST_SOLID * box[2] ** 2:
        return True
    return blot.area_beyond_strokes(2) > max(_SPECK, 0.15 * blot.area)
