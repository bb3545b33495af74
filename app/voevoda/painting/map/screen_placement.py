"""Places tokens and battle marks on a screen: near their sectors, and off the labels as far as there is space."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from voevoda.maps.model.board import Place
from voevoda.painting.map.content import Token
from voevoda.painting.map.labels import SMALLEST_NAMED, Label, space_taken_by
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.token_rows import Block, Pile, in_rows, squarest_columns
from voevoda.painting.map.tokens import token_width
from voevoda.painting.occupied_space import Box, Obstacle, OccupiedSpace, box_of, grown, overlap_cost, shifted

_SMALLEST_WITH_TOKENS = 16  # a usual county's size as shown; below it a token is a dot
_DOT = QRectF(-2.5, -2.5, 5, 5)
_BEYOND_THE_FRAME = 200  # how far outside it a sector's tokens may still reach in
_FEWEST_SHOWN = 8  # of a crowd; zooming in shows more
_AREA_PER_TOKEN = 900
_MOST_REARRANGED = 11  # a greater crowd is not tried with one more column
_MARK_RADIUS = 9

# What it costs to cover a square pixel of each thing.
_NAME_WEIGHT = 1.5
_ROW_WEIGHT = 6
_TOKEN_WEIGHT = 10
# What else is set against that.
_COST_PER_PIXEL_MOVED = 4
_COST_OF_AN_EXTRA_COLUMN = 20

# The shifts that are tried, the shortest first.
Nudges = tuple[tuple[float, float], ...]
_FURTHEST_TOKEN_NUDGE = 22
_FURTHEST_MARK_NUDGE = 36
_TOKEN_NUDGES: Nudges = tuple(
    sorted(product((0, -7, 7, -14, 14, -22, 22), (0, -6, 6, -13)), key=lambda nudge: math.hypot(*nudge))
)
_MARK_NUDGES: Nudges = tuple(
    (radius * math.sin(hour * math.pi / 6), -radius * math.cos(hour * math.pi / 6))
    for radius in (0, 12, 20, 28, 36)
    for hour in range(12 if radius else 1)
)


class _Group(NamedTuple):
    """The tokens that stand together in a sector, or at one of its borders."""

    at: str
    towards: str | None
    piles: tuple[Pile, ...]


class _Arrangements(NamedTuple):
    """The ways in which a group may stand."""

    blocks: list[tuple[Block, QPointF]]  # the usual one first; each with the point where it would best stand
    reach: Box  # all the space that any of them might need


class Overflow(NamedTuple):
    """Where a crowd is cut short, and by how many tokens."""

    corner: QPointF
    left_out: int


class Placement(NamedTuple):
    tokens: dict[str, QRectF]
    battles: list[QPointF]
    overflows: list[Overflow]


class ScreenPlacer:
    """Places tokens and battle marks for one position of the camera. What it works out for a group is kept."""

    def __init__(self, scene: Scene, labels: list[Label]) -> None:
        self._scene = scene
        self.keep_off(labels)
        margin = _BEYOND_THE_FRAME / scene.camera.scale
        self._near = set(scene.outlines.sectors_in(scene.frame_on_map.adjusted(-margin, -margin, margin, margin)))
        self._arrangements = lru_cache(maxsize=2048)(self._find_arrangements)
        self._best_place = lru_cache(maxsize=2048)(self._find_best_place)

    def keep_off(self, labels: list[Label]) -> None:
        """Avoid these labels from now on, and forget any earlier ones."""
        space = space_taken_by(labels, row_weight=_ROW_WEIGHT, name_weight=_NAME_WEIGHT)
        self._labels_in = lru_cache(maxsize=2048)(space.overlapping)

    def place(self, tokens: Mapping[str, Token], battles: Iterable[Place] = ()) -> Placement:
        """Return the places of the tokens in sight, and of the battles' marks."""
        scene = self._scene
        if scene.county_size < _SMALLEST_WITH_TOKENS:
            dots = {code: _DOT.translated(scene.anchor(token.at)) for code, token in tokens.items()}
            return Placement(dots, [scene.anchor(place[0]) for place in battles], overflows=[])

        space = OccupiedSpace()
        placement = Placement(tokens={}, battles=[], overflows=[])
        most_shown = max(_FEWEST_SHOWN, round(scene.county_size**2 / _AREA_PER_TOKEN))
        for (at, towards), piles in self._piles_by_place(tokens).items():
            group = _Group(at, towards, tuple(piles[:most_shown]))
            reach = self._arrangements(group).reach
            boxes, bounds = self._best_place(group, space.overlapping(reach) + self._labels_in(reach))
            space.take(bounds, _TOKEN_WEIGHT)
            placement.tokens.update(boxes)
            if left_out := sum(map(len, piles[most_shown:])):
                last_code, _width = group.piles[-1][-1]
                placement.overflows.append(Overflow(boxes[last_code].bottomRight(), left_out))
        placement.battles.extend(self._place_mark(space, place) for place in battles)
        return placement

    def _piles_by_place(self, tokens: Mapping[str, Token]) -> dict[tuple[str, str | None], list[Pile]]:
        riders = {token.carrier: token for token in tokens.values() if token.carrier in tokens}
        piles: dict[tuple[str, str | None], list[Pile]] = defaultdict(list)
        for token in sorted(tokens.values(), key=lambda token: token.faction):
            if token.carrier not in tokens and token.at in self._near:
                pile: Pile = ((token.code, token_width(token.look)),)
                if rider := riders.get(token.code):
                    pile = ((rider.code, token_width(rider.look)), *pile)
                piles[token.at, token.towards].append(pile)
        return piles

    def _find_arrangements(self, group: _Group) -> _Arrangements:
        count = len(group.piles)
        usual = 1 if count < 3 else max(2, squarest_columns(count))
        column_counts = (usual, usual + 1) if 1 < count <= _MOST_REARRANGED else (usual,)
        blocks = []
        reach = QRectF()
        for columns in column_counts:
            block = in_rows(group.piles, columns)
            home = _home_of(self._scene, group, block.bounds)
            blocks.append((block, home))
            reach |= block.bounds.translated(home)
        return _Arrangements(blocks, grown(box_of(reach), _FURTHEST_TOKEN_NUDGE))

    def _find_best_place(self, group: _Group, obstacles: tuple[Obstacle, ...]) -> tuple[dict[str, QRectF], Box]:
        """Return the boxes of a group's tokens where they cost least, and their bounds."""
        choices = []
        costs = []
        for extra_columns, (block, home) in enumerate(self._arrangements(group).blocks):
            cost, x, y = _best_nudge(box_of(block.bounds.translated(home)), obstacles, _TOKEN_NUDGES)
            choices.append((block, home + QPointF(x, y)))
            costs.append(cost + _COST_OF_AN_EXTRA_COLUMN * extra_columns)
        block, spot = choices[costs.index(min(costs))]
        boxes = {code: box.translated(spot) for code, box in block.boxes.items()}
        return boxes, box_of(block.bounds.translated(spot))

    def _place_mark(self, space: OccupiedSpace, place: Place) -> QPointF:
        home = self._scene.middle_of(place)
        mark = grown((home.x(), home.y(), home.x(), home.y()), _MARK_RADIUS)
        reach = grown(mark, _FURTHEST_MARK_NUDGE)
        _cost, x, y = _best_nudge(mark, space.overlapping(reach) + self._labels_in(reach), _MARK_NUDGES)
        space.take(shifted(mark, x, y), _TOKEN_WEIGHT)
        return home + QPointF(x, y)


