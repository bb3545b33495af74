"""Judges a move: T4, then T5 and T6 marker by marker, then T9, then T8."""

from itertools import takewhile

from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.search import shortest_charge
from voevoda.tabletop.rules.shapes import Poses, chain_of, pose_of, scout_offset
from voevoda.tabletop.rules.table import Move, Table
from voevoda.tabletop.rules.verdict import Breach, Verdict


class Referee:
    """For one unit, and one target or none."""

    def __init__(self, table: Table, unit: str, target: str | None = None) -> None:
        self.ground = Ground(table, unit, target)

    def breach_by_chain(self, move: Move) -> Breach | None:
        ground, unit = self.ground, self.ground.unit
        if move.turns and (foes := ground.table.foes_of(move.unit)):
            return Breach("T4", "in-melee", other=foes[0])
        if len(move.turns) > unit.speed:
            return Breach("T4", "too-long", unit.speed + 1, limit=unit.speed)
        for number, turn in enumerate(move.turns, start=1):
            if abs(turn) > 90 + 1e-9:
                return Breach("T4", "too-sharp", number, distance=abs(turn), limit=90)
        markers = chain_of(unit, ground.base, move).picked(slice(1, None))
        for index in (~ground.may_lie(markers)).nonzero()[0].tolist():
            if breach := ground.breach_by_marker(markers.picked(slice(index, index + 1))):
                return breach._replace(marker=index + 1)
        return None

    def _end_of(self, move: Move) -> tuple[Poses, bool]:
        """Where the unit re-forms (T7), and whether it has touched its target."""
        ground, unit = self.ground, self.ground.unit
        front = pose_of(unit)
        if move.turns:
            last = chain_of(unit, ground.base, move).picked(slice(-1, None))
            front = last.shifted(-scout_offset(unit, ground.base, move.scout), 0)
        if move.charge is None:
            return front, False
        straight = sum(1 for _turn in takewhile(lambda turn: turn == 0, reversed(move.turns)))
        touches, slid = ground.in_contact(front, min(straight + 1, len(move.turns)) * ground.base.front)
        return slid if move.turns else front, bool(touches[0])

    def judge(self, move: Move, *, shortest: bool = True) -> Verdict:
        """Without `shortest`, no shorter charge is looked for, which is the one slow part."""
        front, touches = self._end_of(move)
        breach = self.breach_by_chain(move)
        if not breach and move.charge is not None:
            if not touches:
                breach = Breach("T9", "no-contact", other=move.charge)
            elif shortest and any(move.turns):
                shorter = shortest_charge(self.ground, move.unit, len(move.turns) - 1)
                breach = Breach("T9", "detour", other=move.charge, shorter=shorter) if shorter else None
        if not breach and move.turns:
            breach = self.ground.breach_by_unit(front)
        (x, y), facing = front.first
        return Verdict((x, y), round(facing, 9) % 360, breach)


def judge(table: Table, move: Move) -> Verdict:
    return Referee(table, move.unit, move.charge).judge(move)
