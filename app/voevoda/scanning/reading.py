"""Reads every form in one picture."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np

from voevoda.scanning.alignment import flatten
from voevoda.scanning.finding import FoundCode, find_code_in, find_codes, find_outlines, is_inside
from voevoda.scanning.flaws import Doubt, check_picture
from voevoda.scanning.form import Form, Pixels, Points, slices_of
from voevoda.scanning.ink import find_ink
from voevoda.scanning.marks import find_marks

FormOf = Callable[[bytes], Form | None]  # gives the form that has this code, if it is known

_MOST_THREADS = 4

# Each form gets a thread, which is quicker than sharing each small step among the cores.
cv2.setNumThreads(1)


class SeenForm(NamedTuple):
    """One form in a picture. If its code is unread or unknown, it has only its outline."""

    outline: Points
    code: bytes = b""
    pixels: Pixels | None = None  # flattened, in RGB
    marked: tuple[int, ...] = ()  # the boxes, by their places in the form's list
    doubts: tuple[Doubt, ...] = ()


def read_forms(picture: Pixels, form_of: FormOf, is_our_code: Callable[[bytes], bool]) -> list[SeenForm]:
    """Return the forms in an RGB picture, from its top down. Other people's QR codes are passed over."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    codes = [code for code in find_codes(grey) if is_our_code(code.data)]
    forms = _read_known(picture, codes, form_of)
    unknown = [code for code in codes if form_of(code.data) is None]
    found_later = []
    for outline in find_outlines(grey, [form.outline for form in forms]):
        inside = [code for code in unknown if is_inside(code.corners.mean(axis=0), outline)]
        code = inside[0] if inside else find_code_in(grey, outline)
        unknown = [other for other in unknown if other is not code]
        if code and any(is_inside(code.corners.mean(axis=0), known.corners) for known in codes if known is not code):
            continue  # it is a part of a form that has been read, or that form's own paper
        if code and form_of(code.data):
            found_later.append(code)
            codes.append(code)
        else:
            forms.append(SeenForm(outline, code.data if code and is_our_code(code.data) else b""))
    forms += _read_known(picture, found_later, form_of)
    forms += [SeenForm(code.corners, code.data) for code in unknown]
    return sorted(forms, key=lambda form: float(form.outline[:, 1].mean()))


def _read_known(picture: Pixels, codes: list[FoundCode], form_of: FormOf) -> list[SeenForm]:
    known = [(code, form) for code in codes if (form := form_of(code.data))]
    # OpenCV lets other threads run while it works.
    with ThreadPoolExecutor(_MOST_THREADS) as threads:
        return list(threads.map(lambda pair: _read_form(picture, *pair), known))


def _read_form(picture: Pixels, code: FoundCode, form: Form) -> SeenForm:
    flattened = flatten(picture, code.corners, form)
    ink = find_ink(flattened.pixels, form)
    flaws = list(check_picture(ink, flattened, form))
    if any(flaw.place for flaw in flaws):  # print that seems to be missing may only be out of place
        other = flatten(picture, code.corners, form, twice=True)
        other_ink = find_ink(other.pixels, form)
        if not any(check_picture(other_ink, other, form)):
            flattened = other
            ink = other_ink
            flaws = []
    marks = find_marks(ink, form)
    doubts = (*flaws, *marks.doubts)
    pixels = np.ascontiguousarray(flattened.pixels[slices_of((0, 0, *form.size))])
    return SeenForm(flattened.outline, code.data, pixels, tuple(marks.boxes), doubts)
