"""Runs Windows' own CPython on Debian, under Wine, so that the program can be tested and built for Windows there.

    python3 packaging/wine.py test [WORDS...]    the tests; further words go to pytest
    python3 packaging/wine.py rehearse DIR       the dress rehearsal, with plain HTTP in place of a browser
    python3 packaging/wine.py python WORDS...    that Python, with the checkout and the tests' libraries

It needs micromamba, and Debian's wine64, binutils-mingw-w64-x86-64, xvfb and xauth. All that it makes is in build/wine.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import workshop
from workshop import CONSTRAINTS, ROOT, WORK, BuildError, emptied, run, virtual_display

HOME = WORK / "wine"
WINE = "/usr/lib/wine/wine64"
SERVER = "/usr/lib/wine/wineserver"
PYTHON_VERSION = "3.11"

# pip judges a requirement's markers by the system that it runs on, so it would leave these out.
_ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes", "tzdata")
_COLOUR_FUNCTIONS = ("GetColorProfileFromHandle", "CloseColorProfile", "WcsCreateIccProfile", "OpenColorProfileW")
_RETURN_ZERO = ".text\n.globl nothing\nnothing: xor %eax,%eax\nret\n"
_TOOLS = {WINE: "wine64", "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64", "Xvfb": "xvfb"}


class Wine:
    """One pretended Windows 10 computer, which is kept in a folder that Wine calls a prefix."""

    def __init__(self, prefix: Path, display: str) -> None:
        self.prefix = prefix
        self.variables = {
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase,mscms=n,b;mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d",
        }

    def call(self, *command: str) -> None:
        """Run one of Wine's own commands. It gets no pipes, since the services that it starts would hold them open."""
        quiet = subprocess.DEVNULL
        subprocess.run(command, env=os.environ | self.variables, stdin=quiet, stdout=quiet, stderr=quiet)

    def run(self, *command: object, folder: Path | None = None, **variables: str) -> str:
        """Run a Windows program, and return its output."""
        return run(WINE, *command, folder=folder, variables=self.variables | variables)


@contextmanager
def started(prefix: Path = HOME / "prefix") -> Iterator[Wine]:
    """Start a pretended computer on a screen of its own, and set it up if it is new."""
    _check_tools()
    with virtual_display() as display:
        wine = Wine(prefix, display)
        try:
            if not (prefix / "ready").exists():
                _set_up(wine)
            wine.call(SERVER, "--persistent")
            wine.call(WINE, "wineboot")
            yield wine
        finally:
            wine.call(SERVER, "--kill")
            wine.call(SERVER, "--wait")


def _check_tools() -> None:
    if missing := [package for tool, package in _TOOLS.items() if not shutil.which(tool)]:
        raise BuildError(f"Install these first: sudo apt-get install {' '.join(missing)}")


def _set_up(wine: Wine) -> None:
    """Make a prefix, and give it the libraries of Windows 10 that Wine 8 lacks. None of them may be shipped."""
    emptied(wine.prefix)
    wine.call(WINE, "wineboot", "--init")
    wine.call(WINE, "winecfg", "-v", "win10")
    wine.call(SERVER, "--wait")
    system = wine.prefix / "drive_c/windows/system32"
    libraries = _from_conda_forge("stand-ins", "icu") / "Library/bin"
    shutil.copy(libraries / "ucrtbase.dll", system)  # Wine's own C runtime lacks functions that numpy calls
    _stand_in_for_icu(libraries, system)
    _make_library(system / "mscms.dll", [f"{name} = nothing" for name in _COLOUR_FUNCTIONS])
    (wine.prefix / "ready").touch()


def _stand_in_for_icu(libraries: Path, system: Path) -> None:
    """Make an icuuc.dll as Windows has it, whose names have no version, by forwarding to one whose names do."""
    icu = next(libraries.glob("icuuc[0-9]*.dll"))
    version = icu.stem.removeprefix("icuuc")
    shutil.copy(icu, system)
    shutil.copy(libraries / f"icudt{version}.dll", system)
    headers = run("x86_64-w64-mingw32-objdump", "--private-headers", icu)
    names = sorted(set(re.findall(rf"\b((?:ucnv|UCNV)_\w+)_{version}\b", headers)))
    _make_library(system / "icuuc.dll", [f"{name} = {icu.stem}.{name}_{version}" for name in names])


