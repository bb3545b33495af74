"""Makes units, tables and moves for the tabletop's tests."""

import math

from msgspec.structs import replace

from voevoda.tabletop.rules.deployment import placement_breach
from voevoda.tabletop.rules.table import Formation, Move, Table


def unit(side, at, facing=0, files=1, ranks=1, speed=5, **more):
    return Formation(side, files, (speed,) * (files * ranks), at, facing, **more)


def table_of(size=(120, 80), **units):
    return Table(size, units=units)


def turned(table, angle, shift=(0, 0)):
    """Return the table with its units turned clockwise about the origin, and then shifted."""
    sine = math.sin(math.radians(angle))
    cosine = math.cos(math.radians(angle))

    def moved(formation):
        x, y = formation.at
        at = (x * cosine + y * sine + shift[0], y * cosine - x * sine + shift[1])
        return replace(formation, at=at, facing=formation.facing + angle)

    return replace(table, units={key: moved(formation) for key, formation in table.units.items()})


def random_table(dice, count, size=(60, 50), speed=None):
    """Return a table on which `u0` is red, and `u1` blue.

    On half of the tables the units stand square, on whole centimetres, so that many a distance lies on a limit.
    """
    table = Table(size)
    is_square = dice.random() < 0.5
    while len(table.units) < count:
        key = f"u{len(table.units)}"
        files = dice.randint(1, 4)
        at = tuple(dice.uniform(0, length) for length in size)
        any_side = dice.choice(["red", "blue"])
        formation = Formation(
            side={"u0": "red", "u1": "blue"}.get(key, any_side),
            files=files,
            speeds=(speed or dice.randint(2, 5),) * dice.randint(1, 3 * files),
            at=tuple(map(round, at)) if is_square else at,
            facing=dice.choice([0, 90, 180, 270]) if is_square else dice.uniform(0, 360),
            demoralised=dice.random() < 0.3,
        )
        fuller_table = replace(table, units=table.units | {key: formation})
        if not placement_breach(fuller_table, key):
            table = fuller_table
    return table


def random_move(dice, charge=None):
    turns = [dice.choice([0, 0, 0, 90, -90, 45, -30, dice.uniform(-95, 95)]) for _ in range(dice.randint(0, 4))]
    side = dice.choice(["front", "front", "back", "left", "right"])
    scout = dice.choice(["left", "right"])
    return Move("u0", tuple(turns), side, scout, charge)
