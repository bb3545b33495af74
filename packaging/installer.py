"""The installer for Windows, which NSIS makes from the ready-made folder."""

import os
import shutil
from pathlib import Path, PureWindowsPath

from workshop import HERE, VERSION, WORK, BuildError, emptied, run, size


def place(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}-setup.exe")


def compiler() -> str:
    """Return the path of NSIS's compiler, which on Windows is seldom on the PATH."""
    usual_folder = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual_folder)
    if not found:
        raise BuildError("The installer needs NSIS 3. On Debian: sudo apt-get install nsis")
    return found


def removals(folder: Path) -> str:
    """Return the commands that delete just this folder's files. Whatever a user has put among them stays."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):  # so that a folder comes after all that is in it
        command = "RMDir" if path.is_dir() else "Delete"
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{command} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def build(folder: Path, icons: Path, version: str = VERSION) -> Path:
    """Make the installer beside the folder, and return it."""
    listed = emptied(WORK / "installer") / "removals.nsh"
    listed.write_text(removals(folder), encoding="utf-8")
    facts = {
        "VERSION": version,
        "FILES": folder / "*",
        "KILOBYTES": size(folder) // 1024,
        "ICON": icons / "voevoda.ico",
        "PANEL": icons / "panel.bmp",
        "REMOVALS": listed,
        "OUT": place(folder),
    }
    definitions = [f"-D{name}={value}" for name, value in facts.items()]
    # Debian's NSIS has the 64-bit stubs, which Wine can run with no 32-bit libraries. NSIS for Windows lacks them.
    target = "x86-unicode" if os.name == "nt" else "amd64-unicode"
    options = ("-WX", "-INPUTCHARSET", "UTF8", f"-XTarget {target}")
    run(compiler(), *options, *definitions, HERE / "windows/voevoda.nsi", variables={"LC_ALL": "C.UTF-8"})
    return place(folder)
