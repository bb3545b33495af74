"""Reads Azgaar's Fantasy Map Generator, whose files hold small cells. Its provinces become counties here."""

from collections import defaultdict
from statistics import median
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.formats.regions import Region, Survey, check_points, no_map
from voevoda.maps.model.cells import Cells
from voevoda.maps.model.shapes import joined, mended

_SEA_LEVEL = 20
_USUAL_COUNTIES = 40  # on a map with no provinces


class _Cell(NamedTuple):
    shape: BaseGeometry
    land: bool
    state: int
    province: int  # 0 is none


class _World(NamedTuple):
    cells: list[_Cell]
    states: dict[int, str]
    provinces: dict[int, str]
    capitals: set[int]  # cells
    towns: dict[int, str]  # by cell


def is_azgaar(document: object) -> bool:
    match document:
        case {"pack": {"cells": _}} | {"cells": {"cells": _, "vertices": _}} | {"info": {"mapName": _}}:
            return True
        case {"features": [{"properties": {"height": _, "biome": _, "province": _, "state": _, "type": _}}, *_]}:
            return True
    return False


def _from_geojson(document: Any, source: object) -> _World:
    features = document["features"]
    check_points(sum(len(one["geometry"]["coordinates"][0]) for one in features), source)
    cells = [
        _Cell(
            mended(shapely.Polygon(feature["geometry"]["coordinates"][0])),
            (facts := feature["properties"])["type"] == "island",
            int(facts["state"] or 0),
            int(facts["province"] or 0),
        )
        for feature in features
    ]
    return _World(cells, {}, {}, set(), {})


def _rows(table: Any) -> list[Any]:
    """Some versions write a list for each field, and not a record for each cell."""
    if isinstance(table, list):
        return table
    columns = {key: list(one.values()) if isinstance(one, dict) else one for key, one in table.items()}
    size = len(columns["p"])
    return [
        {key: one[n] for key, one in columns.items() if isinstance(one, list) and len(one) == size} for n in range(size)
    ]


def _from_pack(pack: Any, source: object) -> _World:
    def records(key: str) -> list[dict[str, Any]]:
        return [one for one in pack.get(key, ()) if isinstance(one, dict) and one.get("i") and not one.get("removed")]

    rows, corners = _rows(pack["cells"]), [(one["p"][0], -one["p"][1]) for one in _rows(pack["vertices"])]
    check_points(sum(len(row["v"]) for row in rows), source)
    cells = [
        _Cell(
            mended(shapely.Polygon([corners[corner] for corner in row["v"]])),
            row["h"] >= _SEA_LEVEL,
            int(row.get("state") or 0),
            int(row.get("province") or 0),
        )
        for row in rows
    ]
    states, provinces = (
        {one["i"]: str(one.get("name", "")) for one in records(key)} for key in ("states", "provinces")
    )
    burgs = sorted(records("burgs"), key=lambda burg: -burg.get("population", 0))
    capitals = {burg["cell"] for burg in burgs if burg.get("capital")}
    return _World(cells, states, provinces, capitals, {burg["cell"]: str(burg.get("name", "")) for burg in burgs})


def read_azgaar(document: Any, source: object) -> Survey:
    try:
        pack = document.get("pack") or document.get("cells")
        world = _from_pack(pack, source) if pack else _from_geojson(document, source)
        if not any(cell.shape.area for cell in world.cells):
            raise ValueError(source)
    except (ValueError, TypeError, LookupError, AttributeError, shapely.errors.ShapelyError):
        raise no_map(
            source, _("a file of Azgaar's with no whole cells, where “Export to JSON, Full” is needed")
        ) from None
    progress.report(0.3)
    cells = Cells([cell.shape if cell.shape.area else shapely.Point(0, 0) for cell in world.cells])
    progress.report(0.6)
    regions = []
    for group in _groups(world, cells):
        first, own = world.cells[group[0]], set(group)
        state = first.state if first.land else 0
        name = world.provinces.get(first.province) or next((one for n, one in world.towns.items() if n in own), "")
        fields = {
            "name": name if first.land else "",
            "state": world.states.get(state, str(state)) if state else "",
            "id": str(first.province) if first.land and first.province else "",
        }
        shape = joined([world.cells[cell].shape for cell in group])
        regions.append(Region(shape, fields, sea=not first.land, capital=not own.isdisjoint(world.capitals)))
    return Survey(regions, province_field="state")


def _groups(world: _World, cells: Cells) -> list[list[int]]:
    provinces: dict[int, list[int]] = defaultdict(list)
    free_land: dict[int, list[int]] = defaultdict(list)
    water = []
    for number, cell in enumerate(world.cells):
        if cell.shape.area and not cell.land:
            water.append(number)
        elif cell.shape.area:
            (provinces[cell.province] if cell.province else free_land[cell.state]).append(number)
    groups = [provinces[key] for key in sorted(provinces)]
    land = [cell for some in (*groups, *free_land.values()) for cell in some]
    size = median(map(cells.area, groups)) if groups else cells.area(land or water) / _USUAL_COUNTIES
    for state in sorted(free_land):
        for piece in cells.pieces(free_land[state]):
            groups += cells.groups(piece, max(1, round(cells.area(piece) / size)))
    owners = {cell: group for group in groups for cell in group}
    for piece in cells.pieces(water):
        if owners and cells.area(piece) < size / 4:
            shore = {near: owners[near] for cell in piece for near in cells.graph[cell] if near in owners}
            owners[cells.nearest(piece, shore or owners)].extend(piece)  # a pond is part of its county
        else:
            groups += cells.groups(piece, max(1, round(cells.area(piece) / size / 1.5)))
    return groups
