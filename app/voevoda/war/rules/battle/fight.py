"""The arithmetic of one battle, from the sides' pieces to the outcome and its clashes (B3-B7)."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from voevoda.base.codes import code_key
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.kinds import Kind, UnitKind
from voevoda.war.rules.model.steps import Battle, Clash, Piece, Side

_Kinds = Mapping[UnitKind, Kind]


def form_line(factions: tuple[str, ...], pieces: Iterable[Piece]) -> Side:
    """Return a side with its pieces in line: the fort first, then the strongest, and equals in code order (B3)."""
    line = list(pieces)
    if len(line) > 1:
        line.sort(key=lambda piece: (piece.unit is not None, -piece.strength, code_key(piece.unit or "")))
    return Side(factions, tuple(line))


def fight(place: Place, sides: Iterable[Side], kinds: _Kinds) -> Battle:
    """Return the battle of two or more sides.

    The side with the greatest total wins, and pays the second greatest. The others are destroyed. If the greatest total
    is shared, all are destroyed (B4, B5).
    """
    first, second, *others = _strongest_first(sides)
    debt = second.total
    won = first.total > debt
    first_after = _after_victory(first, kinds, debt) if won else _after_defeat(first, kinds)
    losers_after = [_after_defeat(side, kinds) for side in (second, *others)]
    return Battle("war.B4", place, (first_after, *losers_after), _clashes(first, second), won)


def battle_as_ruled(place: Place, sides: Iterable[Side], winner: str | None, dead: Collection[str]) -> Battle:
    """Return a battle whose winner and dead the master has named. It has no clashes (T5)."""
    winner_first = sorted(_strongest_first(sides), key=lambda side: winner not in side.factions)
    sides_after = []
    for side in winner_first:
        line = []
        for piece in side.line:
            # A ruling names only units. A fort is taken if its side does not win.
            falls = piece.unit in dead if piece.unit else winner not in side.factions
            line.append(replace(piece, falls=falls, rule="war.T5"))
        sides_after.append(Side(side.factions, tuple(line)))
    return Battle("war.T5", place, tuple(sides_after), clashes=(), won=winner is not None)


def _strongest_first(sides: Iterable[Side]) -> list[Side]:
    """Sort sides by their totals. Of equals the fort's comes first, so that the clashes show a storm as a storm."""
    return sorted(sides, key=lambda side: (-side.total, side.line[0].unit is not None, side.factions))


def _after_defeat(side: Side, kinds: _Kinds) -> Side:
    """Return a side with every piece fallen (B4)."""
    line = [replace(piece, falls=True, rule=_rule_of_defeat(piece, kinds)) for piece in side.line]
    return Side(side.factions, tuple(line))


def _rule_of_defeat(piece: Piece, kinds: _Kinds) -> str:
    if piece.unit is None:
        return "war.B6"
    kind = kinds[piece.kind]
    return "war.B7" if kind.machine or kind.decoy else "war.B4"


def _after_victory(side: Side, kinds: _Kinds, debt: int) -> Side:
    """Return the winning side after it has paid a debt down its line (B5).

    Each piece whose whole strength is paid falls. Paying ends at the first piece that is too strong for what is left.
    """
    line = []
    is_paying = True
    for piece in side.line:
        if piece.strength > debt:
            is_paying = False
        if is_paying:
            debt -= piece.strength

        if piece.unit is None:
            line.append(replace(piece, falls=is_paying, rule="war.B6" if is_paying else "war.B5"))
        elif kinds[piece.kind].decoy:
            line.append(replace(piece, falls=True, rule="war.B7"))
        elif kinds[piece.kind].machine:
            line.append(replace(piece, falls=False, rule="war.B7"))
        else:
            line.append(replace(piece, falls=is_paying, rule="war.B5"))
    return Side(side.factions, tuple(line))


class _Front:
    """One side's line, as its pieces step forward into clash after clash."""

    def __init__(self, side: Side) -> None:
        self._strengths: list[int] = []
        self.waiting: deque[int] = deque()
        for index, piece in enumerate(side.line):
            strength = piece.strength
            self._strengths.append(strength)
            # Units of no strength strike no blow, but a fort has its clash even at 0.
            if strength or piece.unit is None:
                self.waiting.append(index)
        self._engaged: list[int] = []
        self.spent = 0  # the strength of the pieces in the present clash

    @property
    def next_strength(self) -> int:
        return self._strengths[self.waiting[0]]

    def send_next(self) -> None:
        """Send the next piece into the present clash."""
        self.spent += self.next_strength
        self._engaged.append(self.waiting.popleft())

    def end_clash(self) -> tuple[int, ...]:
        """Return the places in the line of the pieces that were in the clash, and be ready for the next."""
        engaged = tuple(self._engaged)
        self._engaged = []
        self.spent = 0
        return engaged


def _clashes(first_side: Side, second_side: Side) -> tuple[Clash, ...]:
    """Return the clashes by which a battle is shown. They explain its outcome, and have no effect on it.

    The lines meet front to front. A clash ends when both have spent the same strength, or when one line runs out.
    """
    first = _Front(first_side)
    second = _Front(second_side)
    clashes = []
    while first.waiting and second.waiting:
        # A fort of strength 0 steps forward first, and so has a clash of its own.
        only_second_is_zero = second.next_strength == 0 and first.next_strength != 0
        front = second if only_second_is_zero else first
        while front.waiting:
            front.send_next()
            if first.spent == second.spent:
                break
            front = second if second.spent < first.spent else first
        clashes.append(Clash(first.end_clash(), second.end_clash()))
    return tuple(clashes)
