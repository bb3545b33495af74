"""Reads a march file: a table, and one move on it."""

import math
from pathlib import Path
from typing import get_args

from voevoda.base.checked_fields import Field, KnownSpellings
from voevoda.base.language import _, fold_by_look
from voevoda.base.toml_file import TomlFile
from voevoda.tabletop.rules.table import (
    BASE_SIZE_LIMITS,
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
    """Return the table and the move in a march file, or refuse it with all its problems."""
    file = TomlFile(path)
    root = file.root.table("table", "base", "units", "move")
    size = _read_pair(root["table"].required(), default=(1, 1), least=1, most=LONGEST_TABLE)
    base = _read_base(root["base"])
    units = _read_units(root["units"].required())
    table = Table(size, base, units)
    move = _read_move(root["move"].required(), table)
    file.refuse_if_problems()
    return table, move


def _read_pair(field: Field, default: Point, least: float, most: float) -> Point:
    elements = field.elements()[:3]  # a third is enough to show that there are too many
    numbers = [element.real_number(default=least, least=least, most=most) for element in elements]
    if len(numbers) == 2:
        return numbers[0], numbers[1]
    if isinstance(field.value, list):
        field.add_problem(_("Two numbers are needed here, such as [120, 80]."))
    return default


def _read_angle(field: Field) -> float:
    return field.real_number(default=0, least=-_WIDEST_ANGLE, most=_WIDEST_ANGLE)


def _read_base(field: Field) -> Base:
    usual = Base()
    shortest, longest = BASE_SIZE_LIMITS
    front, depth = _read_pair(field, default=(usual.front, usual.depth), least=shortest, most=longest)
    return Base(front, depth)


def _read_units(field: Field) -> dict[str, Formation]:
    entries = list(field.items())
    if len(entries) > MOST_UNITS:
        field.add_problem(_("A table holds up to {limit} units.", limit=MOST_UNITS))
    sides: dict[str, str] = {}
    return {key: _read_formation(unit_field, sides) for key, unit_field in entries[:MOST_UNITS]}


def _read_side(field: Field, sides: dict[str, str]) -> str:
    """Read a side's name. One that looks like an earlier one is that side, or a slip would make friends enemies."""
    side = field.required().text().casefold()
    return sides.setdefault(fold_by_look(side).rstrip(".,;"), side)


def _read_formation(field: Field, sides: dict[str, str]) -> Formation:
    field.table("side", "files", "ranks", "bases", "at", "facing", "speed", "demoralised", "name")
    files = field["files"].required().whole_number(default=1, least=1, most=MOST_BASES)
    bases = _read_number_of_bases(field, files)
    speeds = _read_speeds(field["speed"].required(), bases)
    return Formation(
        side=_read_side(field["side"], sides),
        files=files,
        speeds=speeds,
        at=_read_pair(field["at"].required(), default=(0, 0), least=-LONGEST_TABLE, most=LONGEST_TABLE),
        facing=_read_angle(field["facing"]),
        demoralised=field["demoralised"].flag(),
        name=field["name"].name(),
    )


def _read_number_of_bases(unit_field: Field, files: int) -> int:
    """Read `ranks`, `bases` or both. If both are given they must agree."""
    ranks = unit_field["ranks"].whole_number(default=1, least=1, most=MOST_BASES)
    bases = unit_field["bases"].whole_number(default=files * ranks, least=1, most=MOST_BASES)
    if bases > MOST_BASES:
        unit_field.add_problem(
            _("A unit has up to {limit} bases, and this has {count}.", limit=MOST_BASES, count=bases)
        )
    elif unit_field["ranks"].is_given and ranks != math.ceil(bases / files):
        unit_field["bases"].add_problem(_("So many bases do not make these ranks and files."))
    return bases


def _read_speeds(field: Field, bases: int) -> tuple[int, ...]:
    """Read the speed of each base, from one number for them all or from a list."""
    elements = field.elements() if isinstance(field.value, list) else [field]
    speeds = tuple(element.whole_number(default=0, least=0, most=MOST_SPEED) for element in elements)
    if len(speeds) == 1:
        return speeds * bases
    if len(speeds) != bases:
        field.add_problem(_("Give one speed, or one for each of the {count} bases.", count=bases))
    return speeds


def _read_move(field: Field, table: Table) -> Move:
    field.table("unit", "turns", "charge", "side", "scout")
    if field.is_given:  # if the whole move is missing, that is problem enough
        field["unit"].required()
    unit = _read_unit_key(field["unit"], table)
    target = _read_unit_key(field["charge"], table)
    if unit and target and table.units[unit].side == table.units[target].side:
        field["charge"].add_problem(_("Only an enemy can be charged."))
    turns = field["turns"].elements()
    if len(turns) > _MOST_MARKERS:
        field["turns"].add_problem(_("A chain of more than {limit} markers is not read.", limit=_MOST_MARKERS))
    return Move(
        unit=unit or "",
        turns=tuple(_read_angle(turn) for turn in turns[:_MOST_MARKERS]),
        side=field["side"].choice(get_args(Side), default="front"),
        scout=field["scout"].choice(get_args(Scout), default="left"),
        charge=target,
    )


def _read_unit_key(field: Field, table: Table) -> str | None:
    """Read which unit is meant. The exact key comes first, since two keys may look alike."""
    if isinstance(field.value, str) and field.value in table.units:
        return field.value
    return field.reference(KnownSpellings(table.units), _("There is no unit “{typed}”.", typed="{typed}"))
