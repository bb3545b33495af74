"""What a printer, scissors and a pocket do to a card."""

import cv2
import numpy as np

from tests.benchmarks.tick_simulator.chance import between, blotches, direction, pick, pick_weighted
from tests.benchmarks.tick_simulator.shapes import path
from tests.benchmarks.tick_simulator.stock import MARGIN, PIXELS_PER_MM

_THERMAL_DOTS_PER_MM = 203 / 25.4
_HIGHEST = 9  # millimetres; a card that stood higher would be smoothed down first
_TINTS = {
    "white": (0.98, 0.97, 0.96),
    "recycled": (0.8, 0.86, 0.89),
    "cream": (0.8, 0.94, 0.98),
    "yellow": (0.6, 0.92, 0.96),
    "blue": (0.96, 0.88, 0.78),
    "pink": (0.85, 0.81, 0.97),
}


def choose_print(dice, on_roll):
    """Return the state of the printer and its paper, which all the cards of a picture share."""
    if on_roll:
        return {"toner": "thermal", "tint": "white", "black": between(dice, 0.7, 0.9)}
    toner = pick_weighted(dice, {"good": 5, "bold": 2, "grey": 2, "streaky": 2})
    tint = "white" if dice.random() < 0.7 else pick(dice, list(_TINTS))
    black = between(dice, 0.55, 0.72) if toner == "grey" else between(dice, 0.82, 0.93)
    return {"toner": toner, "tint": tint, "black": black}


def print_card(dice, card, printing):
    """Return the colours of a printed card, from 0 to 1."""
    toner = card.toner()
    shape = toner.shape
    grain = blotches(dice, shape, 2.5)
    if printing["toner"] == "thermal":
        toner = _burned(dice, toner)
    elif printing["toner"] == "bold":
        toner = np.minimum(1.9 * cv2.GaussianBlur(toner, (0, 0), 0.8), 1)
    elif printing["toner"] == "grey":
        toner *= 1 + 0.1 * grain
    elif printing["toner"] == "streaky":
        toner = _streaked(dice, toner)
    lightness = (1 - printing["black"] * toner) * (1 + 0.014 * grain + 0.008 * blotches(dice, shape, 30))
    return cv2.merge([lightness * share for share in _TINTS[printing["tint"]]])


def _burned(dice, toner):
    """Return the dots of a receipt printer, whose head may have a weak element."""
    scale = _THERMAL_DOTS_PER_MM / PIXELS_PER_MM
    dots = (cv2.resize(toner, None, fx=scale, fy=scale) > dice.uniform(0.35, 0.55)).astype(np.float32)
    dots *= 0.95 + 0.04 * blotches(dice, (len(dots), 1), 1, 3)
    if dice.random() < 0.3:
        dots[:, dice.integers(dots.shape[1])] *= 0.3
    return cv2.resize(dots, toner.shape[::-1])


def _streaked(dice, toner):
    """Return the work of a tired cartridge: pale bands, and a grey line down the sheet."""
    width = toner.shape[1]
    bands = 1 - 0.25 * np.clip(blotches(dice, (1, width), 35), 0, 1.8)
    line = np.exp(-(((np.arange(width) - dice.uniform(0, width)) / dice.uniform(2, 7)) ** 2))
    return np.maximum(toner * bands, dice.uniform(0.04, 0.14) * line.astype(np.float32))


def cut_out(dice, card, shape):
    """Return the mask of what the scissors leave, which stray by up to a millimetre."""
    stray = 0.2 if card.on_roll else pick(dice, (0.4, 1, 1))
    corners = card.corners + dice.uniform(-stray, stray, (4, 2))
    outline = path(dice, [*corners, corners[0]], bow=0.001)
    mask = np.zeros(shape[:2], np.uint8)
    cv2.fillPoly(mask, [np.int32(outline * PIXELS_PER_MM)], 255, cv2.LINE_AA)
    return mask


def bend(dice, card, colours):
    """Crease or curl a card, and shade it to match. Return the bend's name, and the height at each millimetre."""
    name = pick_weighted(dice, {"flat": 35, "1 crease": 20, "2 creases": 17, "3 creases": 8, "curl": 20})
    if card.on_roll and name == "flat":
        name = "curl"
    width, height = np.round(card.size + 2 * MARGIN).astype(int)
    places = np.dstack(np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5))
    heights = 0.25 * blotches(dice, (height, width), 30)
    if name == "curl":
        way = direction(np.pi / 2 if card.on_roll else dice.uniform(0, np.pi))
        reach = (places - card.corners.mean(0)) @ way
        heights += pick(dice, (1, 1, -1)) * dice.uniform(2, 7) * (reach / reach.max()) ** 2
    for number in range(int(name[0]) if "crease" in name else 0):
        # Cards are mostly folded in half, and then in half the other way.
        way = direction(dice.normal(number * np.pi / 2, 0.06) if dice.random() < 0.7 else dice.uniform(0, np.pi))
        through = MARGIN + card.size * dice.uniform(0.35, 0.65, 2)
        heights += pick(dice, (1, -1)) * dice.uniform(0.03, 0.13) * abs((places - through) @ way)
        _draw_crease(dice, colours, through, way)
    heights = np.float32(heights - heights.min())
    heights *= min(1, _HIGHEST / heights.max())
    down, across = np.gradient(heights)
    lamp = direction(dice.uniform(0, 7)) * dice.uniform(0.3, 0.8)
    shade = cv2.resize(np.float32(0.96 + lamp[0] * across + lamp[1] * down), colours.shape[1::-1])
    colours *= cv2.merge([shade] * 3)
    return name, heights


def _draw_crease(dice, colours, through, way):
    along = way[::-1] * (200, -200)
    ends = np.int32(np.array([through - along, through + along]) * PIXELS_PER_MM).tolist()
    line = np.zeros(colours.shape[:2], np.uint8)
    cv2.line(line, *ends, 255, int(dice.integers(2, 5)), cv2.LINE_AA)
    where = np.nonzero(line)
    depth = (line[where] / 255)[:, None]
    cracked = colours[where] + depth * dice.uniform(0, 0.35) * (colours[::9, ::9].max((0, 1)) - colours[where])
    colours[where] = cracked * (1 - depth * dice.uniform(0.04, 0.18))
