"""What stands on a table (T1, T2). These records are the file format: add to them, never change them."""

from typing import Literal

from msgspec import Struct

from voevoda.base.factions import EMBLEMS, is_outline
from voevoda.base.language import Name

Point = tuple[float, float]
Side = Literal["front", "right", "back", "left"]  # clockwise
Scout = Literal["left", "right"]

MOST_BASES = 12
MOST_SPEED = 30
MOST_UNITS = 500
LONGEST_TABLE = 5000
BASE_SIDES = (0.5, 15.0)  # the least and the most, so that a marker fits a page
STEP = 15  # degrees


class Base(Struct, frozen=True):
    front: float = 4.0  # 1 UD
    depth: float = 2.0


class Formation(Struct, frozen=True, omit_defaults=True):
    side: str
    files: int
    speeds: tuple[int, ...]  # of each base, rank by rank; a short rear rank is centred
    at: Point  # the middle of its front edge
    facing: float = 0.0  # degrees clockwise from +y
    demoralised: bool = False
    name: Name = Name()

    @property
    def speed(self) -> int:
        return min(self.speeds)

    @property
    def width(self) -> int:
        """In bases."""
        return min(self.files, len(self.speeds))


class Army(Struct, frozen=True):
    """How a side is shown."""

    name: Name
    colour: str
    emblem: str


class Table(Struct, frozen=True, omit_defaults=True):
    size: Point = (120.0, 80.0)
    base: Base = Base()
    units: dict[str, Formation] = {}
    melees: tuple[tuple[str, str], ...] = ()  # who has charged whom
    armies: dict[str, Army] = {}

    def name_of(self, unit: str) -> str:
        return str(self.units[unit].name or unit) if unit in self.units else unit

    def army_of(self, unit: Formation) -> Army:
        return self.armies.get(unit.side) or Army(Name(unit.side), "#3d3d3d", "tower")

    def foes_of(self, unit: str) -> list[str]:
        """Those with whom it is in melee."""
        return [pair[pair[0] == unit] for pair in self.melees if unit in pair]


class Move(Struct, frozen=True, omit_defaults=True):
    unit: str
    turns: tuple[float, ...] = ()  # degrees clockwise, one for each marker
    side: Side = "front"
    scout: Scout = "left"
    charge: str | None = None


def is_sound(table: Table) -> bool:
    """Of one from a file, which may have been edited."""
    return (
        all(1 <= side <= LONGEST_TABLE for side in table.size)
        and all(BASE_SIDES[0] <= side <= BASE_SIDES[1] for side in (table.base.front, table.base.depth))
        and len(table.units) <= MOST_UNITS
        and all(key in table.units for pair in table.melees for key in pair)
        and all(army.emblem in EMBLEMS or is_outline(army.emblem) for army in table.armies.values())
        and all(
            key
            and 0 < len(unit.speeds) <= MOST_BASES
            and 0 < unit.files <= MOST_BASES
            and 0 <= unit.speed <= max(unit.speeds) <= MOST_SPEED
            and all(abs(number) <= LONGEST_TABLE for number in (*unit.at, unit.facing))
            for key, unit in table.units.items()
        )
    )
