"""Shares a tick card's boxes out into columns, and its phases into bands. Lengths are in millimetres.

Each phase has columns of its own, so that the marks of two phases never lie side by side.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from voevoda.war.printing.ticks.words import NARROWEST, text_width
from voevoda.war.text.content import Tick, TickPhase

BOX_ROOM = 4.9  # from a column's left to its labels
COLUMN_GAP = 1.0
PHASE_GAP = 2.4
NAME_GAP = 0.9  # between a label and its name
LABEL_SQUEEZE = 0.86
HEADING_HEIGHT = 4.2

_LEAST_NAME = 11  # a name is cut short to this, and no further
_LEAST_PHASE = 22  # its heading needs this much
_MOST_PHASES_ACROSS = 3
_MOST_COLUMNS = 6  # of one phase
_CLEAR_GAP = 5.0  # which shows at a glance that a label belongs to the box on its left


class Widths(NamedTuple):
    """How much room something needs, from the least to the most."""

    least: float
    whole: float  # at which the name of no move is cut short
    spaced: float  # at which there is a clear gap after each label too
    ample: float  # at which every name is there, and none is squeezed


class Column(NamedTuple):
    """Boxes that stand one above another."""

    ticks: Sequence[Tick]
    widths: Widths


class PhaseColumns(NamedTuple):
    number: int
    headings: Sequence[str]
    columns: list[Column]

    @property
    def least_width(self) -> float:
        return sum(column.widths.least for column in self.columns)


Band = list[PhaseColumns]  # phases that stand side by side


def arrangements(phases: Sequence[TickPhase], width: float, most_rows: int) -> Iterator[list[Band]]:
    """Yield the ways to fit the phases to a width: with ever longer columns, and with names repeated or not."""
    counts = [len(phase.ticks) for phase in phases]
    lengths = {math.ceil(count / across) for count in counts for across in range(1, _MOST_COLUMNS + 1)}
    longer = {length + 1 for length in lengths}  # this leaves room for a narrow column of codes
    for ticks_by_phase in ([list(phase.ticks) for phase in phases], list(_named_once(phases))):
        for rows in sorted(lengths | longer):
            if not max(counts) / _MOST_COLUMNS <= rows <= most_rows:
                continue
            in_columns = [
                PhaseColumns(number, phase.headings, _in_columns(tuple(ticks), rows))
                for number, (phase, ticks) in enumerate(zip(phases, ticks_by_phase, strict=True), start=1)
            ]
            if all(phase.least_width <= width for phase in in_columns):
                yield _in_bands(in_columns, width)


def rows_of(band: Band) -> int:
    """Return the number of boxes in a band's longest column."""
    return max(len(column.ticks) for phase in band for column in phase.columns)


def column_widths(band: Band, width: float) -> list[float]:
    """Return the width of each of a band's columns. What is spare goes first to the names that are cut short."""
    room = width - PHASE_GAP * (len(band) - 1)
    steps = list(zip(*(column.widths for phase in band for column in phase.columns), strict=True))
    for narrow, wide in pairwise(steps):
        if room < sum(wide):
            share = (room - sum(narrow)) / (sum(wide) - sum(narrow))
            return [low + share * (high - low) for low, high in zip(narrow, wide, strict=True)]
    ample = steps[-1]
    return [each + (room - sum(ample)) / len(ample) for each in ample]


def count_cut_short(band: Band, width: float) -> int:
    """Return how many names a band cuts short."""
    columns = [column for phase in band for column in phase.columns]
    rooms = zip(columns, column_widths(band, width), strict=True)
    return sum(_widths_of(tick).whole > room + 0.01 for column, room in rooms for tick in column.ticks)


def _named_once(phases: Sequence[TickPhase]) -> Iterator[list[Tick]]:
    """Yield each phase's boxes. A move that an earlier phase has named has only its code, and comes first."""
    named: set[str] = set()
    for phase in phases:
        ticks = [tick._replace(name="") if tick.is_move and tick.action in named else tick for tick in phase.ticks]
        yield sorted(ticks, key=lambda tick: not _is_short(tick))
        named.update(tick.action for tick in ticks)


def _is_short(tick: Tick) -> bool:
    return tick.action == "wait" or (tick.is_move and not tick.name)


@lru_cache(maxsize=256)
def _in_columns(ticks: tuple[Tick, ...], rows: int) -> list[Column]:
    count = math.ceil(len(ticks) / rows)
    if count == 1:
        return [Column(ticks, Widths(*(max(width, _LEAST_PHASE) for width in _column_of(ticks).widths)))]
    # If the other columns can hold all the rest, the first is a narrow one of codes.
    first = min(sum(map(_is_short, ticks)), rows)
    if first < 2 or len(ticks) - first > (count - 1) * rows:
        first = math.ceil(len(ticks) / count)
    length = max(math.ceil((len(ticks) - first) / (count - 1)), 1)
    parts = [ticks[:first], *(ticks[start : start + length] for start in range(first, len(ticks), length))]
    return [_column_of(part) for part in parts]


def _column_of(ticks: Sequence[Tick]) -> Column:
    return Column(ticks, Widths(*map(max, zip(*map(_widths_of, ticks), strict=True))))


@lru_cache(maxsize=4096)
def _widths_of(tick: Tick) -> Widths:
    bare = BOX_ROOM + text_width(tick.label, bold=tick.is_move) * LABEL_SQUEEZE + COLUMN_GAP
    name = text_width(tick.name) + NAME_GAP if tick.name else 0
    # The sea or the shore after a verb is known by its code, so its name may go altogether.
    squeezed_name = text_width(tick.name) * NARROWEST + NAME_GAP + 0.1 if tick.name and tick.is_move else 0
    whole = bare + squeezed_name
    return Widths(bare + min(squeezed_name, _LEAST_NAME), whole, whole + _CLEAR_GAP, bare + name + _CLEAR_GAP)


def _least_width(band: Band) -> float:
    return sum(phase.least_width for phase in band) + PHASE_GAP * (len(band) - 1)


def _in_bands(phases: Sequence[PhaseColumns], width: float) -> list[Band]:
    bands: list[Band] = [[]]
    for phase in phases:
        band = bands[-1]
        if band and (len(band) == _MOST_PHASES_ACROSS or _least_width([*band, phase]) > width):
            bands.append([])
        bands[-1].append(phase)
    return bands
