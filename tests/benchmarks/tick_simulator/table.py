"""Tables, what lies about on them, and how cards are laid out. Places are in millimetres from the table's middle."""

import cv2
import numpy as np

from tests.benchmarks.tick_simulator.chance import blotches, direction, pick, rotation

TABLES = ("pale wood", "dark wood", "cloth", "checked cloth", "white")
_PIXELS_PER_MM = 2


def lay_out(dice, sizes, style):
    """Return each card's middle and angle. Cards lie in rows, never overlap, and may nearly touch."""
    skew = {"tight": 0.012, "rows": 0.1, "scattered": 0.6}[style]
    gap = {"tight": 2.2, "rows": 4, "scattered": 2.5}[style]
    turns = (0, 1, 2, 3) if style == "scattered" else (0, 0, 2)
    angles = [pick(dice, turns) * np.pi / 2 + dice.uniform(-skew, skew) for _ in sizes]
    spans = np.array([size @ abs(rotation(angle)) + gap for size, angle in zip(sizes, angles, strict=True)])
    widths = np.sqrt(spans.prod(1).sum()) * np.linspace(0.9, 1.7, 9)
    middles, extent = min((_rows(spans, width) for width in widths), key=lambda rows: max(rows[1] / (4, 3)))
    return list(zip(middles - extent / 2, angles, strict=True))


def _rows(spans, width):
    middles = np.zeros_like(spans)
    x = y = bottom = 0
    for number in np.argsort(-spans[:, 1]):
        if x and x + spans[number, 0] > width:
            x, y = 0, bottom
        middles[number] = (x, y) + spans[number] / 2
        x += spans[number, 0]
        bottom = max(bottom, y + spans[number, 1])
    return middles, (middles + spans / 2).max(0)


def paint_table(dice, name, reach):
    """Return a table that stretches `reach` each way, and the matrix from its pixels to millimetres."""
    side = int(2 * reach * _PIXELS_PER_MM)
    shape = (side, side)
    if name.endswith("wood"):
        colour = (120, 165, 200) if name == "pale wood" else (40, 62, 100)
        texture = 1 + 0.08 * blotches(dice, shape, 250, 5) + 0.06 * blotches(dice, shape, 40, 1.5)
        for seam in range(dice.integers(200), side, dice.integers(200, 340)):
            texture[seam : seam + 4] *= 0.3
    elif name == "white":
        colour = (238, 240, 240)
        texture = 1 + 0.01 * blotches(dice, shape, 60)
    else:
        colour = dice.uniform(40, 150, 3) if name == "cloth" else dice.uniform(170, 240, 3)
        texture = 1 + 0.09 * blotches(dice, shape, 1.5) + 0.05 * blotches(dice, shape, 90)
        if name == "checked cloth":
            stripes = np.float32(1 - 0.4 * (np.arange(side) // dice.integers(12, 60) % 2))
            texture *= np.outer(stripes, stripes)
    table = cv2.merge([cv2.convertScaleAbs(texture, alpha=float(share)) for share in colour])
    for _ in range(dice.integers(0, 12)):
        pick(dice, (_pen, _mug, _note))(dice, table, dice.uniform(0.1, 0.9, 2) * side)
    scale = 1 / _PIXELS_PER_MM
    return table, np.array([[scale, 0, -reach], [0, scale, -reach], [0, 0, 1]])


def _pen(dice, table, place):
    ends = np.int32([place, place + 280 * direction(dice.uniform(0, 7))]).tolist()
    cv2.line(table, *ends, dice.uniform(0, 200, 3).tolist(), 16, cv2.LINE_AA)


def _mug(dice, table, place):
    for radius, colour in ((82, dice.uniform(120, 250, 3).tolist()), (70, (20, 35, 60))):
        cv2.circle(table, np.int32(place).tolist(), radius, colour, -1, cv2.LINE_AA)


def _note(dice, table, place):
    """Draw a scrap of ruled paper of about a card's size."""
    turn = rotation(dice.uniform(0, 7))
    width, height = dice.uniform(100, 260, 2)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)]) @ turn + place
    cv2.fillPoly(table, [np.int32(corners)], pick(dice, ((240, 240, 240), (140, 235, 245))), cv2.LINE_AA)
    for y in range(20, int(height), 16):
        ends = np.array([(10, y), (width * dice.uniform(0.4, 0.95), y)]) @ turn + place
        cv2.line(table, *np.int32(ends).tolist(), (130, 90, 80), 1, cv2.LINE_AA)
