"""Reads polygons.txt of a TripleA map, in which a line is a territory: `Name < (x,y) (x,y) … > < … >`."""

import re
from collections import defaultdict

import numpy as np
import shapely

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.reading import decode_text
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.features import contents_of
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents, Region, check_point_count, check_region_count
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.model.shapes import Points, pairs_within, valid_area

_POINT = r"\(\s*(-?\d{1,9}(?:\.\d+)?)\s*,\s*(-?\d{1,9}(?:\.\d+)?)\s*\)"
_SEA_NAME = re.compile(r"\bsea[ _]?zone|^SZ[ _]?\d", re.IGNORECASE)
_THICKEST_BORDER = 4  # pixels
_LEAST_SIZE_IN_BORDERS = 5  # smaller territories were not traced from a picture


class TripleAFormat(MapFormat):
    """The outlines of a TripleA map's territories, in pixels from the top left."""

    def can_read(self, file: SourceFile) -> bool:
        return re.match(r'[^<>{\["\n][^<>\n]*<\s*' + _POINT, (file.opening_text or "").lstrip()) is not None

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        features = [
            {"properties": {"name": name}, "geometry": {"type": "MultiPolygon", "coordinates": polygons}}
            for name, polygons in _read_territories(file).items()
        ]
        with progress.stage(0.3, 1):
            contents = contents_of(features, file.path, lonlat=False)
        contents.lonlat = None
        for region in contents.regions:
            region.sea = _SEA_NAME.search(region.fields["name"]) is not None
        _cut_land_out_of_seas(contents.regions)
        _grow_over_borders([region for region in contents.regions if region.shape.area])
        return contents


def _read_territories(file: SourceFile) -> dict[str, list[list[Points]]]:
    text = decode_text(file.data, file.path)
    check_point_count(text.count(",") - text.count("\n"), file.path)  # a name may have a comma too
    territories: dict[str, list[list[Points]]] = defaultdict(list)
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        name, *outlines = line.split("<")
        rings = [re.findall(_POINT, outline) for outline in outlines]
        is_whole = all(len(ring) == outline.count("(") for ring, outline in zip(rings, outlines, strict=True))
        if not (name.strip() and outlines and is_whole and line.rstrip().endswith(">")):
            problem = _("{file}, line {line}: this is not a name and its outlines.", file=file.path, line=number)
            raise RefusalError(problem)
        territories[name.strip()] += [[np.array(ring, dtype=float) * (1, -1)] for ring in rings if ring]
        check_region_count(len(territories), file.path)
    return territories


def _cut_land_out_of_seas(regions: list[Region]) -> None:
    """Let land win wherever it overlaps a sea zone, as TripleA does: an island may lie across several."""
    land = shapely.STRtree([region.shape for region in regions if not region.sea])
    for region in regions:
        if region.sea:
            overlapping = land.geometries[land.query(region.shape, "overlaps")]
            region.shape = valid_area(region.shape.difference(shapely.union_all(overlapping)))


def _grow_over_borders(regions: list[Region]) -> None:
    """Give each territory its half of the black lines, on a map whose outlines were traced inside them."""
    shapes = [region.shape for region in regions]
    gaps = [shapes[first].distance(shapes[second]) for first, second in pairs_within(shapes, _THICKEST_BORDER)]
    # As many as half of the pairs may only meet at a corner, where the gap is wider.
    usual_gap = float(np.quantile(gaps, 0.25)) if gaps else 0
    if usual_gap and np.median(shapely.area(shapes)) > (_LEAST_SIZE_IN_BORDERS * usual_gap) ** 2:
        for region in regions:
            region.shape = valid_area(region.shape.buffer(usual_gap / 2, join_style="mitre", mitre_limit=2))
