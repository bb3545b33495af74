"""Sends a table's deployment and its markers to the printer or to a PDF, in another thread."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.writing import write_whole
from voevoda.documents.missing_letters import describe_missing_letters
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Booklet, Paper
from voevoda.tabletop.painting.sheets import deployment_sheet, marker_sheet
from voevoda.tabletop.rules.table import Table
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.printer import ask_pdf_file, ask_print_job
from voevoda.ui.tasks import Work


class TablePrintJob:
    """Prints or saves the sheets of one table. `notify` is given a notice of how it went, and the notice's tone."""

    def __init__(
        self, table: Table, title: str, parent: QWidget, tasks: BlockingTasks, notify: Callable[[str, str], object]
    ) -> None:
        self._table = table
        self._title = title
        self._parent = parent
        self._tasks = tasks
        self._notify = notify
        self._warnings: list[str] = []

    def send_to_printer(self, paper: Paper) -> None:
        """Ask for a printer, and print the sheets on whichever paper the master chooses there."""
        try:
            work = ask_print_job(self._lay_out, paper, self._parent)
        except RefusalError as refusal:
            self._refuse(refusal)
            return
        if work:
            self._run(work, _("Sent to the printer."))

    def save_pdf(self, paper: Paper, usual_path: Path) -> None:
        """Ask for a file, and write the sheets into it."""
        try:
            path = ask_pdf_file(usual_path, self._parent)
        except RefusalError as refusal:
            self._refuse(refusal)
            return
        if path:
            self._run(lambda: write_whole(path, as_pdf(self._lay_out(paper))), _("Saved as {file}", file=path))

    def _lay_out(self, paper: Paper) -> list[Booklet]:
        table = self._table
        names = [self._title, *map(table.name_of, table.units)]
        names += [str(table.army_of(unit).name) for unit in table.units.values()]
        self._warnings = describe_missing_letters(printed=names, names=names)
        return [deployment_sheet(self._table, self._title, paper), marker_sheet(self._table.base, self._title, paper)]

    def _run(self, work: Work, notice: str) -> None:
        def done(_result: object) -> None:
            self._notify(" ".join([notice, *self._warnings]), "warning" if self._warnings else "good")

        self._tasks.run(work, done, refused=self._refuse)

    def _refuse(self, refusal: RefusalError) -> None:
        self._notify(str(refusal), "error")
