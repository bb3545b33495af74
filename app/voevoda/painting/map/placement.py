"""Places tokens and battle marks, on a screen and on paper alike.

No token covers another or a label, and none is cut by the frame. A sector's tokens stand inside it. Where they do not
fit, each faction's become one stack, and what still does not fit stands nearby, tied to the sector by a line.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from voevoda.base import progress
from voevoda.maps.model.board import Place
from voevoda.painting.map.cells import Cells, FreeCells, Rows, Shape, Window, cells_for, nearest_room, with_taken
from voevoda.painting.map.content import Token, TokenLook
from voevoda.painting.map.labels import SMALLEST_LABELLED, SMALLEST_NAMED, Label, Lettering
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import TOKEN_HEIGHT, stack_look, token_width

_DOT_SIDE = 5  # of what stands for a faction's tokens where counties are too small for labels
_GAP = 1.5  # between two tokens
_LEAST_REACH = 80  # from a sector's label, within which its tokens look for room
_REACH_IN_COUNTIES = 0.8
_FURTHER_REACHES = (1, 3, 12)  # in those reaches, for a token that must be tied
_MOST_SINGLY = 40  # tokens in one sector, however large it is drawn
_MARK_SIDE = 19
_MARK_REACH = 45
# How much of a token's width and height may hang over its sector's border at each edge. The first that fits is taken.
_OVERHANGS = ((0.0, 0.0), (0.27, 0.25))


class Stack(NamedTuple):
    """Several tokens of one faction that are shown as one."""

    box: QRectF
    faction: str
    sector: str
    codes: tuple[str, ...]
    is_chip: bool = False  # it is as narrow as can be, and may hold only one token

    @property
    def look(self) -> TokenLook:
        return stack_look(len(self.codes), is_chip=self.is_chip)


class Placement(NamedTuple):
    """Where everything stands."""

    tokens: dict[str, QRectF]  # of every token in sight; one that is in a stack has the stack's box
    stacks: dict[str, Stack]  # by the code of each token in one
    leaders: dict[str, QLineF]  # by the code of each token that stands outside its sector, from it to the sector
    battles: list[QPointF]

    @classmethod
    def empty(cls) -> "Placement":
        return cls({}, {}, {}, [])

    def lines(self) -> Iterator[QLineF]:
        """Yield each leader once, though all the tokens of a stack have it."""
        for code, leader in self.leaders.items():
            stack = self.stacks.get(code)
            if stack is None or code == stack.codes[0]:
                yield leader

    def pieces(self, tokens: Mapping[str, Token]) -> Iterator[tuple[QRectF, TokenLook, str]]:
        """Yield the box, the look and the faction of each thing that is painted: a lone token, or a stack."""
        for code, box in self.tokens.items():
            stack = self.stacks.get(code)
            if stack is None:
                yield box, tokens[code].look, tokens[code].faction
            elif code == stack.codes[0]:
                yield box, stack.look, stack.faction


class _Piece(NamedTuple):
    """What takes one place: a token, a fleet with its passenger on top, or a stack."""

    tokens: tuple[Token, ...]  # from the top down
    is_stack: bool = False
    is_chip: bool = False

    @property
    def size(self) -> tuple[float, float]:
        if self.is_stack:
            return token_width(stack_look(len(self.tokens), is_chip=self.is_chip)), TOKEN_HEIGHT
        return max(token_width(token.look) for token in self.tokens), TOKEN_HEIGHT * len(self.tokens)


class _Site(NamedTuple):
    """Where the tokens of a sector, or of one of its borders, would best stand."""

    home: QPointF
    window: Window  # the cells in which they look for room
    inside: Rows  # those of them that are in the sector


class _Arrangements(NamedTuple):
    """The ways in which the tokens of one site can be shown, the best first."""

    pieces: list[tuple[_Piece, ...]]
    sizes: tuple[tuple[tuple[float, float], ...], ...]


class Placer:
    """Places tokens and battle marks for one position of the camera. What it works out for a site is kept.

    With `chips`, even a lone token may give up its code to stay in its sector. That is for a screen, where it opens.
    """

    def __init__(
        self,
        scene: Scene,
        cells: Cells,
        labels: Sequence[Label],
        names: Sequence[Lettering] = (),
        *,
        chips: bool = False,
    ) -> None:
        self._scene = scene
        self._has_chips = chips
        self._cells = cells
        self._in_sight = set(scene.outlines.sectors_in(scene.frame_on_map))
        self._reach = max(_LEAST_REACH, _REACH_IN_COUNTIES * scene.county_size)
        self._size_of = lru_cache(maxsize=None)(cells.count_in)
        self.keep_off(labels, names)

    def keep_off(self, labels: Sequence[Label], names: Sequence[Lettering]) -> None:
        """Avoid these labels and provinces' names from now on, and forget any earlier ones."""
        self._labels = {label.code: label for label in labels}
        self._site = lru_cache(maxsize=None)(self._find_site)
        self._latest: tuple[Mapping[str, Token], tuple[Place, ...], Placement] | None = None
        self._unlabelled = FreeCells.all_of(self._cells)
        for box in [*(box for label in labels for box in label.boxes), *(name.box for name in names)]:
            self._unlabelled.take(self._cells.window_over(box))

    def place(self, tokens: Mapping[str, Token], battles: Iterable[Place] = ()) -> Placement:
        """Return the places of the tokens in sight, and of the battles' marks. The latest answer is remembered."""
        battles = tuple(battles)
        if self._latest is None or self._latest[:2] != (tokens, battles):
            self._latest = (tokens, battles, self._place_afresh(tokens, battles))
        return self._latest[2]

    def _place_afresh(self, tokens: Mapping[str, Token], battles: Iterable[Place]) -> Placement:
        groups: dict[tuple[str, str | None], list[Token]] = defaultdict(list)
        for token in tokens.values():
            if token.at in self._in_sight:
                groups[token.at, token.towards].append(token)
        if self._scene.county_size < SMALLEST_LABELLED:
            return self._as_dots(groups, battles)

        placement = Placement.empty()
        free = self._unlabelled.copy()
        left_over = []
        # Small sectors choose first, since a large one has other room. The tokens' own order decides nothing.
        for at, towards in progress.track(
            sorted(groups, key=lambda key: (self._size_of(key[0]), key[0], key[1] or ""))
        ):
            site = self._site(at, towards)
            arrangements = _arrangements_of(tuple(groups[at, towards]), chips=self._has_chips)
            if not self._place_inside(placement, free, site, arrangements) and self._is_on_show(at):
                # What must be tied anyway keeps its code, unless the whole map is short of room.
                keeps_code = self._has_chips and self._scene.county_size >= SMALLEST_NAMED
                left_over.append((at, site, arrangements.pieces[-2 if keeps_code else -1]))
        for sector, site, pieces in left_over:
            for piece in pieces:
                self._place_anywhere(placement, free, sector, site, piece)
        placement.battles.extend(self._place_mark(free, place) for place in battles)
        return placement

    def _as_dots(self, groups: Mapping[tuple[str, str | None], list[Token]], battles: Iterable[Place]) -> Placement:
        """Show each faction's tokens in a sector as one dot, beside the other factions'."""
        by_sector: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for (at, _towards), tokens in groups.items():
            for token in tokens:
                by_sector[at][token.faction].append(token.code)
        placement = Placement({}, {}, {}, [self._scene.anchor(place[0]) for place in battles])
        for sector, codes_by_faction in by_sector.items():
            corner = self._scene.anchor(sector) - QPointF(len(codes_by_faction), 1) * _DOT_SIDE / 2
            for number, (faction, codes) in enumerate(sorted(codes_by_faction.items())):
                box = QRectF(corner.x() + number * _DOT_SIDE, corner.y(), _DOT_SIDE, _DOT_SIDE)
                placement.tokens.update(dict.fromkeys(codes, box))
                placement.stacks.update(dict.fromkeys(codes, Stack(box, faction, sector, tuple(codes))))
        return placement

    def _is_on_show(self, sector: str) -> bool:
        """Return whether a sector is in the frame with more than its edge."""
        return self._scene.frame.contains(self._scene.anchor(sector))

    def _find_site(self, at: str, towards: str | None) -> _Site:
        scene = self._scene
        anchor = scene.anchor(at)
        if towards:
            home = scene.crossing(at, towards)
        elif label := self._labels.get(at):
            home = QPointF(label.row.center().x(), label.box.bottom() + TOKEN_HEIGHT / 2 + 1)
        else:
            home = anchor
        home = nearest_point(scene.frame, to=home)
        window = self._cells.window_over(_square_around(home, self._reach))
        return _Site(home, window, self._cells.in_sector(at, window))

    def _place_inside(self, placement: Placement, free: FreeCells, site: _Site, ways: _Arrangements) -> bool:
        """Place all of a site's tokens in their sector, and return whether they fit."""
        found = _fit_inside(free.within(site.window), site.inside, ways.sizes, self._middle_in(site.window, site.home))
        if found is None:
            return False
        way, corners = found
        for piece, corner in zip(ways.pieces[way], corners, strict=True):
            self._put(placement, free, piece, site.window, corner)
        return True

    def _place_anywhere(self, placement: Placement, free: FreeCells, sector: str, site: _Site, piece: _Piece) -> None:
        """Place one piece in its sector if it still fits, or else in the nearest room, with a line to the sector."""
        if self._place_inside(placement, free, site, _Arrangements([(piece,)], ((piece.size,),))):
            return
        label = self._labels.get(sector)
        anchor = self._scene.anchor(sector)
        for reaches in _FURTHER_REACHES:
            window = self._cells.window_over(_square_around(site.home, reaches * self._reach))
            middle = self._middle_in(window, label.box.center() if label else anchor)
            if corner := _nearest_room(free.within(window), None, _shape_of(piece.size), middle):
                box = self._put(placement, free, piece, window, corner)
                leader = _leader(box, label.boxes if label else [QRectF(anchor, anchor)])
                placement.leaders.update({token.code: leader for token in piece.tokens})
                return

    def _middle_in(self, window: Window, point: QPointF) -> tuple[int, int]:
        column, row = self._cells.cell_at(point)
        return column - window.left, row - window.top

    def _take(self, free: FreeCells, shape: Shape, window: Window, corner: tuple[int, int]) -> QPointF:
        """Take the cells of a shape whose corner is given within a window, and return their middle."""
        taken = Window(window.left + corner[0], window.top + corner[1], shape.width, shape.height)
        free.take(taken)
        return self._cells.box_of(taken).center()

    def _put(
        self, placement: Placement, free: FreeCells, piece: _Piece, window: Window, corner: tuple[int, int]
    ) -> QRectF:
        """Put a piece into the placement, and return its box."""
        width, height = piece.size
        middle = self._take(free, _shape_of(piece.size), window, corner)
        box = QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
        if piece.is_stack:
            codes = tuple(token.code for token in piece.tokens)
            placement.tokens.update(dict.fromkeys(codes, box))
            stack = Stack(box, piece.tokens[0].faction, piece.tokens[0].at, codes, piece.is_chip)
            placement.stacks.update(dict.fromkeys(codes, stack))
            return box
        for level, token in enumerate(piece.tokens):
            own_width = token_width(token.look)
            top = box.top() + level * TOKEN_HEIGHT
            placement.tokens[token.code] = QRectF(middle.x() - own_width / 2, top, own_width, TOKEN_HEIGHT)
        return box

    def _place_mark(self, free: FreeCells, place: Place) -> QPointF:
        """Place a battle's mark in free room, if possible in its own sector. Failing that, it lies under the tokens."""
        home = self._scene.middle_of(place)
        window = self._cells.window_over(_square_around(home, _MARK_REACH))
        side = cells_for(_MARK_SIDE)
        shape = Shape(side, side, overhang_x=side // 2 - 1, overhang_y=side // 2 - 1)
        inside = self._cells.in_any_of(place, window)
        corner = _nearest_room(free.within(window), inside, shape, self._middle_in(window, home))
        return self._take(free, shape, window, corner) if corner else home


@lru_cache(maxsize=4096)
def _arrangements_of(tokens: tuple[Token, ...], *, chips: bool) -> _Arrangements:
    """Return the ways to show a site's tokens: each by itself, then each faction's as a stack, and then as a chip."""
    by_faction: dict[str, list[Token]] = defaultdict(list)
    for token in sorted(tokens, key=lambda token: token.faction):
        by_faction[token.faction].append(token)
    ways = []
    if len(tokens) <= _MOST_SINGLY:
        ways.append(tuple(_piles([token for own in by_faction.values() for token in own])))
    stacked = tuple(_Piece(tuple(own), is_stack=len(own) > 1) for own in by_faction.values())
    if stacked not in ways:
        ways.append(stacked)
    if chips:
        ways.append(tuple(_Piece(tuple(own), is_stack=True, is_chip=True) for own in by_faction.values()))
    return _Arrangements(ways, tuple(tuple(piece.size for piece in way) for way in ways))


def _piles(tokens: list[Token]) -> Iterator[_Piece]:
    """Yield each token by itself, but a passenger on top of its fleet."""
    codes = {token.code for token in tokens}
    riders = {token.carrier: token for token in tokens if token.carrier in codes}
    for token in tokens:
        if token.carrier not in codes:
            yield _Piece((riders[token.code], token) if token.code in riders else (token,))


def _shape_of(size: tuple[float, float], overhang: tuple[float, float] = (0, 0)) -> Shape:
    width = cells_for(size[0] + _GAP)
    height = cells_for(size[1] + _GAP)
    return Shape(width, height, math.floor(width * overhang[0]), math.floor(height * overhang[1]))


# From one step of a turn to the next, most sites and their surroundings stay as they are.
_nearest_room = lru_cache(maxsize=1024)(nearest_room)


@lru_cache(maxsize=4096)
def _fit_inside(
    free: Rows, inside: Rows, ways: tuple[tuple[tuple[float, float], ...], ...], middle: tuple[int, int]
) -> tuple[int, list[tuple[int, int]]] | None:
    """Return the first way whose pieces all fit into a sector, with the corner of each, or None if none does."""
    for way, sizes in enumerate(ways):
        for overhang in _OVERHANGS:
            left = free
            corners = []
            for size in sizes:
                shape = _shape_of(size, overhang)
                corner = nearest_room(left, inside, shape, middle)
                if corner is None:
                    break
                corners.append(corner)
                left = with_taken(left, *corner, shape)
            else:
                return way, corners
    return None


def _square_around(middle: QPointF, reach: float) -> QRectF:
    return QRectF(middle, middle).adjusted(-reach, -reach, reach, reach)


def _leader(piece: QRectF, label: Iterable[QRectF]) -> QLineF:
    """Return a line from inside a piece to the nearest edge of its sector's label."""
    middle = piece.center()
    end = min((nearest_point(box, to=middle) for box in label), key=lambda point: QLineF(point, middle).length())
    return QLineF(nearest_point(piece.adjusted(4, 4, -4, -4), to=end), end)


def nearest_point(box: QRectF, to: QPointF) -> QPointF:
    """Return the point of a box that is nearest to another point."""
    return QPointF(min(max(to.x(), box.left()), box.right()), min(max(to.y(), box.top()), box.bottom()))
