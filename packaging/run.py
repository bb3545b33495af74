"""Starts Voevoda from a checkout, with nothing but Python 3.11 or later.

    python3 packaging/run.py            the console, on a copy of the demo
    python3 packaging/run.py test       the tests; further words go to pytest
    python3 packaging/run.py lint       ruff, mypy and import-linter
    python3 packaging/run.py benchmark  the figures in docs/speed.md
    python3 packaging/run.py pictures   takes the manual's pictures again
    python3 packaging/run.py rehearse   a full-size game of six cycles, played through the window
    python3 packaging/run.py mutate     mutation testing of War's rules; further words name parts, such as battle
    python3 packaging/run.py WORDS...   the same as `voevoda WORDS...`

The first start makes an environment in .venv and needs the network; later ones do not.
"""

from __future__ import annotations  # so that an older Python gets as far as the message

import locale
import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TESTED_VERSIONS = ROOT / "packaging" / "constraints.txt"
SERVICE_POLICY = Path("/usr/sbin/policy-rc.d")  # Debian asks it whether a new package's service may start

# What pip says, in English on any system, of each cause of failure.
NO_NETWORK = re.compile(r"Retrying \(Retry|Could not fetch URL|ConnectionError|ReadTimeoutError|ProxyError|SSLError")
NO_SPACE = re.compile(r"Errno 28|WinError 112")
NO_WHEEL = re.compile(
    r"(?:No matching distribution found for|no matching distributions available for your environment:)\s+([\w.-]+)"
)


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


def qt_libraries() -> dict[str, Any]:
    """Return the names in the program's own list of what Qt needs, which cannot be imported as yet."""
    return runpy.run_path(str(ROOT / "app" / "voevoda" / "base" / "qt_libraries.py"))


def missing_packages(*, window: bool) -> list[str]:
    if not sys.platform.startswith("linux"):
        return []
    packages: list[str] = qt_libraries()["missing_packages"](for_window=window)
    if not environment_works() and not succeeds(sys.executable, "-c", "import ensurepip", quiet=True):
        packages.insert(0, f"python3.{sys.version_info[1]}-venv")
    return packages


def install_browser() -> None:
    """Install the browser in which the site for phones is tested, where that can be done. Its tests need one."""
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))) or not sys.platform.startswith(
        "linux"
    ):
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        install_packages(["chromium"])
    else:
        tell(
            "The tests in a browser will be skipped. To run them, install the package chromium.",
            "Проверки в браузере будут пропущены. Чтобы их запустить, установите пакет chromium.",
        )


def install_mail_server() -> None:
    """Install Dovecot, where that can be done. The tests of mail start one of their own, and are skipped without it."""
    if not sys.platform.startswith("linux") or Path("/usr/lib/dovecot/imap").exists():
        return
    if os.geteuid() != 0 or not shutil.which("apt-get") or not install_without_service("dovecot-imapd", "dovecot"):
        tell(
            "The tests of mail will be skipped. To run them, install the package dovecot-imapd.",
            "Проверки почты будут пропущены. Чтобы их запустить, установите пакет dovecot-imapd.",
        )


def install_without_service(package: str, service: str) -> bool:
    """Install a server's package so that it is started neither now nor at the next boot."""
    has_own_policy = SERVICE_POLICY.exists()  # it is the administrator's, and is left alone
    try:
        if not has_own_policy:
            SERVICE_POLICY.write_text("#!/bin/sh\nexit 101\n", encoding="utf-8")
            SERVICE_POLICY.chmod(0o755)
        is_installed = apt_install([package])
    finally:
        if not has_own_policy:
            SERVICE_POLICY.unlink(missing_ok=True)
    for command in (("systemctl", "disable", "--now", service), ("update-rc.d", service, "disable")):
        if is_installed and shutil.which(command[0]):
            succeeds(*command, quiet=True)
    return is_installed


def apt_install(packages: list[str]) -> bool:
    listed = " ".join(packages)
    tell(f"Installing system packages: {listed}", f"Устанавливаются системные пакеты: {listed}")
    succeeds("apt-get", "update", "-qq")
    return succeeds(
        "apt-get", "install", "-qqy", "--no-install-recommends", *packages, DEBIAN_FRONTEND="noninteractive"
    )


def install_packages(packages: list[str]) -> None:
    if os.geteuid() == 0 and shutil.which("apt-get") and apt_install(packages):
        return
    command = qt_libraries()["install_command"](packages)
    tell(
        f"Some system packages are missing. On Debian or Ubuntu, install them with:\n  {command}",
        f"Не хватает системных пакетов. В Debian или Ubuntu их установит команда:\n  {command}",
    )
    sys.exit(1)


