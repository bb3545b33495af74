"""Builds Voevoda's packages into dist/. It needs Python 3.11 or later, and the network.

python3 packaging/build.py                                  all that this system can make for itself
python3 packaging/build.py folder deb                       only these
python3 packaging/build.py windows                          the installer and the ZIP, on Windows or on Debian
python3 packaging/build.py kit --for windows --python 3.13  a kit for another computer
"""

import argparse
import shutil
import sys
from pathlib import Path

import deb
import folder
import installer
import kit
import wine
from workshop import DIST, PYTHON, ROOT, SYSTEM, WHEEL, BuildError, OwnPython, prepare, run, size

KINDS = ("wheel", "kit", "folder", "deb", "windows")


def tell(path: Path) -> None:
    print(f"{size(path) / 1e6:6.1f} MB  {path}", flush=True)


def build(kinds: list[str], target: str | None, python: str | None) -> None:
    prepare()
    # The rest are made from the wheel, so all hold the same program.
    run(PYTHON, "-P", "-m", "hatchling", "build", "--target", "wheel", "--directory", DIST, folder=ROOT)
    tell(WHEEL)
    if "kit" in kinds:
        tell(kit.build(target, python))
    if "folder" in kinds or "deb" in kinds:
        tell(folder.build(OwnPython()))
    if "folder" in kinds:
        tell(folder.archive(folder.place()))
    if "deb" in kinds:
        tell(deb.build(folder.place()))
    if "windows" in kinds:
        build_for_windows()


def build_for_windows() -> None:
    installer.compiler()  # it is better missed now than after the long part
    if SYSTEM == "windows":
        made = folder.build(OwnPython())
    else:
        with wine.started() as computer:
            made = folder.build(wine.WindowsPython(computer, "build"))
    tell(made)
    tell(folder.archive(made))
    tell(installer.build(made, folder.icons_of(made)))


def usual_kinds() -> list[str]:
    if SYSTEM == "windows":
        return ["kit", "windows"]
    return ["kit", "folder", "deb"] if can_build_deb() else ["kit", "folder"]


def can_build_deb() -> bool:
    return SYSTEM == "linux" and shutil.which("dpkg-shlibdeps") is not None


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--for", dest="target", choices=kit.TARGETS, help="the kit's system; by default this one")
    parser.add_argument("--python", metavar="3.N", help="the kit's Python; by default this one")
    asked = parser.parse_args(words)
    for kind in asked.kinds:
        if kind not in KINDS:
            parser.error(f"{kind} is not one of {', '.join(KINDS)}")
    if "deb" in asked.kinds and not can_build_deb():
        parser.error("a .deb is built on Debian or Ubuntu, with the package dpkg-dev")
    if (asked.target or asked.python) and asked.kinds != ["kit"]:
        parser.error("only a kit can be made for another system or Python")
    try:
        build(asked.kinds or usual_kinds(), asked.target, asked.python)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
