"""The binaries of a Linux folder, and the libraries that they ask for."""

import re
import shutil
from pathlib import Path

from workshop import BuildError, run

GPL_ONLY = re.compile(
    r"lib(readline|history|gdbm|db-|Qt6(Charts|DataVis|Graphs|Lottie|Quick3D|QuickTimeline|VirtualKeyb|WaylandComp))"
)


def binaries(folder: Path) -> list[Path]:
    return sorted(filter(_is_binary, folder.rglob("*")))


def _is_binary(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"


def strip_python(folder: Path) -> None:
    """A Python built from source is mostly debugging symbols. The wheels' libraries are shipped unchanged."""
    own = [file for file in binaries(folder) if file.name.startswith("libpython") or "lib-dynload" in file.parts]
    run("strip", "--strip-unneeded", *own)
    if shutil.which("patchelf"):
        run("patchelf", "--remove-rpath", *own)  # such a Python also names the folder that it was built for


def check(folder: Path) -> None:
    """PyInstaller only warns of a library that it cannot find, and the window would then not open."""
    files = binaries(folder)
    linked = run("env", f"LD_LIBRARY_PATH={folder / '_internal'}", "ldd", *files)
    if missing := sorted(set(re.findall(r"(\S+) => not found", linked))):
        raise BuildError(f"These libraries are neither in the folder nor on this system: {', '.join(missing)}")
    names = {*re.findall(r"(\S+) => ", linked), *(file.name for file in files)}
    if barred := sorted(filter(GPL_ONLY.match, names)):
        raise BuildError(f"These libraries are under the GPL alone, and may not be shipped: {', '.join(barred)}")
