"""Reads a scenario's map that is drawn as text, and makes a grid of squares of it."""

from voevoda.base.checked_fields import Field
from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.model.bare_graph import in_order
from voevoda.maps.model.board import Board, Sector, border
from voevoda.maps.model.geometry import COUNTY_SIZE, MOST_SECTORS, Chart, Shape, WorldMap
from voevoda.maps.model.grid import WRAPS, Cell, cell_name
from voevoda.maps.model.lattice import with_lattice
from voevoda.maps.model.text_board import read_diagram


def _square(cell: Cell) -> Shape:
    corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    return [[[((cell[0] + x) * COUNTY_SIZE, (cell[1] + y) * COUNTY_SIZE) for x, y in corners]]]


def read_squares(field: Field) -> WorldMap | None:
    drawn = field.table("grid", "wrap")["grid"]
    try:
        marks = read_diagram(drawn.value if isinstance(drawn.value, str) else drawn.text(), ".~#-")
    except RefusalError as refusal:
        drawn.wrong(str(refusal))
        return None
    codes = {cell: cell_name(cell).upper() for cell, mark in marks.items() if mark != "-"}
    if not 0 < len(codes) <= MOST_SECTORS:
        drawn.wrong(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
        return None
    (right, top), (across, up) = max(marks), WRAPS[field["wrap"].choice(WRAPS, "none")]
    sides = [(cell, (cell[0] + x, cell[1] + y)) for cell in codes for x, y in ((1, 0), (0, 1))]
    seams = [((0, y), (right, y)) for y in range(top + 1) if across and right > 1]
    seams += [((x, 0), (x, top)) for x in range(right + 1) if up and top > 1]

    def links(pairs: list[tuple[Cell, Cell]], *, walled: bool) -> list[tuple[str, ...]]:
        real = ((one, other) for one, other in pairs if one in codes and other in codes)
        return [border(codes[a], codes[b]) for a, b in real if walled == ("#" in (marks[a], marks[b]))]

    cells = {code: cell for cell, code in codes.items()}
    sectors = {code: Sector(code, marks[cells[code]] == "~") for code in in_code_order(cells)}
    chart = Chart(
        {code: _square(cells[code]) for code in sectors},
        fords=in_order(links(seams, walled=False)),
        barriers=in_order(links(sides, walled=True)),
    )
    return WorldMap(with_lattice(Board(sectors, in_order(links(sides + seams, walled=False))), chart), chart)
