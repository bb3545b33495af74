"""Works out what a paste into the table would do, and puts that into words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.maps.edit.sector_table.clipboard import pasted_cells
from voevoda.maps.edit.sector_table.columns import Column, TableCell, table_heading, text_in_column
from voevoda.maps.edit.sector_table.filling import apply_cells
from voevoda.maps.model.editable_map import EditableMap

_PLAIN_COLUMNS: tuple[Column, ...] = ("kind", "name", "translation", "fort", "ruler")
_NOTHING = "—"


class PlanPart(NamedTuple):
    """The changes of one kind, a line for each."""

    title: str
    lines: list[str]
    is_grave: bool = False  # it changes a code or takes a capital away, which a paste is seldom meant to do


class PastePlan(NamedTuple):
    """The map as a paste would leave it, and how that differs from the map as it is."""

    new_map: EditableMap
    new_codes: dict[str, str]  # by the old code
    cell_count: int
    remarks: list[str]  # on how the text was read
    parts: list[PlanPart]  # none is empty

    @property
    def is_like_typing(self) -> bool:
        """Whether it is one harmless text for the cell at the cursor, so that there is nothing to ask about."""
        return self.cell_count == 1 and not self.remarks and not any(part.is_grave for part in self.parts)


def plan_paste(
    world: EditableMap, text: str, shown_codes: Sequence[str], selection: Sequence[tuple[int, int]]
) -> PastePlan:
    """Return what a paste would do, or refuse it. The selection is given as rows and columns of the table."""
    remarks: list[str] = []
    cells = pasted_cells(world, text, shown_codes, selection, remarks)
    return plan_cells(world, cells, remarks)


def plan_cells(world: EditableMap, cells: Sequence[TableCell], remarks: list[str]) -> PastePlan:
    """Return what these cells would do, or refuse them."""
    new_map, new_codes = apply_cells(world, cells)
    comparison = _Comparison(world, new_map, new_codes)
    parts = [*comparison.grave_parts(), *comparison.province_parts(), *comparison.sector_parts()]
    return PastePlan(new_map, new_codes, len(cells), remarks, [part for part in parts if part.lines])


def _change(old: object, new: object) -> str:
    return f"{old or _NOTHING} → {new or _NOTHING}"


class _Comparison:
    """Compares a map with the one that a paste makes of it. A sector is named by its old code."""

    def __init__(self, before: EditableMap, after: EditableMap, new_codes: Mapping[str, str]) -> None:
        self._before = before
        self._after = after
        self._code_after = {code: new_codes.get(code, code) for code in in_code_order(before.sectors)}
        self._changed = [
            code for code, new_code in self._code_after.items() if before.sectors[code] != after.sectors[new_code]
        ]
        self._old_and_new_provinces = [(old, after.provinces[key]) for key, old in before.provinces.items()]

    def grave_parts(self) -> Iterator[PlanPart]:
        """Yield the changes of code, and the capitals that are lost."""
        codes = [_change(code, new_code) for code, new_code in self._code_after.items() if code != new_code]
        yield PlanPart(_("Codes that change"), codes, is_grave=True)
        lost_capitals = [
            f"{new.name}: {_change(old.capital, new.capital)}"
            for old, new in self._old_and_new_provinces
            if old.capital and new.capital != self._code_after[old.capital]
        ]
        yield PlanPart(_("Capitals that are lost or moved"), lost_capitals, is_grave=True)

    def province_parts(self) -> Iterator[PlanPart]:
        """Yield what else becomes of the provinces."""
        before = self._before
        after = self._after
        pairs = self._old_and_new_provinces
        renamed = [_change(old.name, new.name) for old, new in pairs if old.name != new.name]
        yield PlanPart(_("Renamed provinces"), renamed)
        added = [str(province.name) for key, province in after.provinces.items() if key not in before.provinces]
        yield PlanPart(_("New provinces"), added)
        emptied = [str(old.name) for old, _new in pairs if before.counties_of[old.id] and not after.counties_of[old.id]]
        yield PlanPart(_("Provinces left with no counties"), emptied)
        had_capitals = {old.id for old, _new in pairs if old.capital}
        capitals = [
            f"{province.name}: {province.capital}"
            for key, province in after.provinces.items()
            if province.capital and key not in had_capitals
        ]
        yield PlanPart(_("New capitals"), capitals)
        colours = [str(new.name) for old, new in pairs if old.colour != new.colour]
        yield PlanPart(table_heading("colour"), colours)

    def sector_parts(self) -> Iterator[PlanPart]:
        """Yield the changes to the sectors themselves, column by column."""
        before = self._before
        after = self._after
        moved = [
            self._describe_cell(code, "province")
            for code in self._changed
            if before.sectors[code].province != after.sectors[self._code_after[code]].province
        ]
        yield PlanPart(_("Counties that change province"), moved)
        for column in _PLAIN_COLUMNS:
            yield self._column_part(column, self._changed)
        relabelled = [
            code for code, new in self._code_after.items() if before.labels.get(code) != after.labels.get(new)
        ]
        yield self._column_part("label", relabelled)

    def _column_part(self, column: Column, codes: Sequence[str]) -> PlanPart:
        lines = []
        for code in codes:
            old, new = self._texts(code, column)
            if old != new:
                lines.append(f"{code}: {_change(old, new)}")
        return PlanPart(table_heading(column), lines)

    def _describe_cell(self, code: str, column: Column) -> str:
        return f"{code}: {_change(*self._texts(code, column))}"

    def _texts(self, code: str, column: Column) -> tuple[str, str]:
        """Return what a cell shows before the paste, and after it."""
        return text_in_column(self._before, code, column), text_in_column(self._after, self._code_after[code], column)
