"""What the referee says of a move."""

from typing import Literal, NamedTuple

from voevoda.tabletop.rules.table import Move, Point

Cause = Literal["too-long", "too-sharp", "in-melee", "too-near", "overlap", "edge", "no-contact", "detour"]


class Breach(NamedTuple):
    """The first rule that a move breaks, with the facts that show it."""

    rule: str  # such as "T5"
    cause: Cause
    marker: int = 0  # from 1; 0 is the re-formed unit, or the whole chain
    other: str = ""  # the unit that is too near, in melee or charged
    distance: float = 0.0  # to 0.1 mm; of a turn that is too sharp, its angle
    limit: float = 0.0
    must_exceed: bool = False  # or else the limit itself will do
    between: tuple[Point, Point] | None = None  # the nearest points
    shorter: Move | None = None  # a charge with fewer markers (T9)


class Verdict(NamedTuple):
    """Where a move ends, or would end if it were legal. A legal move has no breach."""

    at: Point
    facing: float
    breach: Breach | None = None
