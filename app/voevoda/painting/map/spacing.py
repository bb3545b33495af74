"""Places tokens and battle marks for paper, where nothing can be zoomed: none may cover another, or a label."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF

from voevoda.maps.model.board import Place
from voevoda.painting.map.labels import Label
from voevoda.painting.map.placing import Piece, edges, in_rows
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import HEIGHT, token_width
from voevoda.painting.occupied_space import Room
from voevoda.war.rules.visibility.view import Token

_MOST_APART = 6  # a greater crowd is shown by its count
_STEP = 5


@cache
def _around(radius: int) -> list[tuple[int, int]]:
    """The nearest first, and below before above."""
    span = range(-radius // _STEP * _STEP, radius + 1, _STEP * (1 + radius // 80))
    shifts = [(x, y) for x in span for y in span if math.hypot(x, y) <= radius]
    return sorted(shifts, key=lambda shift: (math.hypot(*shift), -shift[1], shift[0]))


class Spacing:
    def __init__(self, scene: Scene, labels: Sequence[Label], battles: Iterable[Place]) -> None:
        self._scene, self._room = scene, Room()
        self._labels = {label.code: label for label in labels}
        self.tokens: list[tuple[QRectF, Token]] = []
        self.battles: list[QPointF] = []
        self.leaders: list[QLineF] = []  # from what had to stand aside, to its place
        for box in (box for label in labels for box in (label.row, label.name) if box):
            self._room.take(edges(box))
        groups: dict[str, list[Token]] = defaultdict(list)
        for token in sorted(scene.view.tokens.values(), key=lambda token: token.faction):
            if scene.frame.contains(scene.anchor(token.at)):
                groups[token.at].append(token)
        for at in sorted(groups, key=lambda at: len(groups[at])):
            self._place_group(at, groups[at])
        for place in battles:
            home = scene.crossing(*place) if len(place) == 2 else scene.anchor(place[0])
            self._place_mark(home, place)

    def _free(self, box: QRectF, radius: int, inside: str = "") -> Iterator[QRectF]:
        scene, (left, top, right, bottom) = self._scene, edges(box)
        west, north, east, south = edges(scene.frame)
        taken = self._room.near((left - radius, top - radius, right + radius, bottom + radius))
        for x, y in _around(radius):
            a, b, c, d = left + x, top + y, right + x, bottom + y
            framed = a >= west and b >= north and c <= east and d <= south
            if framed and not any(one[0] < c and one[2] > a and one[1] < d and one[3] > b for one in taken):
                moved = box.translated(x, y)
                if not inside or self._sector_at(moved.center()) == inside:
                    yield moved

    def _sector_at(self, point: QPointF) -> str | None:
        return self._scene.outlines.sector_at(self._scene.camera.on_map(point))

    def _place_group(self, at: str, tokens: list[Token]) -> None:
        label, anchor, size = self._labels.get(at), self._scene.anchor(at), round(self._scene.county_size)
        top = QPointF(anchor.x(), label.box.bottom() + 1 if label else anchor.y() - HEIGHT / 2)
        counts = Counter(token.faction for token in tokens)
        stacks = [
            Token(f"×{counts[key]}", key, "army", at)
            if counts[key] > 1
            else next(t for t in tokens if t.faction == key)
            for key in counts
        ]
        close = [(size // 2, at), (size // 3, "")]
        tries = [(tokens, *way) for way in close] * (len(tokens) <= _MOST_APART) + [(stacks, *way) for way in close]
        # What must stand away from its sector says where it belongs.
        tagged = [Token(f"{at}×{count}", key, "army", at) for key, count in counts.items()]
        for shown, radius, inside in (*tries, (tagged, size, ""), (tagged, 3 * size, ""), (tagged, 9 * size, "")):
            pieces: tuple[Piece, ...] = tuple(((str(n), token_width(one)),) for n, one in enumerate(shown))
            usual = max(1, round(math.sqrt(len(shown) / 2.5)))
            found = []
            for columns in dict.fromkeys((usual, min(usual + 1, len(shown)))):
                boxes, block = in_rows(pieces, columns)
                if spot := next(self._free(home := block.translated(top), radius, inside), None):
                    found.append((QLineF(spot.center(), home.center()).length() + 4 * columns, spot, block, boxes))
            if found:
                _cost, spot, block, boxes = min(found, key=lambda one: one[0])
                self._room.take(edges(spot.adjusted(-1, -1, 1, 2)))
                shift = spot.topLeft() - block.topLeft()
                self.tokens += [(boxes[str(n)].translated(shift), one) for n, one in enumerate(shown)]
                if self._sector_at(spot.center()) != at or QLineF(spot.center(), anchor).length() > 0.8 * size:
                    self.leaders.append(_between(spot, label.row if label else QRectF(anchor, anchor)))
                return

    def _place_mark(self, home: QPointF, place: Place) -> None:
        """With no room in its own sector it is left out, since the battles are listed too."""
        spots = self._free(QRectF(-9.5, -9.5, 19, 19).translated(home), round(self._scene.county_size / 2))
        if spot := next((one for one in spots if self._sector_at(one.center()) in place), None):
            self._room.take(edges(spot))
            self.battles.append(spot.center())


def _between(one: QRectF, other: QRectF) -> QLineF:
    def nearest(box: QRectF, point: QPointF) -> QPointF:
        return QPointF(min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom()))

    end = nearest(other, one.center())
    return QLineF(nearest(one.adjusted(4, 4, -4, -4), end), end)
