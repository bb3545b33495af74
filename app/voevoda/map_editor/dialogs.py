"""The questions that the map editor asks in windows of their own: which file, and what to do with unsaved work."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.document import MapDocument
from voevoda.maps.formats.file_names import MAP_PATTERNS, PICTURE_SUFFIXES
from voevoda.maps.formats.map_file import MAP_FILE_SUFFIX
from voevoda.ui.file_dialogs import ask_file_to_write
from voevoda.ui.host import Host

Answer = QMessageBox.StandardButton


def ask_map_to_open(host: Host) -> Path | None:
    """Ask for one of Voevoda's own map files."""
    return _ask_existing_file(host, _("Open a map"), f"{_('Maps')} (*{MAP_FILE_SUFFIX} *.json)")


def ask_file_to_import(host: Host) -> Path | None:
    """Ask for any file that a map can be made of."""
    return _ask_existing_file(host, _("Import"), f"{_('Maps and pictures')} ({MAP_PATTERNS})")


def ask_picture(host: Host) -> Path | None:
    """Ask for a picture to draw over."""
    patterns = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
    return _ask_existing_file(host, _("Picture"), f"{_('Pictures')} ({patterns})")


def _ask_existing_file(host: Host, title: str, kinds: str) -> Path | None:
    filters = f"{kinds};;{_('All files')} (*)"
    name, _filter = QFileDialog.getOpenFileName(host.window(), title, host.usual_folder(), filters)
    return Path(name) if name else None


def ask_new_file(host: Host, document: MapDocument, title: str, kinds: dict[str, str]) -> Path | None:
    """Ask for a file to write a map to. `kinds` gives the name of each suffix, and the first is the usual one."""
    usual = Path(document.origin.file or Path(host.usual_folder(), _("map")))
    try:
        return ask_file_to_write(host.window(), title, usual.with_suffix(next(iter(kinds))), kinds)
    except RefusalError as refusal:
        host.refuse(*refusal.problems)
        return None


def ask_about_changes(host: Host, document: MapDocument) -> int:
    """Ask what is to become of unsaved work. The answer is Save, Discard or Cancel."""
    if document.in_campaign:
        question = _("The edited map is not applied to the campaign. Discard it?")
        offered = Answer.Discard | Answer.Cancel
    else:
        question = _("The map has unsaved changes. Save them?")
        offered = Answer.Save | Answer.Discard | Answer.Cancel
    box = QMessageBox(QMessageBox.Icon.Question, _("Voevoda"), question, offered, host.window())
    box.button(Answer.Discard).setText(_("Discard the changes"))
    answer = box.exec()
    box.deleteLater()
    return answer
