"""Reads the regions of any GeoJSON. Real files stray from the standard, so whatever can be understood is taken."""

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.features import Feature, contents_of
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.formats.unknown_file import refusal_of

_SYSTEMS_IN_DEGREES = ("CRS84", "4326", "4269", "4258")  # WGS 84 by two names, NAD83 and ETRS89


class GeoJsonFormat(MapFormat):
    """GeoJSON from any program. It claims all JSON, valid or not, so as to say what is wrong with it."""

    def can_read(self, file: SourceFile) -> bool:
        return file.looks_like_json

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        features = _find_features(file)
        lonlat = declares_degrees(file.json) if choices.lonlat is None else choices.lonlat
        return contents_of(features, file.path, lonlat)


def declares_degrees(document: object) -> bool | None:
    """Return whether a document says that its coordinates are degrees, or None if it does not say what they are."""
    if isinstance(document, dict) and document.get("crs"):
        return any(name in str(document["crs"]) for name in _SYSTEMS_IN_DEGREES)
    return None


def _find_features(file: SourceFile) -> list[Feature]:
    """Return the features or the bare geometries of a document, which may be a collection, a list or just one."""
    document = entries = file.require_json()
    if isinstance(document, dict):
        if "features" in document:
            entries = document["features"]
        elif "geometries" in document:
            entries = document["geometries"]
        elif document.get("type"):
            entries = [document]
    features = [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []
    if any("geometry" in feature or "coordinates" in feature or "geometries" in feature for feature in features):
        return features
    keys = excerpt(", ".join(document)) if isinstance(document, dict) else ""
    if keys:
        raise refusal_of(file, _("JSON with no shapes, and the keys {keys}", keys=keys))
    raise refusal_of(file, _("JSON with no shapes"))
