"""Reads a scenario's map that is given as lists of sectors and links."""

import re

from voevoda.base.checked_fields import Field, KnownSpellings
from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, _
from voevoda.maps.model.board import Board, Place, Sector, border, sorted_links
from voevoda.maps.model.geometry import MOST_SECTORS, MapGeometry, PlayableMap
from voevoda.maps.model.grid import Lattice


def read_bare_graph(field: Field) -> PlayableMap | None:
    """Return a map with no shapes. Its problems are noted in the field."""
    field.table("land", "sea", "links", "names")
    land = field["land"].elements()
    sea = field["sea"].elements()
    if not 0 < len(land) + len(sea) <= MOST_SECTORS:
        field.add_problem(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
        return None

    codes = KnownSpellings()
    land_codes = _read_new_codes(land, codes)
    sea_codes = _read_new_codes(sea, codes)
    names = {}
    for key, entry in field["names"].items():
        named_sector = _read_sector_code(entry.with_value(key), codes)
        names[named_sector] = entry.name()
    sectors = {
        code: _make_sector(code, sea=code in sea_codes, name=names.get(code))
        for code in in_code_order(land_codes | sea_codes)
    }
    board = Board(sectors, read_links(field["links"], codes), lattice=Lattice())
    return PlayableMap(board, MapGeometry())


def read_links(field: Field, codes: KnownSpellings) -> tuple[Place, ...]:
    """Return the links of a list in which each is written as "A1-A2" or as ["A1", "A2"]."""
    links = []
    for entry in field.elements():
        ends = _ends_of(entry)
        if len(ends) != 2:
            entry.add_problem(_('A link joins two sectors, as in "A1-A2".'))
            continue
        first, second = (_read_sector_code(end, codes) for end in ends)
        if first and first == second:
            entry.add_problem(_("A sector cannot be linked to itself."))
        elif first and second:
            links.append(border(first, second))
    return sorted_links(links)


def _make_sector(code: str, *, sea: bool, name: Name | None) -> Sector:
    # A stored sector omits its name only if that is the very default, and not merely an empty one.
    return Sector(code, sea) if name is None else Sector(code, sea, name)


def _read_new_codes(entries: list[Field], codes: KnownSpellings) -> set[str]:
    """Add the entries' codes to the known ones, and return those that were accepted."""
    accepted = set()
    for entry in entries:
        code = entry.text()
        if entry.register_code(code, codes):
            accepted.add(code)
    return accepted


def _ends_of(link: Field) -> list[Field]:
    if isinstance(link.value, list):
        return link.elements()
    return [link.with_value(end) for end in re.split("[-–—]", link.text())]


def _read_sector_code(field: Field, codes: KnownSpellings) -> str | None:
    return field.reference(codes, _("There is no sector “{typed}”.", typed="{typed}"))