def environment_works() -> bool:
    return PYTHON.exists() and any(PYTHON.parent.glob("pip*"))


def install_requirements(extra: str) -> None:
    """Install the program's libraries and one set of optional ones, unless just those were installed before."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = project["optional-dependencies"].get(extra, [])
    if not environment_works() and not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        tell(f"Could not make an environment in {ENVIRONMENT}.", f"Не удалось создать окружение в {ENVIRONMENT}.")
        sys.exit(1)
    # Each line of the record is a requirement, or a tested version, that has been seen to.
    record = ENVIRONMENT / "installed.txt"
    installed = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    common = [*project["dependencies"], *TESTED_VERSIONS.read_text(encoding="utf-8").splitlines()]
    if {*common, *optional} <= set(installed):
        return
    tell("Installing the libraries. This is done once.", "Устанавливаются библиотеки. Это делается один раз.")
    install_libraries(project["dependencies"], optional)
    all_optional = {requirement for extra in project["optional-dependencies"].values() for requirement in extra}
    still_there = all_optional.intersection(installed)
    record.write_text("\n".join(sorted({*common, *optional, *still_there})), encoding="utf-8")


def install_libraries(needed: list[str], optional: list[str]) -> None:
    """Install the tested versions or, if some have no wheels for this computer, the newest that are allowed."""
    # Building one of these from its source would take an hour, and need compilers.
    names = [re.split(r"[<>=]", requirement)[0] for requirement in needed]
    words = ["--only-binary", ",".join(names), *needed, *optional]
    complaint = pip_install("--constraint", str(TESTED_VERSIONS), *words)
    if complaint and not NO_NETWORK.search(complaint) and not NO_SPACE.search(complaint):
        tell(
            "The tested versions do not fit this computer, so others are tried.",
            "Проверенные версии этому компьютеру не подходят, поэтому берутся другие.",
        )
        complaint = pip_install(*words)
    if complaint:
        explain_failure(complaint)
        sys.exit(1)


def pip_install(*words: str) -> str:
    """Run pip, and return what it said if it failed."""
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *words]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    return f"{done.stdout}\npip: exit code {done.returncode}" if done.returncode else ""


def explain_failure(complaint: str) -> None:
    python_version = platform.python_version()
    system = platform.platform(terse=True) + " " + platform.machine()
    if NO_SPACE.search(complaint):
        tell(
            f"The disk is full. The libraries need about 800 MB in {ENVIRONMENT}.",
            f"На диске нет места. Библиотекам нужно около 800 МБ в {ENVIRONMENT}.",
        )
    elif NO_NETWORK.search(complaint):
        tell(
            "The libraries could not be downloaded. The first start needs the internet.",
            "Не удалось скачать библиотеки. Для первого запуска нужен интернет.",
        )
    elif missing := NO_WHEEL.search(complaint):
        tell(
            f"{missing[1]} has no ready-made version for Python {python_version} on {system}. "
            "Use a 64-bit Python from 3.11 to 3.15, on a system that docs/install.md lists.",
            f"У библиотеки {missing[1]} нет готовой версии для Python {python_version} на {system}. "
            "Нужен 64-разрядный Python от 3.11 до 3.15 и система из списка в docs/ru/install.md.",
        )
    else:
        ending = "\n".join(complaint.splitlines()[-12:])
        tell(f"The libraries could not be installed:\n{ending}", f"Не удалось установить библиотеки:\n{ending}")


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
    task = words[0] if words[:1] in (["test"], ["lint"], ["benchmark"], ["pictures"], ["rehearse"], ["mutate"]) else ""
    only_language = all(word in ("--lang", "ru", "en", "--lang=ru", "--lang=en") for word in words)
    if packages := missing_packages(window=task not in ("test", "lint", "mutate")):
        install_packages(packages)
    install_requirements(task)
    if task == "benchmark":
        install_requirements("test")
        return python("-m", "tests.benchmarks", *words[1:], folder=ROOT)
    if task == "pictures":
        install_requirements("test")
        return python("-m", "tests.pictures", *words[1:], folder=ROOT)
    if task == "rehearse":
        install_requirements("test")
        install_browser()
        folder = [str(Path(word).resolve()) for word in words[1:2]]
        return python("-m", "tests.rehearsal", *folder, *words[2:], folder=ROOT)
    if task == "mutate":
        install_requirements("test")
        install_requirements("mutation")
        return python("-m", "tests.mutation", *words[1:], folder=ROOT)
    if task == "test":
        install_browser()
        install_mail_server()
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
