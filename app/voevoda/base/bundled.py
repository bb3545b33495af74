"""Passes on names that are defined elsewhere."""

from voevoda.base.paths import bundled as bundled
from voevoda.base.paths import bundled_maps as bundled_maps
