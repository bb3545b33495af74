"""Finds the files that ship with the program."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def bundled(folder: Literal["resources", "maps", "docs"], *parts: str) -> Path:
    """A wheel holds these folders inside the package; a checkout, at its top."""
    root = _PACKAGE if (_PACKAGE / folder).is_dir() else _PACKAGE.parents[1]
    return root.joinpath(folder, *parts)
