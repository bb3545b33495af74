"""What is done at a table. These records are the file format: add to them, never change them."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.tabletop.rules.table import Army, Base, Formation, Move, Point, Table


class _Act(Struct, frozen=True, tag_field="act", tag=True, omit_defaults=True):
    """An act is stored with the name of its class."""


class Laid(_Act, frozen=True):
    """The table is set out. This is a table's first act."""

    table: Table
    title: Name = Name()


class Resized(_Act, frozen=True):
    """The size of the table or of its bases is changed."""

    size: Point
    base: Base


class Deployed(_Act, frozen=True):
    """The master places a new unit, or changes one, by hand."""

    unit: str
    formation: Formation
    army: Army | None = None  # of a new side


class Marched(_Act, frozen=True):
    """A unit marches or charges. The outcome is stored too, so that a later fix to the rules never rewrites a game."""

    move: Move
    at: Point
    facing: float


class BaseLost(_Act, frozen=True):
    """A unit loses the last base of its rear rank. With its only base it leaves the table."""

    unit: str


class MoraleSet(_Act, frozen=True):
    """A unit becomes demoralised, or steady again."""

    unit: str
    demoralised: bool


class MeleeEnded(_Act, frozen=True):
    """A unit leaves every melee that it is in."""

    unit: str


class Removed(_Act, frozen=True):
    """A unit leaves the table."""

    unit: str


class TakenBack(_Act, frozen=True):
    """The latest act that still stands is undone."""


UndoableAct = (
    Resized | Deployed | Marched | BaseLost | MoraleSet | MeleeEnded | Removed
)  # an act that can be taken back
Act = Laid | UndoableAct | TakenBack


def table_after(table: Table, act: UndoableAct) -> Table:
    """Return the table as it is after an act. The act is not judged."""
    match act:
        case Resized():
            return replace(table, size=act.size, base=act.base)
        case Deployed():
            return _deploy(table, act)
        case Marched():
            return _march(table, act)
        case BaseLost():
            return _lose_base(table, act.unit)
        case MoraleSet():
            return _change_unit(table, act.unit, demoralised=act.demoralised)
        case MeleeEnded():
            return _end_melees(table, act.unit)
        case Removed():
            return _remove_unit(table, act.unit)
        case _:
            assert_never(act)


def _deploy(table: Table, act: Deployed) -> Table:
    """Place a unit. One that is moved, turned or given to another side leaves its melees."""
    new = act.formation
    old = table.units.get(act.unit, new)
    if (old.at, old.facing, old.side) != (new.at, new.facing, new.side):
        table = _end_melees(table, act.unit)
    armies = dict(table.armies)
    if act.army:
        armies[new.side] = act.army
    return replace(table, units=table.units | {act.unit: new}, armies=armies)


def _march(table: Table, act: Marched) -> Table:
    unit = act.move.unit
    target = act.move.charge
    if target is not None and target not in table.foes_of(unit):
        table = replace(table, melees=(*table.melees, (unit, target)))
    return _change_unit(table, unit, at=act.at, facing=act.facing)


def _lose_base(table: Table, unit: str) -> Table:
    if speeds := table.units[unit].speeds[:-1]:
        return _change_unit(table, unit, speeds=speeds)
    return _remove_unit(table, unit)


def _end_melees(table: Table, unit: str) -> Table:
    return replace(table, melees=tuple(pair for pair in table.melees if unit not in pair))


def _remove_unit(table: Table, unit: str) -> Table:
    others = {key: formation for key, formation in table.units.items() if key != unit}
    return replace(_end_melees(table, unit), units=others)


def _change_unit(table: Table, unit: str, **changes: object) -> Table:
    return replace(table, units=table.units | {unit: replace(table.units[unit], **changes)})


class TableHistory:
    """The history of a table: the deeds that still stand, and the table before and after each.

    `deeds[n]` turns `tables[n]` into `tables[n + 1]`. Taking a deed back returns to the very same record.
    """

    def __init__(self, acts: Iterable[Act]) -> None:
        self.title = Name()
        self.tables = [Table()]
        self.deeds: list[UndoableAct] = []
        for act in acts:
            self._replay(act)

    @property
    def table(self) -> Table:
        """The table as it stands now."""
        return self.tables[-1]

    def _replay(self, act: Act) -> None:
        match act:
            case Laid():
                self.title = act.title
                self.tables = [act.table]
                self.deeds = []
            case TakenBack():
                if self.deeds:
                    self.tables.pop()
                    self.deeds.pop()
            case _:
                self.tables.append(table_after(self.table, act))
                self.deeds.append(act)
