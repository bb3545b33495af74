# PyInstaller's recipe. folder.py runs it; contents.py says what goes in.
import json
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from voevoda import __version__

here, work = Path(SPECPATH), Path(DISTPATH).parent
contents = runpy.run_path(str(here / "contents.py"))
icon = None if sys.platform == "linux" else str(work / "icons/512.png")

found = Analysis(
    [str(here / "entry.py")],
    datas=collect_data_files("voevoda"),
    hiddenimports=collect_submodules("voevoda", lambda name: name != "voevoda.__main__"),
    excludes=contents["LEFT_OUT_MODULES"],
)
files = [entry for entry in found.binaries + found.datas if contents["is_wanted"](*entry[:2])]

# The licences are gathered from this list.
sources = [source for _, source, kind in files + found.pure if kind != "SYMLINK" and source not in (None, "-")]
(work / "sources.json").write_text(json.dumps(sources), encoding="utf-8")

modules = PYZ(found.pure)
# A Windows or macOS program is either windowed or not, and there "Voevoda" and "voevoda" are one name.
consoles = {"voevoda": True} if sys.platform == "linux" else {"voevoda": True, "voevoda-window": False}
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, files, name="voevoda", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Voevoda.app",
        icon=icon,
        bundle_identifier="voevoda",
        version=__version__,
        info_plist={"CFBundleExecutable": "voevoda-window", "LSBackgroundOnly": False},
    )
