"""The desk's two dialogs: for files of cards to read, and for a blank sheet to save."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base.language import _
from voevoda.war.ui.photos.picture_files import PICTURE_SUFFIXES
from voevoda.war.ui.session import WarSession


def ask_for_card_files(parent: QWidget, folder: Path) -> list[Path]:
    """Return the files that the master chooses, which may be none."""
    pictures = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
    filters = f"{_('Orders')} (*.txt *.csv *.tsv *.xlsx {pictures});;{_('All files')} (*)"
    names, _filter = QFileDialog.getOpenFileNames(parent, _("Cards from a file"), str(folder), filters)
    return [Path(name) for name in names]


def save_blank_sheet(parent: QWidget, session: WarSession) -> None:
    """Ask where to save a blank sheet of orders, and write it in a task."""
    campaign = session.campaign
    usual = campaign.path.with_name(f"{campaign.path.stem}-{campaign.turn}.xlsx")
    filters = "Excel (*.xlsx);;CSV (*.csv);;TSV (*.tsv)"
    name, _filter = QFileDialog.getSaveFileName(parent, _("Blank sheet"), str(usual), filters)
    if not name:
        return
    path = Path(name if Path(name).suffix else f"{name}.xlsx")

    def write() -> None:
        from voevoda.war.files.order_sheet import write_order_sheet
        from voevoda.war.files.sheet_stamp import Stamp

        write_order_sheet(
            campaign.game, campaign.draft.cards_without_computers(), path, Stamp.of(campaign.turn, campaign.log.secret)
        )

    def tell_saved(_nothing: None) -> None:
        session.notified.emit(_("The sheet is saved as {file}", file=path), "good")

    session.tasks.run(write, tell_saved, refused=session.show_refusal)
