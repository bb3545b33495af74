"""Tells printed pages by their look, since the text of a page that has been through PostScript cannot be read."""

import numpy as np
import pypdfium2
from PIL import ImageFilter, ImageOps

from tests.spooler.cups import EDGE_POINTS

_DOTS_TO_A_POINT = 1.5
_THUMBNAIL = (420, 594)
_MOST_SHIFT = 3  # in dots, which is 0.7 mm


def pictures_of(pdf):
    """Return a grey picture of each page of a PDF, which is given as a path or as bytes."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=_DOTS_TO_A_POINT).to_pil().convert("L") for page in document]


def page_numbers(printed, originals):
    """Return for each printed page the number, from 1, of the original that is most like it."""
    thumbnails = [_thumbnail(original) for original in originals]
    numbers = []
    for page in map(_thumbnail, printed):
        differences = [np.square(page - thumbnail).sum() for thumbnail in thumbnails]
        numbers.append(1 + int(np.argmin(differences)))
    return numbers


def _thumbnail(page):
    return np.asarray(page.resize(_THUMBNAIL).filter(ImageFilter.GaussianBlur(0.7)), dtype=float)


def _ink_box(page):
    return ImageOps.invert(page).point(lambda darkness: 255 * (darkness > 40)).getbbox()


def narrowest_margin(page):
    """Return how near the ink comes to an edge of the sheet, in points."""
    left, top, right, bottom = _ink_box(page)
    return min(left, top, page.width - right, page.height - bottom) / _DOTS_TO_A_POINT


def is_clear_of_the_edge(page):
    return narrowest_margin(page) > EDGE_POINTS


def is_true_to_size(page, original):
    """Return whether the ink reaches just as far as on the original, so that nothing is shrunk, moved or cut off."""
    return np.abs(np.subtract(_ink_box(page), _ink_box(original))).max() <= _MOST_SHIFT
