"""Voevoda's own map file, which is GeoJSON with a header under the key "voevoda". docs/formats.md describes it."""

import base64
import json
import math
import re
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

import numpy as np
import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from voevoda.base.checked_fields import Field, KnownSpellings, describe_key_path
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _, fold_by_look
from voevoda.base.reading import decode_text, read_bytes
from voevoda.base.writing import back_up_file, write_whole
from voevoda.maps.edit.attributes import PROVINCE_COLOURS
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.json_text import parse_json
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.source_file import SourceFile, too_large
from voevoda.maps.model.bare_graph import read_links
from voevoda.maps.model.board import Board, Place, Province, Sector
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import (
    LARGEST_COORDINATE,
    LARGEST_MAP_FILE,
    MOST_SECTORS,
    UPRIGHT,
    BackgroundPicture,
    MapGeometry,
    Matrix,
    PictureLook,
    PlayableMap,
    Point,
)
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import to_shape, valid_area

FORMAT_VERSION = 2
MAP_FILE_SUFFIX = ".geojson"

_LEAST_DETERMINANT = 1e-6


class ForeignMapError(RefusalError):
    """The refusal of another program's file, which may yet be imported."""


class VoevodaFormat(MapFormat):
    """Voevoda's own file. Importing it leaves the map as it is."""

    def can_read(self, file: SourceFile) -> bool:
        return _is_voevoda_map(file.json)

    def read(self, file: SourceFile, choices: ImportChoices) -> EditableMap:
        return _read_document(file.json, file.path, lenient=True)


def read_playable_map(path: Path) -> PlayableMap:
    """Read a map file as a campaign takes it."""
    return read_editable_map(path).playable


def read_editable_map(path: Path, *, lenient: bool = False) -> EditableMap:
    """Read a map file. A lenient reading lets repeated and look-alike codes through, for the checks to find."""
    text = decode_text(read_bytes(path, LARGEST_MAP_FILE), path)
    return _read_document(parse_json(text, path), path, lenient=lenient)


def _is_voevoda_map(document: object) -> bool:
    """Return whether a document has the header or, since a GIS may drop that, has Voevoda's codes and kinds."""
    root = Field(document)
    if root["voevoda"].is_given:
        return True
    features = root["features"].elements()
    has_kinds = any(_properties_of(feature)["kind"].value in ("land", "sea") for feature in features)
    return has_kinds and all(_properties_of(feature)["code"].is_given for feature in features)


def _properties_of(feature: Field) -> Field:
    """Return a feature's properties, with their keys in lower case too. A GIS may save them in capitals."""
    properties = feature["properties"]
    if not isinstance(properties.value, dict):
        return properties
    lowered = {key.lower(): value for key, value in properties.value.items()}
    return properties.with_value(lowered | properties.value)


