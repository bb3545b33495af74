"""Light, and what a phone makes of it."""

import cv2
import numpy as np

from tests.benchmarks.tick_simulator.chance import between, blotches, direction, pick_weighted, rotation

_COARSER = 8  # light is worked out at this fraction of the picture's size
_WORST_BLUR = 0.17  # millimetres
_LAMPS = {"daylight": (1, 1, 1), "shade": (1, 0.94, 0.86), "warm lamp": (0.68, 0.87, 1), "very warm": (0.52, 0.78, 1)}


def choose_camera(dice, is_webcam):
    return {
        "lamp": pick_weighted(dice, {"daylight": 4, "shade": 2, "warm lamp": 3, "very warm": 1}),
        "exposure": between(dice, 0.66, 0.98),
        "falloff": between(dice, 0, 0.4),
        "vignette": between(dice, 0.05, 0.3),
        "shadow": pick_weighted(dice, {"none": 5, "hand": 2.5, "phone": 2.5}),
        "shadow depth": between(dice, 0.2, 0.55),
        "sheen": between(dice, 0.08, 0.25) if dice.random() < 0.3 else 0,
        "blur": between(dice, 0.5, 1 if is_webcam else 1.4),
        "motion": between(dice, 2, 3 if is_webcam else 4.5) if dice.random() < 0.3 else 0,
        "noise": between(dice, 2, 8),
        "denoised": bool(dice.random() < 0.5),
        "sharpening": between(dice, 0.3, 1.2) if dice.random() < 0.7 else 0,
        "quality": int(dice.integers(60, 96)),
    }


def keep_legible(camera, pixels_per_mm):
    """Lessen the blur if it would make the names hard to read, since a master would take that picture again."""
    spread = np.hypot(camera["blur"], camera["motion"] / 12**0.5) / pixels_per_mm
    for name in ("blur", "motion"):
        camera[name] = round(camera[name] * min(1, _WORST_BLUR / spread), 3)


def light(dice, picture, camera, glares):
    """Return the picture under uneven light. Each glare is a middle and a radius, in pixels."""
    size = picture.shape[1::-1]
    width, height = size[0] // _COARSER, size[1] // _COARSER
    pixels = np.float32(np.dstack(np.meshgrid(np.arange(width), np.arange(height))))
    places = (pixels - (width / 2, height / 2)) / np.hypot(width / 2, height / 2)
    level = 1 - camera["falloff"] * (0.5 + 0.5 * places @ direction(dice.uniform(0, 7)))
    level *= 1 - camera["vignette"] * (places**2).sum(2)
    level *= 1 + 0.025 * blotches(dice, level.shape, width / 5)
    if camera["shadow"] != "none":
        level *= 1 - camera["shadow depth"] * _shadow(dice, camera["shadow"], width, height)
    # A phone sets its exposure by the bright parts, which are the cards.
    lit = cv2.resize(picture, (width, height), interpolation=cv2.INTER_NEAREST).max(2) * level
    level *= camera["exposure"] * 255 / np.percentile(lit, 97)
    lamp = np.uint8(np.clip(level[..., None] * _LAMPS[camera["lamp"]] * 128, 0, 255))
    picture = cv2.multiply(picture, cv2.resize(lamp, size), scale=1 / 128)
    if not glares and not camera["sheen"]:
        return picture
    veil = camera["sheen"] * np.exp(-((places - dice.uniform(-0.5, 0.5, 2)) ** 2).sum(2) / 0.08)
    for middle, radius in glares:
        offsets = (pixels - middle / _COARSER) @ rotation(dice.uniform(0, 7)) * (1, dice.uniform(0.5, 1))
        veil += dice.uniform(0.9, 1.8) * np.exp(-(offsets**2).sum(2) / (radius / _COARSER) ** 2)
    clear = cv2.merge([cv2.resize(np.uint8(255 * (1 - np.minimum(veil, 1))), size)] * 3)
    return 255 - cv2.multiply(255 - picture, clear, scale=1 / 255)


def _shadow(dice, name, width, height):
    """Return the shadow of a phone or of a hand, with the arm that holds it."""
    shadow = np.zeros((height, width), np.float32)
    middle = dice.uniform(0.2, 0.8, 2) * (width, height)
    turn = rotation(dice.uniform(0, 7)) * max(width, height)

    def limb(start, end, thickness):
        ends = np.int32(np.array([start, end]) @ turn + middle).tolist()
        cv2.line(shadow, *ends, 1, max(1, int(thickness * max(width, height))))

    limb((0, 0.08), (0, 1), 0.15)
    if name == "phone":
        corners = np.array([(-0.2, -0.1), (0.2, -0.1), (0.2, 0.1), (-0.2, 0.1)]) @ turn + middle
        cv2.fillPoly(shadow, [np.int32(corners)], 1)
    else:
        for finger in np.linspace(-1, 1, 5):
            limb((0.06 * finger, 0.05), (0.15 * finger, -0.2 + 0.08 * finger**2), 0.035)
    return cv2.GaussianBlur(shadow, (0, 0), max(width, height) * dice.uniform(0.002, 0.02))


def expose(dice, picture, camera):
    """Return the bytes of the JPEG that a phone makes of a lit scene."""
    picture = cv2.GaussianBlur(picture, (0, 0), camera["blur"])
    if camera["motion"]:
        trail = np.zeros((7, 7), np.float32)
        way = direction(dice.uniform(0, np.pi)) * camera["motion"]
        for along in np.linspace(-0.5, 0.5, 15):
            trail[tuple(np.int32(3.5 + along * way))] += 1 / 15
        picture = cv2.filter2D(picture, -1, trail)
    picture = add_noise(dice, picture, camera["noise"])
    if camera["denoised"]:
        picture = cv2.medianBlur(picture, 3)
    if camera["sharpening"]:
        soft = cv2.GaussianBlur(picture, (7, 7), 1.6)
        picture = cv2.addWeighted(picture, 1 + camera["sharpening"], soft, -camera["sharpening"], 0)
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, camera["quality"]))[1].tobytes()


def add_noise(dice, picture, spread):
    height, width = picture.shape[:2]
    tile = np.int8(spread * (dice.normal(0, 0.85, (509, 509, 1)) + dice.normal(0, 0.5, (509, 509, 3))))
    noise = np.tile(tile, (height // 509 + 1, width // 509 + 1, 1))[:height, :width]
    return cv2.add(picture, noise, dtype=cv2.CV_8U)
