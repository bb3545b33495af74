"""Reads KML, as Google Earth, Google My Maps and Yandex's map constructor write it. No link in it is followed."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.features import Feature, contents_of
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents, check_point_count
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.formats.xml_tree import read_xml

_LONGEST_DESCRIPTION = 500  # characters; a longer one is a table or an essay, and no name


class KmlFormat(MapFormat):
    """Placemarks, in any folders. Where there are several folders of regions, they are the provinces."""

    def can_read(self, file: SourceFile) -> bool:
        return file.xml_root in ("kml", "Document", "Folder")

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        root = read_xml(file.data, file.path)
        check_point_count(sum(len(_written_points(part)) for part in root.iter("coordinates")), file.path)
        features = list(_features_in(root, folder=""))
        if root.find(".//Polygon") is None:
            _check_for_other_files(root, file.path)
        contents = contents_of(features, file.path, lonlat=choices.lonlat is not False)
        if root.find(".//NetworkLink") is not None:
            contents.warnings.append(_("Its links to other files are not followed."))
        return contents


def _check_for_other_files(root: Element, source: object) -> None:
    """Refuse a file whose map is all in other files."""
    if root.find(".//NetworkLink") is not None:
        problem = _(
            "{file}: it only links to a map elsewhere, and links are never followed. "
            "Export the map again, with its data in place of a network link.",
            file=source,
        )
        raise RefusalError(problem)
    if root.find(".//GroundOverlay") is not None:
        raise RefusalError(_("{file}: its picture is in another file. Import that file itself.", file=source))


def _features_in(container: Element, folder: str) -> Iterator[Feature]:
    for child in container:
        if child.tag == "Placemark":
            yield {"properties": _fields_of(child, folder), "geometry": _geometry_of(child)}
        elif child.tag in ("Folder", "Document"):
            yield from _features_in(child, _text_of(child.find("name")) or folder)


def _fields_of(placemark: Element, folder: str) -> dict[str, str]:
    description = _text_of(placemark.find("description"))
    fields = {
        "name": _text_of(placemark.find("name")),
        "description": re.sub(r"<[^<>]*>", " ", description) if len(description) < _LONGEST_DESCRIPTION else "",
        "folder": folder,
        "id": placemark.get("id", ""),
    }
    data = {entry.get("name", ""): _text_of(entry.find("value")) for entry in placemark.iter("Data")}
    data |= {entry.get("name", ""): _text_of(entry) for entry in placemark.iter("SimpleData")}
    return {name: value for name, value in (*data.items(), *fields.items()) if name and value}


def _text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _geometry_of(placemark: Element) -> dict[str, object]:
    """Return all of a placemark's shapes, however its MultiGeometry is nested."""
    parts: list[dict[str, object]] = []
    for polygon in placemark.iter("Polygon"):
        rings = [*polygon.iterfind("outerBoundaryIs//coordinates"), *polygon.iterfind("innerBoundaryIs//coordinates")]
        parts.append({"type": "Polygon", "coordinates": [_points_of(ring) for ring in rings]})
    if not parts:
        bare_rings = placemark.iterfind(".//LinearRing/coordinates")
        parts += [{"type": "Polygon", "coordinates": [_points_of(ring)]} for ring in bare_rings]
    lines = placemark.iterfind(".//LineString/coordinates")
    parts += [{"type": "LineString", "coordinates": _points_of(line)} for line in lines]
    parts += [{"type": "Point"} for _point in placemark.iter("Point")]
    return parts[0] if len(parts) == 1 else {"type": "GeometryCollection", "geometries": parts}


def _points_of(coordinates: Element) -> list[list[str]]:
    """Return each point's longitude and latitude, still as text."""
    return [point.split(",")[:2] for point in _written_points(coordinates)]


def _written_points(coordinates: Element) -> list[str]:
    # Some programs put spaces beside the commas.
    return _text_of(coordinates).replace(", ", ",").replace(" ,", ",").split()
