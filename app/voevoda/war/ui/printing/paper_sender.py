"""Sends papers to the printer or to files, and notes those that went."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.documents.sheet import Booklet, Paper
from voevoda.ui.printer import ask_pdf_file, is_two_sided, paper_as_set, printer_for, run_print_dialog, send_to_printer
from voevoda.war.printing.delivery import booklets_of, letter_warnings, refuse_if_empty, write_packets, write_pdf
from voevoda.war.printing.print_queue import PrintItem
from voevoda.war.printing.ticks.places import tick_cards_in
from voevoda.war.ui.session import WarSession

_FILE_FORMATS = ("pdf", "html", "txt", "zip")
_LAYOUT_SHARE = 0.2  # of the bar, in a job for the printer


class PaperSender:
    """Asks the master where papers are to go, and sends them there in a blocking task. An empty job is refused."""

    def __init__(self, session: WarSession, parent: QWidget) -> None:
        self._session = session
        self._parent = parent

    def ask_for_printer(self, printer: QPrinter) -> bool:
        """Show the system's print dialog, and return whether the master accepted it."""
        return run_print_dialog(printer, self._parent)

    def print(self, items: Sequence[PrintItem]) -> None:
        """Ask for a printer, and print the papers there."""
        refuse_if_empty(items)
        choices = self._session.print_queue.choices
        printer = printer_for(Paper(choices.paper))
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide if choices.duplex else QPrinter.DuplexMode.DuplexNone)
        if not self.ask_for_printer(printer):
            return
        # What the master sets in the dialog counts too, or two factions could share a sheet.
        is_duplex = choices.duplex or is_two_sided(printer)
        choices = replace(choices, paper=paper_as_set(printer, Paper(choices.paper)).size)

        def write() -> list[Booklet]:
            with progress.stage(0, _LAYOUT_SHARE):
                booklets = booklets_of(items, choices, self._session.outlines_of)
            with progress.stage(_LAYOUT_SHARE, 1):
                send_to_printer(printer, booklets, duplex=is_duplex)
            return booklets

        self._send(items, write, _("Sent to the printer."))

    def save_pdf(self, items: Sequence[PrintItem], name_ending: str) -> None:
        """Ask for a file, and save the papers in it. The name that is offered has this ending."""
        refuse_if_empty(items)
        session = self._session
        campaign_path = session.campaign.path
        usual_path = campaign_path.with_name(f"{campaign_path.stem}-{items[0].turn}-{name_ending}.pdf")
        path = ask_pdf_file(usual_path, self._parent)
        if path is None:
            return

        def write() -> list[Booklet]:
            return write_pdf(items, session.print_queue.choices, session.outlines_of, path)

        self._send(items, write, _("Saved as {file}", file=path))

    def save_files(self, reports: Sequence[PrintItem]) -> None:
        """Ask for a folder, and save each faction's report in every format, in a folder inside that one."""
        refuse_if_empty(reports)
        session = self._session
        campaign_path = session.campaign.path
        chosen = QFileDialog.getExistingDirectory(self._parent, _("Save the reports in"), str(campaign_path.parent))
        if not chosen:
            return
        # Notes of changes must not replace the packets that they go with.
        name_ending = "-changes" if reports[0].kind == "changes" else ""
        folder = Path(chosen, f"{campaign_path.stem}-{reports[0].turn}{name_ending}")

        def write() -> None:
            write_packets(
                session.print_queue, reports, session.print_queue.choices, session.outlines_of, folder, _FILE_FORMATS
            )

        self._send(reports, write, _("The reports are in {folder}", folder=folder))

    def _send(self, items: Sequence[PrintItem], write: Callable[[], Sequence[Booklet] | None], notice: str) -> None:
        """Write the papers, and then note them as printed. After a Cancel, neither is done."""
        audience = self._session.audience
        may_see_them = audience.master or all(item.owner == audience.faction for item in items)
        if not may_see_them:
            return  # F9 was pressed while the dialog was open
        warnings: list[str] = []

        def write_and_note() -> None:
            booklets = write() or []
            with progress.uncancellable():  # they have gone, so it is too late to cancel
                warnings.extend(self._session.print_queue.remember_printed(items, tick_cards_in(booklets)))
                warnings.extend(letter_warnings(items, self._session.game))

        def show_warnings() -> None:
            if warnings:
                self._session.notified.emit(" ".join([notice, *warnings]), "warning")

        self._session.run(write_and_note, notice, then=show_warnings)
