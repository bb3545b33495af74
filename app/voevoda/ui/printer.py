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
from voevoda.ui.tasks import Work

_PAPERS = {QPageSize.PageSizeId.A4: "a4", QPageSize.PageSizeId.Letter: "letter"}


def set_up(printer: QPrinter, parent: QWidget) -> bool:
    """Show the system's print dialog, and return whether the master accepted it."""
    if not QPrinterInfo.availablePrinterNames():
        raise RefusalError(_("No printer is set up on this computer. Connect one, or save the pages as PDF."))
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, on=False)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintToFile, on=False)
    return bool(dialog.exec())


def printer_for(paper: Paper) -> QPrinter:
    """Return the default printer, set to this paper."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(paper.page_size)
    printer.setDocName(_("Voevoda"))
    return printer


def as_set(printer: QPrinter, paper: Paper) -> Paper:
    """Return the paper that was chosen in the dialog, and have pages printed upright and from its very corner."""
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setFullPage(True)
    return paper._replace(size=_PAPERS.get(printer.pageLayout().pageSize().id(), paper.size))


def print_booklets(lay_out: Callable[[Paper], Sequence[Booklet]], paper: Paper, parent: QWidget) -> bool:
    """Ask for a printer and print there. Return whether the master went through with it."""
    job = ask_print_job(lay_out, paper, parent)
    if job:
        job()
    return job is not None


def ask_print_job(lay_out: Callable[[Paper], Sequence[Booklet]], paper: Paper, parent: QWidget) -> Work | None:
    """Ask for a printer, and return the work that lays the pages out and prints them. Return None after a Cancel."""
    printer = printer_for(paper)
    if not set_up(printer, parent):
        return None
    is_duplex = printer.duplex() != QPrinter.DuplexMode.DuplexNone
    chosen_paper = as_set(printer, paper)
    return lambda: print_on(printer, lay_out(chosen_paper), duplex=is_duplex)


def ask_pdf_file(usual: Path, parent: QWidget) -> Path | None:
    """Ask where a PDF is to be saved. Return None if the master cancels."""
    name, _filter = QFileDialog.getSaveFileName(parent, _("Save as PDF"), str(usual), "PDF (*.pdf)")
    if not name:
        return None
    path = Path(name if name.lower().endswith(".pdf") else f"{name}.pdf")
    if path != Path(name) and path.exists():  # the dialog has not asked about this name
        raise already_there(path)
    return path
