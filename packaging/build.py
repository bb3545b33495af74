"""Builds Voevoda's packages into dist/. It needs Python 3.11 or later, and the network.

python3 packaging/build.py                                  all that this system can make
python3 packaging/build.py folder deb                       only these
python3 packaging/build.py kit --for windows --python 3.13  a kit for another computer
"""

import argparse
import shutil
import sys
from pathlib import Path

import deb
import folder
import kit
from workshop import DIST, PYTHON, ROOT, SYSTEM, WHEEL, BuildError, prepare, run, size

KINDS = ("wheel", "kit", "folder", "deb")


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
        tell(folder.build())
    if "folder" in kinds:
        tell(folder.archive())
    if "deb" in kinds:
        tell(deb.build(folder.FOLDER))


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--for", dest="target", choices=kit.TARGETS, help="the kit's system; by default this one")
    parser.add_argument("--python", metavar="3.N", help="the kit's Python; by default this one")
    asked = parser.parse_args(words)
    possible = [kind for kind in KINDS if kind != "deb" or (SYSTEM == "linux" and shutil.which("dpkg-shlibdeps"))]
    for kind in asked.kinds:
        if kind not in KINDS:
            parser.error(f"{kind} is not one of {', '.join(KINDS)}")
        if kind not in possible:
            parser.error("a .deb is built on Debian or Ubuntu, with the package dpkg-dev")
    if (asked.target or asked.python) and asked.kinds != ["kit"]:
        parser.error("only a kit can be made for another system or Python")
    try:
        build(asked.kinds or possible, asked.target, asked.python)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
