"""Installs each package in a temporary folder, plays the demo with it and opens its window.

    python3 packaging/prove.py [wheel] [kit] [folder] [deb] [git]

Run build.py first. `git` installs the last commit. It needs Linux, xvfb, xdotool and desktop-file-utils, and
changes nothing on the system.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import deb
import folder
import kit
from trial import Trial, TrialError, expect, virtual_display
from workshop import ROOT, WHEEL, BuildError, run, size

EVERYWHERE = ("docs/campaign.md", "docs/ru/campaign.md", "maps/amber-sea.geojson", "fonts/LICENSE.txt", "qtbase_ru.qm")
READY_MADE = ("libcupsprintersupport.so", "licences/Qt/LGPL-3.0.txt", "licences/Python/LICENSE.txt")


def built(package: Path) -> Path:
    expect(package.exists(), f"{package} is not built yet: run packaging/build.py")
    return package


def holds(place: Path, *names: str) -> None:
    for name in names:
        expect(any(place.rglob(name)), f"{name} is missing")


def with_pip(source: object, place: Path) -> Path:
    run(sys.executable, "-m", "venv", place)
    run(place / "bin/python", "-m", "pip", "install", source, folder=place)
    holds(place, "voevoda-*.dist-info/licenses/LICENSE")
    return place / "bin/voevoda"


def from_kit(place: Path) -> Path:
    copy = shutil.copytree(built(kit.place()), place.with_name("набор колёс"))
    holds(copy, "licences/Qt/LGPL-3.0.txt", "licences/numpy/LICENSE.txt")
    # A network namespace of its own has no way out.
    offline = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    run(*offline, sys.executable, copy / "install.py", place, folder=copy)
    shutil.rmtree(copy)
    return place / "bin/voevoda"


def from_folder(place: Path) -> Path:
    place.mkdir()
    run("tar", "--extract", "--file", built(folder.ARCHIVE), folder=place)
    holds(place, *READY_MADE)
    return place / folder.FOLDER.name / "voevoda"


def from_deb(place: Path) -> Path:
    run("apt-get", "install", "--simulate", built(deb.place()))  # can its dependencies be met?
    run("dpkg-deb", "--extract", deb.place(), place)
    share = place / "usr/share"
    holds(place, *READY_MADE, "doc/voevoda/copyright", "48x48/apps/voevoda.png", "scalable/apps/voevoda.svg")
    run("desktop-file-validate", share / "applications/voevoda.desktop")
    # What the system's triggers do after a real install.
    run("update-mime-database", share / "mime")
    run("update-desktop-database", share / "applications")
    expect("application/x-voevoda:*.voevoda" in (share / "mime/globs").read_text(), "the file type is unknown")
    opened_by = (share / "applications/mimeinfo.cache").read_text()
    expect("application/x-voevoda=voevoda.desktop" in opened_by, "nothing opens the file type")
    return place / "usr/bin/voevoda"


WAYS: dict[str, Callable[[Path], Path]] = {
    "wheel": lambda place: with_pip(built(WHEEL), place),
    "kit": from_kit,
    "folder": from_folder,
    "deb": from_deb,
    "git": lambda place: with_pip(f"git+{ROOT.as_uri()}", place),
}


def prove(way: str) -> bool:
    start = time.monotonic()
    try:
        with tempfile.TemporaryDirectory(prefix="voevoda-proof-") as scratch, virtual_display() as display:
            place, desk = Path(scratch, "моя программа"), Path(scratch, "desk")
            desk.mkdir()
            command = WAYS[way](place)
            holds(place, *EVERYWHERE)
            installed = size(place)
            Trial(command, desk, display).play()
    except (BuildError, TrialError, OSError, subprocess.TimeoutExpired) as error:
        print(f"{way:<8}FAILED: {error}", flush=True)
        return False
    print(f"{way:<8}works  {installed / 1e6:4.0f} MB installed  {time.monotonic() - start:4.0f} s", flush=True)
    return True


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(WAYS):
        sys.exit(__doc__)
    results = [prove(way) for way in sys.argv[1:] or WAYS]
    sys.exit(0 if all(results) else 1)
