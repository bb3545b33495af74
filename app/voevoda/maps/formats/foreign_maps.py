"""Knows the maps whose formats cannot be read, and says how to convert each."""

import re

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.file_names import FOREIGN_SUFFIXES
from voevoda.maps.formats.source_file import SourceFile

# Patterns for a file's first bytes.
_SIGNATURES = {
    "GeoPackage": rb"SQLite format 3.{53}GP",
    "FlatGeobuf": rb"fgb.fgb",
    "AutoCAD": rb"AC10\d\d|AutoCAD Binary DXF|\s*(999\s[^\n]*\n[^\n]*\s+)?0\s+SECTION\s",
    "Adobe Illustrator": rb"%!PS.*Illustrator",
    "PostScript": rb"%!PS|\xc5\xd0\xd3\xc6",
    "CorelDRAW": rb"RIFF.{4}(CDR|cdr)|PK.{28}mimetypeapplication/x-vnd\.corel",
    "Photoshop": rb"8BPS",
    "GIMP": rb"gimp xcf",
    "Krita": rb"PK.{28}mimetype(application/x-krita|image/openraster)",
    "Wonderdraft": rb"GCPF",
    "Azgaar": rb"[\d.]+\|.*azgaar\.github\.io",
}
_SIGNATURE_LENGTH = 500  # bytes
_XML_ROOTS = {"gpx": "GPX", "osm": "OpenStreetMap", "FeatureCollection": "GML", "qgis": "QGIS"}

_OPENED_BY_QGIS = ("GeoPackage", "GML", "OpenStreetMap", "MapInfo", "FlatGeobuf", "QGIS")
_DRAWINGS = ("Adobe Illustrator", "PostScript", "CorelDRAW", "Affinity")


def foreign_map_refusal(file: SourceFile) -> RefusalError | None:
    """Return the refusal of a map that must first be converted, or None if the file is not known as one."""
    name = _format_of(file)
    if name is None:
        return None
    if name == "Shapefile":
        return RefusalError(_("{file}: this is one part of a Shapefile. Choose its .shp, or its ZIP.", file=file.path))
    problem = _("{file}: this is a map in a format that Voevoda does not read ({format}).", file=file.path, format=name)
    return RefusalError(f"{problem} {_way_to_convert(name)}")


def _format_of(file: SourceFile) -> str | None:
    for name, pattern in _SIGNATURES.items():
        if re.match(pattern, file.data[:_SIGNATURE_LENGTH], re.DOTALL):
            return name
    suffix = file.path.suffix.lower()
    by_suffix = next((name for name, suffixes in FOREIGN_SUFFIXES.items() if suffix in suffixes), None)
    return _XML_ROOTS.get(file.xml_root, by_suffix)


def _way_to_convert(name: str) -> str:
    if name == "Azgaar":
        return _("Load it in Azgaar's generator, and choose “Export to JSON, Full”.")
    if name in ("GPX", "AutoCAD"):
        return _("Open it in QGIS, which is free, turn its lines into polygons, and export them as GeoJSON.")
    if name in _OPENED_BY_QGIS:
        return _("Open it in QGIS, which is free, and export the layer of regions as GeoJSON.")
    if name in _DRAWINGS:
        return _("Open it in its own program or in Inkscape, which is free, and save it as SVG.")
    return _("Open it in the program that made it, and export it as a PNG picture.")
