"""Whole pictures: a table under a phone, one card before a webcam, and a scanner's glass."""

import io
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from tests.benchmarks.tick_simulator import camera, paper, table
from tests.benchmarks.tick_simulator.chance import between, pick, pick_weighted
from tests.benchmarks.tick_simulator.player import CLEAN, OUT_OF_PICTURE, SPOILS, FilledCard
from tests.benchmarks.tick_simulator.stock import PRINTS
from tests.benchmarks.tick_simulator.view import LaidCard, View, keep_apart

_SPOILED_SHARE = 0.22
_GLASS = np.array([216, 297])  # in millimetres


class Scene(NamedTuple):
    data: bytes
    suffix: str
    recipe: dict
    cards: list  # the truth about each, as JSON


def make_scene(dice, stock):
    source = pick_weighted(dice, {"phone": 52, "webcam": 33, "scanner": 15})
    language, sheet = pick_weighted(dice, PRINTS)
    deck = stock.decks[language, sheet]
    recipe = {"source": source, "language": language, "paper": sheet, **paper.choose_print(dice, deck[0].on_roll)}
    make = _scan if source == "scanner" else _photograph
    return make(dice, stock, deck, recipe)


def _deal(dice, stock, deck, count, impossible):
    """Return `count` printed cards, each with the way in which it is to be filled in."""
    spoils = [kind for kind in SPOILS if kind not in (*impossible, OUT_OF_PICTURE)]
    strangers = {"another turn": stock.last_turn, "another campaign": stock.other_campaign}
    dealt = []
    while len(dealt) < count:
        kind = pick(dice, spoils) if dice.random() < _SPOILED_SHARE else CLEAN
        used = {card.unit for card, _ in dealt}
        card = pick(dice, [card for card in strangers.get(kind, deck) if card.unit not in used])
        copies = 2 if kind == "the same unit twice" else 1
        if len(dealt) + copies <= count:
            dealt += [(card, kind)] * copies
    return dealt


def _photograph(dice, stock, deck, recipe):
    is_webcam = recipe["source"] == "webcam"
    on_table = 8 if deck[0].on_roll else 12  # slips from a roll are long
    dealt = _deal(dice, stock, deck, 1 if is_webcam else on_table, impossible=())
    cards = [FilledCard(dice, printed, kind, recipe) for printed, kind in dealt]
    recipe |= camera.choose_camera(dice, is_webcam)
    recipe |= {
        "size": (1280, 720) if is_webcam else pick_weighted(dice, {(4000, 3000): 7, (3648, 2736): 1, (3264, 2448): 2}),
        "layout": pick(dice, ("tight", "rows", "scattered")),
        "table": pick(dice, table.TABLES),
        "tilt": round(float(dice.triangular(0, 8, 32)), 1),
        "distortion": between(dice, -0.02, 0.07 if is_webcam else 0.035),
    }
    places = table.lay_out(dice, [card.printed.size for card in cards], recipe["layout"])
    laid = [LaidCard(card, *place) for card, place in zip(cards, places, strict=True)]
    width, height = np.ptp(np.concatenate([one.corners for one in laid]), axis=0)
    roll = pick(dice, (0, np.pi)) + dice.normal(0, 0.05) + (np.pi / 2 if height > width else 0)
    view = View(recipe["size"], recipe["tilt"], dice.uniform(0, 7), roll, recipe["distortion"])
    _aim(dice, view, laid)
    camera.keep_legible(recipe, view.pixels_per_mm)
    recipe["pixels per mm"] = round(view.pixels_per_mm, 1)
    wood, to_mm = table.paint_table(dice, recipe["table"], 0.8 * view.distance)
    picture = cv2.warpPerspective(wood, view.matrix @ to_mm, recipe["size"], borderMode=cv2.BORDER_REFLECT)
    _paste(dice, picture, view, laid)
    glares = [
        (view.to_picture(one.to_table(one.card.focus.centre[None]))[0], dice.uniform(6, 13) * view.pixels_per_mm)
        for one in laid
        if one.card.kind == "glare"
    ]
    picture = camera.light(dice, picture, recipe, glares)
    return Scene(camera.expose(dice, picture, recipe), ".jpg", recipe, [_truth(one, view) for one in laid])


