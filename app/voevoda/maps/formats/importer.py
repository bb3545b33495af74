"""Makes a map of another program's file. docs/maps.md says what is understood, and the limits."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.files import decode, read_bytes
from voevoda.base.language import _, ngettext
from voevoda.maps.analysis.checks import unlink
from voevoda.maps.edit.border_points import without_short_borders
from voevoda.maps.edit.seas import MOST_SEAS, add_sea
from voevoda.maps.formats import azgaar, merge_regions, projection
from voevoda.maps.formats.assign_attributes import dress, settled
from voevoda.maps.formats.geojson import as_one_document, read_geojson
from voevoda.maps.formats.map_file import is_own, parse_json, plan_from
from voevoda.maps.formats.regions import MOST_TOLERANCE, WHOLE, Choices, Survey, no_map
from voevoda.maps.formats.sniff import kind_of, unpacked
from voevoda.maps.formats.xml_tree import read_xml
from voevoda.maps.model.board import Sector, border
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import COUNTY_SIZE, LARGEST_MAP_FILE, Backdrop
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import extent_of, mended, usual_size, warped

if TYPE_CHECKING:
    from voevoda.maps.formats.svg_shapes import Drawing

__all__ = ["MOST_TOLERANCE", "WHOLE", "Choices", "Import", "Imported"]


class Imported(NamedTuple):
    plan: Plan
    choices: Choices  # as they were settled
    fields: dict[str, str]  # each with a sample
    layers: list[str]
    remarks: list[str]


class Import:
    """One file. A second run with other choices repeats only the work that depends on them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._drawing: Drawing | None = None
        self._surveys: dict[object, Survey | Plan] = {}
        self._knitted: dict[object, Plan] = {}

    def run(self, choices: Choices) -> Imported:
        if not 0 <= choices.tolerance <= MOST_TOLERANCE:
            raise RefusalError(_("The tolerance is a percentage from 0 to {limit}.", limit=round(MOST_TOLERANCE)))
        if not 0 <= choices.seas <= MOST_SEAS:
            raise RefusalError(_("A sea has up to {limit} sectors.", limit=MOST_SEAS))
        key = (choices.layer, choices.lonlat)
        with progress.stage(0, 0.35):
            survey = self._surveys.get(key) or self._survey(choices)
        if isinstance(survey, Plan):
            return Imported(_with_sea(survey, choices), choices, {}, [], [])
        choices = settled(choices, survey, self.path)
        self._surveys[key] = self._surveys[choices.layer, choices.lonlat] = survey
        shaping = (choices.layer, choices.lonlat, choices.tolerance)
        with progress.stage(0.35, 0.85):
            plan = self._knitted.get(shaping) or _knitted(survey, choices.tolerance)
        self._knitted = {shaping: plan}
        remarks = [*survey.remarks, *_remarks(survey, plan, choices)]
        plan = dress(plan, {code: survey.regions[int(code)] for code in plan.sectors}, choices)
        progress.report(0.95)
        return Imported(_with_sea(plan, choices), choices, survey.fields, survey.layers, remarks)

    def _survey(self, choices: Choices) -> Survey | Plan:
        path = self.path
        data = unpacked(read_bytes(path, LARGEST_MAP_FILE), path)
        kind = kind_of(data, path)
        if kind == "xml":
            return self._survey_drawing(data, choices.layer)
        if choices.layer:
            raise RefusalError(_("{file}: only an SVG drawing has layers.", file=path))
        if kind == "picture":
            from voevoda.maps.formats.pictures import open_picture
            from voevoda.maps.formats.raster import read_raster  # each kind's library is slow to load

            return read_raster(open_picture(data, path), path, lossy=data.startswith(b"\xff\xd8"))
        document = parse_json(as_one_document(decode(data, path)), path)
        if azgaar.is_azgaar(document):
            return azgaar.read_azgaar(document, path)
        if is_own(document):
            return plan_from(document, path, lenient=True)
        return read_geojson(document, path, choices.lonlat)

    def _survey_drawing(self, data: bytes, layer: str | None) -> Survey:
        from voevoda.maps.formats.svg import read_svg
        from voevoda.maps.formats.svg_shapes import Drawing

        if self._drawing is None:
            root = read_xml(data, self.path)
            if root.tag != "svg":
                raise no_map(self.path, _("XML that begins with <{tag}>", tag=excerpt(root.tag, 30)))
            with progress.stage(0, 0.7):
                self._drawing = Drawing(root, self.path)
        with progress.stage(0.7, 1):
            return read_svg(self._drawing, self.path, layer)


def _remarks(survey: Survey, plan: Plan, choices: Choices) -> Iterator[str]:
    if lost := [region for number, region in enumerate(survey.regions) if str(number) not in plan.sectors]:
        names = ", ".join(filter(None, (region.fields.get(choices.name_field or "") for region in lost)))
        told = ngettext(
            "{n} region lies under others, and is left out.",
            "{n} regions lie under others, and are left out.",
            len(lost),
        )
        yield f"{told} ({excerpt(names, 200)})" if names else told
    if len(plan.links) < len(plan.sectors) - 1 and not choices.tolerance:
        yield _("If neighbours that are drawn apart have no link, raise the tolerance: 10% usually finds them.")


def _with_sea(plan: Plan, choices: Choices) -> Plan:
    return add_sea(plan, choices.seas)[0] if choices.seas else plan


def _knitted(survey: Survey, tolerance: float) -> Plan:
    """Each sector's code is its region's place in the survey."""
    numbers = [number for number, region in enumerate(survey.regions) if region.shape.area]
    shapes = [survey.regions[number].shape for number in numbers]
    west, south, east, north = extent_of(shapes)
    scale, apart = COUNTY_SIZE / usual_size(shapes), tolerance / 100 * COUNTY_SIZE
    scaled = shapely.transform(shapes, lambda points: np.round((points - (west, south)) * scale, 6))
    shapes = [mended(shape) for shape in scaled]
    with progress.stage(0, 0.35):
        pairs = merge_regions.neighbours(shapes, apart)
    with progress.stage(0.35, 0.8):
        shapes = merge_regions.knit(shapes, apart)
    codes = [str(number) for number, shape in zip(numbers, shapes, strict=True) if shape.area]
    shapes = [shape for shape in shapes if shape.area]
    bend = survey.latitudes and projection.conic(*survey.latitudes, (east - west) * scale, (north - south) * scale)
    shapes = (bend and warped(shapes, bend)) or warped(shapes, lambda points: points) or shapes
    progress.report(0.9)
    plan = Plan({code: Sector(code) for code in codes}, mesh=Mesh(dict(zip(codes, shapes, strict=True))))
    ends = ((str(numbers[one]), str(numbers[other])) for one, other in pairs)
    wanted = {border(one, other) for one, other in ends if one in plan.sectors and other in plan.sectors}
    if survey.blur:
        linked = plan.links
        plan = without_short_borders(plan, 2 * survey.blur * scale)
        wanted -= linked - plan.links
    # Knitting may make a short border of a corner, or lose one that was there.
    for link in plan.links - wanted:
        if link in plan.mesh.borders and plan.mesh.borders[link].length < 8 * merge_regions.NEAR + 2 * apart:
            plan = unlink(plan, link)
    if picture := survey.backdrop:
        left, bottom, right, top = (np.subtract(picture.extent, (west, south, west, south)) * scale).tolist()
        plan = replace(plan, backdrop=Backdrop(picture.data, (left, bottom, right, top)))
    return replace(plan, fords=frozenset(wanted - plan.mesh.borders.keys()))
