"""Sends items to the printer or to files, and remembers those that went."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base.language import _
from voevoda.documents.output import print_on
from voevoda.documents.sheet import Paper
from voevoda.ui.printer import as_set, ask_pdf_file, printer_for, set_up
from voevoda.ui.widgets import Do
from voevoda.war.printing.delivery import booklets_of, check_some, write_packets, write_pdf
from voevoda.war.printing.print_queue import Item
from voevoda.war.ui.session import Session


class Dispatch:
    def __init__(self, session: Session, parent: QWidget) -> None:
        self._session = session
        self._parent = parent

    def _send(self, items: Sequence[Item], write: Do, notice: str) -> None:
        troubles: list[str] = []

        def send() -> None:
            write()
            troubles.extend(self._session.press.note(items))

        def tell_troubles() -> None:
            if troubles:
                self._session.told.emit(" ".join([notice, *troubles]), "warning")

        audience = self._session.audience
        if audience.master or all(item.owner == audience.faction for item in items):  # F9 may have been struck
            self._session.run(send, notice, then=tell_troubles)

    def set_up(self, printer: QPrinter) -> bool:
        return set_up(printer, self._parent)

    def print(self, items: Sequence[Item]) -> None:
        check_some(items)
        choices = self._session.press.choices
        printer = printer_for(Paper(choices.paper))
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide if choices.duplex else QPrinter.DuplexMode.DuplexNone)
        if self.set_up(printer):
            # What the master sets in the dialog counts too, or two factions could share a sheet.
            duplex = choices.duplex or printer.duplex() != QPrinter.DuplexMode.DuplexNone
            choices = replace(choices, paper=as_set(printer, Paper(choices.paper)).size)

            def send_to_printer() -> None:
                print_on(printer, booklets_of(items, choices, self._session.outlines_of), duplex=duplex)

            self._send(items, send_to_printer, _("Sent to the printer."))

    def save_pdf(self, items: Sequence[Item], stem: str) -> None:
        check_some(items)
        session, campaign = self._session, self._session.campaign.path
        usual = campaign.with_name(f"{campaign.stem}-{items[0].turn}-{stem}.pdf")
        if path := ask_pdf_file(usual, self._parent):
            notice = _("Saved as {file}", file=path)
            self._send(items, lambda: write_pdf(items, session.press.choices, session.outlines_of, path), notice)

    def save_files(self, packets: Sequence[Item]) -> None:
        check_some(packets)
        session, campaign = self._session, self._session.campaign.path
        if chosen := QFileDialog.getExistingDirectory(self._parent, _("Save the reports in"), str(campaign.parent)):
            folder, press = Path(chosen, f"{campaign.stem}-{packets[0].turn}"), session.press
            forms = ("pdf", "html", "txt", "zip")
            self._send(
                packets,
                lambda: write_packets(press, packets, press.choices, session.outlines_of, folder, forms),
                _("The reports are in {folder}", folder=folder),
            )
