"""Asks for a file to write, through the system's dialog."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base.errors import already_exists


def ask_file_to_write(parent: QWidget, title: str, usual: Path, kinds: Mapping[str, str]) -> Path | None:
    """Return the chosen file, or None if the user cancels. `kinds` gives the name of each suffix that it may have.

    A name with no such suffix is given one. The dialog has not asked about that file, so it is refused if it exists.
    """
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    name, chosen_filter = QFileDialog.getSaveFileName(parent, title, str(usual), ";;".join(suffixes))
    if not name:
        return None
    if Path(name).suffix.lower() in kinds:
        return Path(name)
    path = Path(name + suffixes.get(chosen_filter, next(iter(kinds))))
    if path.exists():
        raise already_exists(path)
    return path
