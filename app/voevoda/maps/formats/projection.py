"""Longitude and latitude, laid flat."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from voevoda.maps.model.shapes import Points

Polygons = Sequence[Sequence[Points]]


def is_lonlat(polygons: Polygons, document: object, chosen: bool | None) -> bool:
    points = np.concatenate([rings[0] for rings in polygons])
    if (abs(points) > (360.001, 90.001)).any():
        return False
    if chosen is not None:
        return chosen
    crs = str(document.get("crs") or "") if isinstance(document, dict) else ""
    if crs:
        return any(name in crs for name in ("CRS84", "4326", "4269", "4258"))
    # A drawing on squared paper has whole numbers, or begins at nought.
    return bool((points != points.round()).any() and points.min(axis=0).any()) or bool(abs(points[:, 0]).max() == 180)


def _unwrap(longitudes: Points) -> None:
    """A step from 180° to -180° crosses that line, unless the ring truly goes round the globe."""
    jumps = np.diff(longitudes)
    for widest in (360.01, 359.99):
        turns = np.cumsum(np.where((abs(jumps) > 180) & (abs(jumps) < widest), -np.sign(jumps), 0))
        if not turns[-1] and np.ptp(longitudes[1:] + 360 * turns) > 1e-6:
            longitudes[1:] += 360 * turns
            return


def flatten(polygons: Polygons) -> tuple[float, float]:
    """Cut the globe where there is no land, and narrow the degrees of longitude. The rings are changed in place."""
    for rings in polygons:
        for ring in rings:
            _unwrap(ring[:, 0])
            ring[:, 0] += 360 * round((rings[0][:, 0].mean() - ring[:, 0].mean()) / 360)
    spans = sorted((rings[0][:, 0].min(), rings[0][:, 0].max()) for rings in polygons)
    reached, widest = spans[0][1], (spans[0][0] + 360 - max(east for _west, east in spans), -math.inf)
    for west, east in spans:
        widest, reached = max(widest, (west - reached, west) if west > reached else widest), max(reached, east)
    latitudes = np.concatenate([rings[0][:, 1] for rings in polygons])
    south, north = float(latitudes.min()), float(latitudes.max())
    for rings in polygons:
        shift = 360 * (rings[0][:, 0].min() < widest[1])
        for ring in rings:
            ring[:, 0] = (ring[:, 0] + shift) * _narrowing(south, north)
    return south, north


def _narrowing(south: float, north: float) -> float:
    return max(0.05, math.cos(math.radians((south + north) / 2)))


def conic(south: float, north: float, width: float, height: float) -> Callable[[Points], Points] | None:
    """Albers's projection, for a flattened map with its corner at the origin. None where it would not help."""
    unit = height / (north - south)  # to a degree of latitude
    degrees = width / unit / _narrowing(south, north)
    if north - south < 8 or degrees > 200 or abs(south + north) < 40:
        return None
    low, high = (math.radians(south + share * (north - south)) for share in (1 / 6, 5 / 6))
    cone = (math.sin(low) + math.sin(high)) / 2

    def project(points: Points) -> Points:
        angle = cone * np.radians((points[:, 0] / width - 0.5) * degrees)
        sine = np.sin(np.radians(south + points[:, 1] / unit))
        radius = np.sqrt(math.cos(low) ** 2 + 2 * cone * (math.sin(low) - sine)) / cone
        return np.stack([radius * np.sin(angle), -radius * np.cos(angle)], axis=1) * math.degrees(unit)

    return project
