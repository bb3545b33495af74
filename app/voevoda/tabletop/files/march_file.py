"""Reads a march file: a table, and one move on it."""

from pathlib import Path
from typing import get_args

from voevoda.base.checked_fields import Field, Known
from voevoda.base.language import _
from voevoda.base.toml_file import TomlFile
from voevoda.tabletop.rules.table import (
    BASE_SIDES,
    LONGEST_TABLE,
    MOST_BASES,
    MOST_SPEED,
    MOST_UNITS,
    Base,
    Formation,
    Move,
    Point,
    Scout,
    Side,
    Table,
)

_MOST_MARKERS = 1000
_WIDEST_ANGLE = 3600


def read_march(path: Path) -> tuple[Table, Move]:
    file = TomlFile(path)
    root = file.root.table("table", "base", "units", "move")
    size = _pair(root["table"].required(), (1, 1), 1, LONGEST_TABLE)
    base = Base(*_pair(root["base"], (Base().front, Base().depth), *BASE_SIDES))
    fields = list(root["units"].required().items())
    if len(fields) > MOST_UNITS:
        root["units"].wrong(_("A table holds up to {limit} units.", limit=MOST_UNITS))
    table = Table(size, base, {key: _formation(field) for key, field in fields[:MOST_UNITS]})
    move = _move(root["move"].required(), table)
    file.refuse_if_wrong()
    return table, move


def _pair(field: Field, default: Point, least: float, most: float) -> Point:
    numbers = [one.measure(least, least, most) for one in field.each()[:3]]
    if len(numbers) == 2:
        return numbers[0], numbers[1]
    if isinstance(field.value, list):
        field.wrong(_("Two numbers are needed here, such as [120, 80]."))
    return default


def _formation(field: Field) -> Formation:
    field.table("side", "files", "ranks", "bases", "at", "facing", "speed", "demoralised", "name")
    files, ranks = field["files"].required().number(1, 1, MOST_BASES), field["ranks"].number(1, 1, MOST_BASES)
    bases = field["bases"].number(files * ranks, 1, MOST_BASES)
    if bases > MOST_BASES:
        field.wrong(_("A unit has up to {limit} bases, and this has {count}.", limit=MOST_BASES, count=bases))
    elif field["ranks"].given and ranks != -(-bases // files):
        field["bases"].wrong(_("So many bases do not make these ranks and files."))
    speed = field["speed"].required()
    speeds = [one.number(0, 0, MOST_SPEED) for one in (speed.each() if isinstance(speed.value, list) else [speed])]
    if len(speeds) not in (1, bases):
        speed.wrong(_("Give one speed, or one for each of the {count} bases.", count=bases))
    return Formation(
        field["side"].required().text().casefold(),
        files,
        tuple(speeds * (bases if len(speeds) == 1 else 1)),
        _pair(field["at"].required(), (0, 0), -LONGEST_TABLE, LONGEST_TABLE),
        field["facing"].measure(0, -_WIDEST_ANGLE, _WIDEST_ANGLE),
        field["demoralised"].flag(),
        field["name"].name(),
    )


def _move(field: Field, table: Table) -> Move:
    field.table("unit", "turns", "charge", "side", "scout")

    def named(one: Field) -> str | None:
        if isinstance(one.value, str) and one.value in table.units:
            return one.value
        return one.reference(Known(table.units), _("There is no unit “{typed}”.", typed="{typed}"))

    unit, target = named(field["unit"].required() if field.given else field), named(field["charge"])
    if unit and target and table.units[unit].side == table.units[target].side:
        field["charge"].wrong(_("Only an enemy can be charged."))
    if len(turns := field["turns"].each()) > _MOST_MARKERS:
        field["turns"].wrong(_("A chain of more than {limit} markers is not read.", limit=_MOST_MARKERS))
    return Move(
        unit or "",
        tuple(one.measure(0, -_WIDEST_ANGLE, _WIDEST_ANGLE) for one in turns[:_MOST_MARKERS]),
        field["side"].choice(get_args(Side), "front"),
        field["scout"].choice(get_args(Scout), "left"),
        target,
    )
