"""Decides where everything stands on a tick card. Lengths are in millimetres."""

from collections.abc import Sequence
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.documents.sheet import SMALLEST_TYPE
from voevoda.war.printing.ticks import columns
from voevoda.war.printing.ticks.columns import HEADING_HEIGHT, Band, arrangements, count_cut_short, rows_of
from voevoda.war.printing.ticks.layout import Rect, TickBox, TickLayout, Words
from voevoda.war.printing.ticks.words import NARROWEST, fit_words, text_width, width_of_words
from voevoda.war.text.content import Tick, TickFace, TickPhase


class Stock(NamedTuple):
    """What a card is printed on."""

    width: float
    heights: tuple[float, ...]  # of which the least that will do is used; a roll has only its greatest
    margin: float  # outside the frame, for the scissors
    is_roll: bool = False


USUAL_HEIGHT = 69
SHEET = Stock(96, (USUAL_HEIGHT, 2 * USUAL_HEIGHT, 4 * USUAL_HEIGHT), margin=2.5)
STOCKS = {
    "a4": SHEET,
    "letter": SHEET,
    "roll58": Stock(48, (500,), margin=0.4, is_roll=True),
    "roll80": Stock(72, (400,), margin=0.4, is_roll=True),
}

_PADDING = 1.5  # inside the frame
_CODE_SIDE = 13.65  # 21 squares
_CODE_CLEARANCE = 1.6  # the white that a QR code needs round it
_SHIELD = (4.2, 4.9)
_TITLE_SIZE = 18
_TITLE_HEIGHT = 4.9
_LEADING = 3.2
_WRITE_IN_HEIGHT = 6.0
_ROOMY_WRITE_IN_HEIGHT = 14.0
_LEAST_NAME_ROOM = 4
_GAP_BEFORE_BOX = 2
_NARROW_CARD = 80  # a head that is narrower than this gives each fact a line

# From one box to the next below it. The more there is, the further a mark may stray.
_LEAST_PITCH = 4.5
_ROLL_PITCH = 5.4
_MOST_PITCH = 6.4
_LEAST_BOX_GAP = 1.1
_LARGEST_BOX = 4.0


def design_card(face: TickFace, faction: str, stock: Stock) -> TickLayout:
    """Lay a card out as small as its boxes allow. If the largest card is too small, its last boxes are left off."""
    phases = list(face.phases)
    while True:
        card = _Card(face, stock)
        for height in stock.heights:
            if bands := card.best_arrangement(phases, height):
                return card.finish(faction, bands, height, is_partial=phases != list(face.phases))
        phases = _with_fewer_boxes(phases)


