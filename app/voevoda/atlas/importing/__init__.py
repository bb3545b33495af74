"""Makes a map of another program's file. docs/maps.md says what is understood, and the limits."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from voevoda.atlas.chart import COUNTY_SIZE, LARGEST_MAP_FILE, Backdrop
from voevoda.atlas.checks import unlink
from voevoda.atlas.geometry import extent_of, mended, usual_size, warped
from voevoda.atlas.importing import azgaar, globe, knit
from voevoda.atlas.importing.dress import dress, settled
from voevoda.atlas.importing.geojson import as_one_document, read_geojson
from voevoda.atlas.importing.sniff import kind_of, unpacked
from voevoda.atlas.importing.survey import MOST_TOLERANCE, WHOLE, Choices, Survey, no_map
from voevoda.atlas.importing.xml_tree import read_xml
from voevoda.atlas.map_file import is_own, parse_json, plan_from
from voevoda.atlas.mesh import Mesh
from voevoda.atlas.plan import Plan
from voevoda.atlas.points import without_short_borders
from voevoda.atlas.progress import Progress, silent, stage
from voevoda.atlas.seas import MOST_SEAS, add_sea
from voevoda.game.board import Sector, border
from voevoda.game.refusal import RefusalError, excerpt
from voevoda.game.text import decode, read_bytes
from voevoda.language import _, ngettext

if TYPE_CHECKING:
    from voevoda.atlas.importing.svg_shapes import Drawing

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

    def run(self, choices: Choices, progress: Progress = silent) -> Imported:
        if not 0 <= choices.tolerance <= MOST_TOLERANCE:
            raise RefusalError(_("The tolerance is a percentage from 0 to {limit}.", limit=round(MOST_TOLERANCE)))
        if not 0 <= choices.seas <= MOST_SEAS:
            raise RefusalError(_("A sea has up to {limit} sectors.", limit=MOST_SEAS))
        key = (choices.layer, choices.lonlat)
        survey = self._surveys.get(key) or self._survey(choices, stage(progress, 0, 0.35))
        if isinstance(survey, Plan):
            return Imported(_with_sea(survey, choices), choices, {}, [], [])
        choices = settled(choices, survey, self.path)
        self._surveys[key] = self._surveys[choices.layer, choices.lonlat] = survey
        shaping = (choices.layer, choices.lonlat, choices.tolerance)
        plan = self._knitted.get(shaping) or _knitted(survey, choices.tolerance, stage(progress, 0.35, 0.85))
        self._knitted = {shaping: plan}
        remarks = [*survey.remarks, *_remarks(survey, plan, choices)]
        plan = dress(plan, {code: survey.regions[int(code)] for code in plan.sectors}, choices)
        progress(0.95)
        return Imported(_with_sea(plan, choices), choices, survey.fields, survey.layers, remarks)

    def _survey(self, choices: Choices, progress: Progress) -> Survey | Plan:
        path = self.path
        data = unpacked(read_bytes(path, LARGEST_MAP_FILE), path)
        kind = kind_of(data, path)
        if kind == "xml":
            return self._survey_drawing(data, choices.layer, progress)
        if choices.layer:
            raise RefusalError(_("{file}: only an SVG drawing has layers.", file=path))
        if kind == "picture":
            from voevoda.atlas.importing.raster import read_raster  # each kind's library is slow to load
            from voevoda.atlas.pictures import open_picture

            return read_raster(open_picture(data, path), path, progress, lossy=data.startswith(b"\xff\xd8"))
        document = parse_json(as_one_document(decode(data, path)), path)
        if azgaar.is_azgaar(document):
            return azgaar.read_azgaar(document, path, progress)
        if is_own(document):
            return plan_from(document, path, lenient=True)
        return read_geojson(document, path, choices.lonlat, progress)

    def _survey_drawing(self, data: bytes, layer: str | None, progress: Progress) -> Survey:
        from voevoda.atlas.importing.svg import read_svg
        from voevoda.atlas.importing.svg_shapes import Drawing

        if self._drawing is None:
            root = read_xml(data, self.path)
            if root.tag != "svg":
                raise no_map(self.path, _("XML that begins with <{tag}>", tag=excerpt(root.tag, 30)))
            self._drawing = Drawing(root, self.path, stage(progress, 0, 0.7))
        return read_svg(self._drawing, self.path, layer, stage(progress, 0.7, 1))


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


def _knitted(survey: Survey, tolerance: float, progress: Progress) -> Plan:
    """Each sector's code is its region's place in the survey."""
    numbers = [number for number, region in enumerate(survey.regions) if region.shape.area]
    shapes = [survey.regions[number].shape for number in numbers]
    west, south, east, north = extent_of(shapes)
    scale, apart = COUNTY_SIZE / usual_size(shapes), tolerance / 100 * COUNTY_SIZE
    scaled = shapely.transform(shapes, lambda points: np.round((points - (west, south)) * scale, 6))
    shapes = [mended(shape) for shape in scaled]
    pairs = knit.neighbours(shapes, apart, stage(progress, 0, 0.35))
    shapes = knit.knit(shapes, apart, stage(progress, 0.35, 0.8))
    codes = [str(number) for number, shape in zip(numbers, shapes, strict=True) if shape.area]
    shapes = [shape for shape in shapes if shape.area]
    bend = survey.latitudes and globe.conic(*survey.latitudes, (east - west) * scale, (north - south) * scale)
    shapes = (bend and warped(shapes, bend)) or warped(shapes, lambda points: points) or shapes
    progress(0.9)
    plan = Plan({code: Sector(code) for code in codes}, mesh=Mesh(dict(zip(codes, shapes, strict=True))))
    ends = ((str(numbers[one]), str(numbers[other])) for one, other in pairs)
    wanted = {border(one, other) for one, other in ends if one in plan.sectors and other in plan.sectors}
    if survey.blur:
        linked = plan.links
        plan = without_short_borders(plan, 2 * survey.blur * scale)
        wanted -= linked - plan.links
    # Knitting may make a short border of a corner, or lose one that was there.
    for link in plan.links - wanted:
        if link in plan.mesh.borders and plan.mesh.borders[link].length < 8 * knit.NEAR + 2 * apart:
            plan = unlink(plan, link)
    if picture := survey.backdrop:
        left, bottom, right, top = (np.subtract(picture.extent, (west, south, west, south)) * scale).tolist()
        plan = replace(plan, backdrop=Backdrop(picture.data, (left, bottom, right, top)))
    return replace(plan, fords=frozenset(wanted - plan.mesh.borders.keys()))
