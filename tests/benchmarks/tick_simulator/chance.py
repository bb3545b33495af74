"""Random choices and random textures."""

import cv2
import numpy as np


def pick(dice, options):
    return options[dice.integers(len(options))]


def pick_weighted(dice, weights):
    """Return a key of `weights`, each as often as its value says."""
    shares = np.array(list(weights.values()), float)
    return list(weights)[dice.choice(len(shares), p=shares / shares.sum())]


def between(dice, low, high):
    """Return a number that is short enough to read in a recipe."""
    return round(float(dice.uniform(low, high)), 3)


def blotches(dice, shape, across, down=None):
    """Return smooth noise with a spread of about 1, whose features are so many pixels across and down."""
    height, width = shape[:2]
    coarse = dice.standard_normal((int(height / (down or across)) + 2, int(width / across) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def wander(dice, count, turns):
    """Return `count` values that drift about zero, and change their way about `turns` times."""
    return blotches(dice, (1, count), count / turns)[0]


def direction(angle):
    return np.array([np.cos(angle), np.sin(angle)])


def rotation(angle):
    """Return the matrix that turns rows of points."""
    return np.array([direction(angle), direction(angle + np.pi / 2)])
