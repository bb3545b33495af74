"""Where things are built, and the environment that holds the build tools."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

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


def run(*command: object, folder: Path | None = None) -> str:
    """Gives the command's output. What it says besides is shown only if it fails."""
    words = list(map(str, command))
    # Nothing may be taken from the checkout or the user's own libraries by accident.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PYTHONUTF8": "1"}
    try:
        done = subprocess.run(words, cwd=folder, env=variables, capture_output=True, encoding="utf-8", errors="replace")
    except FileNotFoundError:
        raise BuildError(f"{words[0]} is needed, and is not installed.") from None
    if done.returncode:
        raise BuildError(f"{done.stdout[-3000:]}{done.stderr[-3000:]}\nThis failed: {' '.join(words)[:300]}")
    return done.stdout


def pip(action: str, *words: object) -> None:
    run(PYTHON, "-P", "-m", "pip", action, "--disable-pip-version-check", "--constraint", CONSTRAINTS, *words)


def prepare() -> None:
    """Another Python or a changed pin makes the environment again, so that nothing stale is packed."""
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


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def size(path: Path) -> int:
    return sum(file.lstat().st_size for file in (path, *path.rglob("*")) if not file.is_dir())
