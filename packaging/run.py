"""Starts Voevoda from a checkout, with nothing but Python 3.11 or later.

    python3 packaging/run.py            the console, on a copy of the demo
    python3 packaging/run.py test       the tests; further words go to pytest
    python3 packaging/run.py lint       ruff, mypy and import-linter
    python3 packaging/run.py benchmark  the figures in docs/speed.md
    python3 packaging/run.py rehearse   a game of eight turns, played through the window
    python3 packaging/run.py mutate     mutation testing of War's rules; further words name parts, such as battle
    python3 packaging/run.py WORDS...   the same as `voevoda WORDS...`

The first start makes an environment in .venv and needs the network; later ones do not.
"""

from __future__ import annotations  # so that an older Python gets as far as the message

import ctypes
import locale
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What Qt loads on Linux, and the Debian or Ubuntu package that has it.
ALWAYS_NEEDED = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
NEEDED_FOR_A_WINDOW = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def in_russian() -> bool:
    words = " ".join(sys.argv[1:]).replace("=", " ")
    if "--lang " in words:
        return "--lang ru" in words
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return (next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)).lower().startswith("ru")


def tell(english: str, russian: str) -> None:
    print(russian if in_russian() else english, file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False, **variables: str) -> bool:
    # A tool's chatter goes to standard error, since standard output is for Voevoda's results.
    output = subprocess.DEVNULL if quiet else sys.stderr
    done = subprocess.run(list(map(str, command)), stdout=output, stderr=output, env={**os.environ, **variables})
    return done.returncode == 0


def has_display() -> bool:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, variables))


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(*, window: bool) -> list[str]:
    if not sys.platform.startswith("linux"):
        return []
    on_screen = window and has_display() and os.environ.get("QT_QPA_PLATFORM") not in ("offscreen", "minimal")
    libraries = {**ALWAYS_NEEDED, **(NEEDED_FOR_A_WINDOW if on_screen else {})}
    packages = [package for library, package in libraries.items() if not loads(library)]
    if not environment_works() and not succeeds(sys.executable, "-c", "import ensurepip", quiet=True):
        packages.insert(0, f"python3.{sys.version_info[1]}-venv")
    return packages


def install_packages(packages: list[str]) -> None:
    listed = " ".join(packages)
    if os.geteuid() == 0 and shutil.which("apt-get"):
        tell(f"Installing system packages: {listed}", f"Устанавливаются системные пакеты: {listed}")
        succeeds("apt-get", "update", "-qq")
        if succeeds(
            "apt-get", "install", "-qqy", "--no-install-recommends", *packages, DEBIAN_FRONTEND="noninteractive"
        ):
            return
    command = f"sudo apt-get update && sudo apt-get install {listed}"
    tell(
        f"Some system packages are missing. On Debian or Ubuntu, install them with:\n  {command}",
        f"Не хватает системных пакетов. В Debian или Ubuntu их установит команда:\n  {command}",
    )
    sys.exit(1)


def environment_works() -> bool:
    return PYTHON.exists() and any(PYTHON.parent.glob("pip*"))


def install_requirements(extra: str) -> None:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"].get(extra, [])]
    if not environment_works() and not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        tell(f"Could not make an environment in {ENVIRONMENT}.", f"Не удалось создать окружение в {ENVIRONMENT}.")
        sys.exit(1)
    record = ENVIRONMENT / "installed.txt"
    installed = record.read_text(encoding="utf-8").split() if record.exists() else []
    if set(wanted) <= set(installed):
        return
    tell("Installing the libraries. This is done once.", "Устанавливаются библиотеки. Это делается один раз.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted):
        tell(
            "The libraries could not be installed. The first start needs the internet.",
            "Не удалось установить библиотеки. Для первого запуска нужен интернет.",
        )
        sys.exit(1)
    names = {requirement.partition("==")[0] for requirement in wanted}
    kept = [requirement for requirement in installed if requirement.partition("==")[0] not in names]
    record.write_text("\n".join(kept + wanted), encoding="utf-8")


def python(*words: str, folder: Path | None = None) -> int:
    # -P keeps the user's folder off the path, so that no file there can stand in for a library.
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [ROOT / "app", *filter(None, [folder])]))}
    return subprocess.run([str(PYTHON), "-P", *words], cwd=folder, env=variables).returncode


def lint() -> int:
    checks = (
        ("-m", "ruff", "check", "."),
        ("-m", "ruff", "format", "--check", "."),
        ("-m", "mypy"),
        ("-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"),
    )
    return max(python(*check, folder=ROOT) for check in checks)


def main(words: list[str]) -> int:
    task = words[0] if words[:1] in (["test"], ["lint"], ["benchmark"], ["rehearse"], ["mutate"]) else ""
    only_language = all(word in ("--lang", "ru", "en", "--lang=ru", "--lang=en") for word in words)
    if packages := missing_packages(window=task not in ("test", "lint", "mutate")):
        install_packages(packages)
    install_requirements(task)
    if task == "benchmark":
        install_requirements("test")
        return python("-m", "tests.benchmarks", *words[1:], folder=ROOT)
    if task == "rehearse":
        install_requirements("test")
        return python("-m", "tests.rehearsal", *(str(Path(word).resolve()) for word in words[1:]), folder=ROOT)
    if task == "mutate":
        install_requirements("test")
        install_requirements("mutation")
        return python("-m", "tests.mutation", *words[1:], folder=ROOT)
    if task == "test":
        return python("-m", "pytest", *(words[1:] or ["-q", "-n", "auto", "--maxprocesses", "4"]), folder=ROOT)
    if task == "lint":
        return lint()
    if only_language:
        words += ["--demo"] if has_display() else ["demo", tempfile.mkdtemp(prefix="voevoda-demo-")]
    return python("-m", "voevoda", *words)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        tell("Voevoda needs Python 3.11 or later.", "Для «Воеводы» нужен Python 3.11 или новее.")
        sys.exit(1)
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
