"""Reads a map from a ZIP: a Shapefile, a KMZ, a TripleA map or packed JSON. Nothing is unpacked to the disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.geojson import GeoJsonFormat
from voevoda.maps.formats.kml import KmlFormat
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents, no_such_layer, not_a_map
from voevoda.maps.formats.shapefile_format import HEADER_LENGTH, ShapefileFormat, holds_polygons
from voevoda.maps.formats.source_file import SourceFile, too_large
from voevoda.maps.formats.topojson import TopoJsonFormat
from voevoda.maps.formats.triplea import TripleAFormat
from voevoda.maps.formats.unknown_file import describe_unknown_file, refusal_of
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import LARGEST_MAP_FILE

MOST_FILES = 20_000

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty archive's
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENDINGS = (".shp", ".kml", "polygons.txt", ".geojson", ".topojson")  # the likeliest first
_FORMATS = (ShapefileFormat, KmlFormat, TripleAFormat, TopoJsonFormat, GeoJsonFormat)
# The library unpacks the other methods without a bound.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_HAS_PASSWORD = 0x1  # flags of an entry
_NAME_IS_UTF8 = 0x800


class ArchiveFormat(MapFormat):
    """A ZIP archive. Each map in it is a layer."""

    has_layers = True

    def can_read(self, file: SourceFile) -> bool:
        return file.data.startswith(_SIGNATURES)

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents | EditableMap:
        archive = _Archive(file)
        maps = archive.maps()
        if not maps:
            raise refusal_of(file, _("a ZIP archive with no Shapefile, KML, GeoJSON or polygons.txt in it"))
        layer = _find_layer(choices.layer, maps, file.path) if choices.layer else maps[0]
        member = _Member(archive, layer)
        for format_class in _FORMATS:
            map_format = format_class()
            if map_format.can_read(member):
                contents = map_format.read(member, choices._replace(layer=None))
                contents.layers = maps if len(maps) > 1 else []
                contents.layer = layer if len(maps) > 1 else None
                return contents
        raise not_a_map(member.path, describe_unknown_file(member))


def _find_layer(chosen: str, maps: list[str], source: object) -> str:
    """Return the map that is named, with or without its folder and its suffix."""
    for name in sorted(maps, key=lambda name: name != chosen):
        if chosen in (name, PurePosixPath(name).name, PurePosixPath(name).stem):
            return name
    raise no_such_layer(chosen, maps, source)


class _Archive:
    """An open ZIP, from which no more may be unpacked in all than a map's file may hold."""

    def __init__(self, file: SourceFile) -> None:
        self.path = file.path
        self._bytes_left = LARGEST_MAP_FILE
        if file.data.count(_DIRECTORY_ENTRY) > MOST_FILES:
            raise RefusalError(_("{file}: it holds more than {limit} files.", file=file.path, limit=MOST_FILES))
        with self._refusing_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(file.data))
        self._entries = {_name_of(entry): entry for entry in self._zip.infolist()}

    def maps(self) -> list[str]:
        """Return the names of the maps in it, the likeliest first: that is the Shapefile with the most areas."""
        # macOS adds a hidden twin of each file.
        names = [name for name in self._entries if not PurePosixPath(name).name.startswith("._")]
        shapefiles, *others = ([name for name in names if name.lower().endswith(ending)] for ending in _ENDINGS)
        with_areas = [name for name in shapefiles if holds_polygons(self._unpack(name, HEADER_LENGTH))]
        sizes = {name.lower(): entry.file_size for name, entry in self._entries.items()}
        # An index has eight bytes for each shape.
        with_areas.sort(key=lambda name: -sizes.get(name.lower().removesuffix(".shp") + ".shx", 0))
        by_size = [name for kind in others for name in sorted(kind, key=lambda name: -sizes[name.lower()])]
        return [*with_areas, *by_size] or shapefiles

    def find(self, name: str) -> str | None:
        """Return the archive's own spelling of a name, which may be in another letter case."""
        return next((own for own in self._entries if own.lower() == name.lower()), None)

    def read(self, name: str) -> bytes:
        """Unpack one file. One that is too large is refused before any of it is unpacked."""
        size = self._entries[name].file_size
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise too_large(self.path)
        return self._unpack(name, size + 1)

    def _unpack(self, name: str, most_bytes: int) -> bytes:
        entry = self._entries[name]
        if entry.flag_bits & _HAS_PASSWORD or entry.compress_type not in _SAFE_METHODS:
            problem = _("{file}: it has a password or an unusual packing. Unpack it first.", file=self.path)
            raise RefusalError(problem)
        with self._refusing_damage(), self._zip.open(entry) as stream:
            return stream.read(most_bytes)

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
            raise not_a_map(self.path, _("a damaged archive")) from None


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Return a file's name. One that is not marked as UTF-8 either is that all the same, or is from Russian Windows."""
    name = entry.filename.replace("\\", "/")
    if entry.flag_bits & _NAME_IS_UTF8:
        return name
    written = name.encode("cp437", "replace")
    try:
        return written.decode()
    except UnicodeDecodeError:
        return written.decode("cp866")


class _Member(SourceFile):
    """A file in an archive. Its companions are looked for there, and never on the disk."""

    def __init__(self, archive: _Archive, name: str) -> None:
        # The path is only for messages.
        super().__init__(Path(f"{archive.path}/{PurePosixPath(name).name}"), archive.read(name))
        self._archive = archive
        self._stem = name.rpartition(".")[0]

    def companion(self, suffix: str) -> bytes | None:
        name = self._archive.find(self._stem + suffix)
        return None if name is None else self._archive.read(name)
