"""Turns what the master types about a unit into its speeds, its side and its name."""

import re
from collections.abc import Container
from itertools import count

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.factions import COLOURS, EMBLEMS, NAMED_COLOURS
from voevoda.base.language import Name, _
from voevoda.tabletop.rules.table import MOST_SPEED, Army, Table


def read_speeds(text: str, bases: int) -> tuple[int, ...]:
    """Return the speed of each base, from a text that gives one speed for all of them or one for each."""
    words = re.split(r"[\s,;]+", text.strip(" ,;"))
    if not all(re.fullmatch("[0-9]{1,2}", word) and int(word) <= MOST_SPEED for word in words):
        raise RefusalError(_("A speed is a whole number from 0 to {limit}.", limit=MOST_SPEED))
    if len(words) == 1:
        return (int(words[0]),) * bases
    if len(words) != bases:
        raise RefusalError(_("Give one speed, or one for each of the {count} bases.", count=bases))
    return tuple(int(word) for word in words)


def describe_speeds(speeds: tuple[int, ...]) -> str:
    """Return the shortest text from which `read_speeds` would read these speeds."""
    if len(set(speeds)) == 1:
        return str(speeds[0])
    return " ".join(str(speed) for speed in speeds)


def read_side(text: str, table: Table) -> tuple[str, Army | None]:
    """Return the key of the side with this name. If the table has no such side yet, also return how to show it."""
    name = " ".join(text.split())[:LONGEST_NAME]
    if not name:
        raise RefusalError(_("Give the side a name."))
    for key, army in table.armies.items():
        if any(spelling.casefold() == name.casefold() for spelling in army.name.spellings):
            return key, None
    emblem = EMBLEMS[len(table.armies) % len(EMBLEMS)]
    return _first_unused("side", table.armies), Army(Name(name), _colour_for_side(name, table), emblem)


def _colour_for_side(name: str, table: Table) -> str:
    """Return the colour that a side is named after, or else the first that no other side has."""
    taken = {army.colour for army in table.armies.values()}
    for colour in (NAMED_COLOURS.get(name.casefold()), *COLOURS):
        if colour and colour not in taken:
            return colour
    return COLOURS[-1]


def new_unit_key(table: Table) -> str:
    """Return a key that no unit on the table has."""
    return _first_unused("unit", table.units)


def unique_unit_name(name: Name, table: Table) -> Name:
    """Return this name if no unit has it. Otherwise number it, so that after "Spears" comes "Spears 2"."""
    taken = {table.name_of(key) for key in table.units}
    if name and str(name) not in taken:
        return name
    stem = str(name).rstrip(" 0123456789") or _("Unit")
    return Name(_first_unused(stem, taken, first_number=2 if name else 1))


def _first_unused(stem: str, taken: Container[str], first_number: int = 1) -> str:
    candidates = (f"{stem} {number}" for number in count(first_number))
    return next(candidate for candidate in candidates if candidate not in taken)
