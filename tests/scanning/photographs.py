"""Lays cut cards on a table, and photographs them by simulation. The reader was tuned on these pictures."""

import io
import math

import cv2
import numpy as np
from PIL import Image

from tests.scanning.pens import SCALE

TABLES = ((120, 85, 50), (40, 40, 45), (215, 210, 200), (70, 100, 60))


def crease(card, dice):
    """Return a card that has been folded and flattened again: it has a shadow along the fold, and a kink."""
    height, width = card.shape[:2]
    ys, xs = np.mgrid[:height, :width].astype(np.float32)
    angle = dice.choice([0, math.pi / 2, dice.uniform(0, math.pi)]) + dice.normal(0, 0.04)
    normal = np.array([math.cos(angle), math.sin(angle)], np.float32)
    through = dice.uniform(0.3, 0.7, 2) * (width, height)
    across = ((xs - np.float32(through[0])) * normal[0] + (ys - np.float32(through[1])) * normal[1]) / SCALE
    lift = np.exp(-np.abs(across) / 20) * np.float32(dice.uniform(0.2, 1.0) * SCALE)
    direction = dice.uniform(-1, 1, 2).astype(np.float32)
    bent = cv2.remap(
        card, xs + lift * direction[0], ys + lift * direction[1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    fold = 1 - dice.uniform(0.05, 0.3) * np.exp(-((across / dice.uniform(0.2, 0.8)) ** 2))
    side = 1 - dice.uniform(0, 0.15) * (across > 0) * np.exp(-np.abs(across) / 15)
    return (bent * (fold * side)[..., None]).astype(np.uint8)


def add_glare(card, rect):
    """Wash out the part of a card round a rectangle."""
    x, y, width, height = (length * SCALE for length in rect)
    ys, xs = np.mgrid[: card.shape[0], : card.shape[1]]
    glare = (1.5 * np.exp(-((xs - x - width / 2) ** 2 + (ys - y - height / 2) ** 2) / (7 * SCALE) ** 2)).clip(0, 1)
    card[:] = card + (255 - card) * glare[..., None]


def cut_corner(card, corner, length=16):
    """Return a card with a corner cut off, as RGBA. The corners are counted clockwise from the top left."""
    height, width = card.shape[:2]
    x, y = [(0, 0), (width, 0), (width, height), (0, height)][corner]
    reach = length * SCALE
    paper = np.full((height, width), 255, np.uint8)
    cv2.fillPoly(paper, [np.array([(x, y), (abs(x - reach), y), (x, abs(y - reach))])], 0)
    return np.dstack([card, paper])


def photograph(cards, dice, size=(4000, 3000), roughness=1.0):
    """Return an RGB picture of cards that lie any way up. With a `roughness` of 0 it is as good as a scan."""
    width, height = size
    longest = max((math.hypot(*card.shape[:2]) for card in cards), default=1000)
    columns = max(1, round(math.sqrt(len(cards) * width / height)))
    rows = max(1, math.ceil(len(cards) / columns))
    table_size = np.array([columns, rows]) * longest
    view = _view_of_table(table_size, size, dice, roughness)
    picture = _table(size, dice)
    for index, card in enumerate(cards):
        middle = (np.array(divmod(index, columns)[::-1]) + 0.5) * longest
        placing = cv2.getRotationMatrix2D((card.shape[1] / 2, card.shape[0] / 2), dice.uniform(0, 360), 1)
        placing[:, 2] += middle - (card.shape[1] / 2, card.shape[0] / 2)
        _lay(picture, card, view @ np.vstack([placing, (0, 0, 1)]))
    return _through_lens(picture, dice, roughness)


def as_jpeg(picture, quality=85):
    """Return a picture as a JPEG file's bytes."""
    data = io.BytesIO()
    Image.fromarray(picture).save(data, "JPEG", quality=quality)
    return data.getvalue()


def _view_of_table(table_size, size, dice, roughness):
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    scale = min(np.array(size) / table_size)
    seen = (corners - 0.5) * table_size * scale * (1 - dice.uniform(0, 0.16, (4, 2)) * roughness) + np.array(size) / 2
    return cv2.getPerspectiveTransform((corners * table_size).astype(np.float32), seen.astype(np.float32))


def _table(size, dice):
    grain = cv2.resize(dice.normal(1, 0.07, (size[1] // 8, 12)).astype(np.float32), size)
    return cv2.merge([cv2.convertScaleAbs(grain, alpha=level) for level in TABLES[dice.integers(len(TABLES))]])


def _lay(picture, card, perspective):
    height, width = card.shape[:2]
    corners = cv2.perspectiveTransform(
        np.array([[(0, 0), (width, 0), (width, height), (0, height)]], float), perspective
    )
    left, top = np.maximum(corners[0].min(axis=0), 0).astype(int)
    right, bottom = corners[0].max(axis=0).astype(int)
    part = picture[top:bottom, left:right]
    if card.shape[2] == 3:
        card = np.dstack([card, np.full((height, width), 255, np.uint8)])
    shrinking = width / np.linalg.norm(corners[0, 1] - corners[0, 0])
    smooth = cv2.GaussianBlur(card, (0, 0), 0.35 * max(shrinking, 1))
    moved = np.array([(1, 0, -left), (0, 1, -top), (0, 0, 1)]) @ perspective
    laid = cv2.warpPerspective(smooth, moved, part.shape[1::-1])
    cover = laid[..., 3].astype(np.float32) / 255
    part[:] = cv2.blendLinear(np.ascontiguousarray(laid[..., :3]), part.copy(), cover, 1 - cover)


def _through_lens(picture, dice, roughness):
    height, width = picture.shape[:2]
    light = cv2.resize(
        dice.uniform(0.97 - 0.45 * roughness, 0.97, (3, 4)).astype(np.float32), (400, 300), None, 0, 0, cv2.INTER_CUBIC
    )
    shadow = np.zeros_like(light)
    cv2.fillPoly(shadow, [(dice.random((3, 2)) * (400, 300)).astype(np.int32)], float(dice.uniform(0, 0.4) * roughness))
    light *= 1 - cv2.GaussianBlur(shadow, (0, 0), dice.uniform(0.6, 6))
    tint = 1 - dice.uniform(0, 0.22) * roughness * np.array([0, 0.4, 1])
    light = cv2.resize((light[..., None] * tint * 255).clip(0, 255).astype(np.uint8), (width, height))
    lit = cv2.multiply(cv2.convertScaleAbs(picture, alpha=0.88, beta=24), light, scale=1 / 255)
    blurred = cv2.GaussianBlur(lit, (0, 0), 0.4 + dice.uniform(0, 0.9) * roughness)
    tile = dice.normal(0, 1 + dice.uniform(0, 4) * roughness, (499, 499, 3)).round().astype(np.int16)
    noise = np.tile(tile, (height // 499 + 1, width // 499 + 1, 1))[:height, :width]
    return cv2.add(blurred, noise, dtype=cv2.CV_8U)
