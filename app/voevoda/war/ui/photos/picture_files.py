"""Tells pictures of tick cards from the other files that the desk takes."""

from pathlib import Path

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".pdf", ".webp", ".tif", ".tiff", ".bmp")


def is_picture(path: Path) -> bool:
    """Return whether a file's name is that of a photograph or a scan."""
    return path.suffix.lower() in PICTURE_SUFFIXES