def _with_fewer_boxes(phases: list[TickPhase]) -> list[TickPhase]:
    if len(phases) > 1:
        return phases[:-1]
    ticks = phases[0].ticks
    return [phases[0]._replace(ticks=ticks[: len(ticks) * 3 // 4])]


class _Card:
    """Gathers what is printed on one card, from the top down."""

    def __init__(self, face: TickFace, stock: Stock) -> None:
        self._face = face
        self._stock = stock
        self._left = stock.margin + _PADDING
        self._width = stock.width - 2 * self._left
        self._words: list[Words] = []
        self._boxes: list[TickBox] = []
        self._lines: list[Rect] = []
        code_top = stock.margin + _CODE_CLEARANCE
        self._code = (stock.width - code_top - _CODE_SIDE, code_top, _CODE_SIDE, _CODE_SIDE)
        self._shield = (self._left, stock.margin + 1, *_SHIELD)
        self._code_bottom = code_top + _CODE_SIDE + _CODE_CLEARANCE
        head_bottom = self._add_head()
        # On a sheet, the headings of the first phases stand beside the code.
        self._top = max(head_bottom, self._code_bottom - (0 if stock.is_roll else HEADING_HEIGHT + 0.4))

    def _add_head(self) -> float:
        face = self._face
        right = self._code[0] - _CODE_CLEARANCE
        middle = self._shield[1] + _TITLE_HEIGHT / 2
        left = self._left + _SHIELD[0] + 1.2
        title = fit_words(left, middle, face.title, (right - left) * 0.6, _TITLE_SIZE, bold=True)
        self._words.append(title)
        left += width_of_words(title) + 1.5
        if self._stock.width < _NARROW_CARD:
            lines = [face.when, face.name, *face.facts]
        else:
            when_width = min(text_width(face.when, bold=True) * 0.9, (right - left) * 0.6)
            self._words.append(fit_words(right - when_width, middle, face.when, when_width, bold=True))
            self._words.append(fit_words(left, middle, face.name, right - when_width - 1.5 - left))
            lines = [" · ".join(face.facts[:2]), " · ".join(face.facts[2:])]
        top = self._shield[1] + _TITLE_HEIGHT
        for line in filter(None, lines):
            room = right - self._left if top < self._code_bottom else self._width
            self._words.append(fit_words(self._left, top + _LEADING / 2, line, room, bold=line == face.when))
            top += _LEADING
        return top

    def _room_for_boxes(self, height: float) -> float:
        return height - self._stock.margin - _WRITE_IN_HEIGHT - self._top

    def best_arrangement(self, phases: Sequence[TickPhase], height: float) -> list[Band] | None:
        """Return the best way to fit the phases to a card of this height, if there is any."""
        room = self._room_for_boxes(height)
        pitch = _ROLL_PITCH if self._stock.is_roll else _LEAST_PITCH
        fitting = [
            bands
            for bands in arrangements(phases, self._width, most_rows=int(room // pitch))
            if _pitch_in(bands, room) >= pitch
        ]

        def badness(bands: list[Band]) -> float:
            cut_short = sum(count_cut_short(band, self._width) for band in bands)
            if self._stock.is_roll:
                return sum(map(rows_of, bands)) + 2 * len(bands) + cut_short / 3
            unnamed = len([tick for band in bands for tick in _ticks_in(band) if not tick.name])
            # Players learn one look, so phases stand side by side whenever they can.
            return cut_short + unnamed / 4 + 3.5 * len(bands) - 2 * min(_pitch_in(bands, room), _MOST_PITCH)

        return min(fitting, key=badness, default=None)

    def finish(self, faction: str, bands: list[Band], height: float, *, is_partial: bool) -> TickLayout:
        """Add the boxes and the line to write on, and return the whole layout."""
        stock = self._stock
        pitch = _ROLL_PITCH if stock.is_roll else min(_pitch_in(bands, self._room_for_boxes(height)), _MOST_PITCH)
        top = self._top
        for band in bands:
            top = self._add_band(band, top, pitch)
        if stock.is_roll:
            height = top + _ROOMY_WRITE_IN_HEIGHT + stock.margin
        bottom = height - stock.margin
        write_in = self._add_write_in(max(top, bottom - _ROOMY_WRITE_IN_HEIGHT), bottom, is_partial=is_partial)
        frame = (stock.margin, stock.margin, stock.width - 2 * stock.margin, height - 2 * stock.margin)
        return TickLayout(
            self._face.title,
            faction,
            self._face.turn,
            phases=sum(map(len, bands)),
            size=(stock.width, round(height, 1)),
            frame=_rounded(frame),
            code=_rounded(self._code),
            shield=_rounded(self._shield),
            write_in=_rounded(write_in),
            boxes=tuple(self._boxes),
            words=tuple(words for words in self._words if words.text),
            lines=tuple(map(_rounded, self._lines)),
        )

    def _add_band(self, band: Band, top: float, pitch: float) -> float:
        """Add phases side by side, and return their bottom."""
        bottom = top + HEADING_HEIGHT + rows_of(band) * pitch
        left = self._left
        all_widths = iter(columns.column_widths(band, self._width))
        for phase in band:
            widths = [next(all_widths) for _column in phase.columns]
            if left > self._left:
                self._lines.append((left - columns.PHASE_GAP / 2 - 0.4, top + 0.8, 0, bottom - top - 1.2))
            self._add_heading(phase.headings, left, top, sum(widths))
            for column, width in zip(phase.columns, widths, strict=True):
                for row, tick in enumerate(column.ticks):
                    middle = top + HEADING_HEIGHT + (row + 0.5) * pitch
                    self._add_tick(phase.number, tick, left, middle, width, pitch)
                left += width
            left += columns.PHASE_GAP
        return bottom

    def _add_heading(self, versions: Sequence[str], left: float, top: float, room: float) -> None:
        if top < self._code_bottom:
            room = min(room, self._code[0] - _CODE_CLEARANCE - left)
        fitting = (text for text in versions if text_width(text, bold=True) * NARROWEST <= room)
        text = next(fitting, versions[-1])
        self._words.append(fit_words(left, top + HEADING_HEIGHT / 2 + 0.3, text, room, bold=True))

    def _add_tick(self, phase: int, tick: Tick, left: float, middle: float, width: float, pitch: float) -> None:
        side = round(min(_LARGEST_BOX, pitch - _LEAST_BOX_GAP), 1)
        self._boxes.append(TickBox(phase, tick.action, _rounded((left, middle - side / 2, side, side))))
        right = left + width - columns.COLUMN_GAP
        left += columns.BOX_ROOM
        label = Words(round(left, 1), round(middle, 1), tick.label, SMALLEST_TYPE, tick.is_move, columns.LABEL_SQUEEZE)
        self._words.append(label)
        left += width_of_words(label) + columns.NAME_GAP
        # A name is squeezed a little before it is let come close to the next column's box.
        right -= min(max(right - left - text_width(tick.name) * 0.8, 0), _GAP_BEFORE_BOX)
        is_whole = text_width(tick.name) * NARROWEST <= right - left
        if is_whole or (tick.is_move and right - left >= _LEAST_NAME_ROOM):
            self._words.append(fit_words(left, middle, tick.name, right - left))

    def _add_write_in(self, top: float, bottom: float, *, is_partial: bool) -> Rect:
        text = _("What has no box:") if is_partial else _("Any other order:")
        lead = fit_words(self._left, bottom - 2.6, text, min(text_width(text) * 0.9, self._width / 2))
        self._words.append(lead)
        self._lines.append((self._stock.margin, top + 0.2, self._stock.width - 2 * self._stock.margin, 0))
        left = self._left + width_of_words(lead) + 1
        right = self._left + self._width
        self._lines.append((left, bottom - 1.2, right - left, 0))
        return left, top + 0.6, right - left, bottom - top - 1.2


def _ticks_in(band: Band) -> list[Tick]:
    return [tick for phase in band for column in phase.columns for tick in column.ticks]


def _pitch_in(bands: Sequence[Band], room: float) -> float:
    return (room - HEADING_HEIGHT * len(bands)) / sum(map(rows_of, bands))


def _rounded(rect: Rect) -> Rect:
    x, y, width, height = (round(length, 2) for length in rect)
    return x, y, width, height
