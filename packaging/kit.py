"""The kit: a folder of wheels that installs with no network."""

import platform
import re
import shutil
import sys
from pathlib import Path

import notices
from workshop import DIST, HERE, SYSTEM, VERSION, WHEEL, WORK, BuildError, emptied, pip

# pip widens a macOS tag to the older ones by itself, but not a manylinux tag.
TARGETS = {
    "windows": ("windows-amd64", ["win_amd64"]),
    "macos": ("macos-arm64", ["macosx_15_0_arm64"]),
    "macos-intel": ("macos-x86_64", ["macosx_15_0_x86_64"]),
    "linux": ("linux-x86_64", [f"manylinux_2_{minor}_x86_64" for minor in range(17, 35)]),
}
THIS_SYSTEM = f"{SYSTEM}-{platform.machine().lower()}"
THIS_PYTHON = f"{sys.version_info[0]}.{sys.version_info[1]}"


def place(system: str = THIS_SYSTEM, python: str = THIS_PYTHON) -> Path:
    return DIST / f"voevoda-{VERSION}-kit-{system}-python{python}"


def _for_keyring(system: str, python: str) -> list[str]:
    """Return what keyring needs there. pip judges a requirement's markers by the Python that it runs on."""
    by_system = {"windows": ["pywin32-ctypes"], "linux": ["SecretStorage", "jeepney"]}
    backports = ["importlib_metadata", "backports.tarfile"] if python == "3.11" else []
    return by_system.get(system.partition("-")[0], []) + backports


def build(target: str | None, python: str | None) -> Path:
    python = python or THIS_PYTHON
    if not re.fullmatch(r"3\.\d+", python) or int(python[2:]) < 11:
        raise BuildError("The kit's Python is 3.11 or later, and is written like 3.13.")
    system, tags = TARGETS[target] if target else (THIS_SYSTEM, [])
    kit = emptied(WORK / "kit")
    wanted = ["--only-binary=:all:", f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
    pip("download", "--dest", kit / "wheels", *wanted, WHEEL, "pip", *_for_keyring(system, python))
    shutil.copy(HERE / "offline/install.py", kit)
    (kit / "wheels/made-for.txt").write_text(f"{system} {python}\n", encoding="utf-8")
    note = (HERE / "offline/README.txt").read_text("utf-8").format(version=VERSION, system=system, python=python)
    (kit / "README.txt").write_text(note, encoding="utf-8-sig")  # the mark tells Notepad the encoding
    notices.for_kit(kit)
    # Moved last, so that a failed download leaves no half of a kit to be carried to a game.
    emptied(place(system, python)).rmdir()
    return Path(shutil.move(kit, place(system, python)))
