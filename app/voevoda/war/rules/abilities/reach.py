"""Works out which cells or sectors a zone covers (Z1-Z5, Z7), and those to which it lets a unit move (X15)."""

from collections.abc import Collection, Iterable, Mapping

from voevoda.base.language import _
from voevoda.maps.model.board import Board
from voevoda.maps.model.grid import Cell, Grid
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.kinds import Kind
from voevoda.war.rules.model.zones import Shape, Zone

# By code, the cells where pieces stand, each with whether it is in a zone whose path ends on it (Z2).
Pieces = Mapping[str, bool]

_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONAL = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_DIRECTIONS: dict[Shape, tuple[Cell, ...]] = {
    "rook": _STRAIGHT,
    "bishop": _DIAGONAL,
    "queen": _STRAIGHT + _DIAGONAL,
    "knight": ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)),
}
_LONGEST_STEP = 2  # in cells along one axis, which is a knight's


def zone_problem_on(board: Board, zone: Zone | None) -> str:
    """Return a sentence on why the zone cannot be used on this map, or an empty string if it can (Z7)."""
    if zone is None or zone.turns_freely or board.grid:
        return ""
    return _(
        "The zone {zone} goes in one direction, and a map of counties has no directions. "
        "Use a king's or a diamond zone, or a map of squares.",
        zone=zone,
    )


def zone_on_board(zone: Zone, board: Board, centre: str, pieces: Pieces, *, applies_at_centre: bool) -> set[str]:
    """Return the codes of the sectors in the zone, on a map of squares or of counties."""
    if board.grid:
        return zone_on_grid(zone, board.grid, centre, pieces, applies_at_centre=applies_at_centre)
    if not zone.turns_freely:
        return set()
    sectors = _spread_over_counties(zone, board, centre)
    return _with_or_without_centre(zone, sectors, centre, applies_at_centre=applies_at_centre)


def travel_zones(spells: Iterable[Spell], unit: str) -> list[Zone]:
    """Return the zones by which these spells let a unit move, each once (X14)."""
    return list(dict.fromkeys(spell.zone for spell in spells if spell.zone and unit in spell.units))


def sectors_to_travel_to(
    zones: Iterable[Zone], board: Board, kind: Kind, origin: str, occupied: Collection[str]
) -> set[str]:
    """Return the sectors to which a unit of this kind can move by any of these zones (X15).

    A path ends in an `occupied` sector. Without a prime, it does not go where the unit could not stand.
    """
    closed = {code for code in board.sectors if not kind.can_stand(at_sea=board.is_sea(code))}
    if board.grid:
        closed.update(board.grid.walls)
    pieces = dict.fromkeys(occupied, True) | dict.fromkeys(closed, False)
    sectors = set()
    for zone in zones:
        if board.grid:
            sectors |= zone_on_grid(zone, board.grid, origin, pieces)
        elif zone.turns_freely:
            sectors |= _spread_over_counties(zone, board, origin, closed=() if zone.prime else closed)
    return sectors - closed - {origin}


def zone_on_grid(zone: Zone, grid: Grid, centre: str, pieces: Pieces, *, applies_at_centre: bool = False) -> set[str]:
    """Return the codes of the cells in the zone, on a grid."""
    codes = grid.codes
    start = grid.cells[centre]
    # A path goes on through a free cell. A last cell is in the zone too, but ends the path. Any other cell blocks.
    if zone.prime:
        free_cells = {(x, y) for x in range(grid.width) for y in range(grid.height)}
        last_cells = set()
    else:
        free_cells = codes.keys() - map(grid.cells.__getitem__, (*grid.walls, *pieces))
        reachable_pieces = {code for code, is_in_zone in pieces.items() if is_in_zone}
        last_cells = {grid.cells[code] for code in reachable_pieces.difference(grid.walls)}
    free_cells.discard(start)
    last_cells.discard(start)

    walk = _spread_over_cells if zone.turns_freely else _follow_rays
    cells = walk(zone, start, free_cells, last_cells, _wrapping_size(grid))
    sectors = {codes[cell] for cell in cells if cell in codes}
    return _with_or_without_centre(zone, sectors, centre, applies_at_centre=applies_at_centre)


def _wrapping_size(grid: Grid) -> tuple[int, int]:
    """Return the width and the height at which a step wraps round.

    Every step wraps. Where the map does not, there is a gap beyond its edge that is too wide for any step to cross.
    """
    wraps_across, wraps_up = grid.wraps
    width = grid.width if wraps_across else grid.width + _LONGEST_STEP
    height = grid.height if wraps_up else grid.height + _LONGEST_STEP
    return width, height


def _with_or_without_centre(zone: Zone, sectors: set[str], centre: str, *, applies_at_centre: bool) -> set[str]:
    """Put the centre in or leave it out, as the zone is marked, or else by whether the effect applies there (Z5)."""
    includes_centre = applies_at_centre if zone.centre is None else zone.centre
    if includes_centre:
        return sectors | {centre}
    return sectors - {centre}


def _spread_over_counties(zone: Zone, board: Board, centre: str, closed: Collection[str] = ()) -> set[str]:
    """Return the sectors within range by links, and for a king by corner touches too. Only `closed` ones block (Z7)."""
    adjacencies = (board.neighbours, board.corner_neighbours) if zone.shape == "king" else (board.neighbours,)
    steps_left = len(board.sectors) if zone.range is None else zone.range
    reached = {centre}
    frontier = {centre}
    while frontier and steps_left:
        beside = set[str]()
        for adjacent in adjacencies:
            for code in frontier:
                beside.update(adjacent.get(code, ()))
        frontier = beside.difference(reached, closed)
        reached |= frontier
        steps_left -= 1
    return reached


def _follow_rays(
    zone: Zone, start: Cell, free_cells: set[Cell], last_cells: set[Cell], size: tuple[int, int]
) -> set[Cell]:
    """Return the cells of a rook's, bishop's, queen's or knight's zone, whose paths each keep to one direction."""
    width, height = size
    most_steps = len(free_cells) + 1 if zone.range is None else zone.range
    reached = set()
    for across, up in _DIRECTIONS[zone.shape]:
        cell = start
        for _step in range(most_steps):
            cell = ((cell[0] + across) % width, (cell[1] + up) % height)
            if cell in free_cells or cell in last_cells:
                reached.add(cell)
            # The centre is not free, so on a wrapped board a path ends on coming home.
            if cell not in free_cells:
                break
    return reached


def _spread_over_cells(
    zone: Zone, start: Cell, free_cells: set[Cell], last_cells: set[Cell], size: tuple[int, int]
) -> set[Cell]:
    """Return the cells of a king's or a diamond zone, which flows round obstacles. It uses up `free_cells`."""
    width, height = size
    steps_left = len(free_cells) + 1 if zone.range is None else zone.range
    reached = set[Cell]()
    frontier = {start}
    while frontier and steps_left:
        beside = {((x + across) % width, y) for x, y in frontier for across in (-1, 1)}
        # A king's step is one across, or one up or down, or both.
        stepping_up_from = frontier | beside if zone.shape == "king" else frontier
        beside |= {(x, (y + up) % height) for x, y in stepping_up_from for up in (-1, 1)}
        frontier = beside & free_cells
        free_cells -= frontier
        reached |= frontier | (beside & last_cells)
        steps_left -= 1
    return reached
