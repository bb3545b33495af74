"""A move while its markers are being laid. It knows no widgets, and changes no table."""

import math
from typing import get_args

from msgspec.structs import replace

from voevoda.tabletop.rules.acts import Marched
from voevoda.tabletop.rules.referee import Referee
from voevoda.tabletop.rules.shapes import Poses, chain_of, chain_start
from voevoda.tabletop.rules.table import TURN_STEP, Formation, Move, Point, Side, Table
from voevoda.tabletop.rules.verdict import Breach

# In degrees.
_SHARPEST_TURN = 90
_STRAIGHT_ON = 2  # a pointer that is this near to straight on means straight on

_RULES_OF_A_MARKER = ("T4", "T5", "T6")  # no later marker can mend a breach of these


class MarchDraft:
    """Holds the markers that are laid so far, the referee's verdict on them, and the aim of the next marker."""

    def __init__(self, table: Table, move: Move) -> None:
        self.table = table
        self.unit = table.units[move.unit]
        self.next_turn = 0.0  # of the marker that is aimed, in degrees clockwise
        self._referees_by_target: dict[str | None, Referee] = {}
        self.set_move(move)

    def _referee_for(self, move: Move) -> Referee:
        if move.charge not in self._referees_by_target:
            self._referees_by_target[move.charge] = Referee(self.table, move.unit, move.charge)
        return self._referees_by_target[move.charge]

    def set_move(self, move: Move) -> None:
        """Judge this move by every rule but the slow T9, and aim the next marker straight on."""
        self.verdict = self._referee_for(move).judge(move, shortest=False)
        self.move = move
        self.next_turn = 0.0

    @property
    def may_be_a_detour(self) -> bool:
        """Whether the slow search for a shorter charge (T9) is still to be made."""
        breach = self.verdict.breach
        return self.move.charge is not None and any(self.move.turns) and (breach is None or breach.rule == "T8")

    @property
    def is_blocked(self) -> bool:
        """Whether a marker is illegal, so that no other may follow it."""
        breach = self.verdict.breach
        return breach is not None and breach.rule in _RULES_OF_A_MARKER

    @property
    def _move_with_next_marker(self) -> Move:
        return replace(self.move, turns=(*self.move.turns, self.next_turn))

    def breach_with_next_marker(self) -> Breach | None:
        """Return the rule that the chain would break if the aimed marker were laid."""
        return self._referee_for(self.move).breach_by_chain(self._move_with_next_marker)

    @property
    def shows_next_marker(self) -> bool:
        """Whether another marker could usefully be laid."""
        has_reached_target = self.move.charge is not None and self.verdict.breach is None
        if self.is_blocked or has_reached_target:
            return False
        return len(self.move.turns) < self.unit.speed

    @property
    def unit_at_end(self) -> Formation:
        """The unit as it would stand after the move."""
        return replace(self.unit, at=self.verdict.at, facing=self.verdict.facing)

    @property
    def act(self) -> Marched | None:
        """The move as an act to store, or None if it is illegal or does nothing."""
        move = self.move
        begins_melee = move.charge and move.charge not in self.table.foes_of(move.unit)
        if self.verdict.breach or not (move.turns or begins_melee):
            return None
        return Marched(move, self.verdict.at, self.verdict.facing)

    def aim_at(self, point: Point, *, in_steps: bool) -> None:
        """Aim the next marker at a point. A first marker that cannot face it from its side leaves by another side."""
        chain_end = chain_of(self.unit, self.table.base, self.move).selected(slice(-1, None))
        if not self.move.turns and abs(_bearing(chain_end, point)) > _SHARPEST_TURN + TURN_STEP:
            chain_end = self._leave_by_side_facing(point)
        turn = _within_limits(_bearing(chain_end, point))
        if in_steps:
            self.next_turn = float(TURN_STEP * round(turn / TURN_STEP))
        elif abs(turn) > _STRAIGHT_ON:
            self.next_turn = float(round(turn))
        else:
            self.next_turn = 0.0

    def _leave_by_side_facing(self, point: Point) -> Poses:
        """Start the move from the side of the unit that faces a point best, and return where the chain then starts."""
        starts = {side: chain_start(self.unit, self.table.base, side, self.move.scout) for side in get_args(Side)}
        best_side = min(starts, key=lambda side: abs(_bearing(starts[side], point)))
        self.set_move(replace(self.move, side=best_side))
        return starts[best_side]

    def turn_next_marker(self, angle: float) -> None:
        self.next_turn = float(_within_limits(self.next_turn + angle))

    def lay_marker(self) -> None:
        """Lay the aimed marker, unless an illegal one is in the way."""
        if not self.is_blocked:
            self.set_move(self._move_with_next_marker)

    def take_back_marker(self) -> None:
        """Lift the last marker, and leave it aimed as it lay."""
        turns = self.move.turns
        self.set_move(replace(self.move, turns=turns[:-1]))
        if turns:
            self.next_turn = turns[-1]


def _bearing(pose: Poses, point: Point) -> float:
    """Return the turn that would face a point from this pose, from -180 to 180 degrees."""
    (x, y), heading = pose.first
    direction = math.degrees(math.atan2(point[0] - x, point[1] - y))
    return (direction - heading + 180) % 360 - 180


def _within_limits(turn: float) -> float:
    return min(max(turn, -_SHARPEST_TURN), _SHARPEST_TURN)