def _read_document(document: object, path: Path, *, lenient: bool) -> EditableMap:
    root = Field(document)
    header = root["voevoda"]
    features = root["features"].elements()
    if header["format"].whole_number(FORMAT_VERSION) > FORMAT_VERSION:
        raise RefusalError(_("{file}: this map was made by a newer Voevoda. Update the program.", file=path))
    if lenient:
        is_ours = _is_voevoda_map(document)
    else:
        is_ours = header.is_given or any(_properties_of(feature)["code"].is_given for feature in features)
    if not is_ours:
        problem = _("{file}: its regions have no codes. Make a map of it with “voevoda map import”.", file=path)
        raise ForeignMapError(problem)

    fewest_sectors = 0 if lenient and header.is_given else 1  # the editor saves an empty map
    if not fewest_sectors <= len(features) <= MOST_SECTORS:
        root["features"].add_problem(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
        features = []
    world = _MapReader(header, lenient=lenient).read(features)
    if root.problems:
        raise RefusalError(*(f"{path}: {describe_key_path(place)}: {problem}" for place, problem in root.problems))
    return world


class _MapReader:
    """Gathers a map from a file's features and its header. Problems are noted in the fields, and reading goes on."""

    def __init__(self, header: Field, *, lenient: bool) -> None:
        self._header = header
        self._lenient = lenient
        self._is_graph = header["graph"].flag()
        self._codes = KnownSpellings()
        self._sectors: dict[str, Sector] = {}
        self._shapes: dict[str, BaseGeometry] = {}
        self._labels: dict[str, Point] = {}
        self._capitals: dict[str, str] = {}  # by province
        self._listed_provinces = dict(header["provinces"].items())
        self._province_ids = {  # by the look of an id or of a name
            fold_by_look(spelling): province_id
            for province_id, entry in self._listed_provinces.items()
            for spelling in _read_name(Field(entry.value), "name").spellings  # its problems are noted later
        }
        self._province_ids |= {fold_by_look(province_id): province_id for province_id in self._listed_provinces}

    def read(self, features: Iterable[Field]) -> EditableMap:
        """Return the map, which is worthless if any problem was noted."""
        for feature in features:
            self._read_feature(feature)
        provinces = self._read_provinces()
        fords = frozenset(read_links(self._header["fords"], self._codes))
        barriers = frozenset(read_links(self._header["barriers"], self._codes))
        if self._header.problems:
            return EditableMap()
        if self._is_graph:
            board = Board(self._sectors, tuple(sorted(fords)), provinces)
            return EditableMap.from_board(board, MapGeometry(labels=self._labels))
        backdrop = _read_backdrop(self._header["picture"])
        return EditableMap(self._sectors, provinces, Mesh(self._shapes), self._labels, fords, barriers, backdrop)

    def _read_feature(self, feature: Field) -> None:
        properties = _properties_of(feature)
        code = self._read_code(properties["code"])
        if code is None:
            return
        sector = _read_sector(code, properties)
        if sector.province:
            sector = structs.replace(sector, province=self._province_meant_by(sector.province))
        self._sectors[code] = sector
        if self._is_graph:
            label = _read_point(feature["geometry"]["coordinates"])
        else:
            if shape := _read_shape(feature["geometry"]):
                self._shapes[code] = shape
            label = _read_point(properties["label"])
        if label:
            self._labels[code] = label
        if properties["capital"].flag():
            if sector.province and sector.province not in self._capitals:
                self._capitals[sector.province] = code
            else:
                properties["capital"].add_problem(_("A capital is a county of a province, and a province has one."))

    def _province_meant_by(self, text: str) -> str:
        """Return a province's id. Whoever edits the file may write its name, another case or look-alike letters."""
        if text in self._listed_provinces:
            return text
        return self._province_ids.setdefault(fold_by_look(text), text)

    def _read_code(self, field: Field) -> str | None:
        """Return a new sector's code, or None if it is wrong. A lenient reading puts stars after a repeated one."""
        code = field.required().text()
        without_stars = code.partition("*")[0]
        if self._lenient and self._codes.get(without_stars):
            stars = ""
            while code in self._sectors:
                stars += "*"
                code = without_stars + stars
            return code
        if field.is_given and field.register_code(code, self._codes):
            return code
        return None

    def _read_provinces(self) -> dict[str, Province]:
        """Return the provinces that the header lists, and then any others that the counties name."""
        table = self._header["provinces"]
        named = sorted({sector.province for sector in self._sectors.values() if sector.province})
        default_colours = cycle(PROVINCE_COLOURS)
        provinces = {}
        for province_id in dict.fromkeys([*self._listed_provinces, *named]):
            entry = table[province_id]
            provinces[province_id] = Province(
                province_id,
                name=_read_name(entry, "name") or Name(province_id),
                colour=entry["colour"].colour(next(default_colours)),
                capital=self._capitals.get(province_id),
            )
        return provinces


def _read_name(properties: Field, key: str) -> Name:
    return Name(properties[key].text(), properties[f"{key}_ru"].text())


def _read_sector(code: str, properties: Field) -> Sector:
    if properties["kind"].choice(("land", "sea"), "land") == "sea":
        return Sector(code, sea=True, name=_read_name(properties, "name"))
    fort = properties["fort"].whole_number(0) if properties["fort"].is_given else None
    return Sector(
        code,
        name=_read_name(properties, "name"),
        province=properties["province"].text() or None,
        fort=fort,
        ruler=_read_name(properties, "ruler"),
    )


def _read_shape(field: Field) -> BaseGeometry | None:
    try:
        if isinstance(field.value, dict) and field.value.get("type") in ("Polygon", "MultiPolygon"):
            with np.errstate(invalid="ignore"):  # NaN is refused below
                geometry = shapely.force_2d(shapely.geometry.shape(field.value))
            if (abs(shapely.get_coordinates(geometry)) < LARGEST_COORDINATE).all():
                shape = valid_area(geometry)
                if shape.area:
                    return shape
    except (ValueError, TypeError, LookupError, OverflowError, shapely.errors.ShapelyError):
        pass
    field.add_problem(_("A sector's shape is a Polygon or a MultiPolygon with an area."))
    return None


def _is_coordinate(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < LARGEST_COORDINATE and math.isfinite(value)


def _read_coordinates(field: Field, count: int) -> list[float] | None:
    values = field.value
    if isinstance(values, list) and len(values) == count and all(map(_is_coordinate, values)):
        return [float(value) for value in values]
    if field.is_given:
        field.add_problem(_("A list of {count} numbers is needed here.", count=count))
    return None


def _read_point(field: Field) -> Point | None:
    coordinates = _read_coordinates(field, 2)
    if coordinates is None:
        return None
    x, y = coordinates
    return x, y


def _is_base64(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9+/]*={0,2}", text) is not None and len(text) % 4 == 0


def _read_backdrop(field: Field) -> BackgroundPicture | None:
    data = field["data"].value
    extent = _read_coordinates(field["extent"], 4)
    if isinstance(data, str) and _is_base64(data) and extent:
        west, south, east, north = extent
        if west < east and south < north:
            return BackgroundPicture(
                base64.b64decode(data),
                (west, south, east, north),
                _read_matrix(field["matrix"]),
                _read_look(field["look"]),
            )
    if field.is_given:
        field.add_problem(_("A picture has its data in Base64, and its extent: west, south, east, north."))
    return None


def _read_matrix(field: Field) -> Matrix:
    a, b, c, d = _read_coordinates(field, 4) or UPRIGHT
    if a * d - b * c < _LEAST_DETERMINANT:
        field.add_problem(_("This matrix would mirror or crush the picture."))
    return UPRIGHT if (a, b, c, d) == UPRIGHT else (a, b, c, d)


def _read_look(field: Field) -> PictureLook | None:
    if not field.is_given:
        return None
    usual = structs.asdict(PictureLook())
    return PictureLook(**{key: field[key].flag() if field[key].is_given else usual[key] for key in usual})


def write_map_file(world: EditableMap, path: Path, *, keep_old: bool = False) -> Path | None:
    """Write a map file. If an earlier file of that name is to be kept, return where it is kept."""
    data = map_file_bytes(world, path)
    backup = back_up_file(path, data) if keep_old else None
    write_whole(path, data)
    return backup


def map_file_bytes(world: EditableMap, path: Path) -> bytes:
    """Return what a map's file holds. Each sector has a line of its own, so that two versions can be compared."""
    header = _compact_json(_header_of(world))
    features = ",\n".join(_compact_json(_feature_of(sector, world)) for sector in world.board.sectors.values())
    data = f'{{"type":"FeatureCollection",\n"voevoda":{header},\n"features":[\n{features}\n]}}\n'.encode()
    if len(data) > LARGEST_MAP_FILE:
        raise too_large(path)
    return data


def _compact_json(table: dict[str, object]) -> str:
    return json.dumps(table, ensure_ascii=False, separators=(",", ":"))


def _format_of(world: EditableMap) -> int:
    """Return the oldest format that holds all of a map, so that an older program opens whatever it can."""
    backdrop = world.backdrop
    return FORMAT_VERSION if backdrop and (backdrop.look or backdrop.matrix != UPRIGHT) else 1


def _header_of(world: EditableMap) -> dict[str, object]:
    provinces = {
        province_id: _without_blanks({**_name_properties(province.name, "name"), "colour": province.colour})
        for province_id, province in world.provinces.items()
    }
    header: dict[str, object] = {
        "format": _format_of(world),
        "graph": world.is_graph or None,
        "provinces": provinces,
        "fords": _link_texts(world.fords),
        "barriers": _link_texts(world.barriers),
    }
    if world.backdrop:
        header["picture"] = _picture_of(world.backdrop)
    return _without_blanks(header)


def _picture_of(backdrop: BackgroundPicture) -> dict[str, object]:
    picture: dict[str, object] = {
        "extent": backdrop.extent,
        "matrix": None if backdrop.matrix == UPRIGHT else backdrop.matrix,
        "look": structs.asdict(backdrop.look) if backdrop.look else None,
    }
    return _without_blanks(picture) | {"data": base64.b64encode(backdrop.data).decode()}


def _feature_of(sector: Sector, world: EditableMap) -> dict[str, object]:
    code = sector.code
    properties = {
        "code": code,
        "kind": "sea" if sector.sea else "land",
        **_name_properties(sector.name, "name"),
        "province": sector.province,
        "capital": True if code in world.board.capitals else None,
        "fort": sector.fort,
        **_name_properties(sector.ruler, "ruler"),
    }
    geometry: dict[str, object]
    if world.is_graph:
        geometry = {"type": "Point", "coordinates": world.labels[code]}
    else:
        properties["label"] = world.labels.get(code)
        # GeoJSON wants outer rings to run anticlockwise.
        geometry = {"type": "MultiPolygon", "coordinates": to_shape(shapely.orient_polygons(world.mesh.shapes[code]))}
    return {"type": "Feature", "properties": _without_blanks(properties), "geometry": geometry}


def _name_properties(name: Name, key: str) -> dict[str, object]:
    return {key: name.en, f"{key}_ru": name.ru}


def _without_blanks(table: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if value not in (None, "", [])}


def _link_texts(links: Iterable[Place]) -> list[str]:
    """Return the links as "A1-A2", without the stars that a lenient reading puts after a repeated code."""
    return sorted("-".join(code.partition("*")[0] for code in link) for link in links)
