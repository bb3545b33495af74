"""What stands on a table (T1, T2). These records are the file format: add to them, never change them."""

from typing import Literal

from msgspec import Struct

from voevoda.language import Name

Point = tuple[float, float]
Side = Literal["front", "right", "back", "left"]  # clockwise
Scout = Literal["left", "right"]

MOST_BASES = 12
MOST_SPEED = 30
MOST_UNITS = 500
LONGEST_TABLE = 5000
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

    def foes_of(self, unit: str) -> list[str]:
        """Those with whom it is in melee."""
        return [pair[pair[0] == unit] for pair in self.melees if unit in pair]


class Move(Struct, frozen=True, omit_defaults=True):
    unit: str
    turns: tuple[float, ...] = ()  # degrees clockwise, one for each marker
    side: Side = "front"
    scout: Scout = "left"
    charge: str | None = None
