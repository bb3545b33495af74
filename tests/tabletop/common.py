import math

from msgspec.structs import replace

from voevoda.tabletop.rules.deployment import misplaced
from voevoda.tabletop.rules.table import Formation, Move, Table


def unit(side, at, facing=0, files=1, ranks=1, speed=5, **more):
    return Formation(side, files, (speed,) * (files * ranks), at, facing, **more)


def table_of(size=(120, 80), **units):
    return Table(size, units=units)


def turned(table, angle, shift=(0, 0)):
    """Clockwise about the origin, and then shifted."""
    sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))

    def moved(x, y):
        return x * cosine + y * sine + shift[0], y * cosine - x * sine + shift[1]

    return replace(
        table, units={k: replace(u, at=moved(*u.at), facing=u.facing + angle) for k, u in table.units.items()}
    )


def random_table(dice, count, size=(60, 50), speed=None):
    """`u0` is red, and `u1` blue. Half stand square, on whole centimetres, so that many a distance lies on a limit."""
    table, is_square = Table(size), dice.random() < 0.5
    while len(table.units) < count:
        key, files, at = f"u{len(table.units)}", dice.randint(1, 4), tuple(dice.uniform(0, side) for side in size)
        made = Formation(
            ["red", "blue", dice.choice(["red", "blue"])][min(len(table.units), 2)],
            files,
            (speed or dice.randint(2, 5),) * dice.randint(1, 3 * files),
            tuple(map(round, at)) if is_square else at,
            dice.choice([0, 90, 180, 270]) if is_square else dice.uniform(0, 360),
            dice.random() < 0.3,
        )
        if not misplaced(bigger := replace(table, units=table.units | {key: made}), key):
            table = bigger
    return table


def random_move(dice, charge=None):
    turns = [dice.choice([0, 0, 0, 90, -90, 45, -30, dice.uniform(-95, 95)]) for _ in range(dice.randint(0, 4))]
    return Move(
        "u0",
        tuple(turns),
        dice.choice(["front", "front", "back", "left", "right"]),
        dice.choice(["left", "right"]),
        charge,
    )
