"""Voevoda's own map file, which is GeoJSON. docs/formats.md describes it."""

import base64
import json
import math
import re
from collections.abc import Iterable
from itertools import count, cycle
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from voevoda.base.checked_fields import Field, Known, dotted
from voevoda.base.errors import RefusalError
from voevoda.base.files import decode, keep_aside, read_bytes, write_whole
from voevoda.base.language import Name, _
from voevoda.maps.edit.attributes import PROVINCE_COLOURS
from voevoda.maps.model.bare_graph import read_links
from voevoda.maps.model.board import Board, Place, Province, Sector
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import LARGEST_MAP_FILE, MOST_SECTORS, Backdrop, Chart, Point, WorldMap
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import mended, to_shape

MAP_FORMAT = 1
SUFFIX = ".geojson"
FURTHEST = 1e12


class ForeignMapError(RefusalError):
    """It is another program's file, which can be imported."""


def parse_json(text: str, source: object) -> object:
    try:
        return json.loads(text)
    except RecursionError:
        raise RefusalError(_("{file}: it is nested too deeply to be a map.", file=source)) from None
    except ValueError as error:
        line = getattr(error, "lineno", 1)
        raise RefusalError(_("{file}, line {line}: this is not valid JSON.", file=source, line=line)) from None


def read_map_file(path: Path) -> WorldMap:
    return read_plan(path).world


def read_plan(path: Path, *, lenient: bool = False) -> Plan:
    """A lenient reading lets repeated and look-alike codes through, for the editor's checks to find."""
    return plan_from(parse_json(decode(read_bytes(path, LARGEST_MAP_FILE), path), path), path, lenient=lenient)


def is_own(document: object) -> bool:
    root = Field(document)
    features = root["features"].each()
    marked = any(one["properties"]["kind"].value in ("land", "sea") for one in features)
    return root["voevoda"].given or (marked and all(one["properties"]["code"].given for one in features))


