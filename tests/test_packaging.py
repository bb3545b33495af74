"""What can be checked without a build. packaging/prove.py tries the packages themselves."""

import importlib
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CONTENTS = runpy.run_path(str(ROOT / "packaging/contents.py"))
PYTHON = f"{sys.version_info[0]}.{sys.version_info[1]}"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)

# Imports the whole program with the modules named in its arguments blocked, and prints the Qt libraries it loaded.
IMPORT_EVERYTHING = """
import importlib, pkgutil, sys
sys.modules |= dict.fromkeys(sys.argv[1:])
import voevoda
for module in pkgutil.walk_packages(voevoda.__path__, "voevoda."):
    if module.name != "voevoda.__main__":
        importlib.import_module(module.name)
loaded = [name for name, module in sys.modules.items() if module]
print(*(name.removeprefix("PySide6.Qt") for name in loaded if name.startswith("PySide6.Qt")))
"""


def test_the_program_loads_without_what_the_folder_leaves_out():
    command = [sys.executable, "-c", IMPORT_EVERYTHING, *CONTENTS["LEFT_OUT_MODULES"]]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT / "app")}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    qt_libraries = set(done.stdout.split())
    assert {"Widgets"} < qt_libraries
    assert qt_libraries <= CONTENTS["QT_LIBRARIES"]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("libreadline.so.8", False),
        ("libstdc++.so.6", False),
        ("libxcb-cursor.so.0", True),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/Qt6Quick.dll", False),
        ("PySide6/QtWidgets.pyd", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/translations/qtbase_ru.qm", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
    ],
)
def test_what_the_folder_keeps_on_each_system(name, wanted, tmp_path):
    assert CONTENTS["is_wanted"](name, str(tmp_path / name)) is wanted


@pytest.fixture
def notices(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module("notices")


def test_every_library_has_a_licence_to_ship(notices, tmp_path):
    gathered = notices.Notices(tmp_path)
    for requirement in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]:
        gathered.add_library(distribution(requirement.partition("==")[0]))
    assert all(any((gathered.folder / place).iterdir()) for place in gathered.listed.values())
    assert "LESSER" in (gathered.folder / "shapely/LICENSE_GEOS").read_text("utf-8")


def test_a_library_with_no_licence_stops_the_build(notices, tmp_path):
    (tmp_path / "wheels").mkdir()
    with zipfile.ZipFile(tmp_path / "wheels/bare-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("bare-1.dist-info/METADATA", "Name: bare\nVersion: 1\n")
        wheel.writestr("bare-1.dist-info/RECORD", "bare-1.dist-info/METADATA,,\n")
    with pytest.raises(notices.BuildError, match="bare 1 has no licence"):
        notices.for_kit(tmp_path)


@pytest.mark.parametrize(
    ("made_for", "cause"),
    [(f"{SYSTEM}-any 3.99", "for Python 3.99"), (f"other {PYTHON}", "on other"), (f"{SYSTEM} {PYTHON}", "not empty")],
)
def test_the_kit_refuses_another_python_or_a_folder_in_use(made_for, cause, tmp_path):
    installer = shutil.copy(ROOT / "packaging/offline/install.py", tmp_path)
    (tmp_path / "wheels").mkdir()
    (tmp_path / "wheels/made-for.txt").write_text(made_for)
    before = set(tmp_path.rglob("*"))
    command = [sys.executable, "-X", "utf8", installer, tmp_path]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert cause in done.stdout
    assert set(tmp_path.rglob("*")) == before
