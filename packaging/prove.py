"""Installs each package in a temporary folder, plays the demo with it and opens its window.

    python3 packaging/prove.py [wheel] [kit] [folder] [deb] [git] [windows] [windows-zip]

Run build.py first. `git` installs the last commit. It needs Linux, xvfb, xdotool and desktop-file-utils, and
changes nothing on the system. The last two are tried under Wine, and by default only if they are built.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import deb
import folder
import kit
import prove_windows
from proof import EVERYWHERE, Proof, ProofError, built, expect, holds
from workshop import ROOT, WHEEL, BuildError, run, size, virtual_display

READY_MADE = (
    "libcupsprintersupport.so",
    *("licences/Qt/LGPL-3.0.txt", "licences/Python/LICENSE.txt", "licences/Pictures/NOTE.txt"),
)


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
    run("tar", "--extract", "--file", built(folder.archive_of(folder.place())), folder=place)
    holds(place, *READY_MADE)
    return place / folder.place().name / "voevoda"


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


def on_linux(install: Callable[[Path], Path], scratch: Path, desk: Path) -> int:
    """Install in this way and play. Return the size that was installed."""
    place = scratch / "моя программа"
    program = install(place)
    holds(place, *EVERYWHERE)
    installed = size(place)
    with virtual_display() as display:
        Proof(program, desk, display).play()
    return installed


WAYS: dict[str, Callable[[Path, Path], int]] = {
    "wheel": partial(on_linux, lambda place: with_pip(built(WHEEL), place)),
    "kit": partial(on_linux, from_kit),
    "folder": partial(on_linux, from_folder),
    "deb": partial(on_linux, from_deb),
    "git": partial(on_linux, lambda place: with_pip(f"git+{ROOT.as_uri()}", place)),
    "windows": prove_windows.prove_installer,
    "windows-zip": prove_windows.prove_zip,
}


def usual_ways() -> list[str]:
    return [way for way in WAYS if prove_windows.FOLDER.exists() or not way.startswith("windows")]


def prove(way: str) -> bool:
    start = time.monotonic()
    try:
        with tempfile.TemporaryDirectory(prefix="voevoda-proof-") as scratch:
            desk = Path(scratch, "desk")
            desk.mkdir()
            installed = WAYS[way](Path(scratch), desk)
    except (BuildError, ProofError, OSError, subprocess.TimeoutExpired) as error:
        print(f"{way:<12}FAILED: {error}", flush=True)
        return False
    print(f"{way:<12}works  {installed / 1e6:4.0f} MB installed  {time.monotonic() - start:4.0f} s", flush=True)
    return True


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(WAYS):
        sys.exit(__doc__)
    results = [prove(way) for way in sys.argv[1:] or usual_ways()]
    sys.exit(0 if all(results) else 1)
