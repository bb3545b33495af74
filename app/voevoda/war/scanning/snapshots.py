"""Makes the pictures of cards that a campaign keeps. They are WebP, since every backup holds them all."""

import io

import cv2
import numpy as np
from PIL import Image

from voevoda.scanning.form import Pixels, Points

_SMALL_SCALE = 0.5  # of a flattened card, which leaves four pixels to a millimetre
_SMALL_QUALITY = 40
_CLEAR_QUALITY = 75  # at which a faint mark can still be seen
_OVERVIEW_SIDE = 520
_CLOSE_UP_SIDE = 900
_SLACK = 1.4  # the outline may be that of only a part of the card
_RING_COLOUR = (230, 30, 30)


def picture_of_card(card: Pixels, *, is_doubtful: bool) -> bytes:
    """Return a flattened card as a picture. It is small, unless the master must judge its ink."""
    if is_doubtful:
        return _saved(card, _CLEAR_QUALITY)
    return _saved(_reduced(card, _SMALL_SCALE), _SMALL_QUALITY)


def pointed_out(picture: Pixels, outline: Points) -> bytes:
    """Return a whole photograph with a line round one card, and that card enlarged beside it."""
    around = (outline - outline.mean(axis=0)) * _SLACK + outline.mean(axis=0)
    scale = _OVERVIEW_SIDE / max(picture.shape)
    overview = _reduced(picture, scale).copy()
    ring = (outline * min(scale, 1)).astype(np.int32)
    cv2.polylines(overview, [ring], isClosed=True, color=(255, 255, 255), thickness=7, lineType=cv2.LINE_AA)
    cv2.polylines(overview, [ring], isClosed=True, color=_RING_COLOUR, thickness=3, lineType=cv2.LINE_AA)
    parts = [overview, _close_up(picture, around)]
    height = max(len(part) for part in parts)
    padded = [np.pad(part, ((0, height - len(part)), (0, 8), (0, 0)), constant_values=255) for part in parts]
    return _saved(np.hstack(padded), _CLEAR_QUALITY)


def _close_up(picture: Pixels, outline: Points) -> Pixels:
    """Return what is inside an outline, set straight with a longer side at the top. It may be upside down."""
    corners = cv2.convexHull(np.ascontiguousarray(outline, np.float32)).reshape(-1, 2)
    if len(corners) != 4:
        corners = cv2.boxPoints(cv2.minAreaRect(corners))
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    longest = int(sides.argmax())
    width = _CLOSE_UP_SIDE
    height = max(1, round(width * sides[longest - 1] / max(sides[longest], 1)))
    straight = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    perspective = cv2.getPerspectiveTransform(np.roll(corners, -longest, axis=0), straight)
    return cv2.warpPerspective(picture, perspective, (width, height))


def _reduced(pixels: Pixels, scale: float) -> Pixels:
    if scale >= 1:
        return pixels
    size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _saved(pixels: Pixels, quality: int) -> bytes:
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "WEBP", quality=quality, method=0)
    return data.getvalue()