@lru_cache(maxsize=4096)
def _best_nudge(box: Box, obstacles: tuple[Obstacle, ...], nudges: Nudges) -> tuple[float, float, float]:
    """Return the least cost at which the box can stand, and the x and y of the nudge that gives it."""
    left, top, right, bottom = box
    best = (math.inf, 0.0, 0.0)
    for x, y in nudges:
        cost_of_moving = _COST_PER_PIXEL_MOVED * math.hypot(x, y)
        if cost_of_moving >= best[0]:
            break  # the nudges that are left are longer still
        cost = cost_of_moving + overlap_cost((left + x, top + y, right + x, bottom + y), obstacles)
        best = min(best, (cost, x, y))
    return best


def _home_of(scene: Scene, group: _Group, bounds: QRectF) -> QPointF:
    """Return where a block's top would best be: under its sector's label, or on its own side of a border."""
    anchor = scene.anchor(group.at)
    if group.towards:
        crossing = scene.crossing(group.at, group.towards)
        inwards = anchor - crossing
        half_blocks_to_anchor = max(
            abs(inwards.x()) / (bounds.width() / 2 + 2),
            abs(inwards.y()) / (bounds.height() / 2 + 2),
            1e-6,
        )
        top = crossing + inwards / half_blocks_to_anchor - QPointF(0, bounds.height() / 2)
    else:
        top = anchor + QPointF(0, 8.5 if scene.county_size >= SMALLEST_NAMED else 4.5)
    if scene.outlines.is_graph:
        return top
    sheet = scene.sheet
    x = max(min(top.x(), sheet.right() - bounds.right()), sheet.left() - bounds.left())
    y = min(top.y(), sheet.bottom() - bounds.height())
    return QPointF(x, y)
