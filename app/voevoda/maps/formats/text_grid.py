"""Reads a scenario's map that is drawn as text, and makes a grid of squares of it."""

from collections.abc import Iterable

from voevoda.base.checked_fields import Field
from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.model.board import Board, Place, Sector, border, sorted_links
from voevoda.maps.model.geometry import COUNTY_SIZE, MOST_SECTORS, MapGeometry, PlayableMap, Shape
from voevoda.maps.model.grid import WRAPS, Cell, cell_name
from voevoda.maps.model.lattice import with_lattice
from voevoda.maps.model.text_board import read_diagram

_LAND = "."
_SEA = "~"
_WALL = "#"
_HOLE = "-"


def read_text_grid(field: Field) -> PlayableMap | None:
    """Return the map of a table with a `grid` and perhaps a `wrap`. Its problems are noted in the field."""
    diagram = field.table("grid", "wrap")["grid"]
    # `text` would join the lines, so it serves only to note that a value is no text.
    text = diagram.value if isinstance(diagram.value, str) else diagram.text()
    try:
        marks = read_diagram(text, _LAND + _SEA + _WALL + _HOLE)
    except RefusalError as refusal:
        diagram.add_problem(str(refusal))
        return None
    codes = {cell: cell_name(cell).upper() for cell, mark in marks.items() if mark != _HOLE}
    if not 0 < len(codes) <= MOST_SECTORS:
        diagram.add_problem(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
        return None
    return _make_map(marks, codes, wrap=field["wrap"].choice(WRAPS, "none"))


def _make_map(marks: dict[Cell, str], codes: dict[Cell, str], wrap: str) -> PlayableMap:
    def sort_out(pairs: Iterable[tuple[Cell, Cell]]) -> tuple[list[Place], list[Place]]:
        """Return the borders between these cells that are open, and those that a wall blocks."""
        open_borders = []
        blocked_borders = []
        for first, second in pairs:
            if first not in codes or second not in codes:
                continue
            link = border(codes[first], codes[second])
            if _WALL in (marks[first], marks[second]):
                blocked_borders.append(link)
            else:
                open_borders.append(link)
        return open_borders, blocked_borders

    sides = [((x, y), neighbour) for x, y in codes for neighbour in ((x + 1, y), (x, y + 1))]
    open_sides, blocked_sides = sort_out(sides)
    open_seams, _blocked_seams = sort_out(_seams(max(marks), wrap))

    cells = {code: cell for cell, code in codes.items()}
    sectors = {code: Sector(code, sea=marks[cells[code]] == _SEA) for code in in_code_order(cells)}
    geometry = MapGeometry(
        shapes={code: _square(cells[code]) for code in sectors},
        fords=sorted_links(open_seams),
        barriers=sorted_links(blocked_sides),
    )
    board = Board(sectors, sorted_links(open_sides + open_seams))
    return PlayableMap(with_lattice(board, geometry), geometry)


def _seams(top_right: Cell, wrap: str) -> list[tuple[Cell, Cell]]:
    """Return the pairs of cells that meet round the edge. With under three cells across, they meet anyway."""
    right, top = top_right
    wraps_east_west, wraps_north_south = WRAPS[wrap]
    seams = []
    if wraps_east_west and right > 1:
        seams += [((0, y), (right, y)) for y in range(top + 1)]
    if wraps_north_south and top > 1:
        seams += [((x, 0), (x, top)) for x in range(right + 1)]
    return seams


def _square(cell: Cell) -> Shape:
    column, row = cell
    corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    ring = [((column + x) * COUNTY_SIZE, (row + y) * COUNTY_SIZE) for x, y in corners]
    return [[ring]]
