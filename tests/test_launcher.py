"""The launcher, packaging/run.py: what it starts, and what it says when a system library is missing."""

import runpy
from pathlib import Path

import pytest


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
    names["loads"] = lambda library: True
    names["environment_works"] = lambda: True
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("sys.argv", ["run.py"])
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
    launcher["loads"] = lambda library: library not in ("libEGL.so.1", "libxcb-cursor.so.0")
    with pytest.raises(SystemExit, match="1"):
        launcher["main"]([])
    assert "sudo apt-get install libegl1 libxcb-cursor0\n" in capsys.readouterr().err
    assert launcher["started"] == []
