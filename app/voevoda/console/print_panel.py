"""The Print workspace: each faction's report, seen before it is printed or saved."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QComboBox, QFileDialog, QListWidget, QListWidgetItem, QScrollArea, QWidget

from voevoda.console.map_layers import Picture
from voevoda.console.session import Session
from voevoda.console.theme import Theme
from voevoda.console.widgets import button, column, holding, label, row, say
from voevoda.console.workspace import Stage, Workspace
from voevoda.language import _, ngettext
from voevoda.narration.report import compose
from voevoda.paper import write_reports
from voevoda.paper.pages import PAGE, Pages, print_on
from voevoda.war.view import Report

_GAP = 14


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Pages | None = None

    def _scale(self) -> float:
        return min(1.2, (self.width() - 2 * _GAP) / PAGE.width())

    def show_pages(self, pages: Pages | None) -> None:
        self.pages = pages
        self.setMinimumHeight(round(_GAP + (pages.count if pages else 0) * (PAGE.height() * self._scale() + _GAP)))
        self.update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.show_pages(self.pages)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = PAGE * self._scale()
        for page in range(self.pages.count if self.pages else 0):
            sheet = QRectF(QPointF((self.width() - size.width()) / 2, _GAP + page * (size.height() + _GAP)), size)
            if self.pages and sheet.intersects(QRectF(event.rect())):
                with QPainter(self) as painter:
                    painter.fillRect(sheet, Qt.GlobalColor.white)
                    painter.translate(sheet.topLeft())
                    painter.scale(self._scale(), self._scale())
                    self.pages.paint(painter, page)


class PrintPanel(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._reports: list[Report] = []
        self.turns, self.factions, self.preview = QComboBox(), QListWidget(), Preview()
        self._sheets = QScrollArea(widgetResizable=True)
        self._sheets.setWidget(self.preview)
        self._sheets.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        stage.addWidget(self._sheets)
        self._hint = label()
        self.print_button = button(_("Print the ticked reports…"), self._print, "main")
        self.save_button = button(_("Save them as PDF, HTML and text…"), self._save)
        self._controls = holding(column(row(self.turns), self.factions, self.print_button, self.save_button))
        self.setLayout(column(label(_("Reports"), "heading"), self._hint, self._controls, None, margin=10))
        self.turns.activated.connect(self._load)
        self.factions.currentRowChanged.connect(self._look_at)
        self.factions.setMinimumHeight(300)

    def refresh(self) -> None:
        master, turn = self.session.audience.master, self.session.campaign.turn
        self._controls.setVisible(master)
        if not master:
            say(self._hint, _("Reports hold secrets, so they are shown only in the master's view."), "faint")
            self.map.show_picture(Picture(self.session.view))
            return
        say(
            self._hint,
            _("No turn is committed yet, so these reports show the opening position.") * (turn == 1),
            "faint",
        )
        self.turns.clear()
        for number in reversed(range(turn)):
            self.turns.addItem(_("Report on turn {turn}", turn=number) if number else _("Opening position"), number)
        self._load()

    def _load(self) -> None:
        self._reports = self.session.campaign.reports(self.turns.currentData())
        self.factions.clear()
        for report in self._reports:
            faction = report.view.factions[report.faction]
            item = QListWidgetItem(str(faction.name), self.factions)
            item.setCheckState(Qt.CheckState.Unchecked if faction.wild else Qt.CheckState.Checked)
        self.stage.put(self._sheets)
        self.factions.setCurrentRow(
            next((n for n, one in enumerate(self._reports) if not one.view.factions[one.faction].wild), 0)
        )

    def _pages(self, report: Report) -> Pages:
        return Pages(compose(report), self.session.outlines_of(report.view.board))

    def _look_at(self, index: int) -> None:
        self.preview.show_pages(self._pages(self._reports[index]) if index >= 0 else None)

    def _ticked(self) -> list[Report]:
        ticked = [
            one for n, one in enumerate(self._reports) if self.factions.item(n).checkState() == Qt.CheckState.Checked
        ]
        if not ticked:
            self.session.told.emit(_("Tick at least one faction."), "error")
        return ticked

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        printer.setFullPage(True)
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)  # two factions must never share a sheet
        if (reports := self._ticked()) and self.set_up(printer):
            done = ngettext(
                "{n} report was sent to the printer.", "{n} reports were sent to the printer.", len(reports)
            )
            self.session.try_to(partial(print_on, printer, map(self._pages, reports)), done)

    def set_up(self, printer: QPrinter) -> bool:
        return bool(QPrintDialog(printer, self).exec())

    def _save(self) -> None:
        start = str(self.session.campaign.path.parent)
        if (reports := self._ticked()) and (
            chosen := QFileDialog.getExistingDirectory(self, _("Save the reports in"), start)
        ):
            folder = Path(chosen, f"{self.session.campaign.path.stem}-{self.turns.currentData()}")
            chart = self.session.campaign.chart(reports[0].view.board)
            write = partial(write_reports, reports, chart, folder, ("pdf", "html", "txt"))
            self.session.try_to(write, _("The reports are in {folder}", folder=folder))
