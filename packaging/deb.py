"""The .deb: the ready-made folder, with a command, a menu entry, icons and the file type."""

import gzip
import hashlib
import os
import shutil
from email.utils import formatdate
from pathlib import Path

import linking
from folder import icons_of
from workshop import DIST, HERE, ROOT, VERSION, WORK, emptied, run, size

# The field must have an address. Whoever publishes a package gives theirs in DEBEMAIL.
MAINTAINER = f"The Voevoda authors <{os.environ.get('DEBEMAIL', 'nobody@voevoda.invalid')}>"


def place() -> Path:
    return DIST / f"voevoda_{VERSION}_{architecture()}.deb"


def architecture() -> str:
    return run("dpkg", "--print-architecture").strip()


def depends(program: Path, work: Path) -> str:
    """What the binaries ask of the system, by dpkg's own reckoning."""
    (work / "debian/control").write_text("Source: voevoda\n\nPackage: voevoda\nArchitecture: any\n", encoding="utf-8")
    binaries = linking.binaries(program)
    own = sorted({f"-l{file.parent}" for file in binaries if file.name.startswith("lib")})
    found = run("dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0", *own, *binaries, folder=work)
    return found.strip().removeprefix("shlibs:Depends=")


def lay_out(folder: Path, root: Path) -> None:
    shutil.copytree(folder, root / "usr/lib/voevoda", symlinks=True)
    changelog = f"voevoda ({VERSION}) stable; urgency=low\n\n  * Voevoda {VERSION}.\n\n -- {MAINTAINER}  "
    licences = (
        "The folders that are listed below are in /usr/lib/voevoda/licences.\n"
        "The LGPL is also in /usr/share/common-licenses/LGPL-3.\n\n"
    )
    icons = icons_of(folder).glob("*.png")
    shared = {
        "applications/voevoda.desktop": (HERE / "linux/voevoda.desktop").read_bytes(),
        "mime/packages/voevoda.xml": (HERE / "linux/voevoda.xml").read_bytes(),
        "lintian/overrides/voevoda": (HERE / "linux/lintian-overrides").read_bytes(),
        "icons/hicolor/scalable/apps/voevoda.svg": (ROOT / "resources/icon.svg").read_bytes(),
        **{f"icons/hicolor/{png.stem}x{png.stem}/apps/voevoda.png": png.read_bytes() for png in icons},
        "doc/voevoda/changelog.gz": gzip.compress(f"{changelog}{formatdate(localtime=True)}\n".encode(), mtime=0),
        "doc/voevoda/copyright": b"\n".join(
            [(ROOT / "LICENSE").read_bytes(), licences.encode() + (folder / "licences/README.txt").read_bytes()]
        ),
    }
    for name, data in shared.items():
        (root / "usr/share" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "usr/share" / name).write_bytes(data)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/voevoda").symlink_to("../lib/voevoda/voevoda")


def build(folder: Path) -> Path:
    work = emptied(WORK / "deb")
    root = work / "debian/voevoda"  # where dpkg-shlibdeps looks for the package's own libraries
    lay_out(folder, root)
    files = sorted(file for file in root.rglob("*") if file.is_file() and not file.is_symlink())
    sums = (f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(root)}\n" for file in files)
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/md5sums").write_text("".join(sums), encoding="utf-8")
    control = (HERE / "linux/control").read_text(encoding="utf-8")
    fields = {"version": VERSION, "architecture": architecture(), "maintainer": MAINTAINER, "size": size(root) // 1024}
    control = control.format(depends=depends(root / "usr/lib/voevoda", work), **fields)
    (root / "DEBIAN/control").write_text(control, encoding="utf-8")
    for path in (root, *root.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == root / "usr/lib/voevoda/voevoda" else 0o644)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, place())
    return place()
