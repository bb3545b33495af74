"""Finds places for tokens and battle marks: near their sectors, and off the labels as far as there is room."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from voevoda.drawing.labels import Label
from voevoda.drawing.scene import Room, Scene
from voevoda.drawing.tokens import HEIGHT, token_width
from voevoda.game.board import Place
from voevoda.war.view import Token

_GAP = 1.5
_SMALLEST_WITH_TOKENS = 16  # a usual county's size as shown; below it a token is a dot
_MOST_NUDGED = 150  # groups on show; past this the search would cost more than it gives
_NUDGES = sorted(((x, y) for x in (0, -7, 7, -14, 14, -22, 22) for y in (0, -6, 6, -13)), key=lambda n: math.hypot(*n))

Piece = list[Token]  # a unit, or a passenger on top of its fleet


class Places(NamedTuple):
    tokens: dict[str, QRectF]
    battles: list[QPointF]


def place_pieces(scene: Scene, labels: list[Label], battles: Iterable[Place] = ()) -> Places:
    tokens = scene.view.tokens
    if scene.county_size < _SMALLEST_WITH_TOKENS:
        dots = {code: QRectF(-2.5, -2.5, 5, 5).translated(scene.anchor(token.at)) for code, token in tokens.items()}
        return Places(dots, [scene.anchor(place[0]) for place in battles])
    room = Room()
    for label in labels:
        room.take(label.row, 6)
        if label.name:
            room.take(label.name, 1.5)
    passengers = {token.aboard: token for token in tokens.values() if token.aboard in tokens}
    groups: dict[tuple[str, str | None], list[Piece]] = defaultdict(list)
    near = scene.frame.adjusted(-200, -200, 200, 200)
    for token in sorted(tokens.values(), key=lambda token: token.faction):
        if token.aboard not in tokens and near.contains(scene.anchor(token.at)):
            groups[token.at, token.towards].append(
                [passengers[token.code], token] if token.code in passengers else [token]
            )
    places: dict[str, QRectF] = {}
    for (at, towards), pieces in groups.items():
        places |= _place_group(scene, room, at, towards, pieces, nudge=len(groups) <= _MOST_NUDGED)
    return Places(places, [_place_mark(scene, room, place) for place in battles])


def _place_group(
    scene: Scene, room: Room, at: str, towards: str | None, pieces: list[Piece], *, nudge: bool
) -> dict[str, QRectF]:
    usual = 1 if len(pieces) < 3 else max(2, round(math.sqrt(len(pieces) / 2.5)))
    best: tuple[float, dict[str, QRectF], QRectF, QPointF] | None = None
    for columns in (usual, usual + 1) if nudge and 1 < len(pieces) < 12 else (usual,):
        boxes, block = _in_rows(pieces, columns)
        home = _home(scene, at, towards, block)
        for x, y in _NUDGES if nudge else _NUDGES[:1]:
            cost = 4 * math.hypot(x, y) + 20 * (columns - usual)
            if best and cost >= best[0]:
                break
            spot = home + QPointF(x, y)
            cost += room.harm(block.translated(spot))
            if best is None or cost < best[0]:
                best = (cost, boxes, block, spot)
    assert best is not None
    _, boxes, block, spot = best
    room.take(block.translated(spot), 10)
    return {code: box.translated(spot) for code, box in boxes.items()}


def _home(scene: Scene, at: str, towards: str | None, block: QRectF) -> QPointF:
    """Under the sector's label, or on its own side of the border where the units are stopped."""
    top = scene.anchor(at) + QPointF(0, 8.5)
    if towards:
        crossing = scene.crossing(at, towards)
        back = scene.anchor(at) - crossing
        reach = max(abs(back.x()) / (block.width() / 2 + 2), abs(back.y()) / (block.height() / 2 + 2), 1e-6)
        top = crossing + back / reach - QPointF(0, block.height() / 2)
    if scene.outlines.is_graph:
        return top
    sheet = scene.sheet
    x = max(min(top.x(), sheet.right() - block.right()), sheet.left() - block.left())
    return QPointF(x, min(top.y(), sheet.bottom() - block.height()))


def _in_rows(pieces: list[Piece], columns: int) -> tuple[dict[str, QRectF], QRectF]:
    """The tokens' boxes and the block that holds them, whose top edge is centred on the origin."""
    boxes, bottom, widest = {}, 0.0, 0.0
    for start in range(0, len(pieces), columns):
        row = pieces[start : start + columns]
        widths = [max(map(token_width, piece)) + _GAP for piece in row]
        bottom += max(map(len, row)) * HEIGHT + _GAP
        left, widest = -sum(widths) / 2, max(widest, sum(widths))
        for piece, width in zip(row, widths, strict=True):
            for level, token in enumerate(reversed(piece), start=1):
                own = token_width(token)
                boxes[token.code] = QRectF(left + (width - own) / 2, bottom - _GAP - level * HEIGHT, own, HEIGHT)
            left += width
    return boxes, QRectF(-widest / 2, 0, widest, bottom - _GAP)


def _place_mark(scene: Scene, room: Room, place: Place) -> QPointF:
    home = scene.crossing(*place) if len(place) == 2 else scene.anchor(place[0])
    mark = QRectF(-9, -9, 18, 18)
    spots = [
        (room.harm(mark.translated(spot)) + 6 * radius, spot)
        for radius in (0, 12, 20, 28, 36)
        for turn in range(12 if radius else 1)
        for spot in [home + QPointF(math.sin(turn * math.pi / 6), -math.cos(turn * math.pi / 6)) * radius]
    ]
    spot = min(spots, key=lambda pair: pair[0])[1]
    room.take(mark.translated(spot), 10)
    return spot
