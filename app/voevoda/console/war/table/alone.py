"""The window's content while a table is open with no campaign."""

from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QWidget

from voevoda.console.core.workspace import PANEL_WIDTH
from voevoda.console.theme import Theme
from voevoda.console.war.table.bench import TableBench
from voevoda.console.widgets import Do, button, column, framed, holding, label, set_role
from voevoda.exchange.table_file import TableFile
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.paper.sheet import Paper
from voevoda.tabletop.acts import Act


class TableAlone(QWidget):
    def __init__(self, file: TableFile, theme: Theme, close: Do) -> None:
        super().__init__()
        self.file, self.notice = file, label()
        self.bench = TableBench(theme, self._store, self._papers)
        self.bench.told.connect(self.tell)
        self.notice.setContentsMargins(10, 4, 10, 4)
        (side := holding(column(self.bench, margin=10))).setFixedWidth(PANEL_WIDTH)
        title = label(file.path.stem, "heading", wrap=False)
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        middle = column(self.bench.view, self.notice, spacing=0)
        self.setLayout(framed([title], [button(_("Close"), close, "rail")], middle, side))
        self.bench.show_sitting(file.sitting)

    def tell(self, text: str, tone: str) -> None:
        self.notice.setText(text)
        set_role(self.notice, tone)

    def _papers(self) -> tuple[Paper, Path]:
        return Paper(mono=True), self.file.path.with_suffix(".pdf")

    def _store(self, act: Act, notice: str) -> bool:
        try:
            self.file.record(act)
        except RefusalError as refusal:
            self.tell(str(refusal), "error")
            return False
        else:
            self.tell(notice, "good")
            return True
        finally:
            self.bench.show_sitting(self.file.sitting)