def plan_from(document: object, source: object, *, lenient: bool = False) -> Plan:
    root = Field(document)
    own, features = root["voevoda"], root["features"].each()
    if own["format"].number(MAP_FORMAT) > MAP_FORMAT:
        raise RefusalError(_("{file}: this map was made by a newer Voevoda. Update the program.", file=source))
    if not own.given and not (
        is_own(document) if lenient else any(one["properties"]["code"].given for one in features)
    ):
        cause = _("{file}: its regions have no codes. Make a map of it with “voevoda map import”.", file=source)
        raise ForeignMapError(cause)
    if len(features) > MOST_SECTORS or not (features or (lenient and own.given)):
        root["features"].wrong(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
        features = []
    plan = _plan(features, own, lenient=lenient)
    if root.problems:
        raise RefusalError(*(f"{source}: {dotted(place)}: {cause}" for place, cause in root.problems))
    return plan


def _plan(features: list[Field], own: Field, *, lenient: bool) -> Plan:
    is_graph = own["graph"].flag()
    codes, shapes, labels = Known(), {}, {}
    sectors: dict[str, Sector] = {}
    capitals: dict[str, str] = {}
    for feature in features:
        properties = feature["properties"]
        code = properties["code"].required().text()
        plain = code.partition("*")[0]
        if lenient and codes.get(plain):
            code = code if code not in sectors else next(c for n in count(1) if (c := plain + "*" * n) not in sectors)
        elif not properties["code"].given or not properties["code"].new_code(code, codes):
            continue
        sector = sectors[code] = _sector(code, properties)
        if not is_graph and (geometry := _geometry(feature["geometry"])):
            shapes[code] = geometry
        if label := _point(feature["geometry"]["coordinates"] if is_graph else properties["label"]):
            labels[code] = label
        if properties["capital"].flag() and (not sector.province or capitals.setdefault(sector.province, code) != code):
            properties["capital"].wrong(_("A capital is a county of a province, and a province has one."))

    provinces, colours = {}, cycle(PROVINCE_COLOURS)
    named = sorted({sector.province for sector in sectors.values() if sector.province})
    for key in dict.fromkeys([*(key for key, _field in own["provinces"].items()), *named]):
        field = own["provinces"][key]
        provinces[key] = Province(
            key, _name(field) or Name(key), field["colour"].colour(next(colours)), capitals.get(key)
        )
    fords, barriers = (frozenset(read_links(own[key], codes)) for key in ("fords", "barriers"))
    if own.problems:
        return Plan()
    if is_graph:
        return Plan.of(Board(sectors, tuple(sorted(fords)), provinces), Chart(labels=labels))
    return Plan(sectors, provinces, Mesh(shapes), labels, fords, barriers, _backdrop(own["picture"]))


def _name(properties: Field, key: str = "name") -> Name:
    return Name(properties[key].text(), properties[key + "_ru"].text())


def _sector(code: str, properties: Field) -> Sector:
    if properties["kind"].choice(("land", "sea"), "land") == "sea":
        return Sector(code, sea=True, name=_name(properties))
    fort = properties["fort"].number(0) if properties["fort"].given else None
    return Sector(
        code, False, _name(properties), properties["province"].text() or None, fort, _name(properties, "ruler")
    )


def _geometry(field: Field) -> BaseGeometry | None:
    try:
        if isinstance(field.value, dict) and field.value.get("type") in ("Polygon", "MultiPolygon"):
            with np.errstate(invalid="ignore"):  # NaN is refused below
                geometry = shapely.force_2d(shape(field.value))
            if (abs(shapely.get_coordinates(geometry)) < FURTHEST).all() and (area := mended(geometry)).area:
                return area
    except (ValueError, TypeError, LookupError, OverflowError, shapely.errors.ShapelyError):
        pass
    field.wrong(_("A sector's shape is a Polygon or a MultiPolygon with an area."))
    return None


def _numbers(field: Field, how_many: int) -> list[float] | None:
    given = field.value if isinstance(field.value, list) else []
    numbers = [float(n) for n in given if isinstance(n, int | float) and abs(n) < FURTHEST and math.isfinite(n)]
    if len(numbers) == len(given) == how_many:
        return numbers
    if field.given:
        field.wrong(_("A list of {count} numbers is needed here.", count=how_many))
    return None


def _point(field: Field) -> Point | None:
    numbers = _numbers(field, 2)
    return (numbers[0], numbers[1]) if numbers else None


def _backdrop(field: Field) -> Backdrop | None:
    data, extent = field["data"].value, _numbers(field["extent"], 4)
    if isinstance(data, str) and re.fullmatch(r"[A-Za-z0-9+/]*={0,2}", data) and not len(data) % 4 and extent:
        west, south, east, north = extent
        if west < east and south < north:
            return Backdrop(base64.b64decode(data), (west, south, east, north))
    if field.given:
        field.wrong(_("A picture has its data in Base64, and its extent: west, south, east, north."))
    return None


def _spelt(name: Name, key: str) -> dict[str, object]:
    return {key: name.en, f"{key}_ru": name.ru}


def _feature(plan: Plan, sector: Sector) -> dict[str, object]:
    code = sector.code
    facts = {
        "code": code,
        "kind": "sea" if sector.sea else "land",
        **_spelt(sector.name, "name"),
        "province": sector.province,
        "capital": code in plan.board.capitals or None,
        "fort": sector.fort,
        **_spelt(sector.ruler, "ruler"),
        "label": None if plan.is_graph else plan.labels.get(code),
    }
    geometry: dict[str, object]
    if plan.is_graph:
        geometry = {"type": "Point", "coordinates": plan.labels[code]}
    else:
        geometry = {"type": "MultiPolygon", "coordinates": to_shape(shapely.orient_polygons(plan.mesh.shapes[code]))}
    return {"type": "Feature", "properties": _filled(facts), "geometry": geometry}


def _filled(table: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if value not in (None, "", [])}


def _listed(links: Iterable[Place]) -> list[str]:
    return sorted("-".join(code.partition("*")[0] for code in link) for link in links)


def map_file_bytes(plan: Plan, path: Path) -> bytes:
    """A line a sector, so that two versions can be compared."""
    picture = plan.backdrop and {"extent": plan.backdrop.extent, "data": base64.b64encode(plan.backdrop.data).decode()}
    own: dict[str, object] = {
        "format": MAP_FORMAT,
        "graph": plan.is_graph or None,
        "provinces": {
            key: _filled({**_spelt(one.name, "name"), "colour": one.colour}) for key, one in plan.provinces.items()
        },
        "fords": _listed(plan.fords),
        "barriers": _listed(plan.barriers),
        "picture": picture,
    }
    parts = [_filled(own), *(_feature(plan, sector) for sector in plan.board.sectors.values())]
    head, *features = (json.dumps(part, ensure_ascii=False, separators=(",", ":")) for part in parts)
    data = f'{{"type":"FeatureCollection",\n"voevoda":{head},\n"features":[\n' + ",\n".join(features) + "\n]}\n"
    if len(encoded := data.encode()) > LARGEST_MAP_FILE:
        raise RefusalError(_("{file}: larger than the limit of {size} MB.", file=path, size=LARGEST_MAP_FILE // 10**6))
    return encoded


def write_map_file(plan: Plan, path: Path, *, keep_old: bool = False) -> Path | None:
    """Gives the file in which an earlier map is kept."""
    encoded = map_file_bytes(plan, path)
    kept = keep_aside(path, encoded) if keep_old else None
    write_whole(path, encoded)
    return kept
