"""Where things are built, and the environment that holds the build tools."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
WORK = ROOT / "build"
ENVIRONMENT = WORK / f"python{sys.version_info[0]}.{sys.version_info[1]}"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = HERE / "constraints.txt"
VERSION: str = runpy.run_path(str(ROOT / "app/voevoda/__init__.py"))["__version__"]
WHEEL = DIST / f"voevoda-{VERSION}-py3-none-any.whl"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


class BuildError(Exception):
    """Its message is all that the person building needs."""


def run(*command: object, folder: Path | None = None, variables: Mapping[str, str] | None = None) -> str:
    """Run a command and return its output. What it says besides is shown only if it fails."""
    words = list(map(str, command))
    environment = {**os.environ, "PYTHONUTF8": "1", **(variables or {})}
    environment.pop("PYTHONPATH", None)  # nothing may be taken from the checkout or the user's own libraries
    try:
        done = subprocess.run(
            words, cwd=folder, env=environment, input="", capture_output=True, encoding="utf-8", errors="replace"
        )
    except FileNotFoundError:
        raise BuildError(f"{words[0]} is needed, and is not installed.") from None
    if done.returncode:
        raise BuildError(f"{done.stdout[-3000:]}{done.stderr[-3000:]}\nThis failed: {' '.join(words)[:300]}")
    return done.stdout


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Keep a program running for the length of the block."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_display() -> Iterator[str]:
    """Keep an X server with no screen running, and give the value of DISPLAY that reaches it."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        number = server.stdout and server.stdout.readline().decode().strip()
        if not number:
            raise BuildError("Xvfb did not start.")
        yield f":{number}"


def requirements(extra: str) -> list[str]:
    """Return what the program needs, with one of its sets of optional libraries."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"][extra]]


def pip(action: str, *words: object) -> None:
    run(PYTHON, "-P", "-m", "pip", action, "--disable-pip-version-check", "--constraint", CONSTRAINTS, *words)


def prepare() -> None:
    """Make the environment of the build tools. Another Python or a changed pin has it made afresh."""
    pins = (
        f"{sys.base_prefix} {sys.version}\n".encode()
        + CONSTRAINTS.read_bytes()
        + (ROOT / "pyproject.toml").read_bytes()
    )
    record = ENVIRONMENT / "pins"
    if not (PYTHON.exists() and record.exists() and record.read_bytes() == pins):
        run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
        pip("install", "pip", "hatchling")
        record.write_bytes(pins)
    DIST.mkdir(exist_ok=True)


class TargetPython(Protocol):
    """The Python that a ready-made folder is made from, and holds."""

    system: str
    machine: str

    def install(self, *requirements: object) -> None: ...

    def run(self, *words: object, folder: Path | None = None) -> str: ...


class OwnPython:
    """The Python that runs the build, in the environment of the build tools."""

    system = SYSTEM
    machine = platform.machine().lower()

    def install(self, *requirements: object) -> None:
        pip("install", *requirements)
        pip("install", "--force-reinstall", "--no-deps", WHEEL)  # the code changes while its version does not

    def run(self, *words: object, folder: Path | None = None) -> str:
        return run(PYTHON, *words, folder=folder)


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def size(path: Path) -> int:
    return sum(file.lstat().st_size for file in (path, *path.rglob("*")) if not file.is_dir())
