"""Turns shapes into Qt's paths."""

import struct
from collections.abc import Iterable

import numpy as np
import shapely
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.shapes import Points, lines_of, polygons_of

# How Qt streams a path's element. Reading a stream is ten times quicker than adding the points one by one.
_ELEMENT = np.dtype([("draws", ">i4"), ("x", ">f8"), ("y", ">f8")])


def _path(lines: Iterable[Points], factor: float) -> QPainterPath:
    path, runs = QPainterPath(), [line for line in lines if len(line) > 1]
    if runs:
        points = (np.concatenate(runs) * (factor, -factor)).round(2)
        starts = np.cumsum([0, *map(len, runs[:-1])])
        elements = np.ones(len(points), _ELEMENT)
        elements["x"], elements["y"] = points.T
        elements["draws"][starts] = 0
        data = QByteArray(struct.pack(">i", len(points)) + elements.tobytes() + struct.pack(">ii", starts[-1], 0))
        QDataStream(data) >> path
    return path


def area_path(geometry: BaseGeometry, factor: float) -> QPainterPath:
    """Scaled, and with y turned downwards."""
    pieces = polygons_of(geometry)
    if len(pieces) == 1 and not shapely.get_num_interior_rings(pieces[0]):
        return _path([shapely.get_coordinates(geometry)], factor)
    return _path(map(shapely.get_coordinates, shapely.get_rings(pieces) if pieces else ()), factor)


def line_path(geometry: BaseGeometry, factor: float) -> QPainterPath:
    return _path(map(shapely.get_coordinates, lines_of(geometry)), factor)
