"""A move while its markers are being laid. It knows no widgets, and changes no table."""

import math
from typing import get_args

from msgspec.structs import replace

from voevoda.tabletop.rules.acts import Marched
from voevoda.tabletop.rules.referee import Referee
from voevoda.tabletop.rules.shapes import Poses, chain_of, start_of
from voevoda.tabletop.rules.table import STEP, Formation, Move, Point, Side, Table
from voevoda.tabletop.rules.verdict import Breach

_STRAIGHT = 2  # degrees: a hand that is this near means straight on


def _bearing(pose: Poses, point: Point) -> float:
    (x, y), heading = pose.first
    return (math.degrees(math.atan2(point[0] - x, point[1] - y)) - heading + 180) % 360 - 180


class Laying:
    def __init__(self, table: Table, move: Move) -> None:
        self.table, self.unit = table, table.units[move.unit]
        self.aim = 0.0  # the next marker's turn
        self._referees: dict[str | None, Referee] = {}
        self.set(move)

    def _referee(self, move: Move) -> Referee:
        if move.charge not in self._referees:
            self._referees[move.charge] = Referee(self.table, move.unit, move.charge)
        return self._referees[move.charge]

    def set(self, move: Move) -> None:
        self.move, self.verdict = move, self._referee(move).judge(move, shortest=False)
        self.aim = 0.0

    @property
    def may_be_a_detour(self) -> bool:
        """Whether the slow search of T9 is still to be made."""
        breach = self.verdict.breach
        return self.move.charge is not None and any(self.move.turns) and (breach is None or breach.rule == "T8")

    @property
    def is_blocked(self) -> bool:
        """Whether a marker is illegal, so that no other may follow it."""
        return self.verdict.breach is not None and self.verdict.breach.rule in ("T4", "T5", "T6")

    @property
    def aimed(self) -> Move:
        return replace(self.move, turns=(*self.move.turns, self.aim))

    @property
    def breach_by_aim(self) -> Breach | None:
        return self._referee(self.move).breach_by_chain(self.aimed)

    @property
    def shows_aim(self) -> bool:
        is_done = self.move.charge is not None and self.verdict.breach is None
        return not (self.is_blocked or is_done) and len(self.move.turns) < self.unit.speed

    @property
    def ghost(self) -> Formation:
        return replace(self.unit, at=self.verdict.at, facing=self.verdict.facing)

    @property
    def march(self) -> Marched | None:
        """None unless it is legal, and does something."""
        is_move = self.move.turns or (self.move.charge and self.move.charge not in self.table.foes_of(self.move.unit))
        return Marched(self.move, self.verdict.at, self.verdict.facing) if is_move and not self.verdict.breach else None

    def point_at(self, point: Point, *, in_steps: bool) -> None:
        """The first marker leaves by another side if the point cannot be faced from the chosen one."""
        last = chain_of(self.unit, self.table.base, self.move).picked(slice(-1, None))
        if not self.move.turns and abs(_bearing(last, point)) > 90 + STEP:
            starts = {side: start_of(self.unit, self.table.base, side, self.move.scout) for side in get_args(Side)}
            side = min(starts, key=lambda side: abs(_bearing(starts[side], point)))
            self.set(replace(self.move, side=side))
            last = starts[side]
        turn = min(max(_bearing(last, point), -90), 90)
        self.aim = float(STEP * round(turn / STEP) if in_steps else round(turn) * (abs(turn) > _STRAIGHT))

    def turn_by(self, angle: float) -> None:
        self.aim = float(min(max(self.aim + angle, -90), 90))

    def lay(self) -> None:
        if not self.is_blocked:
            self.set(self.aimed)

    def take_back(self) -> None:
        aim = self.move.turns[-1:]
        self.set(replace(self.move, turns=self.move.turns[:-1]))
        self.aim = aim[0] if aim else 0.0
