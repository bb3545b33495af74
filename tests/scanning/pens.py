"""Marks a printed card as a player's hand might. Lengths are in millimetres, and a card is an RGB picture."""

import math

import cv2
import numpy as np

SCALE = 12  # pixels to a millimetre
SHAPES = ("tick", "cross", "stroke", "fill", "ring")
# Each has its colour, the least and the most width of its line, and how much of the paper's grain shows through.
PENS = {
    "blue pen": ((30, 45, 140), 0.3, 0.55, 0.1),
    "black pen": ((25, 25, 30), 0.3, 0.6, 0.1),
    "red pen": ((200, 35, 45), 0.3, 0.55, 0.1),
    "pencil": ((95, 95, 100), 0.35, 0.7, 0.35),
    "black marker": ((15, 15, 15), 0.8, 1.3, 0),
    "green marker": ((20, 150, 70), 0.8, 1.3, 0),
}
FAINT_PENCIL = ((208, 208, 210), 0.3, 0.5, 0.2)


class Hand:
    """Draws with one pen. `sloppiness` is 1 for an ordinary hand."""

    def __init__(self, card, dice, pen=None, sloppiness=1.0):
        self.card = card
        self.dice = dice
        self.sloppiness = sloppiness
        self.colour, thinnest, thickest, self.grain = pen or PENS[dice.choice(list(PENS))]
        self.width = dice.uniform(thinnest, thickest)

    def mark(self, box, shape=None):
        """Mark a box with one of the shapes, a little off its middle and out of its lines."""
        dice = self.dice
        shape = shape or dice.choice(SHAPES)
        side = box[2]
        size = side * dice.uniform(0.85, 1 + 0.45 * self.sloppiness)
        if shape == "fill":
            size = side * dice.uniform(0.75, 1 + 0.1 * self.sloppiness) - self.width / 2
        middle = _middle_of(box) + dice.uniform(-0.16, 0.16, 2) * side * self.sloppiness
        angle = dice.uniform(-0.3, 0.3)
        turning = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        self.draw([np.array(line) @ turning * size + middle for line in self._lines_of(shape)])

    def _lines_of(self, shape):
        dice = self.dice
        if shape == "tick":
            tail = dice.uniform(0.45, 0.6 + 0.3 * self.sloppiness)
            return [[(-0.4, -0.05), (-0.1, 0.35), (tail, -tail)]]
        if shape == "cross":
            return [[(-0.5, -0.5), (0.5, 0.5)], [(0.5, -0.5), (-0.5, 0.5)]]
        if shape == "stroke":
            angle = dice.uniform(0, math.pi)
            end = 0.6 * np.array([math.cos(angle), math.sin(angle)])
            return [[-end, end]]
        if shape == "fill":
            return [_zigzag(dice.integers(7, 14))]
        angles = dice.uniform(0, math.tau) + np.linspace(0, dice.uniform(0.92, 1.15) * math.tau, 24)
        radius = dice.uniform(0.4, 0.68)
        return [np.column_stack([np.cos(angles) * radius * dice.uniform(1, 1.2), np.sin(angles) * radius])]

    def cross_out(self, box):
        """Mark a box, and then scribble over the mark."""
        self.mark(box, self.dice.choice(["tick", "cross"]))
        size = box[2] * self.dice.uniform((1.7, 1.2), (2.4, 1.6))
        self.draw([_zigzag(self.dice.integers(6, 12)) * size + _middle_of(box)])

    def write(self, rect):
        """Write a few letters' worth of loops on a line."""
        x, y, width, height = rect
        length = self.dice.uniform(6, min(width - 2, 35))
        steps = np.linspace(0, length, int(length * 5))
        xs = x + self.dice.uniform(0, width - length) + steps + 0.7 * np.sin(steps * 2.6)
        ys = y + height - 2.4 + 1.3 * np.cos(steps * 2.6) * np.sin(steps * 0.6 + 1)
        self.draw([np.column_stack([xs, ys])])

    def draw(self, lines):
        """Draw lines through these points, with a slight tremble."""
        lines = [self._trembling(np.array(line, float)) * SCALE for line in lines]
        points = np.vstack(lines)
        left, top = np.maximum(points.min(axis=0) - 2 * SCALE, 0).astype(int)
        right, bottom = (points.max(axis=0) + 2 * SCALE).astype(int)
        part = self.card[top:bottom, left:right]
        ink = np.zeros(part.shape[:2], np.uint8)
        shifted = [((line - (left, top)) * 16).astype(np.int32) for line in lines]
        cv2.polylines(ink, shifted, False, 255, max(round(self.width * SCALE) - 1, 1), cv2.LINE_AA, shift=4)
        cover = ink / 255 * (1 - self.grain * self.dice.random(ink.shape))
        part[:] = part * (1 - cover[..., None] * (1 - np.array(self.colour) / 255))

    def _trembling(self, line):
        steps = np.linspace(0, len(line) - 1, 3 * len(line) - 2)
        points = np.column_stack([np.interp(steps, range(len(line)), line[:, axis]) for axis in (0, 1)])
        return points + self.dice.normal(0, 0.06, points.shape)


def _middle_of(rect):
    return np.array([rect[0] + rect[2] / 2, rect[1] + rect[3] / 2])


def _zigzag(passes):
    return np.array([(0.5 if index % 2 else -0.5, index / passes - 0.5) for index in range(passes + 1)])
