"""The ready-made folder, which needs no Python."""

import shutil
from pathlib import Path

from workshop import DIST, HERE, VERSION, WHEEL, WORK, OwnPython, TargetPython, emptied


def place(system: str = OwnPython.system, machine: str = OwnPython.machine) -> Path:
    return DIST / f"voevoda-{VERSION}-{system}-{machine}"


def icons_of(folder: Path) -> Path:
    """Return where the icons that were drawn for a folder are."""
    return WORK / folder.name / "icons"


def archive_of(folder: Path) -> Path:
    suffix = ".zip" if "-windows-" in folder.name else ".tar.gz"
    return folder.with_name(folder.name + suffix)


def build(python: TargetPython) -> Path:
    """Make the folder for this Python's system, and return it."""
    python.install("pyinstaller", "setuptools", WHEEL)
    folder = emptied(place(python.system, python.machine))
    python.run(HERE / "freeze.py", folder, emptied(icons_of(folder).parent))
    return folder


def archive(folder: Path) -> Path:
    """Pack a folder. A memory stick would lose its links and permissions, and an archive keeps them."""
    form = "zip" if archive_of(folder).suffix == ".zip" else "gztar"
    return Path(shutil.make_archive(str(folder), form, DIST, folder.name))
