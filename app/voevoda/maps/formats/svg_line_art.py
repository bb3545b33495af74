"""Finds the regions of a drawing that has only lines."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.formats.regions import Region
from voevoda.maps.model.shapes import extent_of, faces_between, lies_in

_LEAST_SHARE_ON_PAGE = 0.5  # with less of the lines on it, the artist has paid the page no heed


def regions_between_lines(lines: Sequence[BaseGeometry], page: BaseGeometry | None) -> list[Region]:
    """Return what lines shut in. The page's edge is one of them if any line runs out to it."""
    if not lines:
        return []
    widest_break = shapely.box(*extent_of(lines)).length / 400
    if page is not None and _run_off_the_page(lines, page, widest_break):
        faces = [face for face in _faces([*lines, page.boundary], widest_break) if lies_in(face, page)]
    else:
        faces = _faces(lines, widest_break)
    return [Region(face) for face in faces]


def _run_off_the_page(lines: Sequence[BaseGeometry], page: BaseGeometry, widest_break: float) -> bool:
    """Return whether some line ends at the page's edge or beyond it, and not at a frame that the artist has drawn."""
    if shapely.length(shapely.intersection(lines, page)).sum() < _LEAST_SHARE_ON_PAGE * shapely.length(lines).sum():
        return False
    ends = shapely.get_parts(shapely.boundary(lines))
    outer_ends = ends[~shapely.contains(page.buffer(-widest_break), ends)]
    closed_lines = shapely.GeometryCollection([line for line in lines if line.is_closed])
    return not shapely.dwithin(closed_lines, outer_ends, widest_break).all()


def _faces(lines: Sequence[BaseGeometry], widest_break: float) -> list[BaseGeometry]:
    faces = faces_between([*lines, *_bridges(lines, widest_break)])
    return [face for face in faces if face.area > widest_break**2]


def _bridges(lines: Sequence[BaseGeometry], widest_break: float) -> list[shapely.LineString]:
    """Return short lines that take each end that stops just short of another line on to it."""
    tree = shapely.STRtree(lines)
    bridges = []
    for line in lines:
        for end in shapely.get_parts(line.boundary):
            for index in tree.query(end, "dwithin", widest_break):
                if lines[index] is line:
                    continue
                gap = shapely.shortest_line(end, lines[index])
                if gap.length:
                    start, stop = shapely.get_coordinates(gap)
                    # It goes a little too far, so that it surely crosses the other line.
                    overshoot = (stop - start) / gap.length * widest_break / 100
                    bridges.append(shapely.LineString([start, stop + overshoot]))
    return bridges
