"""Makes a planet from a seed. It uses whole numbers only, so that it comes out the same on any machine."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from voevoda.realm.rules.model.dice import Dice
from voevoda.realm.rules.model.planet import Cell, Deposit, Planet
from voevoda.realm.rules.model.rules import TERRAIN_LETTERS, Rules


class _Wave(NamedTuple):
    """One layer of noise."""

    size: int  # in cells
    weight: int


_CONTINENTS = (_Wave(10, 8), _Wave(6, 6), _Wave(3, 2))
_PATCHES = (_Wave(5, 4), _Wave(2, 3), _Wave(1, 2))
_KNOT_HEIGHTS = 1000
_LOWLANDS = ("desert", "plains", "forest", "jungle")  # from the driest
_LAND_CELLS_A_SPRING = 4
_SHORTEST_RIVER = 3
_STRAIGHT_WAYS = 4  # the first of a cell's neighbours
_PRODUCTIVITY_STEPS = 10  # between a resource's least and its most

_Field = dict[Cell, int]


def generate_planet(seed: str, rules: Rules, size: Cell | None = None) -> Planet:
    """Return the planet of this seed, of the rules' size unless another is given (R1)."""
    width, height = size or (rules.planet.width, rules.planet.height)
    dice = Dice(seed, "planet")
    heights = _noise(dice, width, height, _CONTINENTS)
    roughness = _noise(dice, width, height, _PATCHES)
    wetness = _noise(dice, width, height, _PATCHES)

    shares = {key: terrain.share for key, terrain in rules.terrains.items()}
    highest_first = sorted(heights, key=lambda cell: -heights[cell])
    land = highest_first[: len(heights) * rules.planet.land // 100]
    most_rugged_first = sorted(land, key=lambda cell: -(heights[cell] + 2 * roughness[cell]))
    terrain_at = dict.fromkeys(heights, "sea") | _terrain_of_land(most_rugged_first, wetness, shares)

    springs = dice.sample(land, len(land) // _LAND_CELLS_A_SPRING)
    river_cells = len(land) * shares["river"] // sum(shares.values())
    grid = Planet(("." * width,) * height)  # only its shape is used
    _add_rivers(grid, terrain_at, heights, springs, river_cells)

    rows = tuple("".join(TERRAIN_LETTERS[terrain_at[x, y]] for x in range(width)) for y in range(height))
    return Planet(rows, tuple(_deposits(terrain_at, rules, dice)))


def _noise(dice: Dice, width: int, height: int, waves: tuple[_Wave, ...]) -> _Field:
    """Return a number for each cell: a sum of grids of random knots, with slopes that meet round both edges."""
    field = {(x, y): 0 for y in range(height) for x in range(width)}
    for size, weight in waves:
        columns = max(2, width // size)
        rows = max(2, height // size)
        knots = [[dice.below(_KNOT_HEIGHTS) for _column in range(columns)] for _row in range(rows)]
        for x, y in field:
            # The knot to the cell's north-west, and how far the cell lies east and south of it.
            column, east = divmod(x * columns, width)
            row, south = divmod(y * rows, height)
            next_column = (column + 1) % columns
            upper_knots = knots[row]
            lower_knots = knots[(row + 1) % rows]
            upper = upper_knots[column] * (width - east) + upper_knots[next_column] * east
            lower = lower_knots[column] * (width - east) + lower_knots[next_column] * east
            field[x, y] += weight * (upper * (height - south) + lower * south)
    return field


def _terrain_of_land(most_rugged_first: list[Cell], wetness: _Field, shares: dict[str, int]) -> dict[Cell, str]:
    """Make the most rugged land mountains and hills, and share out the rest by how wet it is."""
    lowland_shares = {key: shares[key] for key in _LOWLANDS}
    relief_shares = {
        "mountains": shares["mountains"],
        "hills": shares["hills"],
        "lowland": sum(lowland_shares.values()),
    }
    cells_by_terrain = _share_out(most_rugged_first, relief_shares)
    driest_first = sorted(cells_by_terrain.pop("lowland"), key=lambda cell: wetness[cell])
    cells_by_terrain |= _share_out(driest_first, lowland_shares)
    return {cell: key for key, cells in cells_by_terrain.items() for cell in cells}


def _share_out(cells: list[Cell], shares: dict[str, int]) -> dict[str, list[Cell]]:
    """Cut a list into runs whose lengths are in proportion to the shares."""
    total = sum(shares.values()) or 1
    runs = {}
    start = 0
    for key, shares_so_far in zip(shares, accumulate(shares.values()), strict=True):
        end = len(cells) * shares_so_far // total
        runs[key] = cells[start:end]
        start = end
    return runs


def _add_rivers(
    grid: Planet, terrain_at: dict[Cell, str], heights: _Field, springs: list[Cell], cells_left: int
) -> None:
    """Run a river from each spring that gives a long enough one, apart from the others, while there are cells left."""
    for spring in springs:
        course = _course_from(spring, grid, terrain_at, heights)
        round_source = (neighbour for cell in course[:2] for neighbour in grid.neighbours(cell))
        is_apart = all(terrain_at[cell] != "river" for cell in round_source)
        if _SHORTEST_RIVER <= len(course) <= cells_left and is_apart:
            terrain_at.update(dict.fromkeys(course, "river"))
            cells_left -= len(course)


def _course_from(spring: Cell, grid: Planet, terrain_at: dict[Cell, str], heights: _Field) -> list[Cell]:
    """Return the cells downhill from a spring, up to the sea or another river. If it ends in a hollow, return none."""
    course = []
    cell = spring
    while terrain_at[cell] not in ("sea", "river"):
        course.append(cell)
        lowest = min(grid.neighbours(cell)[:_STRAIGHT_WAYS], key=lambda neighbour: heights[neighbour])
        if heights[lowest] >= heights[cell]:
            return []
        cell = lowest
    return course


def _deposits(terrain_at: dict[Cell, str], rules: Rules, dice: Dice) -> Iterator[Deposit]:
    resources_by_terrain = {}
    for terrain in TERRAIN_LETTERS:
        resources_by_terrain[terrain] = [
            key for key, resource in rules.resources.items() if terrain in resource.terrains
        ]
    for cell, terrain in terrain_at.items():
        candidates = resources_by_terrain[terrain]
        if candidates and dice.below(rules.planet.cells_a_resource) == 0:
            kind = dice.pick(candidates)
            resource = rules.resources[kind]
            richness = Fraction(dice.below(_PRODUCTIVITY_STEPS + 1), _PRODUCTIVITY_STEPS)
            yield Deposit(cell, kind, resource.least + richness * (resource.most - resource.least))
