"""Edits that leave the shapes alone: names, kinds, provinces, capitals, labels and links."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from msgspec import structs

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.edit.reshape import check_room
from voevoda.maps.edit.sector_codes import Coder, new_province_id
from voevoda.maps.model.board import Province, Sector, border
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Point

PROVINCE_COLOURS = (
    "#ecc9b8", "#c6e0cf", "#f1dfa2", "#d0d6ea", "#e0cade", "#cfdcab", "#d9c8a6", "#edc3cb", "#f0d0a4", "#bfd9d4",
)  # fmt: skip


def marked(sector: Sector, **facts: object) -> Sector:
    """The sea has no province, fort or ruler."""
    sector = structs.replace(sector, **facts)
    return Sector(sector.code, sea=True, name=sector.name) if sector.sea else sector


def mark(plan: Plan, codes: Iterable[str], **facts: object) -> Plan:
    """Set these fields of these sectors."""
    changed = [one for code in codes if (one := marked(plan.sectors[code], **facts)) != plan.sectors[code]]
    return plan.with_sectors(changed) if changed else plan


def set_capital(plan: Plan, code: str, *, capital: bool = True) -> Plan:
    sector = plan.sectors[code]
    if capital == (code in plan.capitals):
        return plan
    if sector.sea:
        raise RefusalError(_("{sector} is a sea sector, not a county.", sector=code))
    if sector.province is None:
        plan, key = add_province(plan, sector.name)
        plan = mark(plan, [code], province=key)
    province = plan.provinces[plan.sectors[code].province or ""]
    return plan.with_province(structs.replace(province, capital=code if capital else None))


def heart_of(plan: Plan, province: str) -> str:
    """The county that touches the most others of its province."""
    own = plan.counties_of[province]
    return max(own, key=lambda code: sum(plan.sectors[one].province == province for one in plan.board.neighbours[code]))


def stand_in_name(key: str) -> Name:
    return Name(f"Province {key}", f"Провинция {key}")


def add_province(plan: Plan, name: Name | None = None) -> tuple[Plan, str]:
    key, worn = new_province_id(plan), [one.colour for one in plan.provinces.values()]
    name = name or stand_in_name(key)
    return plan.with_province(Province(key, name, min(PROVINCE_COLOURS, key=worn.count))), key


def mark_province(plan: Plan, key: str, **facts: object) -> Plan:
    province = structs.replace(plan.provinces[key], **facts)
    return plan if province == plan.provinces[key] else plan.with_province(province)


def delete_province(plan: Plan, key: str) -> Plan:
    plan = mark(plan, plan.counties_of[key], province=None)
    return replace(plan, provinces={other: one for other, one in plan.provinces.items() if other != key})


def recolour(plan: Plan) -> Plan:
    """Give neighbouring provinces different colours, and use all the colours about equally."""
    beside: dict[str, set[str]] = {key: set() for key in plan.provinces}
    for link in plan.links:
        one, other = (plan.sectors[code].province for code in link)
        if one and other:
            beside[one].add(other)
            beside[other].add(one)
    colours: dict[str, str] = {}
    worn = dict.fromkeys(PROVINCE_COLOURS, 0)
    for key in sorted(beside, key=lambda key: -len(beside[key])):
        near = {colours.get(other) for other in beside[key]}
        colours[key] = min((colour in near, times, n, colour) for n, (colour, times) in enumerate(worn.items()))[3]
        worn[colours[key]] += 1
    provinces = {key: structs.replace(one, colour=colours[key]) for key, one in plan.provinces.items()}
    return replace(plan, provinces=provinces)


def with_labels(plan: Plan, labels: dict[str, Point]) -> Plan:
    return plan if labels == plan.labels else replace(plan, labels=labels)


def place_label(plan: Plan, code: str, place: Point | None) -> Plan:
    """None leaves the place to the program."""
    if place is None and plan.is_graph:
        return plan
    others = {other: one for other, one in plan.labels.items() if other != code}
    return with_labels(plan, others | {code: place} if place else others)


def add_node(plan: Plan, place: Point, *, sea: bool, province: str | None = None) -> tuple[Plan, list[str]]:
    """A new sector of a map that is only a graph."""
    sector = Coder(plan).coded(Sector("", sea, province=None if sea else province))
    return check_room(place_label(plan.with_sectors([sector]), sector.code, place)), [sector.code]


def set_link(plan: Plan, one: str, other: str, *, linked: bool) -> Plan:
    """Neighbours are parted by a barrier, and others are joined by a ford."""
    if one == other:
        raise RefusalError(_("A sector cannot be linked to itself."))
    link = border(one, other)
    if linked == (link in plan.links):
        return plan
    fords, barriers = plan.fords - {link}, plan.barriers - {link}
    if linked and link not in plan.mesh.borders:
        fords |= {link}
    elif not linked and link in plan.mesh.borders:
        barriers |= {link}
    return replace(plan, fords=fords, barriers=barriers)


def toggle_link(plan: Plan, ones: list[str], others: list[str]) -> Plan:
    """Part two groups of sectors or, if nothing links them, join them: along their borders, or else by one ford."""
    pairs = [border(*pair) for pair in product(ones, others)]
    linked = [pair for pair in pairs if pair in plan.links]
    blocked = [pair for pair in pairs if pair in plan.barriers]
    for one, other in linked or blocked or [min(pairs, key=lambda pair: math.dist(*map(plan.place_of, pair)))]:
        plan = set_link(plan, one, other, linked=not linked)
    return plan
