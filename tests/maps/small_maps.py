"""Small maps for tests, and short ways to look at a map."""

import shapely

from voevoda.base.language import Name
from voevoda.maps.model.board import Province, Sector
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.mesh import Mesh


def squares(*rows):
    """Return a map of squares of side 100, with the last row at the bottom.

    A code's letter is its province, except that S is the sea and N is no province. A county numbered 1 is the
    capital, and a dot is an empty place.
    """
    shapes = {}
    sectors = {}
    for y, row in enumerate(reversed(rows)):
        for x, code in enumerate(row.split()):
            if code != ".":
                letter = code[0]
                shapes[code] = shapely.box(100 * x, 100 * y, 100 * x + 100, 100 * y + 100)
                sectors[code] = Sector(code, sea=letter == "S", province=None if letter in "SN" else letter)
    provinces = {}
    for letter in sorted({sector.province for sector in sectors.values() if sector.province}):
        capital = f"{letter}1" if f"{letter}1" in sectors else None
        provinces[letter] = Province(letter, Name(f"Land {letter}"), "#ecc9b8", capital)
    return EditableMap(sectors, provinces, Mesh(shapes))


def links(world, *, names=False):
    """Return a map's links as texts such as "A1-A2", by code or by name."""
    label_of = {code: str(sector.name) if names else code for code, sector in world.sectors.items()}
    return {"-".join(sorted(label_of[code] for code in link)) for link in world.links}


def areas(world):
    """Return each sector's area, rounded."""
    return {code: round(shape.area) for code, shape in world.mesh.shapes.items()}
