"""Makes a map of another program's file. docs/maps.md says what is understood, and the limits."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.maps.edit.seas import MOST_SEAS, add_sea
from voevoda.maps.formats.archive import ArchiveFormat
from voevoda.maps.formats.assign_attributes import assign_attributes
from voevoda.maps.formats.azgaar import AzgaarFormat
from voevoda.maps.formats.build_mesh import build_mesh
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.default_choices import with_defaults
from voevoda.maps.formats.geojson import GeoJsonFormat
from voevoda.maps.formats.kml import KmlFormat
from voevoda.maps.formats.map_file import VoevodaFormat
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.picture_format import PictureFormat
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.formats.routes import offer_fords
from voevoda.maps.formats.shapefile_format import ShapefileFormat
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.formats.steering import Steering
from voevoda.maps.formats.svg_format import SvgFormat
from voevoda.maps.formats.tidy_names import offer_tidy_names
from voevoda.maps.formats.topojson import TopoJsonFormat
from voevoda.maps.formats.triplea import TripleAFormat
from voevoda.maps.formats.unknown_file import describe_unknown_file, refusal_of
from voevoda.maps.model.editable_map import EditableMap

if TYPE_CHECKING:
    from voevoda.maps.formats.tracing.tracer import Tracer

# The first that can read a file gets it, so a special kind of JSON must stand before GeoJSON, which takes any.
FORMATS: tuple[type[MapFormat], ...] = (
    PictureFormat,
    ArchiveFormat,
    ShapefileFormat,
    KmlFormat,
    SvgFormat,
    TripleAFormat,
    TopoJsonFormat,
    AzgaarFormat,
    VoevodaFormat,
    GeoJsonFormat,
)

MOST_TOLERANCE = 50.0


class ImportResult(NamedTuple):
    """An imported map, with what the master needs in order to choose otherwise."""

    editable_map: EditableMap
    choices: ImportChoices  # as they were settled
    field_samples: dict[str, str]  # each with a sample
    layers: list[str]
    warnings: list[str]


class MapImporter:
    """Imports one file. A second run with other choices repeats only the work that depends on them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._formats = [format_class() for format_class in FORMATS]
        # Each of these is keyed by the choices that it depends on.
        self._contents: dict[object, FileContents] = {}
        self._last_mesh: dict[object, EditableMap] = {}

    @cached_property
    def _file(self) -> SourceFile:
        return SourceFile(self.path)

    @cached_property
    def _format(self) -> MapFormat:
        for map_format in self._formats:
            if map_format.can_read(self._file):
                return map_format
        raise refusal_of(self._file, describe_unknown_file(self._file))

    def tracer(self) -> "Tracer | None":
        """Return what traces the file, if it is a picture."""
        return self._format.tracer_of(self._file) if isinstance(self._format, PictureFormat) else None

    def run(self, choices: ImportChoices) -> ImportResult:
        """Make a map of the file."""
        _check_choices(choices)
        asked_key = choices.layer, choices.lonlat, choices.steering
        with progress.stage(0, 0.35):
            contents = self._contents.get(asked_key) or self._read(choices)
        if isinstance(contents, EditableMap):
            return ImportResult(_with_sea(contents, choices), choices, field_samples={}, layers=[], warnings=[])

        choices = with_defaults(choices, contents, self.path)
        if isinstance(self._format, PictureFormat):  # it may be steered hundreds of times
            self._contents.clear()
        settled_key = choices.layer, choices.lonlat, choices.steering
        self._contents[asked_key] = self._contents[settled_key] = contents
        mesh_key = settled_key, choices.tolerance
        with progress.stage(0.35, 0.85):
            world = self._last_mesh.get(mesh_key) or build_mesh(contents, choices.tolerance)
        self._last_mesh = {mesh_key: world}

        world, choices = offer_fords(world, contents, choices)
        warnings = [*contents.warnings, *_mesh_warnings(contents, world, choices)]
        regions = {code: contents.regions[int(code)] for code in world.sectors}
        world = assign_attributes(world, regions, choices)
        world, choices = offer_tidy_names(world, choices)
        progress.report(0.95)
        return ImportResult(_with_sea(world, choices), choices, contents.field_samples(), contents.layers, warnings)

    def _read(self, choices: ImportChoices) -> FileContents | EditableMap:
        if choices.layer and not self._format.has_layers:
            raise RefusalError(_("{file}: only an SVG drawing has layers, as do TopoJSON and a ZIP.", file=self.path))
        if choices.steering != Steering() and not isinstance(self._format, PictureFormat):
            raise RefusalError(_("{file}: pins are only for a picture.", file=self.path))
        return self._format.read(self._file, choices)


def _check_choices(choices: ImportChoices) -> None:
    if not 0 <= choices.tolerance <= MOST_TOLERANCE:
        raise RefusalError(_("The tolerance is a percentage from 0 to {limit}.", limit=round(MOST_TOLERANCE)))
    if not 0 <= choices.seas <= MOST_SEAS:
        raise RefusalError(_("A sea has up to {limit} sectors.", limit=MOST_SEAS))


def _mesh_warnings(contents: FileContents, world: EditableMap, choices: ImportChoices) -> Iterator[str]:
    """Warn of regions that the mesh has lost, and of a map that has too few links to be in one piece."""
    lost = [region for index, region in enumerate(contents.regions) if str(index) not in world.sectors]
    if lost:
        warning = ngettext(
            "{n} region lies under others, and is left out.",
            "{n} regions lie under others, and are left out.",
            len(lost),
        )
        names = (region.fields.get(choices.name_field or "") for region in lost)
        listed_names = ", ".join(name for name in names if name)
        yield f"{warning} ({excerpt(listed_names, 200)})" if listed_names else warning
    if len(world.links) < len(world.sectors) - 1 and not choices.tolerance:
        yield _("If neighbours that are drawn apart have no link, raise the tolerance: 10% usually finds them.")


def _with_sea(world: EditableMap, choices: ImportChoices) -> EditableMap:
    if choices.seas:
        world, _new_codes = add_sea(world, choices.seas)
    return world
