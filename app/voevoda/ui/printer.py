"""The system's dialogs for paper."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base.errors import RefusalError, already_there
from voevoda.base.language import _
from voevoda.documents.output import print_on
from voevoda.documents.sheet import Booklet, Paper

_PAPERS = {QPageSize.PageSizeId.A4: "a4", QPageSize.PageSizeId.Letter: "letter"}


def set_up(printer: QPrinter, parent: QWidget) -> bool:
    if not QPrinterInfo.availablePrinterNames():
        raise RefusalError(_("No printer is set up on this computer. Connect one, or save the pages as PDF."))
    dialog = QPrintDialog(printer, parent)
    for option in ("PrintPageRange", "PrintToFile"):
        dialog.setOption(getattr(QAbstractPrintDialog.PrintDialogOption, option), on=False)
    return bool(dialog.exec())


def printer_for(paper: Paper) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(paper.page_size)
    printer.setDocName(_("Voevoda"))
    return printer


def as_set(printer: QPrinter, paper: Paper) -> Paper:
    """The paper that was chosen in the dialog. Pages are laid out upright and from its very corner."""
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setFullPage(True)
    return paper._replace(size=_PAPERS.get(printer.pageLayout().pageSize().id(), paper.size))


def print_booklets(lay_out: Callable[[Paper], Sequence[Booklet]], paper: Paper, parent: QWidget) -> bool:
    """Says whether the master went through with it."""
    if is_wanted := set_up(printer := printer_for(paper), parent):
        duplex = printer.duplex() != QPrinter.DuplexMode.DuplexNone
        print_on(printer, lay_out(as_set(printer, paper)), duplex=duplex)
    return is_wanted


def ask_pdf_file(usual: Path, parent: QWidget) -> Path | None:
    name = QFileDialog.getSaveFileName(parent, _("Save as PDF"), str(usual), "PDF (*.pdf)")[0]
    if not name:
        return None
    path = Path(name if name.lower().endswith(".pdf") else f"{name}.pdf")
    if path != Path(name) and path.exists():  # the dialog has not asked about this name
        raise already_there(path)
    return path
