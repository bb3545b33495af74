"""Judges a move: T4, then T5 and T6 marker by marker, then T9, then T8."""

from typing import NamedTuple

import numpy as np

from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.search import shortest_charge
from voevoda.tabletop.rules.shapes import Poses, chain_of, pose_of, scout_offset
from voevoda.tabletop.rules.table import SHARPEST_TURN, Move, Table
from voevoda.tabletop.rules.verdict import Breach, Verdict

_ANGLE_DECIMALS = 9  # beyond these, a difference between angles is an error of floating point
_ANGLE_TOLERANCE = 1e-9


class _Ending(NamedTuple):
    front: Poses
    touches_target: bool


class Referee:
    """Judges the moves of one unit, at one target or none. Keep it to judge many, since it remembers the obstacles."""

    def __init__(self, table: Table, unit: str, target: str | None = None) -> None:
        self.ground = Ground(table, unit, target)

    def judge(self, move: Move, *, shortest: bool = True) -> Verdict:
        """Return the verdict on a move. Without `shortest` no shorter charge is looked for, which is the slow part."""
        front, touches_target = self._ending_of(move)
        breach = self.breach_by_chain(move)
        if not breach and move.charge is not None:
            if not touches_target:
                breach = Breach("T9", "no-contact", other=move.charge)
            elif shortest:
                breach = self._breach_by_detour(move, move.charge)
        if not breach and move.turns:
            breach = self.ground.breach_by_unit(front)
        point, facing = front.first
        return Verdict(point, round(facing, _ANGLE_DECIMALS) % 360, breach)

    def breach_by_chain(self, move: Move) -> Breach | None:
        """Return the first rule that a move's markers break, if any (T4, T5, T6)."""
        ground = self.ground
        unit = ground.unit
        foes = ground.table.foes_of(move.unit)
        if move.turns and foes:
            return Breach("T4", "in-melee", other=foes[0])
        if len(move.turns) > unit.speed:
            return Breach("T4", "too-long", marker=unit.speed + 1, limit=unit.speed)
        for number, turn in enumerate(move.turns, start=1):
            if abs(turn) > SHARPEST_TURN + _ANGLE_TOLERANCE:
                return Breach("T4", "too-sharp", marker=number, distance=abs(turn), limit=SHARPEST_TURN)
        markers = chain_of(unit, ground.base, move).selected(slice(1, None))
        for index in np.flatnonzero(~ground.may_lie(markers)).tolist():
            if breach := ground.breach_by_marker(markers.selected(slice(index, index + 1))):
                return breach._replace(marker=index + 1)
        return None

    def _breach_by_detour(self, move: Move, target: str) -> Breach | None:
        """Return a breach if fewer markers would reach the target. A chain with no turns is never a detour (T9)."""
        if not any(move.turns):
            return None
        if shorter := shortest_charge(self.ground, move.unit, most_markers=len(move.turns) - 1):
            return Breach("T9", "detour", other=target, shorter=shorter)
        return None

    def _ending_of(self, move: Move) -> _Ending:
        """Return where the unit re-forms (T7), and whether it has touched its target."""
        ground = self.ground
        unit = ground.unit
        if move.turns:
            last_marker = chain_of(unit, ground.base, move).selected(slice(-1, None))
            front = last_marker.shifted(-scout_offset(unit, ground.base, move.scout), 0)
        else:
            front = pose_of(unit)
        if move.charge is None:
            return _Ending(front, touches_target=False)
        contact = ground.find_contact(front, straight_length=_markers_in_last_stretch(move) * ground.base.front)
        if move.turns:  # a unit that has not moved does not slide back
            front = contact.fronts
        return _Ending(front, touches_target=bool(contact.touches[0]))


def _markers_in_last_stretch(move: Move) -> int:
    """Count the markers that lie in one straight line at the end of a chain."""
    count = 0
    for turn in reversed(move.turns):
        count += 1
        if turn != 0:
            break
    return count


def judge(table: Table, move: Move) -> Verdict:
    """Return the verdict on a move, by all the rules."""
    return Referee(table, move.unit, move.charge).judge(move)
