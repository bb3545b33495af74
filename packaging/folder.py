"""The ready-made folder, which needs no Python."""

import json
import platform
import shutil
from pathlib import Path

import linking
import notices
from workshop import DIST, HERE, PYTHON, ROOT, SYSTEM, VERSION, WHEEL, WORK, emptied, pip, run

FOLDER = DIST / f"voevoda-{VERSION}-{SYSTEM}-{platform.machine().lower()}"
ARCHIVE = DIST / (FOLDER.name + (".zip" if SYSTEM == "windows" else ".tar.gz"))
ICONS = WORK / "folder/icons"


def build() -> Path:
    pip("install", "pyinstaller", "setuptools", WHEEL)
    pip("install", "--force-reinstall", "--no-deps", WHEEL)  # the code changes while its version does not
    work = emptied(ICONS.parent)
    run(PYTHON, "-P", HERE / "icons.py", ROOT / "resources/icon.svg", emptied(ICONS))
    places = ("--distpath", work / "made", "--workpath", work / "scratch")
    run(PYTHON, "-P", "-m", "PyInstaller", "--noconfirm", *places, HERE / "voevoda.spec", folder=work)
    emptied(FOLDER)
    for part in [work / "made/Voevoda.app"] if SYSTEM == "macos" else list((work / "made/voevoda").iterdir()):
        shutil.move(part, FOLDER)
    if SYSTEM == "linux":
        linking.strip_python(FOLDER)
        linking.check(FOLDER)
    libraries = run(PYTHON, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    sources = json.loads((work / "sources.json").read_text(encoding="utf-8"))
    notices.for_folder(FOLDER, [Path(source) for source in sources], Path(libraries))
    return FOLDER


def archive() -> Path:
    """A memory stick would lose the folder's links and permissions; an archive keeps them."""
    form = "zip" if ARCHIVE.suffix == ".zip" else "gztar"
    return Path(shutil.make_archive(str(FOLDER), form, DIST, FOLDER.name))
