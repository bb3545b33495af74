"""The system's dialogs for paper."""

from pathlib import Path

from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.game.refusal import RefusalError, already_there
from voevoda.language import _


def set_up(printer: QPrinter, parent: QWidget) -> bool:
    if not QPrinterInfo.availablePrinterNames():
        raise RefusalError(_("No printer is set up on this computer. Connect one, or save the pages as PDF."))
    dialog = QPrintDialog(printer, parent)
    for option in ("PrintPageRange", "PrintToFile"):
        dialog.setOption(getattr(QAbstractPrintDialog.PrintDialogOption, option), on=False)
    return bool(dialog.exec())


def ask_pdf_file(usual: Path, parent: QWidget) -> Path | None:
    name = QFileDialog.getSaveFileName(parent, _("Save as PDF"), str(usual), "PDF (*.pdf)")[0]
    if not name:
        return None
    path = Path(name if name.lower().endswith(".pdf") else f"{name}.pdf")
    if path != Path(name) and path.exists():  # the dialog has not asked about this name
        raise already_there(path)
    return path
