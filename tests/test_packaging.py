"""What can be checked without a build. packaging/prove.py tries the packages themselves."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from voevoda.base.errors import RefusalError
from voevoda.scanning.pictures import pictures_in

ROOT = Path(__file__).parent.parent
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


@pytest.fixture
def load(monkeypatch):
    """A function that imports one of the scripts in packaging/."""
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


def test_the_program_loads_without_what_the_folder_leaves_out(load):
    contents = load("contents")
    command = [sys.executable, "-c", IMPORT_EVERYTHING, *contents.LEFT_OUT_MODULES]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT / "app")}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    qt_libraries = set(done.stdout.split())
    assert {"Widgets"} < qt_libraries
    assert qt_libraries <= contents.QT_LIBRARIES


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("libreadline.so.8", False),
        ("libstdc++.so.6", False),
        ("libxcb-cursor.so.0", True),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("ucrtbase.dll", False),
        ("api-ms-win-crt-math-l1-1-0.dll", False),
        ("icuuc.dll", False),
        ("VCRUNTIME140.dll", True),
        ("cv2/opencv_videoio_ffmpeg510_64.dll", False),
        ("opencv_python_headless.libs/libavcodec-e863e0e1.so.63", True),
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
def test_what_the_folder_keeps_on_each_system(load, name, wanted, tmp_path):
    assert load("contents").is_wanted(name, str(tmp_path / name)) is wanted


@pytest.fixture
def notices(load):
    return load("notices")


def test_every_library_has_a_licence_to_ship(notices, tmp_path):
    gathered = notices.Notices(tmp_path)
    for requirement in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]:
        needed = Requirement(requirement)
        if needed.marker is None or needed.marker.evaluate():
            gathered.add_library(distribution(needed.name))
    assert all(any((gathered.folder / place).iterdir()) for place in gathered.listed.values())
    assert "LESSER" in (gathered.folder / "shapely/LICENSE_GEOS").read_text("utf-8")


def test_a_library_with_no_licence_stops_the_build(notices, tmp_path):
    (tmp_path / "wheels").mkdir()
    with zipfile.ZipFile(tmp_path / "wheels/bare-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("bare-1.dist-info/METADATA", "Name: bare\nVersion: 1\n")
        wheel.writestr("bare-1.dist-info/RECORD", "bare-1.dist-info/METADATA,,\n")
    with pytest.raises(notices.BuildError, match="bare 1 has no licence"):
        notices.for_kit(tmp_path)


def test_an_ffmpeg_under_the_gpl_stops_the_build(notices, tmp_path):
    (tmp_path / "wheels").mkdir()
    with zipfile.ZipFile(tmp_path / "wheels/video-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("video/libavcodec.61.dylib", "--enable-shared --enable-gpl --enable-libx264")
        wheel.writestr("video-1.dist-info/METADATA", "Name: video\nVersion: 1\n")
        wheel.writestr("video-1.dist-info/RECORD", "video/libavcodec.61.dylib,,\n")
    with pytest.raises(notices.BuildError, match="video 1 holds an FFmpeg"):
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


def test_the_folder_reads_every_kind_of_emblem_that_is_offered(load):
    check = "import sys; sys.modules |= dict.fromkeys(sys.argv[1:]); import PIL.features as f; print(f.check('webp'))"
    command = [sys.executable, "-c", check, *load("contents").LEFT_OUT_MODULES]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == "True"


def test_a_heic_picture_is_refused_in_plain_words_where_its_library_has_no_wheels(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(RefusalError, match=r"card\.heic: this installation cannot read HEIC"):
        list(pictures_in(ROOT / "tests/war/scanning/card.heic"))


def test_each_library_has_a_range_and_a_tested_version_within_it():
    lines = (ROOT / "packaging/constraints.txt").read_text("utf-8").splitlines()
    tested = [Requirement(text) for line in lines if (text := line.partition("#")[0].strip())]
    for text in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]:
        allowed = Requirement(text)
        versions = [str(pin.specifier).removeprefix("==") for pin in tested if pin.name == allowed.name]
        assert "==" not in text
        assert versions, text
        assert all(version in allowed.specifier for version in versions), text


@pytest.mark.parametrize(
    ("name", "contents", "needs", "problem"),
    [
        ("Qt6Core.dll", b"MZ", ["KERNEL32.dll", "icuuc.dll", "python311.DLL"], None),
        ("Qt6Core.dll", b"MZ", ["VCRUNTIME140.dll"], "needs VCRUNTIME140.dll"),
        ("Qt6Core.dll", b"MZ", ["icuuc78.dll"], "needs icuuc78.dll"),
        ("mscms.dll", b"MZ", [], "stands in"),
        ("icudt78.dll", b"MZ", [], "stands in"),
        ("other.dll", b"MZ".ljust(64) + b"Wine builtin DLL", [], "stands in"),
    ],
)
def test_a_folder_for_windows_needs_only_what_windows_has(load, tmp_path, name, contents, needs, problem):
    (tmp_path / "python311.dll").write_bytes(b"MZ")
    (tmp_path / name).write_bytes(contents)
    found = list(load("windows_libraries").problems({tmp_path / name: needs, tmp_path / "python311.dll": []}))
    assert [problem in text for text in found] == ([True] if problem else [])


def test_the_uninstaller_deletes_only_what_was_installed(load, tmp_path):
    (tmp_path / "_internal").mkdir()
    (tmp_path / "_internal/a$b.dll").touch()
    assert load("installer").removals(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\_internal\a$$b.dll"',
        r'RMDir "$INSTDIR\_internal"',
    ]


def test_the_installer_says_everything_in_both_languages():
    texts = (ROOT / "packaging/windows/texts.nsh").read_text("utf-8")
    used = set(re.findall(r"\$\((\w+)\)", (ROOT / "packaging/windows/voevoda.nsi").read_text("utf-8")))
    assert set(re.findall(r"LangString (\w+) \$\{LANG_ENGLISH\}", texts)) == used
    assert set(re.findall(r"LangString (\w+) \$\{LANG_RUSSIAN\}", texts)) == used
