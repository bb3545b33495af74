"""Names for the sectors that have none: in what order they are asked for, made up, or taken from a list."""

import re
from collections.abc import Collection, Iterator, Sequence
from random import Random

from msgspec import structs

from voevoda.base.codes import code_key
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _, fold_by_look
from voevoda.maps.edit.attributes import default_province_name, set_province_fields
from voevoda.maps.edit.sector_table.columns import TableCell
from voevoda.maps.edit.sector_table.paste_plan import PastePlan, plan_cells
from voevoda.maps.generate import names
from voevoda.maps.model.editable_map import EditableMap

_LIST_MARK = re.compile(r"^(?:[0-9]{1,4}[.)]|[-–—•*])\s+")


def naming_order(world: EditableMap) -> list[str]:
    """Return the counties province by province, and then the seas, each by their codes."""

    def place_in_order(code: str) -> tuple[object, ...]:
        sector = world.sectors[code]
        return sector.sea, not sector.province, sector.province or "", code_key(code)

    return sorted(world.sectors, key=place_in_order)


def unnamed_sectors(world: EditableMap, after: str | None = None) -> list[str]:
    """Return the nameless sectors in the order of naming. With `after`, go once round from that one, without it."""
    order = naming_order(world)
    if after:
        index = order.index(after)
        order = order[index + 1 :] + order[:index]
    return [code for code in order if not world.sectors[code].name]


def fresh_names(world: EditableMap, supply: Iterator[Name]) -> Iterator[Name]:
    """Yield the names that no sector or province of the map has, in either language."""
    in_use = [sector.name for sector in world.sectors.values()] + [each.name for each in world.provinces.values()]
    taken = {fold_by_look(spelling) for name in in_use for spelling in name.spellings}
    return (name for name in supply if taken.isdisjoint(map(fold_by_look, name.spellings)))


def suggested_name(world: EditableMap, code: str, dice: Random) -> Name:
    """Make up a name that suits a sector's terrain."""
    supply = names.sea_names(dice) if world.sectors[code].sea else names.county_names(dice)
    return next(fresh_names(world, supply))


def with_suggested_names(world: EditableMap, codes: Collection[str], dice: Random) -> EditableMap:
    """Make up names for those of these sectors that have none, and for nameless provinces that lie among them."""
    county_names = fresh_names(world, names.county_names(dice))
    sea_names = fresh_names(world, names.sea_names(dice))
    province_names = fresh_names(world, names.province_names(dice))
    chosen = set(codes)
    nameless = [world.sectors[code] for code in unnamed_sectors(world) if code in chosen]
    if not nameless:
        return world
    named = [structs.replace(sector, name=next(sea_names if sector.sea else county_names)) for sector in nameless]
    after = world.with_sectors(named)
    for key, counties in world.counties_of.items():
        if counties and chosen.issuperset(counties) and world.provinces[key].name == default_province_name(key):
            after = set_province_fields(after, key, name=next(province_names))
    return after


def names_in(text: str) -> list[str]:
    """Return the names of a list: one a line or, on a single line, between commas. Numbers and bullets are dropped."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split(r"[\t,;]", lines[0])
    elif any("\t" in line for line in lines):
        raise RefusalError(_("That has several columns. Paste it into the Table, or copy only the names."))
    return [_LIST_MARK.sub("", line.strip()) for line in lines if line.strip()]


def plan_names(world: EditableMap, text: str, selection: Sequence[str]) -> PastePlan:
    """Return what a list of names would do.

    Several selected sectors take them in the order of selection. Otherwise a selected one takes the first, and the
    nameless ones take the rest.
    """
    listed = names_in(text)
    if not listed:
        raise RefusalError(_("The clipboard holds no text."))
    codes = list(selection)
    if len(selection) <= 1:
        codes += unnamed_sectors(world, *selection)
    remarks = []
    if left_over := len(listed[len(codes) :]):
        remarks.append(_("Names left over, with no sector to take them: {count}", count=left_over))
    elif len(codes) > len(listed):
        remarks.append(_("Sectors that the list does not reach: {count}", count=len(codes) - len(listed)))
    cells = [TableCell(code, "name", name, row) for row, (code, name) in enumerate(zip(codes, listed, strict=False), 1)]
    return plan_cells(world, cells, remarks)
