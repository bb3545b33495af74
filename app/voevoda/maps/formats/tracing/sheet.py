"""The part of a picture that is the map, straightened."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from PIL import Image

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.pictures import make_backdrop, on_white
from voevoda.maps.formats.tracing.arrays import Pixels
from voevoda.maps.model.geometry import Point

WORKING_SIDE = 1600  # a longer picture is traced at this size

_SHORTEST_SIDE = 16  # pixels, of a cropped part


class Sheet:
    """What is between four corners of a picture, as a rectangle."""

    def __init__(self, source: Image.Image, corners: Sequence[Point] | None) -> None:
        self.source = source
        self.corners = tuple(corners or whole_of(source))
        self.is_whole = self.corners == whole_of(source)
        points = np.array(self.corners, np.float32)
        sides = np.linalg.norm(points - np.roll(points, -1, axis=0), axis=1)
        is_sound = cv2.isContourConvex(points) and cv2.contourArea(points, oriented=True) > 0
        if not self.is_whole and (not is_sound or sides.min() < _SHORTEST_SIDE):
            raise RefusalError(_("The four corners must go round the map, and not cross."))
        self.size = round(float(sides[0] + sides[2]) / 2), round(float(sides[1] + sides[3]) / 2)
        self.scale = min(1, WORKING_SIDE / max(self.size))  # from its own pixels to the working ones
        rectangle = np.array([(0, 0), (self.size[0], 0), self.size, (0, self.size[1])], np.float32)
        self._straightening = cv2.getPerspectiveTransform(points, rectangle)

    @cached_property
    def picture(self) -> Image.Image:
        """It at full size, as RGBA."""
        if self.is_whole:
            return self.source
        flat = cv2.warpPerspective(
            np.asarray(self.source), self._straightening, self.size, borderMode=cv2.BORDER_REPLICATE
        )
        return Image.fromarray(flat)

    @cached_property
    def pixels(self) -> Pixels:
        """It at the working size, as RGB."""
        size = [max(1, round(length * self.scale)) for length in self.size]
        small = cv2.resize(np.asarray(self.picture), size, interpolation=cv2.INTER_AREA)
        return np.asarray(on_white(Image.fromarray(small)))

    @cached_property
    def stored(self) -> bytes:
        """It as the file that a map keeps."""
        return make_backdrop(self.picture, (0, 0, 1, 1)).data

    def share_of(self, point: Point) -> Point:
        """Return how far across and down the sheet a point of the source is. It is from 0 to 1 if it is on it."""
        x, y = cv2.perspectiveTransform(np.array([[point]], np.float64), self._straightening)[0, 0].tolist()
        return x / self.size[0], y / self.size[1]

    def holds(self, point: Point) -> bool:
        return all(-1e-6 <= share <= 1 + 1e-6 for share in self.share_of(point))

    def index_in(self, image: Pixels, point: Point) -> tuple[int, int]:
        """Return the row and the column that are nearest to a point of the source, in any image of the sheet."""
        height, width = image.shape[:2]
        across, down = self.share_of(point)
        return min(max(math.floor(down * height), 0), height - 1), min(max(math.floor(across * width), 0), width - 1)


def whole_of(picture: Image.Image) -> tuple[Point, ...]:
    """Return a picture's own corners."""
    return (0, 0), (picture.width, 0), (picture.width, picture.height), (0, picture.height)