def _make_library(library: Path, exports: Sequence[str]) -> None:
    work = emptied(HOME / "scratch")
    (work / "nothing.s").write_text(_RETURN_ZERO, encoding="ascii")
    (work / "exports.def").write_text("\n".join([f"LIBRARY {library.name}", "EXPORTS", *exports]), encoding="ascii")
    run("x86_64-w64-mingw32-as", "-o", "nothing.o", "nothing.s", folder=work)
    run("x86_64-w64-mingw32-ld", "-shared", "-e", "0", "-o", library, "nothing.o", "exports.def", folder=work)


def _from_conda_forge(name: str, package: str) -> Path:
    """Return a folder in which a package for Windows is unpacked, with all that it depends on."""
    folder = HOME / name
    if not (folder / "ready").exists():
        shutil.rmtree(folder, ignore_errors=True)
        run("micromamba", "create", "--yes", "--prefix", folder, "--platform", "win-64", "-c", "conda-forge", package)
        (folder / "ready").touch()
    return folder


class WindowsPython:
    """A Python for Windows with libraries of its own. The build has one, and the tests another."""

    system = "windows"
    machine = "amd64"

    def __init__(self, wine: Wine, name: str) -> None:
        self._wine = wine
        self._folder = _from_conda_forge(f"python-{name}", f"python={PYTHON_VERSION}")
        self.program = self._folder / "python.exe"
        # PyInstaller looks there for this Python's own libraries.
        self.variables = {"WINEPATH": f"Z:{self._folder / 'Library/bin'}"}

    def install(self, *requirements: object) -> None:
        """Make these, with what they need, its only libraries."""
        workshop.prepare()
        target = emptied(self._folder / "Lib/site-packages")
        wheels = ("--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:")
        workshop.pip("install", "--target", target, *wheels, *requirements, *_ONLY_ON_WINDOWS)

    def install_once(self, *requirements: str) -> None:
        """Do as `install` does, unless these very requirements are installed already."""
        wanted = "\n".join(requirements).encode() + CONSTRAINTS.read_bytes()
        record = self._folder / "Lib/site-packages/installed.txt"
        if not record.exists() or record.read_bytes() != wanted:
            self.install(*requirements)
            record.write_bytes(wanted)

    def run(self, *words: object, folder: Path | None = None) -> str:
        return self._wine.run(self.program, *words, folder=folder, **self.variables)


def run_in_checkout(words: Sequence[str]) -> int:
    """Run Windows' Python on the checkout, show its output as it comes, and return its exit code."""
    with started(HOME / "prefix-test") as wine:
        python = WindowsPython(wine, "test")
        python.install_once(*workshop.requirements("test"))
        variables = os.environ | wine.variables | python.variables | {"PYTHONPATH": f"Z:{ROOT / 'app'};Z:{ROOT}"}
        # Under Wine it cannot start with a stream that is a file, so all three are pipes.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [WINE, str(python.program), "-P", *words]
        with subprocess.Popen(command, cwd=ROOT, env=variables, bufsize=0, **pipes) as process:  # type: ignore[call-overload]
            process.stdin.close()
            while output := process.stdout.read(4096):
                os.write(sys.stdout.fileno(), output)
        return int(process.returncode)


def main(words: list[str]) -> int | str | None:
    match words:
        case ["test", *rest]:
            return run_in_checkout(["-m", "pytest", *(rest or ["-q", "-n", "auto", "--maxprocesses", "4"])])
        case ["rehearse", folder, *rest]:
            return run_in_checkout(["-X", "utf8", "-m", "tests.rehearsal", f"Z:{Path(folder).resolve()}", *rest])
        case ["python", *rest]:
            return run_in_checkout(rest)
    return __doc__


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BuildError as error:
        sys.exit(str(error))
