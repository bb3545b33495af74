"""Installs Voevoda from the wheels beside this file, with no network: python3 install.py [FOLDER]"""

from __future__ import annotations  # so that an older Python gets as far as the message

import os
import subprocess
import sys
import venv
from pathlib import Path

WHEELS = Path(__file__).resolve().parent / "wheels"
MARK = "installed-from-kit.txt"


def install(folder: Path) -> tuple[int, str]:
    system, python = (WHEELS / "made-for.txt").read_text(encoding="utf-8").split()
    here = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    version = f"{sys.version_info[0]}.{sys.version_info[1]}"
    if not system.startswith(here) or version != python:
        return 1, (
            f"This kit is for Python {python} on {system}, and this is Python {version} on {here}.\n"
            f"Этот набор — для Python {python} на {system}, а здесь Python {version} на {here}."
        )
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        return 1, f"{folder} is not empty. Name another folder.\nПапка {folder} не пуста. Укажите другую."
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).write_text("The kit may install here again.\n", encoding="utf-8")
    # Debian's Python comes without pip, so the kit's own is run, straight from its wheel.
    venv.create(folder, symlinks=os.name != "nt")
    commands = folder / ("Scripts" if os.name == "nt" else "bin")
    pip = [str(commands / "python"), "-I", str(next(WHEELS.glob("pip-*.whl")) / "pip"), "--isolated"]
    wheels = map(str, sorted(WHEELS.glob("*.whl")))
    print("Installing... / Идёт установка...", flush=True)
    if subprocess.run([*pip, "install", "--quiet", "--no-index", "--force-reinstall", *wheels]).returncode:
        return 1, "Voevoda could not be installed.\nНе удалось установить «Воеводу»."
    return 0, f"Done. To start Voevoda: / Готово. Чтобы запустить «Воеводу»:\n  {commands / 'voevoda'}"


if __name__ == "__main__":
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        code, message = install(Path(sys.argv[1]).resolve() if sys.argv[1:] else Path.home() / "voevoda-program")
    except OSError as error:
        code, message = 1, f"Voevoda could not be installed. / Не удалось установить «Воеводу».\n{error}"
    print(message)
    if os.name == "nt" and sys.stdin.isatty():
        input("Enter: ")  # after a double click, the window would close unread
    sys.exit(code)
