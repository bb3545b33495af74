"""Reads a map that is given as lists of sectors and links."""

import re
from collections.abc import Iterable

from voevoda.base.checked_fields import Field, Known
from voevoda.base.codes import code_key, in_code_order
from voevoda.base.language import _
from voevoda.maps.model.board import Board, Place, Sector, border
from voevoda.maps.model.geometry import MOST_SECTORS, Chart, WorldMap
from voevoda.maps.model.grid import Lattice


def read_bare_graph(field: Field) -> WorldMap | None:
    field.table("land", "sea", "links", "names")
    listed = [(one, sea) for key, sea in (("land", False), ("sea", True)) for one in field[key].each()]
    if not listed or len(listed) > MOST_SECTORS:
        field.wrong(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
        return None
    codes = Known()
    seas = {code: sea for one, sea in listed if one.new_code(code := one.text(), codes)}
    names = {_sector(one.holding(key), codes): one.name() for key, one in field["names"].items()}
    sectors = {
        code: Sector(code, seas[code], names[code]) if code in names else Sector(code, seas[code])
        for code in in_code_order(seas)
    }
    return WorldMap(Board(sectors, read_links(field["links"], codes), lattice=Lattice()), Chart())


def read_links(field: Field, codes: Known) -> tuple[Place, ...]:
    links = []
    for link in field.each():
        ends = link.each() if isinstance(link.value, list) else list(map(link.holding, re.split("[-–—]", link.text())))
        if len(ends) != 2:
            link.wrong(_('A link joins two sectors, as in "A1-A2".'))
            continue
        one, other = (_sector(end, codes) for end in ends)
        if one and one == other:
            link.wrong(_("A sector cannot be linked to itself."))
        elif one and other:
            links.append(border(one, other))
    return in_order(links)


def in_order(links: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(sorted(set(links), key=lambda link: tuple(map(code_key, link))))


def _sector(field: Field, codes: Known) -> str | None:
    return field.reference(codes, _("There is no sector “{typed}”.", typed="{typed}"))
