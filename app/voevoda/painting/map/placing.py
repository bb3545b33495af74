"""Finds places for tokens and battle marks: near their sectors, and off the labels as far as there is room."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from voevoda.maps.model.board import Place
from voevoda.painting.map.labels import SMALLEST_NAMED, Label
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import HEIGHT, token_width
from voevoda.painting.occupied_space import Box, Room, Taken, harm
from voevoda.war.rules.visibility.view import Token

_GAP = 1.5
_SMALLEST_WITH_TOKENS = 16  # a usual county's size as shown; below it a token is a dot
_FEWEST_SHOWN = 8  # of a crowd; zooming in shows more

Nudges = tuple[tuple[float, float], ...]
_NUDGES: Nudges = tuple(sorted(product((0, -7, 7, -14, 14, -22, 22), (0, -6, 6, -13)), key=lambda n: math.hypot(*n)))
_AROUND: Nudges = tuple(
    (radius * math.sin(hour * math.pi / 6), -radius * math.cos(hour * math.pi / 6))
    for radius in (0, 12, 20, 28, 36)
    for hour in range(12 if radius else 1)
)

Piece = tuple[tuple[str, float], ...]  # a unit, or a passenger on top of its fleet: codes and widths


class _Group(NamedTuple):
    at: str
    towards: str | None
    pieces: tuple[Piece, ...]


class Places(NamedTuple):
    tokens: dict[str, QRectF]
    battles: list[QPointF]
    more: list[tuple[QPointF, int]]  # where a crowd is cut short, and by how many


class Placer:
    """Places pieces for one camera. What it works out for a group is kept."""

    def __init__(self, scene: Scene, labels: list[Label]) -> None:
        self._scene = scene
        self.keep_off(labels)
        reach = 200 / scene.camera.scale
        self._near = set(scene.outlines.sectors_in(scene.window.adjusted(-reach, -reach, reach, reach)))
        self._homes = lru_cache(maxsize=2048)(self._find_homes)
        self._placed = lru_cache(maxsize=2048)(self._place_group)

    def keep_off(self, labels: list[Label]) -> None:
        room = Room()
        for label in labels:
            room.take(edges(label.row), 6)
            if label.name:
                room.take(edges(label.name), 1.5)
        self._labels_near = lru_cache(maxsize=2048)(room.near)

    def place(self, tokens: dict[str, Token], battles: Iterable[Place] = ()) -> Places:
        scene = self._scene
        if scene.county_size < _SMALLEST_WITH_TOKENS:
            dots = {code: QRectF(-2.5, -2.5, 5, 5).translated(scene.anchor(token.at)) for code, token in tokens.items()}
            return Places(dots, [scene.anchor(place[0]) for place in battles], [])
        passengers = {token.aboard: token for token in tokens.values() if token.aboard in tokens}
        groups: dict[tuple[str, str | None], list[Piece]] = defaultdict(list)
        for token in sorted(tokens.values(), key=lambda token: token.faction):
            if token.aboard not in tokens and token.at in self._near:
                piece = (passengers[token.code], token) if token.code in passengers else (token,)
                groups[token.at, token.towards].append(tuple((one.code, token_width(one)) for one in piece))
        room, places = Room(), Places({}, [], [])
        most = max(_FEWEST_SHOWN, round(scene.county_size**2 / 900))
        for (at, towards), pieces in groups.items():
            group = _Group(at, towards, tuple(pieces[:most]))
            boxes, block = self._placed(group, room.near(reach := self._homes(group)[1]) + self._labels_near(reach))
            room.take(block, 10)
            places.tokens.update(boxes)
            if left_out := sum(map(len, pieces[most:])):
                places.more.append((boxes[group.pieces[-1][-1][0]].bottomRight(), left_out))
        places.battles.extend(self._place_mark(room, place) for place in battles)
        return places

    def _find_homes(self, group: _Group) -> tuple[list[tuple[dict[str, QRectF], QRectF, QPointF]], Box]:
        """The ways to stand: the usual columns, and one more. Also all the room that they might need."""
        count, homes, reach = len(group.pieces), [], QRectF()
        usual = 1 if count < 3 else max(2, round(math.sqrt(count / 2.5)))
        for columns in (usual, usual + 1)[: 1 + (1 < count < 12)]:
            boxes, block = in_rows(group.pieces, columns)
            homes.append((boxes, block, home := _home(self._scene, group.at, group.towards, block)))
            reach |= block.translated(home)
        return homes, _grown(edges(reach), 22)

    def _place_group(self, group: _Group, taken: tuple[Taken, ...]) -> tuple[dict[str, QRectF], Box]:
        choices = []
        for wider, (boxes, block, home) in enumerate(self._homes(group)[0]):
            cost, x, y = _best_nudge(edges(block.translated(home)), taken, _NUDGES)
            choices.append((cost + 20 * wider, boxes, block, home + QPointF(x, y)))
        _, boxes, block, spot = min(choices, key=lambda choice: choice[0])
        return {code: box.translated(spot) for code, box in boxes.items()}, edges(block.translated(spot))

    def _place_mark(self, room: Room, place: Place) -> QPointF:
        home = self._scene.crossing(*place) if len(place) == 2 else self._scene.anchor(place[0])
        mark = _grown((home.x(), home.y(), home.x(), home.y()), 9)
        _, x, y = _best_nudge(mark, room.near(_grown(mark, 36)) + self._labels_near(_grown(mark, 36)), _AROUND)
        room.take((mark[0] + x, mark[1] + y, mark[2] + x, mark[3] + y), 10)
        return home + QPointF(x, y)


def edges(box: QRectF) -> Box:
    return box.left(), box.top(), box.right(), box.bottom()


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


@lru_cache(maxsize=4096)
def _best_nudge(box: Box, taken: tuple[Taken, ...], nudges: Nudges) -> tuple[float, float, float]:
    """The cost, and the shift. The nudges are in order of length."""
    best = (math.inf, 0.0, 0.0)
    for x, y in nudges:
        if (cost := 4 * math.hypot(x, y)) >= best[0]:
            break
        best = min(best, (cost + harm((box[0] + x, box[1] + y, box[2] + x, box[3] + y), taken), x, y))
    return best


def _home(scene: Scene, at: str, towards: str | None, block: QRectF) -> QPointF:
    """Under the sector's label, or on its own side of the border where the units are stopped."""
    top = scene.anchor(at) + QPointF(0, 8.5 if scene.county_size >= SMALLEST_NAMED else 4.5)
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


def in_rows(pieces: tuple[Piece, ...], columns: int) -> tuple[dict[str, QRectF], QRectF]:
    """The tokens' boxes, and their block, whose top edge is centred on the origin."""
    boxes, bottom, widest = {}, 0.0, 0.0
    for start in range(0, len(pieces), columns):
        row = pieces[start : start + columns]
        widths = [max(own for _, own in piece) + _GAP for piece in row]
        bottom += max(map(len, row)) * HEIGHT + _GAP
        left, widest = -sum(widths) / 2, max(widest, sum(widths))
        for piece, width in zip(row, widths, strict=True):
            for level, (code, own) in enumerate(reversed(piece), start=1):
                boxes[code] = QRectF(left + (width - own) / 2, bottom - _GAP - level * HEIGHT, own, HEIGHT)
            left += width
    return boxes, QRectF(-widest / 2, 0, widest, bottom - _GAP)
