"""Turns shapely's shapes into Qt's paths. They are scaled, and y is turned to grow downwards."""

import struct
from collections.abc import Iterable

import numpy as np
import shapely
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.shapes import Points, lines_of, polygons_of

# How Qt streams a path: a count, the elements, where the last subpath starts, and the fill rule.
_ELEMENT = np.dtype([("kind", ">i4"), ("x", ">f8"), ("y", ">f8")])
_MOVE_TO = 0
_LINE_TO = 1
_ODD_EVEN_FILL = 0


def _path_through(lines: Iterable[Points], factor: float) -> QPainterPath:
    """Make a path by reading it from a stream, which is ten times quicker than adding the points one by one."""
    path = QPainterPath()
    subpaths = [line for line in lines if len(line) > 1]
    if not subpaths:
        return path
    points = (np.concatenate(subpaths) * (factor, -factor)).round(2)
    starts = np.cumsum([0, *map(len, subpaths[:-1])])
    elements = np.empty(len(points), _ELEMENT)
    elements["x"], elements["y"] = points.T
    elements["kind"] = _LINE_TO
    elements["kind"][starts] = _MOVE_TO
    head = struct.pack(">i", len(points))
    tail = struct.pack(">ii", starts[-1], _ODD_EVEN_FILL)
    data = QByteArray(head + elements.tobytes() + tail)  # the stream does not keep it alive
    QDataStream(data) >> path
    return path


def area_path(geometry: BaseGeometry, factor: float) -> QPainterPath:
    """Return the path of a shape's polygons, with their holes."""
    polygons = polygons_of(geometry)
    if not polygons:
        return QPainterPath()
    if len(polygons) == 1 and not shapely.get_num_interior_rings(polygons[0]):  # the usual case, and a quicker way
        return _path_through([shapely.get_coordinates(geometry)], factor)
    return _path_through(map(shapely.get_coordinates, shapely.get_rings(polygons)), factor)


def line_path(geometry: BaseGeometry, factor: float) -> QPainterPath:
    """Return the path of a shape's lines."""
    return _path_through(map(shapely.get_coordinates, lines_of(geometry)), factor)
