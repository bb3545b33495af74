# PyInstaller's recipe. freeze.py runs it; contents.py says what goes in.
import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from voevoda import __version__

sys.path.append(SPECPATH)
import contents

here = Path(SPECPATH)
work = Path(DISTPATH).parent
icon = {"win32": str(work / "icons/voevoda.ico"), "darwin": str(work / "icons/512.png")}.get(sys.platform)


def facts_for_windows():
    """Return what Windows shows of the program, in Task Manager and under Open with."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    texts = {"ProductName": "Voevoda", "FileDescription": "Voevoda", "ProductVersion": __version__}
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])  # English, in Unicode
    parts = [info.StringFileInfo([table]), info.VarFileInfo([language])]
    return info.VSVersionInfo(info.FixedFileInfo(filevers=numbers, prodvers=numbers), parts)


# keyring finds its backends through its metadata, and Windows' own picks its modules by name.
for_keyring = collect_submodules("keyring.backends")
if sys.platform == "win32":
    for_keyring += collect_submodules("win32ctypes.core.ctypes")

found = Analysis(
    [str(here / "entry.py")],
    datas=collect_data_files("voevoda") + copy_metadata("keyring"),
    hiddenimports=collect_submodules("voevoda", lambda name: name != "voevoda.__main__") + for_keyring,
    excludes=contents.LEFT_OUT_MODULES + ([] if sys.platform == "linux" else contents.LINUX_KEYRING_MODULES),
)
files = [entry for entry in found.binaries + found.datas if contents.is_wanted(*entry[:2])]

# The licences are gathered from this list.
sources = [source for _, source, kind in files + found.pure if kind != "SYMLINK" and source not in (None, "-")]
(work / "sources.json").write_text(json.dumps(sources), encoding="utf-8")

modules = PYZ(found.pure)
# A Windows or macOS program is either windowed or not, and there "Voevoda" and "voevoda" are one name.
consoles = {"voevoda": True} if sys.platform == "linux" else {"voevoda": True, "voevoda-window": False}
facts = facts_for_windows() if sys.platform == "win32" else None
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, version=facts, upx=False)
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
