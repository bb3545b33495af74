"""The system's dialogs for paper."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPaintEngine, QPainter
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.job import sides_of
from voevoda.documents.output import print_on
from voevoda.documents.sheet import Booklet, Paper
from voevoda.ui.cups_job import has_several_pages_to_a_side, is_turned_by_hand, mend_cups_job
from voevoda.ui.file_dialogs import ask_file_to_write
from voevoda.ui.tasks import Work

_PAPERS = {QPageSize.PageSizeId.A4: "a4", QPageSize.PageSizeId.Letter: "letter"}


def run_print_dialog(printer: QPrinter, parent: QWidget) -> bool:
    """Show the system's print dialog, and return whether the master accepted it."""
    if not QPrinterInfo.availablePrinterNames():
        raise RefusalError(_("No printer is set up on this computer. Connect one, or save the pages as PDF."))
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, on=False)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintToFile, on=False)
    if not dialog.exec():
        return False
    mend_cups_job(printer)
    return True


def is_two_sided(printer: QPrinter) -> bool:
    """Return whether the sheets will be printed on both sides, by the printer or by being put through it again."""
    return printer.duplex() != QPrinter.DuplexMode.DuplexNone or is_turned_by_hand(printer)


def printer_for(paper: Paper, name: str = "") -> QPrinter:
    """Return the printer with this name, or else the default one, set to this paper."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if name and name in QPrinterInfo.availablePrinterNames():
        printer.setPrinterName(name)
    if paper.is_roll:
        printer.setFullPage(True)  # the margins of a sheet would not fit
        printer.setColorMode(QPrinter.ColorMode.GrayScale)
    printer.setPageSize(paper.page_size)
    printer.setDocName(_("Voevoda"))
    return printer


def paper_as_set(printer: QPrinter, paper: Paper) -> Paper:
    """Return the paper that was chosen in the dialog, and have pages printed upright and from its very corner."""
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setFullPage(True)
    if paper.is_roll:  # each of its pages sets its own size
        return paper
    return paper._replace(size=_PAPERS.get(printer.pageLayout().pageSize().id(), paper.size))


def ask_print_job(lay_out: Callable[[Paper], Sequence[Booklet]], paper: Paper, parent: QWidget) -> Work | None:
    """Ask for a printer, and return the work that lays the pages out and prints them. Return None after a Cancel."""
    printer = printer_for(paper)
    if not run_print_dialog(printer, parent):
        return None
    is_duplex = is_two_sided(printer)
    chosen_paper = paper_as_set(printer, paper)
    return lambda: send_to_printer(printer, lay_out(chosen_paper), duplex=is_duplex)


def send_to_printer(printer: QPrinter, booklets: Sequence[Booklet], *, duplex: bool, numbered: bool = False) -> None:
    """Print booklets. After a Cancel, no part of them is left to be printed."""
    sides = sides_of(booklets, duplex=duplex, numbered=numbered)
    is_roll = booklets[0].paper.is_roll
    if (len(booklets) > 1 or is_roll) and has_several_pages_to_a_side(printer):
        raise RefusalError(
            _("Different papers must not share a sheet. In the printer's properties, choose one page to a side.")
        )
    jobs = [sides]
    if is_roll and printer.outputFormat() == QPrinter.OutputFormat.NativeFormat:
        # A spooler's job has one size of page, and on Windows Qt will not change it midway.
        jobs = [list(run) for _height, run in groupby(sides, key=lambda side: side.size.height())]
    if len(jobs) == 1 and _can_abort(printer):
        print_on(printer, sides, abort=printer.abort)
        return
    # Most of a page's time goes into its first painting, so that is done while a Cancel can still be heeded.
    _paint_and_discard(booklets)
    progress.report(1)
    with progress.uncancellable():
        name = printer.docName()
        for number, job in enumerate(jobs, 1):
            if len(jobs) > 1:  # a printer that writes files names each after its job
                printer.setDocName(f"{name} {number}")
            print_on(printer, job)


def _can_abort(printer: QPrinter) -> bool:
    """Return whether a job can be called off. Where Qt prints by way of a PDF, as on Linux, it sends what it has."""
    return printer.paintEngine().type() != QPaintEngine.Type.Pdf


def _paint_and_discard(booklets: Sequence[Booklet]) -> None:
    pages = [(booklet, side.page) for booklet in booklets for side in booklet.sides(duplex=False)]
    one_pixel = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(one_pixel) as painter:
        for booklet, page in progress.track(pages):
            booklet.paint(painter, page)


def ask_pdf_file(usual: Path, parent: QWidget) -> Path | None:
    """Ask where a PDF is to be saved. Return None if the master cancels."""
    return ask_file_to_write(parent, _("Save as PDF"), usual, {".pdf": "PDF"})
