"""Reads Azgaar's Fantasy Map Generator, whose files hold small cells.

Its provinces become counties here, and its states become provinces. The rest of the land, and the water, are cut
into sectors of a like size.
"""

from collections import defaultdict
from statistics import median
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.features import read_ring
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents, Region, check_point_count, not_a_map
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.model.cells import CellGraph
from voevoda.maps.model.shapes import join_pieces, valid_area

_SEA_LEVEL = 20
_USUAL_COUNTIES = 40  # on a map with no provinces

# These are shares of a usual county's area.
_SEA_SECTOR_AREA = 1.5
_LARGEST_POND = 0.25


class _Cell(NamedTuple):
    shape: BaseGeometry
    is_land: bool
    state: int  # 0 is none
    province: int  # 0 is none


class _Export(NamedTuple):
    """What is used of either of Azgaar's exports. Only the full JSON has names and capitals."""

    cells: list[_Cell]
    state_names: dict[int, str]
    province_names: dict[int, str]
    capital_cells: set[int]
    town_names: dict[int, str]  # by cell, the largest town first


class AzgaarFormat(MapFormat):
    """Azgaar's full JSON, or its GeoJSON of cells. Its other exports are claimed too, to name the right one."""

    def can_read(self, file: SourceFile) -> bool:
        match file.json:
            case {"pack": {"cells": _}} | {"cells": {"cells": _, "vertices": _}} | {"info": {"mapName": _}}:
                return True
            case {"features": [{"properties": {"height": _, "biome": _, "province": _, "state": _, "type": _}}, *_]}:
                return True
        return False

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        export = _read_export(file.json, file.path)
        progress.report(0.3)
        # A cell with no area keeps its index, but is never put in a group.
        graph = CellGraph([cell.shape if cell.shape.area else shapely.Point(0, 0) for cell in export.cells])
        progress.report(0.6)
        regions = [_make_region(group, export) for group in _group_cells(export.cells, graph)]
        return FileContents(regions, province_field="state")


def _read_export(document: Any, source: object) -> _Export:
    try:
        pack = document.get("pack") or document.get("cells")
        export = _read_full_json(pack, source) if pack else _read_cells_geojson(document["features"], source)
        if any(cell.shape.area for cell in export.cells):
            return export
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, shapely.errors.ShapelyError):
        pass
    raise not_a_map(source, _("a file of Azgaar's with no whole cells, where “Export to JSON, Full” is needed"))


def _read_cells_geojson(features: Any, source: object) -> _Export:
    rings = [feature["geometry"]["coordinates"][0] for feature in features]
    check_point_count(sum(map(len, rings)), source)
    cells = []
    for feature, ring in zip(features, rings, strict=True):
        properties = feature["properties"]
        cell = _Cell(
            valid_area(shapely.Polygon(read_ring(ring))),
            is_land=properties["type"] == "island",
            state=int(properties["state"] or 0),
            province=int(properties["province"] or 0),
        )
        cells.append(cell)
    return _Export(cells, state_names={}, province_names={}, capital_cells=set(), town_names={})


def _read_full_json(pack: Any, source: object) -> _Export:
    cell_rows = _as_rows(pack["cells"])
    # Azgaar's y grows southwards.
    vertices = [(vertex["p"][0], -vertex["p"][1]) for vertex in _as_rows(pack["vertices"])]
    check_point_count(sum(len(row["v"]) for row in cell_rows), source)
    cells = [
        _Cell(
            valid_area(shapely.Polygon(read_ring([vertices[index] for index in row["v"]]))),
            is_land=row["h"] >= _SEA_LEVEL,
            state=int(row.get("state") or 0),
            province=int(row.get("province") or 0),
        )
        for row in cell_rows
    ]
    towns = sorted(_live_records(pack, "burgs"), key=lambda town: -town.get("population", 0))
    return _Export(
        cells,
        state_names=_names_by_number(pack, "states"),
        province_names=_names_by_number(pack, "provinces"),
        capital_cells={town["cell"] for town in towns if town.get("capital")},
        town_names={town["cell"]: str(town.get("name", "")) for town in towns},
    )


def _as_rows(table: Any) -> list[Any]:
    """Return a record for each row of a table. Some versions write a list for each field instead."""
    if isinstance(table, list):
        return table
    columns = {key: list(column.values()) if isinstance(column, dict) else column for key, column in table.items()}
    length = len(columns["p"])
    full_columns = {
        key: column for key, column in columns.items() if isinstance(column, list) and len(column) == length
    }
    return [{key: column[index] for key, column in full_columns.items()} for index in range(length)]


def _live_records(pack: Any, key: str) -> list[dict[str, Any]]:
    """Return a list's records, without the removed ones and the stand-in that has the number 0."""
    return [
        record
        for record in pack.get(key, ())
        if isinstance(record, dict) and record.get("i") and not record.get("removed")
    ]


def _names_by_number(pack: Any, key: str) -> dict[int, str]:
    return {record["i"]: str(record.get("name", "")) for record in _live_records(pack, key)}


def _group_cells(cells: list[_Cell], graph: CellGraph) -> list[list[int]]:
    """Return the cells of each sector: the provinces first, then the remaining land, and then the water."""
    by_province: dict[int, list[int]] = defaultdict(list)
    remaining_by_state: dict[int, list[int]] = defaultdict(list)
    water = []
    for index, cell in enumerate(cells):
        if not cell.shape.area:
            continue
        if not cell.is_land:
            water.append(index)
        elif cell.province:
            by_province[cell.province].append(index)
        else:
            remaining_by_state[cell.state].append(index)

    groups = [by_province[province] for province in sorted(by_province)]
    if groups:
        county_area = median(map(graph.area, groups))
    else:
        land = [index for state_cells in remaining_by_state.values() for index in state_cells]
        county_area = graph.area(land or water) / _USUAL_COUNTIES
    for state in sorted(remaining_by_state):
        for piece in graph.pieces(remaining_by_state[state]):
            groups += graph.divide(piece, max(1, round(graph.area(piece) / county_area)))

    county_of = {index: group for group in groups for index in group}
    for piece in graph.pieces(water):
        if county_of and graph.area(piece) < _LARGEST_POND * county_area:
            # A pond is part of a county on its shore.
            shore = [neighbour for index in piece for neighbour in graph.graph[index] if neighbour in county_of]
            county_of[graph.nearest(piece, among=shore or county_of)].extend(piece)
        else:
            groups += graph.divide(piece, max(1, round(graph.area(piece) / county_area / _SEA_SECTOR_AREA)))
    return groups


def _make_region(group: list[int], export: _Export) -> Region:
    """Make a region of some cells. A county that is none of Azgaar's provinces is named after its largest town."""
    members = set(group)
    first = export.cells[group[0]]
    fields = {"name": "", "state": "", "id": ""}
    if first.is_land:
        towns = (name for cell, name in export.town_names.items() if cell in members)
        fields["name"] = export.province_names.get(first.province) or next(towns, "")
        if first.state:
            fields["state"] = export.state_names.get(first.state, str(first.state))
        if first.province:
            fields["id"] = str(first.province)
    shape = join_pieces([export.cells[index].shape for index in group])
    return Region(shape, fields, sea=not first.is_land, capital=not members.isdisjoint(export.capital_cells))
