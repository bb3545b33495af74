"""Makes the pictures of cards that a campaign keeps. They are WebP, since every backup holds them all."""

import io

import cv2
import numpy as np
from PIL import Image

from voevoda.scanning.form import Pixels, Points

_SMALL_SCALE = 0.5  # of a flattened card, which leaves four pixels to a millimetre
_SMALL_QUALITY = 40
_CLEAR_QUALITY = 75  # at which a faint mark can still be seen
_LONGEST_SIDE = 1800  # of a whole photograph, in which a card must still be legible
_RING_COLOUR = (230, 30, 30)


def picture_of_card(card: Pixels, *, is_doubtful: bool) -> bytes:
    """Return a flattened card as a picture. It is small, unless the master must judge its ink."""
    if is_doubtful:
        return _saved(card, _CLEAR_QUALITY)
    return _saved(_reduced(card, _SMALL_SCALE), _SMALL_QUALITY)


def pointed_out(picture: Pixels, outline: Points) -> bytes:
    """Return a whole photograph, with a line round one card."""
    scale = min(1, _LONGEST_SIDE / max(picture.shape))
    small = _reduced(picture, scale).copy()
    middle = outline.mean(axis=0)
    ring = ((middle + (outline - middle) * 1.08) * scale).astype(np.int32)
    cv2.polylines(small, [ring], isClosed=True, color=(255, 255, 255), thickness=12, lineType=cv2.LINE_AA)
    cv2.polylines(small, [ring], isClosed=True, color=_RING_COLOUR, thickness=7, lineType=cv2.LINE_AA)
    return _saved(small, _SMALL_QUALITY)


def _reduced(pixels: Pixels, scale: float) -> Pixels:
    if scale >= 1:
        return pixels
    size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _saved(pixels: Pixels, quality: int) -> bytes:
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "WEBP", quality=quality, method=0)
    return data.getvalue()
