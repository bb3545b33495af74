"""Checks from its import tables that a folder runs on a plain Windows 10: windows_libraries.py FOLDER"""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from workshop import BuildError

# These are in System32 of every edition of Windows 10, from version 1809, which is the oldest that Qt supports.
_IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-(core|crt|shcore)-[-\w]+|advapi32|authz|bcrypt|bcryptprimitives|comctl32|comdlg32|crypt32|d2d1|d3d9"
    r"|d3d11|d3d12|dwmapi|dwrite|dxgi|gdi32|icuuc|imm32|iphlpapi|kernel32|mpr|mscms|msvcrt|netapi32|ntdll|ole32|oleaut32"
    r"|pdh|powrprof|propsys|psapi|rpcrt4|setupapi|shell32|shlwapi|ucrtbase|uiautomationcore|user32|userenv|uxtheme"
    r"|version|winmm|ws2_32|wtsapi32)\.dll|winspool\.drv"
)
_BEHIND_STAND_INS = re.compile(r"icu(uc|dt)[0-9]+\.dll")
_WINES_MARKS = (b"Wine builtin DLL", b"Wine placeholder DLL")
_LENGTH_OF_STUB = 128  # Wine's mark is in the few bytes before the real header


def is_part_of_windows(name: str) -> bool:
    return _IN_WINDOWS_10.fullmatch(name.lower()) is not None


def problems(imports: Mapping[Path, Sequence[str]]) -> Iterator[str]:
    """Yield what is wrong with a folder, given the libraries that each of its binaries asks for."""
    packed = {file.name.lower() for file in imports}
    for file, libraries in imports.items():
        if is_part_of_windows(file.name) or _BEHIND_STAND_INS.fullmatch(file.name.lower()) or _is_wines(file):
            yield f"{file} stands in for a part of Windows, and may not be shipped."
        for library in libraries:
            if library.lower() not in packed and not is_part_of_windows(library):
                yield f"{file} needs {library}, which is neither in the folder nor in Windows 10."


def _is_wines(file: Path) -> bool:
    with file.open("rb") as opened:
        stub = opened.read(_LENGTH_OF_STUB)
    return any(mark in stub for mark in _WINES_MARKS)


def _imports_of(file: Path) -> list[str]:
    import pefile  # PyInstaller brings it

    tables = ("IMPORT", "DELAY_IMPORT")
    with pefile.PE(file, fast_load=True) as binary:
        numbers = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{table}"] for table in tables]
        binary.parse_data_directories(numbers, import_dllnames_only=True)
        return [entry.dll.decode() for table in tables for entry in getattr(binary, f"DIRECTORY_ENTRY_{table}", [])]


def check(folder: Path) -> None:
    """Refuse a folder that needs a library which Windows 10 lacks, or that holds one of Wine's."""
    binaries = [file for file in folder.rglob("*") if file.suffix.lower() in (".dll", ".drv", ".exe", ".pyd")]
    if not binaries:
        raise BuildError(f"{folder} holds no program for Windows.")
    if found := list(problems({file: _imports_of(file) for file in binaries})):
        raise BuildError("\n".join(found))


if __name__ == "__main__":
    try:
        check(Path(sys.argv[1]))
    except BuildError as error:
        sys.exit(str(error))