def _aim(dice, view, laid):
    """Frame the cards. Now and then the camera is too close, which spoils those at the picture's edge."""
    fill = dice.uniform(0.7, 0.92) if len(laid) == 1 else dice.uniform(0.88, 0.97)
    if dice.random() < 0.1:
        fill = dice.uniform(1.04, 1.14)
    view.take_in(np.concatenate([one.corners for one in laid]), fill)
    keep_apart(laid, view)
    for one in laid:
        pixels_outside = (abs(view.to_picture(one.outline(view)[:, 0]) - view.size / 2) - view.size / 2).max()
        if one.card.kind == CLEAN and pixels_outside > view.pixels_per_mm:
            one.card.kind = OUT_OF_PICTURE


def _scan(dice, stock, deck, recipe):
    recipe |= {"dpi": pick(dice, (150, 200, 300)), "mode": pick(dice, ("grey", "grey", "black and white"))}
    is_grey = recipe["mode"] == "grey"
    if not is_grey:
        recipe |= {"tint": "white", "black": max(recipe["black"], 0.75)}
    # Black and white would lose a faint mark, for a person too.
    dealt = _deal(dice, stock, deck, 6, impossible=("glare",) if is_grey else ("glare", "faint mark"))
    laid = []
    for (printed, kind), place in _places_on_glass(dice, dealt):
        laid.append(LaidCard(FilledCard(dice, printed, kind, recipe, scanned=True, in_colour=False), *place))
    for one in laid:
        if one.card.kind == "the same unit twice" and sum(o.card.printed is one.card.printed for o in laid) == 1:
            one.card.kind = CLEAN
    width, height = np.int32(_GLASS * recipe["dpi"] / 25.4)
    view = View((width, height))
    view.scan_at(recipe["dpi"])
    picture = np.full((height, width, 3), pick(dice, (245, 245, 245, 40)), np.uint8)
    _paste(dice, picture, view, laid)
    picture = camera.add_noise(dice, cv2.GaussianBlur(picture, (0, 0), 0.55), 2)
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    page = Image.fromarray(grey if is_grey else grey > dice.uniform(150, 175))
    pdf = io.BytesIO()
    page.save(pdf, "PDF", resolution=recipe["dpi"])
    return Scene(pdf.getvalue(), ".pdf", recipe, [_truth(one, view) for one in laid])


def _places_on_glass(dice, dealt):
    """Yield each dealt card that fits in two columns, with its middle and angle."""
    bottoms = [4, 4]
    for printed, kind in dealt:
        column = int(np.argmin(bottoms))
        height = printed.size[1] + 7
        if bottoms[column] + height < _GLASS[1]:
            middle = np.array([55 + 106 * column, bottoms[column] + height / 2]) - _GLASS / 2
            bottoms[column] += height
            yield (printed, kind), (middle, pick(dice, (0, np.pi)) + dice.uniform(-0.04, 0.04))


def _paste(dice, picture, view, laid):
    for one in laid:
        one.paste(picture, view)
        if one.card.kind == "corner covered":
            _cover_corner(dice, picture, view, one)


def _cover_corner(dice, picture, view, laid):
    """Lay a thumb or a scrap of paper on a card's corner, and keep it off the other cards."""
    corner, first, second = laid.card.lost_corner
    cover = laid.card.recipe["cover"] = pick(dice, ("thumb", "white scrap", "dark scrap"))
    if cover == "thumb":
        way = ((first + second) / 2 - corner) / np.hypot(*((first + second) / 2 - corner))
        ends = view.to_picture(laid.to_table(np.array([corner + 8 * way, (first + second) / 2])))
        cv2.line(picture, *np.int32(ends).tolist(), (135, 160, 215), int(15 * view.pixels_per_mm), cv2.LINE_AA)
        return
    outward = -np.sign(first + second - 2 * corner)
    outline = [np.int32(view.to_picture(laid.to_table(np.array([corner, first, second]) + outward)))]
    cv2.fillPoly(picture, outline, (236, 236, 234) if cover == "white scrap" else (70, 60, 50), cv2.LINE_AA)
    cv2.polylines(picture, outline, True, (185, 185, 185), 1, cv2.LINE_AA)


def _truth(laid, view):
    card = laid.card
    corners = view.to_picture(laid.corners).round().tolist()
    return {"unit": card.printed.unit, "kind": card.kind, "meant": card.meant, "corners": corners, **card.recipe}
