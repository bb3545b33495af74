"""Loads the libraries that the map editor needs. They take a second or so, which the start does without."""

from importlib import import_module

from voevoda.base import progress

_SLOW_TO_LOAD = ("shapely", "networkx", "scipy.sparse", "scipy.linalg", "scipy.spatial", "scipy.ndimage")


def load_libraries() -> None:
    """Import them one by one, so that the progress can be shown."""
    for library in progress.track(_SLOW_TO_LOAD):
        import_module(library)
