"""What players write with, and how it leaves ink on paper."""

from typing import NamedTuple

import cv2
import numpy as np

from tests.benchmarks.tick_simulator.chance import between, blotches, pick, pick_weighted, wander
from tests.benchmarks.tick_simulator.stock import PIXELS_PER_MM

_FINER = 3  # strokes are drawn at so many times the card's resolution


class Pen(NamedTuple):
    name: str
    colour: tuple  # blue, green and red, from 0 to 1
    width: float  # in millimetres
    strength: float
    grain: float = 0
    skips: bool = False


_BLUE = (0.55, 0.2, 0.13)
_BLACK = (0.13, 0.12, 0.12)
_RED = (0.2, 0.16, 0.8)
_GRAPHITE = (0.22, 0.21, 0.2)
_DARK_FELTS = {"black": _BLACK, "blue": _BLUE, "red": _RED, "brown": (0.15, 0.25, 0.45), "violet": (0.55, 0.15, 0.45)}
_BRIGHT_FELTS = {
    "green": (0.3, 0.62, 0.15),
    "orange": (0.12, 0.52, 0.97),
    "pink": (0.68, 0.4, 0.97),
    "sky blue": (0.92, 0.7, 0.25),
    "yellow": (0.12, 0.86, 0.97),
}


def choose_pen(dice, tint, dark_only):
    """Return a pen that shows on paper of that tint. With `dark_only`, it shows in a scan with no colour too."""
    weights = {"ballpoint": 35, "skipping ballpoint": 10, "gel": 10, "soft pencil": 15, "felt": 12}
    if not dark_only:
        weights |= {"hard pencil": 9, "bright felt": 9}
    name = pick_weighted(dice, weights)
    if name.endswith("ballpoint"):
        colour = pick(dice, (_BLUE, _BLUE, _BLUE, _BLACK, _RED))
        return Pen(name, colour, between(dice, 0.3, 0.5), between(dice, 0.8, 1), 0.12, name != "ballpoint")
    if name == "gel":
        return Pen(name, pick(dice, (_BLUE, _BLACK)), between(dice, 0.35, 0.65), 1)
    if name == "soft pencil":
        return Pen(name, _GRAPHITE, between(dice, 0.5, 0.9), between(dice, 0.7, 0.9), 0.3)
    if name == "hard pencil":
        return Pen(name, _GRAPHITE, between(dice, 0.4, 0.55), between(dice, 0.62, 0.75), 0.22)
    felts = _DARK_FELTS if name == "felt" else _BRIGHT_FELTS
    colour = pick(dice, [colour for colour in felts if colour != "yellow" or tint == "white"])
    return Pen(f"{colour} felt", felts[colour], between(dice, 0.8, 1.6), between(dice, 0.88, 1), 0.04)


def faint_pen(dice):
    """Return a pen whose line a person can only just see."""
    name, colour = pick(dice, (("light pencil", _GRAPHITE), ("dry ballpoint", _BLUE), ("dry felt", _RED)))
    return Pen(name, colour, between(dice, 0.35, 0.6), between(dice, 0.19, 0.3), 0.3)


def draw(dice, colours, pen, stroke, smear=0):
    """Darken a card's `colours` along a stroke, whose points are in millimetres. `smear` is a rubber's blur."""
    height, width = colours.shape[:2]
    start = np.maximum((stroke.min(0) - 2) * PIXELS_PER_MM, 0).astype(int)
    end = np.minimum((stroke.max(0) + 2) * PIXELS_PER_MM, (width, height)).astype(int)
    if (end <= start).any():
        return
    fine = np.zeros(((end - start) * _FINER)[::-1], np.uint8)
    points = ((stroke * PIXELS_PER_MM - start) * _FINER).astype(int).tolist()
    for here, there, force in zip(points, points[1:], _pressure(dice, pen, len(points)), strict=False):
        thickness = pen.width * (0.6 + 0.4 * force) * PIXELS_PER_MM * _FINER
        cv2.line(fine, here, there, int(255 * force), max(1, round(thickness)))
    ink = cv2.resize(fine, tuple(end - start), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    if smear:
        ink = cv2.GaussianBlur(ink, (0, 0), smear * PIXELS_PER_MM)
    ink = np.clip(ink * pen.strength * (1 + pen.grain * blotches(dice, ink.shape, 1.6)), 0, 1)
    colours[start[1] : end[1], start[0] : end[0]] *= 1 - ink[..., None] * (1 - np.float32(pen.colour))


def _pressure(dice, pen, count):
    """Return the hand's force at each point. It wavers, and fades as the pen is lifted."""
    along = np.linspace(0, 1, count)
    force = 0.95 + 0.08 * wander(dice, count, 4)
    force *= np.interp(along, (0, 0.05, 0.75, 1), (0.8, 1, 1, dice.uniform(0.35, 0.95)))
    if pen.skips:
        for gap in dice.random(dice.integers(1, 4)):
            force[abs(along - gap) < dice.uniform(0.02, 0.06)] *= 0.25
    return np.clip(force, 0, 1)
