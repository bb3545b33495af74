"""Makes the ready-made folder from the Python that runs this, in which the wheel is installed: freeze.py FOLDER WORK"""

import json
import shutil
import sys
import sysconfig
from pathlib import Path

import icons
import linking
import notices
import windows_libraries
from workshop import HERE, ROOT, SYSTEM, BuildError, emptied, run


def freeze(folder: Path, work: Path) -> None:
    icons.draw(ROOT / "resources/icon.svg", emptied(work / "icons"))
    places = ("--distpath", work / "made", "--workpath", work / "scratch")
    run(sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", *places, HERE / "voevoda.spec", folder=work)
    parts = [work / "made/Voevoda.app"] if SYSTEM == "macos" else list((work / "made/voevoda").iterdir())
    for part in parts:
        shutil.move(part, folder)
    if SYSTEM == "linux":
        linking.strip_python(folder)
        linking.check(folder)
    elif SYSTEM == "windows":
        windows_libraries.check(folder)
    sources = json.loads((work / "sources.json").read_text(encoding="utf-8"))
    notices.for_folder(folder, [Path(source) for source in sources], Path(sysconfig.get_path("purelib")))


if __name__ == "__main__":
    try:
        freeze(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
    except BuildError as error:
        sys.exit(str(error))
