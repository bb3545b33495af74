"""Finds the regions that are drawn on top of others, and cuts them out of those."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.formats.regions import Region
from voevoda.maps.model.shapes import valid_area

_LEAST_OVERLAP = 0.7  # the share of a guest that must lie on its host
_TWIN_SHARE = 0.9
_LEAST_REMAINDER = 0.03  # a host with a smaller share left was only an outline around its guests


def find_hosts(shapes: Sequence[BaseGeometry], ignored: Container[int] = ()) -> dict[int, int]:
    """Return, for each shape that lies mostly on a larger one, the smallest such host. Both are given by index."""
    hosts: dict[int, int] = {}
    areas = shapely.area(shapes).tolist()
    hits = shapely.STRtree(shapes).query(shapely.point_on_surface(shapes), "intersects").T.tolist()
    for guest, host in hits:
        if guest in ignored or host in ignored:
            continue
        # Of two with the same area, the later one is the guest.
        is_smaller = (areas[guest], -guest) < (areas[host], -host)
        if is_smaller and shapes[guest].intersection(shapes[host]).area > _LEAST_OVERLAP * areas[guest]:
            hosts[guest] = min(host, hosts.get(guest, host), key=lambda index: areas[index])
    return hosts


def is_twin(guest: BaseGeometry, host: BaseGeometry) -> bool:
    """Return whether a guest covers so much of its host that it is the same region, drawn again."""
    return bool(guest.area > _TWIN_SHARE * host.area)


def cut_out_guests(regions: Sequence[Region], hosts: Mapping[int, int]) -> None:
    """Make a hole in each host for its guests. A twin, or an outline around its own regions, is left empty."""
    original_shapes = [region.shape for region in regions]
    guests_of = defaultdict(list)
    for guest, host in hosts.items():
        if is_twin(original_shapes[guest], original_shapes[host]):
            regions[guest].shape = shapely.Polygon()
        else:
            guests_of[host].append(original_shapes[guest])
    for host, guests in guests_of.items():
        remainder = valid_area(regions[host].shape.difference(shapely.union_all(guests)))
        is_region = remainder.area >= _LEAST_REMAINDER * original_shapes[host].area
        regions[host].shape = remainder if is_region else shapely.Polygon()
