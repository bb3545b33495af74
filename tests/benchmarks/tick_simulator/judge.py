"""Compares what the reader said with the truth."""

import cv2
import numpy as np

from tests.benchmarks.tick_simulator.player import CLEAN

RIGHT = "sure and right"
WRONG = "sure and wrong"
DOUBTED = "doubted"
POINTED_OUT = "pointed out"
LOST = "lost"


def judge(scene, readings):
    """Give each of the scene's cards its "reading" and its "outcome". Return the readings that match no card."""
    left = list(readings)
    # A PDF has no pixels of its own, so the scale at which the reader drew it is taken from the cards that it named.
    scale = _scale(scene, readings) if scene.suffix == ".pdf" else 1
    for card in scene.cards:
        outline = np.float32(card["corners"]) * np.float32(scale)
        inside = [one for one in left if cv2.pointPolygonTest(outline, _middle(one).tolist(), False) > 0]
        reading = max(inside, key=lambda one: (one["sure"], one["unit"] is not None), default=None)
        if reading:
            left.remove(reading)
        card["reading"] = reading
        card["outcome"] = _outcome(card, reading)
    return left


def _middle(card):
    return np.mean(card["corners"], axis=0)


def _scale(scene, readings):
    units = [card["unit"] for card in scene.cards]
    ratios = [
        np.hypot(*_middle(reading)) / np.hypot(*_middle(scene.cards[units.index(reading["unit"])]))
        for reading in readings
        if units.count(reading["unit"]) == 1
    ]
    return np.median(ratios) if ratios else 1


def _outcome(card, reading):
    if reading is None:
        return LOST
    if reading["unit"] is None:
        return POINTED_OUT
    if not reading["sure"]:
        return DOUBTED
    return RIGHT if (reading["unit"], reading["actions"]) == (card["unit"], card["meant"]) else WRONG


def is_failure(card):
    return card["outcome"] not in ((RIGHT,) if card["kind"] == CLEAN else (DOUBTED, POINTED_OUT))
