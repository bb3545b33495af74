"""Small maps for tests."""

import shapely

from voevoda.base.language import Name
from voevoda.maps.model.board import Province, Sector
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.mesh import Mesh


def squares(*rows):
    """Squares of side 100, the last row at the bottom. S is sea, N no province, a dot nothing, and a 1 the capital."""
    places = {code: (x, y) for y, row in enumerate(rows[::-1]) for x, code in enumerate(row.split()) if code != "."}
    shapes = {code: shapely.box(100 * x, 100 * y, 100 * x + 100, 100 * y + 100) for code, (x, y) in places.items()}
    sectors = {c: Sector(c, c[0] == "S", province=None if c[0] in "SN" else c[0]) for c in places}
    keys = sorted({one.province for one in sectors.values() if one.province})
    provinces = {
        key: Province(key, Name(f"Land {key}"), "#ecc9b8", f"{key}1" if f"{key}1" in places else None) for key in keys
    }
    return Plan(sectors, provinces, Mesh(shapes))


def links(plan, *, names=False):
    called = {code: str(sector.name) if names else code for code, sector in plan.sectors.items()}
    return {"-".join(sorted(called[code] for code in link)) for link in plan.links}


def areas(plan):
    return {code: round(shape.area) for code, shape in plan.mesh.shapes.items()}
