"""Which cells or sectors a zone covers (Z1-Z5, Z7)."""

from collections.abc import Collection, Mapping

from voevoda.base.language import _
from voevoda.maps.model.board import Board
from voevoda.maps.model.grid import Cell, Grid
from voevoda.war.rules.model.zone import Shape, Zone

# By code, the cells where pieces stand: whether such a cell is in a zone whose path ends on it (Z2).
Pieces = Mapping[str, bool]

_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SLANTED = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_STEPS: dict[Shape, tuple[Cell, ...]] = {
    "rook": _STRAIGHT,
    "bishop": _SLANTED,
    "queen": _STRAIGHT + _SLANTED,
    "knight": ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)),
}


def why_not_on(board: Board, zone: Zone | None) -> str:
    """Empty if the zone can be used on this map."""
    if zone is None or zone.turns_freely or board.grid:
        return ""
    return _(
        "The zone {zone} goes in one direction, and a map of counties has no directions. "
        "Use a king's or a diamond zone, or a map of squares.",
        zone=zone,
    )


def on_board(zone: Zone, board: Board, centre: str, pieces: Pieces, *, applies_at_centre: bool) -> set[str]:
    if board.grid:
        return on_grid(zone, board.grid, centre, pieces, applies_at_centre=applies_at_centre)
    if not zone.turns_freely:
        return set()
    found, edge, left = {centre}, {centre}, len(board.sectors) if zone.range is None else zone.range
    ways = (board.neighbours, board.corners) if zone.shape == "king" else (board.neighbours,)
    while edge and left:
        edge = {other for way in ways for code in edge for other in way.get(code, ())} - found
        found |= edge
        left -= 1
    return _with_centre(zone, found, centre, applies=applies_at_centre)


def on_grid(zone: Zone, grid: Grid, centre: str, pieces: Pieces, *, applies_at_centre: bool = False) -> set[str]:
    codes, start = grid.codes, grid.cells[centre]
    if zone.prime:
        free, ends = {(x, y) for x in range(grid.width) for y in range(grid.height)}, set()
    else:
        ends = {grid.cells[code] for code in {code for code, is_in in pieces.items() if is_in}.difference(grid.walls)}
        free = codes.keys() - map(grid.cells.__getitem__, (*grid.walls, *pieces))
    # Where an edge does not wrap, the way round it is longer than any step.
    around = grid.width + 2 * (not grid.wraps[0]), grid.height + 2 * (not grid.wraps[1])
    cells = (_flow if zone.turns_freely else _rays)(zone, start, free - {start}, ends - {start}, around)
    return _with_centre(zone, {codes[cell] for cell in cells if cell in codes}, centre, applies=applies_at_centre)


def _with_centre(zone: Zone, found: set[str], centre: str, *, applies: bool) -> set[str]:
    return found | {centre} if (applies if zone.centre is None else zone.centre) else found - {centre}


def _rays(zone: Zone, start: Cell, free: set[Cell], ends: Collection[Cell], around: Cell) -> set[Cell]:
    found = set()
    for across, up in _STEPS[zone.shape]:
        cell = start
        for _step in range(len(free) + 1 if zone.range is None else zone.range):
            cell = (cell[0] + across) % around[0], (cell[1] + up) % around[1]
            if cell in free or cell in ends:
                found.add(cell)
            if cell not in free:  # nor is the centre, so a path ends on coming home
                break
    return found


def _flow(zone: Zone, start: Cell, free: set[Cell], ends: set[Cell], around: Cell) -> set[Cell]:
    edge, left, (width, height) = {start}, len(free) + 1 if zone.range is None else zone.range, around
    found = set[Cell]()
    while edge and left:
        reached = {((x + across) % width, y) for x, y in edge for across in (-1, 1)}
        # A king's step is one across, or one up or down, or both.
        bent = edge | reached if zone.shape == "king" else edge
        reached |= {(x, (y + up) % height) for x, y in bent for up in (-1, 1)}
        edge = reached & free
        free -= edge
        found |= edge | (reached & ends)
        left -= 1
    return found
