"""Takes the print away from a flattened form, and leaves what a hand has added."""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.scanning.creases import find_creases
from voevoda.scanning.form import PIXELS_PER_MM, Form, Pixels, sides_of, slices_of
from voevoda.scanning.light import darkness_of, narrow_shadows

_BLURS = (0.6, 0.9, 1.3, 1.8, 2.4, 3.2)  # that are tried on the blank, in pixels
_PRINTED = 0.05  # from this darkness on, a pixel of the blurred blank is not bare paper
_PLAIN_INK = 0.16
_COLOUR_NOISE = 0.16
_LINE_CLEARANCE = 0.5  # in millimetres
_PRINT_TOLERANCE = 1.2  # a printer's lines are bolder than the blank's
_PAPER_REACH = 0.9  # in millimetres
_CONTRAST_REACH = 1.3


class Ink(NamedTuple):
    """What is on a form besides its print. Each image has the blank's size. Paper is 0, and black is 1."""

    added: Pixels
    seen: Pixels  # all that is dark, the print too
    expected: Pixels  # the print, as this camera would see it on a clean form
    creases: Pixels  # their shadows, which have been taken out of the rest
    blur: float  # in millimetres
    contrast: float  # how dark the print's black is
    noise: float  # the spread of bare paper
    colours: Pixels  # the flattened picture itself

    @property
    def black(self) -> float:
        """How dark a black pen is. Bold print has a contrast of more than 1, and makes no pen darker."""
        return min(self.contrast, 1)


def find_ink(pixels: Pixels, form: Form) -> Ink:
    """Compare a flattened form with its blank."""
    seen = _darkness_in_any_colour(pixels, form)
    readable = _readable_part(form)
    blur, blurred = _blank_as_blurred(seen, form, readable)
    is_bare = readable & (blurred < _PRINTED / 2)
    seen = 1 - (1 - seen) / (1 - narrow_shadows(seen, is_bare))
    seen -= np.median(seen[::4, ::4][is_bare[::4, ::4]])
    creases = find_creases(seen, is_bare, form)
    seen = 1 - (1 - seen) / (1 - creases)
    seen = seen - _tone_of_paper(seen, is_bare, form)

    mask = readable.view(np.uint8)
    contrast = max(cv2.mean(seen * blurred, mask)[0] / cv2.mean(blurred * blurred, mask)[0], 0.05)
    expected = blurred * contrast
    # Whatever is dark within a pixel of the print may be the print itself, a little out of place.
    allowed = cv2.dilate(blurred, np.ones((3, 3), np.uint8)) * _local_contrast(seen, blurred, contrast)
    added = (seen - allowed * _PRINT_TOLERANCE).clip(0) * readable
    # A long thin line that is a little bold or out of place would leave a sliver as long as a word.
    for line in (*form.lines, *sides_of(form.frame)):
        added[slices_of(line, _LINE_CLEARANCE)] = 0
    bare = seen[::3, ::3][is_bare[::3, ::3]]
    noise = 1.5 * float(np.median(np.abs(bare - np.median(bare))))
    return Ink(added, seen, expected, creases, blur / PIXELS_PER_MM, contrast, noise, pixels)


def _darkness_in_any_colour(pixels: Pixels, form: Form) -> Pixels:
    """Return each pixel's darkness. A yellow marker is dark in only one colour, but one colour alone is noisy."""
    red, green, blue = cv2.split(pixels)
    in_grey = darkness_of(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), PIXELS_PER_MM)
    in_darkest = darkness_of(cv2.min(cv2.min(red, green), blue), PIXELS_PER_MM)
    colourfulness = cv2.blur(in_darkest - in_grey, (3, 3))
    # Under a very yellow lamp there is hardly any blue, and what there is is mostly noise.
    noise = max(_COLOUR_NOISE, 1.7 * float(np.percentile(colourfulness[slices_of(form.frame)][::4, ::4], 98.5)))
    darkness: Pixels = cv2.GaussianBlur(in_grey + (colourfulness - noise).clip(0), (0, 0), 0.6)
    return darkness


def _readable_part(form: Form) -> Pixels:
    readable = np.zeros(form.blank.shape, bool)
    readable[slices_of(form.frame, 0.4)] = True
    for rect in (form.code, *form.pictures):
        readable[slices_of(rect, 0.8)] = False
    return readable


def _blank_as_blurred(seen: Pixels, form: Form, readable: Pixels) -> tuple[float, Pixels]:
    """Return the blur that makes the blank most like what is seen, and the blank's darkness with that blur."""
    sharp = 1 - form.blank.astype(np.float32) / 255
    mask = readable.astype(np.float32)
    target = (seen - cv2.mean(seen, readable.view(np.uint8))[0]) * mask
    best: tuple[float, float, Pixels] = (-1.0, _BLURS[0], sharp)
    for blur in _BLURS:
        blurred = cv2.GaussianBlur(sharp, (0, 0), blur)
        spread = float(cv2.meanStdDev(blurred, mask=readable.view(np.uint8))[1][0, 0])
        likeness = cv2.sumElems(target * blurred)[0] / spread
        if likeness < best[0]:
            break
        best = (likeness, blur, blurred)
    return best[1], best[2]


def _tone_of_paper(seen: Pixels, is_bare: Pixels, form: Form) -> Pixels:
    """Return how dark the bare paper seems round each pixel, through noise and grain."""
    is_sample = is_bare & (seen < _PLAIN_INK) & (seen > -_PLAIN_INK / 4)
    for box in form.boxes:  # or a faint fill would pass for paper
        is_sample[slices_of(box)] = False
    weights = is_sample.astype(np.float32)
    return _ratio_nearby(seen * weights, weights, _PAPER_REACH)


def _local_contrast(seen: Pixels, blurred: Pixels, contrast: float) -> Pixels:
    """Return how dark the print is round each pixel. A marker's ink cannot raise it far."""
    local = _ratio_nearby(seen * blurred, blurred * blurred, _CONTRAST_REACH)
    limited: Pixels = local.clip(0.9 * contrast, 1.2 * contrast)
    return limited


def _ratio_nearby(upper: Pixels, lower: Pixels, reach: float) -> Pixels:
    """Return the ratio of two images' means round each pixel. It is smooth, and so is worked out on small copies."""
    means = []
    for image in (upper, lower):
        small = cv2.resize(image, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        means.append(cv2.GaussianBlur(small, (0, 0), reach * PIXELS_PER_MM / 4))
    return cv2.resize(means[0] / (means[1] + 1e-5), upper.shape[::-1])
