"""What the master may choose about an import."""

from typing import NamedTuple

from voevoda.maps.formats.steering import Steering

WHOLE_DRAWING = "*"  # the layer that is the whole drawing


class ImportChoices(NamedTuple):
    """The options of one import. None leaves a choice to the program, and an empty field's name means no field."""

    name_field: str | None = None
    province_field: str | None = None
    layer: str | None = None
    tolerance: float = 0  # regions this far apart are neighbours; it is a percentage of the median region's size
    lonlat: bool | None = None  # whether the coordinates are longitude and latitude
    blue_is_sea: bool | None = None
    seas: int = 0  # sectors of sea to put around the land
    steering: Steering = Steering()  # only for a picture
    routes_are_fords: bool | None = None  # once settled, it is None if the file has no routes
    tidy_names: bool | None = None  # once settled, it is None if the names are tidy already
