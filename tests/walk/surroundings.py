"""Stands in for all that is outside the program, so that a walk touches nothing but its own folder."""

import re
import secrets
from pathlib import Path
from random import Random
from unittest.mock import Mock

from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QColorDialog, QFileDialog

from tests.war.ui.short_trials import keep_trials_short

_URL_SCHEMES = ("http", "https", "mailto", "file")
_CANCELLED_SHARE = 0.1
_WRONG_FILE_SHARE = 0.1


class Surroundings(QObject):
    """Answers the system's dialogs by the walker's dice, with files in its folder."""

    def __init__(self, walker):
        super().__init__()
        self._walker = walker
        self._folder = walker.folder
        self._files_named = 0

    def install(self, monkeypatch):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", self._open_file)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", self._open_files)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._save_file)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", self._choose_folder)
        monkeypatch.setattr("psutil.net_if_addrs", dict)  # the site may be turned on, but only for this computer
        monkeypatch.setattr(QColorDialog, "getColor", self._choose_colour)
        monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["a file"])
        # Windows cannot make the real dialog for a printer that is a file.
        monkeypatch.setattr("voevoda.ui.printer.QPrintDialog", self._print_dialog)
        keep_trials_short(monkeypatch)
        for scheme in _URL_SCHEMES:
            QDesktopServices.setUrlHandler(scheme, self, "refuse_url")
        # The program's own secrets decide codes and maps, so they too must follow from the seed.
        dice = Random(self._walker.seed)
        monkeypatch.setattr(secrets, "token_bytes", lambda count=None: dice.randbytes(count or 32))
        monkeypatch.setattr(secrets, "randbelow", dice.randrange)
        monkeypatch.setattr(secrets, "choice", dice.choice)

    def remove(self):
        for scheme in _URL_SCHEMES:
            QDesktopServices.unsetUrlHandler(scheme)

    @Slot(QUrl)
    def refuse_url(self, url):
        self._walker.alarms.note(f"The program would have opened {url.toString()}")

    def files(self):
        """Return the files that a master could pick: those that were laid out, and those that the walk has saved."""
        return sorted(path for path in self._folder.iterdir() if path.is_file() and not path.name.startswith("."))

    def _happens(self, share):
        return self._walker.dice.random() < share

    def _answer(self, path):
        if path is None or self._happens(_CANCELLED_SHARE):
            self._walker.note("the dialog is cancelled")
            return ""
        self._walker.note(f"the dialog is given {path.name}")
        return str(path)

    def _open_file(self, _parent, _title, _folder, filters):
        files = self.files()
        if not self._happens(_WRONG_FILE_SHARE):
            files = [file for file in files if file.suffix in _suffixes(filters)]
        return self._answer(self._walker.dice.choice(files) if files else None), ""

    def _open_files(self, *arguments):
        names = [self._open_file(*arguments)[0] for _file in range(self._walker.dice.randint(1, 2))]
        return [name for name in names if name], ""

    def _save_file(self, _parent, _title, usual, filters, **_options):
        chosen_filter = self._walker.dice.choice(filters.split(";;"))
        suffix = self._walker.dice.choice([Path(usual).suffix, *_suffixes(chosen_filter), ""])
        return self._answer(self._new_path(suffix)), chosen_filter

    def _choose_folder(self, *_arguments):
        folder = self._folder / self._walker.dice.choice(["letters", "папка"])
        folder.mkdir(exist_ok=True)
        return self._answer(folder)

    def _choose_colour(self, *_arguments):
        return QColor() if self._happens(_CANCELLED_SHARE) else QColor(self._walker.dice.randrange(1 << 24))

    def _print_dialog(self, printer, _parent):
        return Mock(exec=lambda: self._print_to_file(printer))

    def _print_to_file(self, printer):
        path = self._new_path(".pdf")
        printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        printer.setOutputFileName(str(path))
        return bool(self._answer(path))

    def _new_path(self, suffix):
        self._files_named += 1
        return self._folder / f"файл {self._files_named}{suffix}"


def _suffixes(filters):
    return re.findall(r"\*(\.\w+)", filters)
