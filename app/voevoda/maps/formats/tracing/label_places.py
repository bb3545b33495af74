"""Finds where a sector's code can stand without covering the name that the artist has written."""

import cv2
import numpy as np
from scipy import ndimage

from voevoda.maps.formats.tracing.sketch import Sketch
from voevoda.maps.model.geometry import Point

_LEAST_LETTERING = 0.002  # of a region's area
_LEAST_ROOM = 0.35  # of the room that its middle has
_WIDTH_OF_A_LABEL = 2  # to its height


def places_clear_of_lettering(sketch: Sketch) -> dict[int, Point]:
    """Return a place, in the labels' pixels, for each county that has lettering and room beside it."""
    height, width = sketch.lettering.shape
    size = max(1, width // _WIDTH_OF_A_LABEL), height  # squeezed, so that a wide place counts for more than a tall one
    labels = np.asarray(cv2.resize(sketch.labels, size, interpolation=cv2.INTER_NEAREST), np.int32)
    is_lettered = cv2.resize(sketch.lettering.astype(np.float32), size, interpolation=cv2.INTER_AREA) > 0
    areas = np.bincount(labels.ravel())
    has_lettering = np.bincount(labels[is_lettered], minlength=len(areas)) > _LEAST_LETTERING * areas
    counties = [label for label in np.flatnonzero(has_lettering).tolist() if label and label not in sketch.seas]
    if not counties:
        return {}

    is_border = cv2.morphologyEx(labels.astype(np.float32), cv2.MORPH_GRADIENT, np.ones((3, 3))) > 0
    is_border[[0, -1]] = is_border[:, [0, -1]] = True
    is_inside = ~is_border
    room = cv2.distanceTransform(is_inside.view(np.uint8), cv2.DIST_L2, 3)
    clear_room = cv2.distanceTransform((is_inside & ~is_lettered).view(np.uint8), cv2.DIST_L2, 3)
    most_room = ndimage.maximum(room, labels, counties)
    best_places = np.array(ndimage.maximum_position(clear_room, labels, counties)).tolist()
    across = sketch.labels.shape[1] / size[0]
    down = sketch.labels.shape[0] / size[1]
    return {
        county: ((column + 0.5) * across, (row + 0.5) * down)
        for county, most, (row, column) in zip(counties, most_room, best_places, strict=True)
        if clear_room[row, column] >= _LEAST_ROOM * most > 0
    }
