"""Places tokens and battle marks on paper, where nothing can be zoomed: none may cover another, or a label."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from voevoda.base import progress
from voevoda.maps.model.board import Place
from voevoda.painting.map.content import Token, TokenLook
from voevoda.painting.map.labels import Label, space_taken_by
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.token_rows import Block, in_rows, squarest_columns
from voevoda.painting.map.tokens import TOKEN_HEIGHT, token_width
from voevoda.painting.occupied_space import box_of, grown

_MOST_SHOWN_SINGLY = 6  # a greater crowd is shown by its count
_SEARCH_STEP = 5
_COARSER_EVERY = 80  # for each so many pixels of a search's radius, its step is longer by as much again
_COST_PER_COLUMN = 4  # set against each pixel by which a block is moved
_FURTHEST_WITHOUT_LEADER = 0.8  # of a usual county's size
_BATTLE_MARK = QRectF(-9.5, -9.5, 19, 19)


class _Attempt(NamedTuple):
    """One way to show a sector's tokens."""

    tokens: list[Token]
    radius: int  # how far from the label they may stand
    inside: str = ""  # the sector in which they must stay, if any


class _Spot(NamedTuple):
    """A free place for a block of tokens."""

    cost: float
    bounds: QRectF
    block: Block


@cache
def _shifts_within(radius: int) -> list[tuple[int, int]]:
    """Return the shifts to try: the nearest first, and below before above."""

    def preference(shift: tuple[int, int]) -> tuple[float, int, int]:
        x, y = shift
        return math.hypot(x, y), -y, x

    step = _SEARCH_STEP * (1 + radius // _COARSER_EVERY)
    span = range(-radius // _SEARCH_STEP * _SEARCH_STEP, radius + 1, step)
    return sorted(((x, y) for x in span for y in span if math.hypot(x, y) <= radius), key=preference)


class PaperPlacement:
    """The places of all the tokens and battle marks of a printed map."""

    def __init__(self, scene: Scene, labels: Sequence[Label], battles: Iterable[Place]) -> None:
        self._scene = scene
        self._space = space_taken_by(labels)
        self._labels = {label.code: label for label in labels}
        self.tokens: list[tuple[QRectF, Token]] = []
        self.battles: list[QPointF] = []
        self.leaders: list[QLineF] = []  # from tokens that had to stand aside, to their sector's label

        groups: dict[str, list[Token]] = defaultdict(list)
        for token in sorted(scene.content.tokens.values(), key=lambda token: token.faction):
            if scene.frame.contains(scene.anchor(token.at)):
                groups[token.at].append(token)
        for sector in progress.track(sorted(groups, key=lambda sector: len(groups[sector]))):
            self._place_group(sector, groups[sector])
        for place in battles:
            self._place_mark(place)

    def _free_boxes(self, box: QRectF, radius: int, inside: str = "") -> Iterator[QRectF]:
        """Yield each place near the box where it would be inside the frame and cover nothing."""
        home_left, home_top, home_right, home_bottom = box_of(box)
        frame_left, frame_top, frame_right, frame_bottom = box_of(self._scene.frame)
        obstacles = self._space.overlapping(grown(box_of(box), radius))
        for x, y in _shifts_within(radius):
            left = home_left + x
            top = home_top + y
            right = home_right + x
            bottom = home_bottom + y
            if left < frame_left or top < frame_top or right > frame_right or bottom > frame_bottom:
                continue
            if any(
                west < right and east > left and north < bottom and south > top
                for west, north, east, south, _weight in obstacles
            ):
                continue
            moved = box.translated(x, y)
            if not inside or self._sector_at(moved.center()) == inside:
                yield moved

    def _sector_at(self, point: QPointF) -> str | None:
        return self._scene.outlines.sector_at(self._scene.camera.to_map(point))

    def _place_group(self, sector: str, tokens: list[Token]) -> None:
        label = self._labels.get(sector)
        anchor = self._scene.anchor(sector)
        county_size = round(self._scene.county_size)
        top = QPointF(anchor.x(), label.box.bottom() + 1 if label else anchor.y() - TOKEN_HEIGHT / 2)
        for attempt in _attempts(sector, tokens, county_size):
            if spot := self._best_spot(attempt, top):
                self._take(spot, attempt.tokens)
                middle = spot.bounds.center()
                is_far = QLineF(middle, anchor).length() > _FURTHEST_WITHOUT_LEADER * county_size
                if self._sector_at(middle) != sector or is_far:
                    self.leaders.append(_leader(spot.bounds, label.row if label else QRectF(anchor, anchor)))
                return

    def _best_spot(self, attempt: _Attempt, top: QPointF) -> _Spot | None:
        count = len(attempt.tokens)
        piles = tuple(((str(number), token_width(token.look)),) for number, token in enumerate(attempt.tokens))
        usual = max(1, squarest_columns(count))
        spots = []
        for columns in (usual, usual + 1) if usual < count else (usual,):
            block = in_rows(piles, columns)
            home = block.bounds.translated(top)
            if free := next(self._free_boxes(home, attempt.radius, attempt.inside), None):
                cost = QLineF(free.center(), home.center()).length() + _COST_PER_COLUMN * columns
                spots.append(_Spot(cost, free, block))
        return min(spots, key=lambda spot: spot.cost, default=None)

    def _take(self, spot: _Spot, tokens: list[Token]) -> None:
        self._space.take(box_of(spot.bounds.adjusted(-1, -1, 1, 2)))
        shift = spot.bounds.topLeft() - spot.block.bounds.topLeft()
        for number, token in enumerate(tokens):
            self.tokens.append((spot.block.boxes[str(number)].translated(shift), token))

    def _place_mark(self, place: Place) -> None:
        """Place a battle's mark. With no space in its own sector it is left out, since the battles are listed too."""
        home = _BATTLE_MARK.translated(self._scene.middle_of(place))
        for box in self._free_boxes(home, radius=round(self._scene.county_size / 2)):
            if self._sector_at(box.center()) in place:
                self._space.take(box_of(box))
                self.battles.append(box.center())
                return


def _attempts(sector: str, tokens: list[Token], county_size: int) -> Iterator[_Attempt]:
    """Yield the ways to show a sector's tokens, the best first."""

    def stand_in(faction: str, caption: str) -> Token:
        return Token(caption, faction, sector, TokenLook(caption))

    def nearby(shown: list[Token]) -> Iterator[_Attempt]:
        yield _Attempt(shown, county_size // 2, inside=sector)
        yield _Attempt(shown, county_size // 3)

    if len(tokens) <= _MOST_SHOWN_SINGLY:
        yield from nearby(tokens)

    counts = Counter(token.faction for token in tokens)
    token_of = {token.faction: token for token in tokens}
    stacks = [stand_in(faction, f"×{count}") if count > 1 else token_of[faction] for faction, count in counts.items()]
    yield from nearby(stacks)

    # What must stand away from its sector says where it belongs.
    tagged = [stand_in(faction, f"{sector}×{count}") for faction, count in counts.items()]
    for counties_away in (1, 3, 9):
        yield _Attempt(tagged, counties_away * county_size)


def _leader(tokens: QRectF, label: QRectF) -> QLineF:
    end = _nearest_point(label, to=tokens.center())
    return QLineF(_nearest_point(tokens.adjusted(4, 4, -4, -4), to=end), end)


def _nearest_point(box: QRectF, *, to: QPointF) -> QPointF:
    return QPointF(min(max(to.x(), box.left()), box.right()), min(max(to.y(), box.top()), box.bottom()))
