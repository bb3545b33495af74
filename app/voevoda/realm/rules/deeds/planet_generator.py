"""Makes a planet from a seed. It uses whole numbers only, so that it comes out the same on any machine."""

from fractions import Fraction
from itertools import accumulate

from voevoda.realm.rules.model.dice import Dice
from voevoda.realm.rules.model.planet import Cell, Deposit, Planet
from voevoda.realm.rules.model.rules import LETTERS, Rules

_HEIGHTS = ((10, 8), (6, 6), (3, 2))  # the size of a wave in cells, and its weight
_ROUGHNESS = ((5, 4), (2, 3), (1, 2))
_SHORTEST_RIVER = 3


def _noise(dice: Dice, width: int, height: int, waves: tuple[tuple[int, int], ...]) -> dict[Cell, int]:
    """Random knots, with slopes between them that meet round both edges."""
    field = {(x, y): 0 for y in range(height) for x in range(width)}
    for size, weight in waves:
        columns, rows = max(2, width // size), max(2, height // size)
        knots = [[dice.below(1000) for _x in range(columns)] for _y in range(rows)]
        for x, y in field:
            (column, east), (row, south) = divmod(x * columns, width), divmod(y * rows, height)
            upper, lower = (
                line[column] * (width - east) + line[(column + 1) % columns] * east
                for line in (knots[row], knots[(row + 1) % rows])
            )
            field[x, y] += weight * (upper * (height - south) + lower * south)
    return field


def _dealt(cells: list[Cell], shares: dict[str, int]) -> dict[str, list[Cell]]:
    total = sum(shares.values()) or 1
    ends = [len(cells) * one // total for one in accumulate(shares.values())]
    return {key: cells[start:end] for key, start, end in zip(shares, [0, *ends], ends, strict=False)}


def generate(seed: str, rules: Rules, size: Cell | None = None) -> Planet:
    width, height = size or (rules.planet.width, rules.planet.height)
    dice, shares = Dice(seed, "planet"), {key: one.share for key, one in rules.terrains.items()}
    heights, rough, wet = (_noise(dice, width, height, waves) for waves in (_HEIGHTS, _ROUGHNESS, _ROUGHNESS))
    land = sorted(heights, key=lambda cell: -heights[cell])[: len(heights) * rules.planet.land // 100]
    low = {key: shares[key] for key in ("desert", "plains", "forest", "jungle")}
    high = {"mountains": shares["mountains"], "hills": shares["hills"], "": sum(low.values())}
    kinds = _dealt(sorted(land, key=lambda cell: -heights[cell] - 2 * rough[cell]), high)
    kinds |= _dealt(sorted(kinds.pop(""), key=wet.__getitem__), low)
    terrain = dict.fromkeys(heights, "sea") | {cell: key for key, cells in kinds.items() for cell in cells}
    grid = Planet(("." * width,) * height)
    _add_rivers(
        grid, terrain, heights, dice.sample(land, len(land) // 4), len(land) * shares["river"] // sum(shares.values())
    )
    rows = tuple("".join(LETTERS[terrain[x, y]] for x in range(width)) for y in range(height))
    return Planet(rows, tuple(_deposits(terrain, rules, dice)))


def _add_rivers(
    grid: Planet, terrain: dict[Cell, str], heights: dict[Cell, int], springs: list[Cell], most: int
) -> None:
    """Each runs downhill to the sea or to another river. One that ends in a hollow is dropped."""
    for spring in springs:
        course = [spring]
        while terrain[course[-1]] not in ("sea", "river"):
            lowest = min(grid.neighbours(course[-1])[:4], key=heights.__getitem__)
            if heights[lowest] >= heights[course[-1]]:
                course = []
                break
            course.append(lowest)
        is_apart = all(terrain[one] != "river" for cell in course[:2] for one in grid.neighbours(cell))
        if _SHORTEST_RIVER < len(course) <= most + 1 and is_apart:
            terrain.update(dict.fromkeys(course[:-1], "river"))
            most -= len(course) - 1


def _deposits(terrain: dict[Cell, str], rules: Rules, dice: Dice) -> list[Deposit]:
    fitting = {key: [name for name, one in rules.resources.items() if key in one.terrains] for key in LETTERS}
    found = []
    for cell, key in terrain.items():
        if fitting[key] and not dice.below(rules.planet.cells_a_resource):
            resource = rules.resources[kind := dice.pick(fitting[key])]
            share = Fraction(dice.below(11), 10)
            found.append(Deposit(cell, kind, resource.least + share * (resource.most - resource.least)))
    return found
