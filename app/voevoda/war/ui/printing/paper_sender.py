"""Sends papers to the printer or to files, and notes those that went."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.sheet import Booklet, Paper
from voevoda.ui.printer import ask_pdf_file, is_two_sided, paper_as_set, printer_for, run_print_dialog, send_to_printer
from voevoda.war.printing.delivery import (
    booklets_of,
    letter_warnings,
    refuse_if_empty,
    refuse_what_does_not_fit,
    write_packets,
    write_pdf,
)
from voevoda.war.printing.packing import paper_for
from voevoda.war.printing.print_queue import PrintItem
from voevoda.war.printing.ticks.places import tick_cards_in
from voevoda.war.ui.session import WarSession

_FILE_FORMATS = ("pdf", "html", "txt", "zip")
_LAYOUT_SHARE = 0.2  # of the bar, in a job for the printer
_ONE_SIDE = QPrinter.DuplexMode.DuplexNone
_TWO_SIDES = QPrinter.DuplexMode.DuplexLongSide


class PaperSender:
    """Asks the master where papers are to go, and sends them there in a blocking task. An empty job is refused."""

    def __init__(self, session: WarSession, parent: QWidget) -> None:
        self._session = session
        self._parent = parent

    def ask_for_printer(self, printer: QPrinter) -> bool:
        """Show the system's print dialog, and return whether the master accepted it."""
        return run_print_dialog(printer, self._parent)

    def print(self, items: Sequence[PrintItem]) -> None:
        """Ask for a printer, and print the papers there. If some go on a roll and some on sheets, ask for two."""
        refuse_if_empty(items)
        print_queue = self._session.print_queue
        choices = print_queue.choices
        refuse_what_does_not_fit(items, choices)
        is_on_roll = {paper_for(item, choices).is_roll for item in items}
        sheet_printer = None
        roll_printer = None
        if False in is_on_roll:
            sheet_printer = printer_for(Paper(choices.paper))
            sheet_printer.setDuplex(_TWO_SIDES if choices.duplex else _ONE_SIDE)
            if not self.ask_for_printer(sheet_printer):
                return
            # What the master sets in the dialog counts too, or two factions could share a sheet.
            is_duplex = choices.duplex or is_two_sided(sheet_printer)
            choices = replace(choices, paper=paper_as_set(sheet_printer, Paper(choices.paper)).size, duplex=is_duplex)
        if True in is_on_roll:
            roll_printer = printer_for(Paper(choices.roll), choices.roll_printer)
            if not self.ask_for_printer(roll_printer):
                return
            paper_as_set(roll_printer, Paper(choices.roll))
            roll_printer.setDuplex(_ONE_SIDE)

        def write() -> list[Booklet]:
            with progress.stage(0, _LAYOUT_SHARE):
                booklets = booklets_of(items, choices, self._session.outlines_of)
            with progress.stage(_LAYOUT_SHARE, 1):
                if sheet_printer:
                    sheets = [booklet for booklet in booklets if not booklet.paper.is_roll]
                    send_to_printer(sheet_printer, sheets, duplex=choices.duplex, numbered=choices.numbered)
                if roll_printer:
                    # Once the sheets have gone, it is too late to cancel.
                    with progress.uncancellable() if sheet_printer else nullcontext():
                        self._send_roll(roll_printer, [booklet for booklet in booklets if booklet.paper.is_roll])
            return booklets

        self._send(items, write, _("Sent to the printer."))

    def _send_roll(self, printer: QPrinter, booklets: Sequence[Booklet]) -> None:
        """Print on a roll, and offer the same printer the next time, since it is seldom the system's usual one."""
        send_to_printer(printer, booklets, duplex=False)
        print_queue = self._session.print_queue
        if printer.printerName() != print_queue.choices.roll_printer:
            with progress.uncancellable(), suppress(RefusalError):  # the papers are printed all the same
                print_queue.choose(roll_printer=printer.printerName())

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
