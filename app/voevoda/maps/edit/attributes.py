"""Edits that leave the shapes alone: names, kinds, provinces, capitals, labels and links."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

import numpy as np
from msgspec import structs

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.edit.reshape import check_sector_count
from voevoda.maps.edit.sector_codes import CodeAllocator, new_province_id
from voevoda.maps.model.board import Place, Province, Sector, border
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import Point
from voevoda.maps.model.shapes import index_of_most_central

PROVINCE_COLOURS = (
    "#ecc9b8", "#c6e0cf", "#f1dfa2", "#d0d6ea", "#e0cade", "#cfdcab", "#d9c8a6", "#edc3cb", "#f0d0a4", "#bfd9d4",
)  # fmt: skip


def sector_with(sector: Sector, **fields: object) -> Sector:
    """Return a sector with these fields set. A sea sector loses its province, fort and ruler."""
    sector = structs.replace(sector, **fields)
    return Sector(sector.code, sea=True, name=sector.name) if sector.sea else sector


def set_sector_fields(world: EditableMap, codes: Iterable[str], **fields: object) -> EditableMap:
    """Set these fields of these sectors."""
    changed = []
    for code in codes:
        sector = sector_with(world.sectors[code], **fields)
        if sector != world.sectors[code]:
            changed.append(sector)
    return world.with_sectors(changed) if changed else world


def set_capital(world: EditableMap, code: str, *, capital: bool = True) -> EditableMap:
    """Make a county its province's capital, or no longer so. A county in no province gets one, named after it."""
    sector = world.sectors[code]
    if capital == (code in world.capitals):
        return world
    if sector.sea:
        raise RefusalError(_("{sector} is a sea sector, not a county.", sector=code))
    province_id = sector.province
    if province_id is None:
        world, province_id = add_province(world, sector.name)
        world = set_sector_fields(world, [code], province=province_id)
    return world.with_province(structs.replace(world.provinces[province_id], capital=code if capital else None))


def best_connected_county(world: EditableMap, province_id: str) -> str:
    """Return the county that is linked to the most others of its province."""

    def neighbours_in_province(code: str) -> int:
        return sum(world.sectors[neighbour].province == province_id for neighbour in world.board.neighbours[code])

    return max(world.counties_of[province_id], key=neighbours_in_province)


def most_central_county(world: EditableMap, counties: list[str]) -> str:
    """Return the county that is nearest to the middle of these."""
    places = np.array([world.label_place(code) for code in counties])
    return counties[index_of_most_central(places)]


def default_province_name(province_id: str) -> Name:
    """Return the name that a province has until the master gives it one."""
    return Name(f"Province {province_id}", f"Провинция {province_id}")


def add_province(world: EditableMap, name: Name | None = None) -> tuple[EditableMap, str]:
    """Add a province with no counties, in the least used colour. Its id is returned too."""
    province_id = new_province_id(world)
    colours_in_use = [province.colour for province in world.provinces.values()]
    colour = min(PROVINCE_COLOURS, key=colours_in_use.count)
    province = Province(province_id, name or default_province_name(province_id), colour)
    return world.with_province(province), province_id


def set_province_fields(world: EditableMap, key: str, **fields: object) -> EditableMap:
    """Set these fields of the province that has this id."""
    province = structs.replace(world.provinces[key], **fields)
    return world if province == world.provinces[key] else world.with_province(province)


def delete_province(world: EditableMap, key: str) -> EditableMap:
    """Delete the province that has this id. Its counties stay, in no province."""
    world = set_sector_fields(world, world.counties_of[key], province=None)
    provinces = dict(world.provinces)
    del provinces[key]
    return replace(world, provinces=provinces)


def recolour_provinces(world: EditableMap) -> EditableMap:
    """Give neighbouring provinces different colours, and use all the colours about equally."""
    neighbours = _neighbouring_provinces(world)
    colours: dict[str, str] = {}
    times_used: Counter[str] = Counter()
    # Those with the most neighbours choose first, while there is still a choice.
    for province_id in sorted(neighbours, key=lambda province_id: -len(neighbours[province_id])):
        nearby_colours = {colours.get(neighbour) for neighbour in neighbours[province_id]}
        free_colours = [colour for colour in PROVINCE_COLOURS if colour not in nearby_colours]
        chosen = min(free_colours or PROVINCE_COLOURS, key=lambda colour: times_used[colour])
        colours[province_id] = chosen
        times_used[chosen] += 1
    provinces = {
        province_id: structs.replace(province, colour=colours[province_id])
        for province_id, province in world.provinces.items()
    }
    return replace(world, provinces=provinces)


def _neighbouring_provinces(world: EditableMap) -> dict[str, set[str]]:
    """Return, for each province, those to which its counties are linked. That may include itself."""
    neighbours: dict[str, set[str]] = {province_id: set() for province_id in world.provinces}
    for link in world.links:
        first, second = (world.sectors[code].province for code in link)
        if first and second:
            neighbours[first].add(second)
            neighbours[second].add(first)
    return neighbours


def with_labels(world: EditableMap, labels: dict[str, Point]) -> EditableMap:
    """Replace all the labels that were placed by hand."""
    return world if labels == world.labels else replace(world, labels=labels)


def place_label(world: EditableMap, code: str, place: Point | None) -> EditableMap:
    """Move a sector's label. None leaves its place to the program, except in a graph, where it stays put."""
    if place is None and world.is_graph:
        return world
    labels = dict(world.labels)
    labels.pop(code, None)
    if place:
        labels[code] = place
    return with_labels(world, labels)


def add_graph_sector(
    world: EditableMap, place: Point, *, sea: bool, province: str | None = None
) -> tuple[EditableMap, list[str]]:
    """Add a sector to a map that is only a graph."""
    sector = CodeAllocator(world).new_sector(sea=sea, province=province)
    after = place_label(world.with_sectors([sector]), sector.code, place)
    check_sector_count(after)
    return after, [sector.code]


def set_link(world: EditableMap, first: str, second: str, *, linked: bool) -> EditableMap:
    """Link or part two sectors. Neighbours are parted by a barrier, and others are joined by a ford."""
    if first == second:
        raise RefusalError(_("A sector cannot be linked to itself."))
    link = border(first, second)
    if linked == (link in world.links):
        return world
    fords = world.fords - {link}
    barriers = world.barriers - {link}
    if linked and link not in world.mesh.borders:
        fords |= {link}
    elif not linked and link in world.mesh.borders:
        barriers |= {link}
    return replace(world, fords=fords, barriers=barriers)


def open_links(world: EditableMap, ones: list[str], others: list[str]) -> list[Place]:
    """Return the links that join two groups of sectors."""
    pairs = (border(*pair) for pair in product(ones, others))
    return [pair for pair in pairs if pair in world.links]


def toggle_link(world: EditableMap, ones: list[str], others: list[str]) -> EditableMap:
    """Part two groups of sectors or, if nothing links them, join them: along their borders, or else by one ford."""
    if open_pairs := open_links(world, ones, others):
        return _set_links(world, open_pairs, linked=False)
    pairs = [border(*pair) for pair in product(ones, others)]
    if blocked_pairs := [pair for pair in pairs if pair in world.barriers]:
        return _set_links(world, blocked_pairs, linked=True)
    nearest_pair = min(pairs, key=lambda pair: math.dist(*map(world.label_place, pair)))
    return _set_links(world, [nearest_pair], linked=True)


def _set_links(world: EditableMap, pairs: Iterable[Place], *, linked: bool) -> EditableMap:
    for first, second in pairs:
        world = set_link(world, first, second, linked=linked)
    return world
