"""What is done at a table. These records are the file format: add to them, never change them."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.tabletop.rules.table import Army, Base, Formation, Move, Point, Table


class _Act(Struct, frozen=True, tag_field="act", tag=True, omit_defaults=True):
    pass


class Laid(_Act, frozen=True):
    """A table's first act."""

    table: Table
    title: Name = Name()


class Resized(_Act, frozen=True):
    size: Point
    base: Base


class Deployed(_Act, frozen=True):
    """By the master's hand: a new unit, or a change to one."""

    unit: str
    formation: Formation
    army: Army | None = None  # of a new side


class Marched(_Act, frozen=True):
    """With its outcome, so that a later fix to the rules never rewrites a game."""

    move: Move
    at: Point
    facing: float


class BaseLost(_Act, frozen=True):
    """The last base of the rear rank. With its last base a unit leaves the table."""

    unit: str


class MoraleSet(_Act, frozen=True):
    unit: str
    demoralised: bool


class MeleeEnded(_Act, frozen=True):
    unit: str


class Removed(_Act, frozen=True):
    unit: str


class TakenBack(_Act, frozen=True):
    """The latest act that still stands."""


Deed = Resized | Deployed | Marched | BaseLost | MoraleSet | MeleeEnded | Removed
Act = Laid | Deed | TakenBack


def _parted(table: Table, unit: str) -> Table:
    return replace(table, melees=tuple(pair for pair in table.melees if unit not in pair))


def _without(table: Table, unit: str) -> Table:
    return replace(_parted(table, unit), units={key: one for key, one in table.units.items() if key != unit})


def _changed(table: Table, unit: str, **changes: object) -> Table:
    return replace(table, units=table.units | {unit: replace(table.units[unit], **changes)})


def after(table: Table, act: Deed) -> Table:
    match act:
        case Resized():
            return replace(table, size=act.size, base=act.base)
        case Deployed(unit, new, army):
            old = table.units.get(unit, new)
            table = table if (old.at, old.facing, old.side) == (new.at, new.facing, new.side) else _parted(table, unit)
            return replace(
                table, units=table.units | {unit: new}, armies=table.armies | ({new.side: army} if army else {})
            )
        case Marched(move):
            is_new = move.charge is not None and move.charge not in table.foes_of(move.unit)
            melees = table.melees + ((move.unit, move.charge or ""),) * is_new
            return replace(_changed(table, move.unit, at=act.at, facing=act.facing), melees=melees)
        case BaseLost(unit):
            speeds = table.units[unit].speeds[:-1]
            return _changed(table, unit, speeds=speeds) if speeds else _without(table, unit)
        case MoraleSet():
            return _changed(table, act.unit, demoralised=act.demoralised)
        case MeleeEnded():
            return _parted(table, act.unit)
        case Removed():
            return _without(table, act.unit)
        case _:
            assert_never(act)


class Sitting:
    """A table's acts that stand, and the table before and after each. Taking back returns to the very record."""

    def __init__(self, acts: Iterable[Act]) -> None:
        self.title, self.tables, self.deeds = Name(), [Table()], list[Deed]()
        for act in acts:
            if isinstance(act, Laid):
                self.title, self.tables, self.deeds = act.title, [act.table], []
            elif not isinstance(act, TakenBack):
                self.tables.append(after(self.table, act))
                self.deeds.append(act)
            elif self.deeds:
                del self.tables[-1], self.deeds[-1]

    @property
    def table(self) -> Table:
        return self.tables[-1]
