"""The paths of a hand. Each shape is a list of strokes, in millimetres about the middle of a box 4 mm wide."""

from itertools import pairwise

import numpy as np

from tests.benchmarks.tick_simulator.chance import direction, pick, rotation, wander

_RIGHT = np.array([1, 0])


def path(dice, corners, bow=0.07):
    """Return a stroke through the corners, with each leg bowed and a little shaky."""
    corners = np.array(corners, float)
    legs = []
    for start, end in pairwise(corners):
        along = np.linspace(0, 1, 4 + int(4 * np.hypot(*(end - start))))[:, None]
        sideways = (end - start)[::-1] * (1, -1) * dice.normal(0, bow)
        legs.append(start + along * (end - start) + np.sin(np.pi * along) * sideways)
    return _shaken(dice, np.concatenate(legs))


def _shaken(dice, points, tremor=0.05):
    return points + tremor * np.column_stack([wander(dice, len(points), 6) for _ in range(2)])


def tick(dice, tail=(3, 5.5)):
    foot = np.array([-0.3, 1.1])
    start = foot + dice.uniform(1.5, 2.8) * direction(np.radians(dice.uniform(-135, -110)))
    end = foot + dice.uniform(*tail) * direction(np.radians(dice.uniform(-65, -42)))
    return [path(dice, (start, foot, end))]


def long_tick(dice):
    return tick(dice, tail=(6, 11))


def left_handed_tick(dice):
    return [stroke * (-1, 1) for stroke in tick(dice, tail=(3.5, 7.5))]


def small_tick(dice):
    return [stroke * 0.75 for stroke in tick(dice, tail=(3, 4))]


def cross(dice, angle=45, reach=(1.7, 3.3)):
    ways = [direction(np.radians(angle + turn + dice.normal(0, 7))) for turn in (0, 90)]
    return [path(dice, (-way * dice.uniform(*reach), way * dice.uniform(*reach))) for way in ways]


def plus(dice):
    return cross(dice, angle=0, reach=(1.5, 2.5))


def slash(dice):
    return cross(dice, angle=pick(dice, (-50, -50, 45)), reach=(2, 3.6))[:1]


def _zigzag(dice, width, height, legs):
    corners = [(x, height / 2 * (-1) ** leg) for leg, x in enumerate(np.linspace(-width / 2, width / 2, legs))]
    return path(dice, corners + dice.normal(0, 0.18, (legs, 2)))


def hatched_fill(dice):
    side = dice.uniform(2.9, 4)
    return [_zigzag(dice, side, side, dice.integers(8, 16)) @ rotation(pick(dice, (0, 1.57)) + dice.normal(0, 0.25))]


def spiral_fill(dice):
    angles = np.linspace(0, 2 * np.pi * dice.uniform(4, 7), 150)
    return [_shaken(dice, (direction(angles) * np.linspace(dice.uniform(1.5, 2.2), 0.1, 150)).T, 0.1)]


def ring(dice, turns=(1, 1.15), radius=(2.7, 3.5)):
    angles = dice.uniform(0, 7) + np.linspace(0, 2 * np.pi * dice.uniform(*turns), 90)
    radii = dice.uniform(*radius) * (1 + 0.05 * wander(dice, 90, 5))
    return [(direction(angles) * radii).T * (dice.uniform(1, 1.2), 0.95)]


def open_ring(dice):
    return ring(dice, turns=(0.8, 0.93))


def double_ring(dice):
    return ring(dice, turns=(1.8, 2.2))


def inner_ring(dice):
    return ring(dice, radius=(1.1, 1.6))


def ring_with_code(dice):
    """Return an oval round the box and the code beside it."""
    return [ring(dice, radius=(2.9, 3.3))[0] * (1.7, 1) + 2.6 * _RIGHT]


def retraced_tick(dice):
    first = tick(dice)[0]
    return [first, _shaken(dice, first, 0.2)]


# Each way to mark a box, with how common it is.
MARKS = {
    tick: 28,
    long_tick: 10,
    left_handed_tick: 6,
    small_tick: 5,
    retraced_tick: 4,
    cross: 17,
    plus: 3,
    slash: 6,
    hatched_fill: 6,
    spiral_fill: 3,
    ring: 4,
    open_ring: 3,
    double_ring: 2,
    inner_ring: 2,
    ring_with_code: 1,
}


def scribble(dice):
    """Return a zigzag that is too wide to be taken for a fill."""
    return [_zigzag(dice, dice.uniform(7, 11), dice.uniform(3.5, 5.5), dice.integers(9, 18)) + _RIGHT]


def flat_scribble(dice):
    return [_zigzag(dice, dice.uniform(3, 4), dice.uniform(8, 13), dice.integers(5, 10))[:, ::-1] + 2 * _RIGHT]


def struck_through(dice):
    """Return one or two lines through the box and its name."""
    heights = pick(dice, ((0,), (-0.6, 0.6)))
    return [path(dice, ((-3.5, y), (dice.uniform(9, 17), y + dice.normal(0, 0.4))), bow=0.015) for y in heights]


def crossed_twice(dice):
    return [stroke + shift for shift in ((-0.6, 0), (0.9, 0)) for stroke in cross(dice, reach=(3.3, 4.5))]


def blot(dice):
    return hatched_fill(dice) + hatched_fill(dice) + spiral_fill(dice)


_LETTERS = {
    "A": [[(0, 1), (0.3, 0), (0.6, 1)], [(0.1, 0.65), (0.5, 0.65)]],
    "E": [[(0.55, 0), (0, 0), (0, 1), (0.55, 1)], [(0, 0.5), (0.45, 0.5)]],
    "H": [[(0, 0), (0, 1)], [(0.55, 0), (0.55, 1)], [(0, 0.5), (0.55, 0.5)]],
    "M": [[(0, 1), (0.1, 0), (0.35, 0.6), (0.6, 0), (0.7, 1)]],
    "1": [[(0.1, 0.3), (0.4, 0), (0.35, 1)]],
    "4": [[(0.1, 0), (0, 0.55), (0.5, 0.55)], [(0.5, 0), (0.45, 1)]],
    "7": [[(0, 0), (0.55, 0), (0.15, 1)]],
}


def sector_code(dice, height):
    """Return a letter and a digit. Like `handwriting`, they start at 0 and stand on the line where y is 0."""
    strokes = []
    for place, sign in enumerate((pick(dice, "AEHM"), pick(dice, "147"))):
        strokes += [path(dice, np.add(line, (0.9 * place, -1)) * height) for line in _LETTERS[sign]]
    return strokes


def handwriting(dice, length, height):
    """Return looped words that fill so many millimetres."""
    strokes = []
    start = 0
    while length - start > 4:
        width = min(dice.uniform(7, 16), length - start)
        loops = max(3, int(width / 1.6))
        along = np.linspace(0, 1, 14 * loops)
        angles = 2 * np.pi * loops * along
        tall = np.repeat(dice.choice((0.5, 0.55, 0.6, 1), loops), 14) * height
        y = -tall * (1 - np.cos(angles)) / 2
        x = start + width * along + 0.55 * np.sin(angles) - 0.3 * y
        strokes.append(_shaken(dice, np.column_stack([x, y]), 0.15))
        start += width + 2.5
    return strokes
