"""The launcher, packaging/run.py: what it starts, and what it says when a system library is missing."""

import runpy
import sys
from pathlib import Path

import pytest

from voevoda.cli import run


def take_away(monkeypatch, *missing):
    """Pretend that this is a Linux which has every library but these."""

    def load(library, _mode):
        if library in missing:
            raise OSError(library)

    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("os.RTLD_LAZY", 1, raising=False)
    monkeypatch.setattr("ctypes.CDLL", load)


@pytest.fixture
def launcher(monkeypatch):
    """The launcher's own namespace, with nothing installed or started for real."""
    names = runpy.run_path(str(Path(__file__).parent.parent / "packaging" / "run.py"))["main"].__globals__
    started = []

    def record_start(*words, **_options):
        started.append(words)
        return 0

    names["started"] = started
    names["python"] = record_start
    names["install_requirements"] = lambda extra: None
    take_away(monkeypatch)
    names["environment_works"] = lambda: True
    monkeypatch.setattr("sys.argv", ["run.py", "--lang", "en"])
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(variable, raising=False)
    return names


def test_it_opens_the_demo_with_a_display_and_plays_it_without(launcher, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    launcher["main"]([])
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    launcher["main"](["--lang", "ru"])
    launcher["main"](["show", "my game.voevoda"])
    assert [words[2:] for words in launcher["started"]] == [
        ("demo", str(next(tmp_path.glob("voevoda-demo-*")))),
        ("--lang", "ru", "--demo"),
        ("show", "my game.voevoda"),
    ]


def test_a_user_who_is_not_root_is_told_the_command(launcher, monkeypatch, capsys):
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    monkeypatch.setenv("DISPLAY", ":0")
    take_away(monkeypatch, "libEGL.so.1", "libxcb-cursor.so.0")
    with pytest.raises(SystemExit, match="1"):
        launcher["main"]([])
    assert "sudo apt-get install libegl1 libxcb-cursor0\n" in capsys.readouterr().err
    assert launcher["started"] == []


@pytest.mark.parametrize(
    ("platform", "library", "package"),
    [("xcb", "libxcb-icccm.so.4", "libxcb-icccm4"), ("wayland", "libwayland-cursor.so.0", "libwayland-cursor0")],
)
def test_the_installed_program_names_a_missing_library_too(monkeypatch, capsys, platform, library, package):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    take_away(monkeypatch, library)
    assert run(["--demo"]) == 1
    assert f"sudo apt-get install {package}\n" in capsys.readouterr().err


def test_a_command_that_prints_names_a_missing_library(demo, monkeypatch, capsys, tmp_path):
    monkeypatch.setitem(sys.modules, "voevoda.war.printing.delivery", None)  # as it is when Qt cannot be loaded
    take_away(monkeypatch, "libEGL.so.1")
    assert run(["print", str(demo.path), "--out", str(tmp_path / "cycle.pdf")]) == 1
    assert "sudo apt-get install libegl1\n" in capsys.readouterr().err


# These are pip's own words.
NO_NETWORK = """WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'
ERROR: No matching distribution found for numpy<3,>=2.4"""
NO_TESTED_WHEEL = "ERROR: ResolutionImpossible"
NO_WHEEL = "ERROR: No matching distribution found for PySide6-Essentials<7,>=6.11.3"
NO_SPACE = "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"


def answer_pip(launcher, *complaints):
    """Have pip fail with each of these in turn. Return the list in which its calls will be noted."""
    calls = []

    def pip_install(*words):
        calls.append(words)
        return complaints[len(calls) - 1]

    launcher["pip_install"] = pip_install
    return calls


def test_other_versions_are_taken_where_the_tested_ones_have_no_wheels(launcher):
    calls = answer_pip(launcher, NO_TESTED_WHEEL, "")
    launcher["install_libraries"](["numpy>=2.4,<3"], [])
    assert "--constraint" in calls[0]
    assert calls[1] == ("--only-binary", "numpy", "numpy>=2.4,<3")


@pytest.mark.parametrize(
    ("complaints", "cause"),
    [
        ([NO_NETWORK], "needs the internet"),
        ([NO_SPACE], "The disk is full"),
        (
            [NO_TESTED_WHEEL, NO_WHEEL],
            f"PySide6-Essentials has no ready-made version for Python 3.{sys.version_info[1]}",
        ),
        (["something else", "something else"], "could not be installed:\nsomething else"),
    ],
)
def test_a_failed_install_is_put_down_to_its_real_cause(launcher, capsys, complaints, cause):
    answer_pip(launcher, *complaints)
    with pytest.raises(SystemExit, match="1"):
        launcher["install_libraries"](["numpy>=2.4,<3"], [])
    said = capsys.readouterr().err
    assert cause in said
    assert ("internet" in said) == (complaints == [NO_NETWORK])
