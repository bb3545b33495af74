"""Small parts that several of Realm's forms use."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base.language import _
from voevoda.realm.files.application_words import MODE_WORDS
from voevoda.realm.rules.model.rules import Mode
from voevoda.ui.fields import ChoiceBox


class ModeChoice(ChoiceBox):
    """The choice of whether a new state's cities stand together or far apart."""

    def __init__(self) -> None:
        super().__init__()
        self.offer({key: str(name).lower() for key, name in MODE_WORDS.items()}, "compact")

    @property
    def mode(self) -> Mode:
        return "scattered" if self.key == "scattered" else "compact"


def offer_preferring(choice: ChoiceBox, options: dict[str, str], preferred: Iterable[str] = ()) -> None:
    """Fill a list, and choose the first that it has of: the preferred keys, its present key, its first key."""
    candidates = (*preferred, choice.key, *options)
    choice.offer(options, next((key for key in candidates if key in options), None))


def ask_mail_files(parent: QWidget, title: str, folder: Path) -> list[Path]:
    """Ask for files of letters. Return none if the master cancels."""
    filters = f"{_('Letters')} (*.eml *.txt *.mbox *.mbx);;{_('All files')} (*)"
    names, _filter = QFileDialog.getOpenFileNames(parent, title, str(folder), filters)
    return [Path(name) for name in names]


def ask_draft_file(parent: QWidget, title: str, usual: Path) -> Path | None:
    """Ask where a mail's draft is to be saved. Return None if the user cancels."""
    name, _filter = QFileDialog.getSaveFileName(parent, title, str(usual), f"{_('Letters')} (*.eml)")
    return Path(name.removesuffix(".eml") + ".eml") if name else None
