"""What stands on a table (T1, T2). These records are the file format: add to them, never change them."""

from typing import Literal

from msgspec import Struct

from voevoda.base.factions import EMBLEMS, is_outline
from voevoda.base.language import Name

Point = tuple[float, float]
Side = Literal["front", "right", "back", "left"]  # of a base, clockwise
Scout = Literal["left", "right"]  # which of the two middle bases leads a unit with an even front (T3)

MOST_BASES = 12
MOST_SPEED = 30
MOST_UNITS = 500
LONGEST_TABLE = 5000
BASE_SIZE_LIMITS = (0.5, 15.0)  # the least and the most, so that a marker fits a page
TURN_STEP = 15  # degrees between the turns that a search tries
SHARPEST_TURN = 90  # degrees, from one marker to the next (T4)


class Base(Struct, frozen=True):
    """The size of every base on a table. Its front is the unit of distance, 1 UD (T1)."""

    front: float = 4.0
    depth: float = 2.0


class Formation(Struct, frozen=True, omit_defaults=True):
    """A unit on the table: its bases, in ranks and files, and where it stands (T2)."""

    side: str
    files: int
    speeds: tuple[int, ...]  # of each base, rank by rank; a short rear rank is centred
    at: Point  # the middle of its front edge
    facing: float = 0.0  # degrees clockwise from +y
    demoralised: bool = False
    name: Name = Name()

    @property
    def speed(self) -> int:
        """The most markers that it may lay, which its slowest base decides."""
        return min(self.speeds)

    @property
    def width(self) -> int:
        """The number of bases in its front rank."""
        return min(self.files, len(self.speeds))


class Army(Struct, frozen=True):
    """How a side is shown."""

    name: Name
    colour: str
    emblem: str


class Table(Struct, frozen=True, omit_defaults=True):
    """A table and everything on it, at one moment."""

    size: Point = (120.0, 80.0)
    base: Base = Base()
    units: dict[str, Formation] = {}
    melees: tuple[tuple[str, str], ...] = ()  # who has charged whom
    armies: dict[str, Army] = {}  # by side

    def name_of(self, unit: str) -> str:
        """Return a unit's name, or its key if it has no name or is not on the table."""
        if unit not in self.units:
            return unit
        return str(self.units[unit].name or unit)

    def army_of(self, unit: Formation) -> Army:
        """Return how a unit's side is shown, which is in grey if the table does not say."""
        return self.armies.get(unit.side) or Army(Name(unit.side), colour="#3d3d3d", emblem="tower")

    def foes_of(self, unit: str) -> list[str]:
        """Return the units with which this one is in melee."""
        return [target if charger == unit else charger for charger, target in self.melees if unit in (charger, target)]


class Move(Struct, frozen=True, omit_defaults=True):
    """A march or a charge: a chain of markers, laid from one side of the unit's scout."""

    unit: str
    turns: tuple[float, ...] = ()  # degrees clockwise, one for each marker
    side: Side = "front"
    scout: Scout = "left"
    charge: str | None = None  # the target


def is_sound(table: Table) -> bool:
    """Return whether a table keeps within every limit. One that comes from a file may have been edited."""
    shortest, longest = BASE_SIZE_LIMITS
    return (
        all(1 <= length <= LONGEST_TABLE for length in table.size)
        and shortest <= table.base.front <= longest
        and shortest <= table.base.depth <= longest
        and len(table.units) <= MOST_UNITS
        and all(key in table.units for pair in table.melees for key in pair)
        and all(army.emblem in EMBLEMS or is_outline(army.emblem) for army in table.armies.values())
        and all(key and _is_sound_unit(unit) for key, unit in table.units.items())
    )


def _is_sound_unit(unit: Formation) -> bool:
    return (
        0 < len(unit.speeds) <= MOST_BASES
        and 0 < unit.files <= MOST_BASES
        and all(0 <= speed <= MOST_SPEED for speed in unit.speeds)
        and all(abs(number) <= LONGEST_TABLE for number in (*unit.at, unit.facing))
    )
