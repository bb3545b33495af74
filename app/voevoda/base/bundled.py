"""Finds the files that ship with the program."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parents[1]


def bundled(folder: Literal["resources", "maps", "docs"], *parts: str) -> Path:
    """Return a shipped file's path. A wheel has these folders in the package's `data`; a checkout, at its top."""
    root = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
    return root.joinpath(folder, *parts)


def bundled_maps() -> dict[str, Path]:
    """Return the ready-made maps, by name."""
    return {path.stem: path for path in sorted(bundled("maps").glob("*.geojson"))}
