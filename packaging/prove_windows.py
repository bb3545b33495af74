"""Proves the installer and the portable ZIP under Wine, on a pretended computer that has no Python."""

import os
import re
import shutil
import zipfile
from pathlib import Path

import folder
import installer
import wine
from proof import EVERYWHERE, Proof, built, expect, holds
from wine import WINE, Wine
from workshop import HERE, PYTHON, VERSION, BuildError, pip, run, size

FOLDER = folder.place("windows", "amd64")
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Voevoda"
INSTALL_FOLDER = r"C:\Мои игры\Воевода 1"
FOR_WINDOWS = (
    *("qwindows.dll", "voevoda-window.exe", "LICENSE.txt"),
    *("licences/README.txt", "licences/Qt/LGPL-3.0.txt", "licences/Python/inside-Python.txt"),
    "licences/Pictures/NOTE.txt",
)


class WindowsProof(Proof):
    """Plays with the two programs of a folder for Windows. Their own files go where Windows would put them."""

    def __init__(self, computer: Wine, program_folder: Path, desk: Path) -> None:
        super().__init__(program_folder / "voevoda.exe", desk, computer.variables["DISPLAY"])
        self.computer = computer
        self.command = [WINE, str(program_folder / "voevoda.exe")]
        self.window_command = [WINE, str(program_folder / "voevoda-window.exe")]
        self.variables = computer.variables | {"PATH": os.defpath, "HOME": str(desk), "VOEVODA_DEBUG": "1"}
        self.window_variables = self.variables
        self.home = user_folder(computer) / "AppData/Local/voevoda"

    def play(self) -> None:
        super().play()
        self.share()

    def share(self) -> None:
        """Play a turn in a campaign that is on a network share, as Wine pretends one."""
        share = self.computer.prefix / "dosdevices/unc/camp/games"
        share.mkdir(parents=True)
        shutil.copy(self.folder / "игра/demo.voevoda", share)
        self.voevoda("resolve", r"\\camp\games\demo.voevoda", "--commit")
        expect("2 turns" in self.voevoda("check", r"\\camp\games\demo.voevoda"), "the share's campaign did not move on")


def user_folder(computer: Wine) -> Path:
    return next(path for path in (computer.prefix / "drive_c/users").iterdir() if path.name != "Public")


def registry(computer: Wine, key: str) -> str:
    """Return a key's values and those of its subkeys as text, or nothing if there is no such key."""
    exported = computer.prefix / "exported.reg"
    try:
        computer.run("reg", "export", key, exported, "/y")
    except BuildError:
        return ""
    return exported.read_text(encoding="utf-16").replace("\\\\", "\\").replace('\\"', '"')


def install_silently(computer: Wine, setup: Path, *options: str) -> None:
    """Run an installer with no network. NSIS takes all the words after /D= as one name, with no quotes."""
    offline = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    run(*offline, WINE, setup, "/S", *options, variables=computer.variables)


def install_older_version(computer: Wine, scratch: Path) -> None:
    """Install a version 0.0.1 that is made for the purpose, and that has a file which the present one has not."""
    older = scratch / "older"
    (older / "_internal").mkdir(parents=True)
    for name in ("voevoda.exe", "voevoda-window.exe", "_internal/outdated.dll"):
        (older / name).touch()
    setup = installer.build(older, folder.icons_of(FOLDER), version="0.0.1")
    install_silently(computer, setup, *f"/D={INSTALL_FOLDER}".split())


def check_files(place: Path) -> None:
    holds(place, *EVERYWHERE, *FOR_WINDOWS)
    pip("install", "pefile")
    run(PYTHON, HERE / "windows_libraries.py", place)


def check_installed(computer: Wine, setup: Path) -> None:
    expect(re.search(rb'level="asInvoker"', setup.read_bytes()), "the installer asks for an administrator")
    expect(f'"DisplayVersion"="{VERSION}"' in registry(computer, UNINSTALL_KEY), "Windows does not list this version")
    expect("Voevoda" not in registry(computer, r"HKLM\Software"), "it wrote to the whole computer's registry")
    holds(user_folder(computer), "Start Menu/Programs/Voevoda.lnk")
    expect("Voevoda.Campaign" in registry(computer, r"HKCU\Software\Classes\.voevoda"), "the file type is unknown")
    opened_by = registry(computer, r"HKCU\Software\Classes\Voevoda.Campaign")
    expect(f'"{INSTALL_FOLDER}\\voevoda-window.exe" "%1"' in opened_by, "nothing opens the file type")


def check_refused_while_open(proof: WindowsProof, setup: Path) -> None:
    with proof.window("north", "north.voevoda"):
        try:
            install_silently(proof.computer, setup)
        except BuildError:
            return
    expect(False, "it was installed over a program that was running")


def uninstall(computer: Wine, place: Path, scratch: Path) -> None:
    """Run a copy of the uninstaller. Started in its own folder, it would do that itself, and not be waited for."""
    copy = shutil.copy(place / "uninstall.exe", scratch)
    computer.run(copy, "/S", *f"_?={INSTALL_FOLDER}".split())
    expect(not registry(computer, UNINSTALL_KEY), "Windows still lists the program")
    expect("oevoda" not in registry(computer, r"HKCU\Software\Classes"), "the file type is left")
    expect(not any(user_folder(computer).rglob("Voevoda.lnk")), "the Start menu's entry is left")


def prove_installer(scratch: Path, desk: Path) -> int:
    """Install over an older version, play, and uninstall. Return the size that was installed."""
    setup = built(installer.place(FOLDER))
    with wine.started(scratch / "computer") as computer:
        place = computer.prefix / "drive_c" / INSTALL_FOLDER.removeprefix("C:\\").replace("\\", "/")
        install_older_version(computer, scratch)
        holds(place, "outdated.dll")
        own_files = {place / "моя.voevoda", place / "_internal/заметки.txt"}
        for file in own_files:
            file.touch()
        install_silently(computer, setup)  # it must find the folder by itself
        expect(not any(place.rglob("outdated.dll")), "a file of the older version is left")
        check_files(place)
        check_installed(computer, setup)
        installed = size(place)

        proof = WindowsProof(computer, place, desk)
        proof.play()
        check_refused_while_open(proof, setup)
        backups = set(proof.home.glob("backups/*/*.voevoda"))
        expect(backups, "no backup was made")

        uninstall(computer, place, scratch)
        left = {file for file in place.rglob("*") if file.is_file()}
        expect(left == own_files, f"the user's two files should be left, and these are: {sorted(left)}")
        expect(all(backup.exists() for backup in backups), "a backup is gone")
    return installed


def prove_zip(scratch: Path, desk: Path) -> int:
    """Unpack the ZIP and play. Return the size that was unpacked."""
    with zipfile.ZipFile(built(folder.archive_of(FOLDER))) as archive:
        archive.extractall(scratch / "моя флешка")
    place = scratch / "моя флешка" / FOLDER.name
    check_files(place)
    with wine.started(scratch / "computer") as computer:
        WindowsProof(computer, place, desk).play()
    return size(place)
