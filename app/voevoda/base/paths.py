"""Finds the files that ship with the program, and the folder where it keeps its own."""

import os
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parents[1]


def bundled_path(folder: Literal["resources", "maps", "docs"], *parts: str) -> Path:
    """Return a shipped file's path. A wheel has these folders in the package's `data`; a checkout, at its top."""
    root = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
    return root.joinpath(folder, *parts)


def bundled_maps() -> dict[str, Path]:
    """Return the ready-made maps, by name."""
    return {path.stem: path for path in sorted(bundled_path("maps").glob("*.geojson"))}


def user_data_folder() -> Path:
    """Return the folder for what belongs to this computer and not to a campaign."""
    from platformdirs import user_data_path  # most commands never need it

    return Path(os.environ.get("VOEVODA_HOME") or user_data_path("voevoda", appauthor=False))
