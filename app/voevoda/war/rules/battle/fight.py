"""The arithmetic of one battle (B3-B7): from the sides' pieces to the outcome, clash by clash."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from voevoda.base.codes import code_key
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.steps import Battle, Clash, Piece, Side


def form_line(factions: tuple[str, ...], pieces: Iterable[Piece]) -> Side:
    line = sorted(pieces, key=lambda piece: (piece.unit is not None, -piece.strength, code_key(piece.unit or "")))
    return Side(factions, tuple(line))


def fight(place: Place, sides: Iterable[Side]) -> Battle:
    first, second, *others = _ranked(sides)
    won = first.total > second.total
    decided = (_pay(first, second.total) if won else _perish(first), *map(_perish, (second, *others)))
    return Battle("war.B4", place, decided, _clashes(first.line, second.line), won)


def as_ruled(place: Place, sides: Iterable[Side], winner: str | None, dead: Collection[str]) -> Battle:
    """A battle whose outcome the master has named. It has no clashes."""

    def decide(side: Side) -> Side:
        lost = winner not in side.factions
        fates = (replace(p, falls=p.unit in dead if p.unit else lost, rule="war.T5") for p in side.line)
        return Side(side.factions, tuple(fates))

    ranked = sorted(_ranked(sides), key=lambda side: winner not in side.factions)
    return Battle("war.T5", place, tuple(map(decide, ranked)), (), winner is not None)


def _ranked(sides: Iterable[Side]) -> list[Side]:
    # Of equal sides the fort's is shown in the clashes, so that a storm is told as one.
    return sorted(sides, key=lambda side: (-side.total, side.line[0].unit is not None, side.factions))


def _perish(side: Side) -> Side:
    rules = {"fort": "war.B6", "engine": "war.B7", "bluff": "war.B7"}
    return Side(side.factions, tuple(replace(p, falls=True, rule=rules.get(p.kind, "war.B4")) for p in side.line))


def _pay(side: Side, debt: int) -> Side:
    line, paying = [], True
    for piece in side.line:
        paying = paying and piece.strength <= debt
        if paying:
            debt -= piece.strength
        if piece.kind in ("engine", "bluff"):
            line.append(replace(piece, falls=piece.kind == "bluff", rule="war.B7"))
        else:
            line.append(replace(piece, falls=paying, rule="war.B6" if paying and not piece.unit else "war.B5"))
    return Side(side.factions, tuple(line))


def _clashes(*lines: tuple[Piece, ...]) -> tuple[Clash, ...]:
    # Units of no strength strike no blow. Reversed, so that `pop` takes the front of the line.
    queues = [[n for n, piece in enumerate(line) if piece.strength or not piece.unit][::-1] for line in lines]
    clashes = []
    while all(queues):
        fronts: list[list[int]] = [[], []]
        spent = [0, 0]
        empty_fort = next((side for side in (0, 1) if not lines[side][queues[side][-1]].strength), None)
        side = empty_fort or 0
        while queues[side]:
            fronts[side].append(queues[side].pop())
            spent[side] += lines[side][fronts[side][-1]].strength
            if spent[0] == spent[1]:
                break
            side = int(spent[1] < spent[0])
        clashes.append(Clash(tuple(fronts[0]), tuple(fronts[1])))
    return tuple(clashes)
