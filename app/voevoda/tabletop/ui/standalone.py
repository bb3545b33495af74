"""The window's content while a table is open with no campaign."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.sheet import Paper
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Act
from voevoda.tabletop.rules.table import Move
from voevoda.tabletop.ui.table_editor import TableBench
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.host import Host
from voevoda.ui.menu_items import MenuItem, MenuName, undo_items, zoom_items
from voevoda.ui.mode import Mode
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, framed, holding, label, set_role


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

    def _store(self, act: Act, notice: str, then: Do) -> None:
        try:
            self.file.record(act)
        except RefusalError as refusal:
            self.tell(str(refusal), "error")
            self.bench.show_sitting(self.file.sitting)
        else:
            self.tell(notice, "good")
            self.bench.show_sitting(self.file.sitting)
            then()


class TableMode(Mode):
    """The window while a `.table` file is open."""

    def __init__(self, host: Host, table_file: TableFile) -> None:
        self._host = host
        self._table_file = table_file
        self._screen: TableAlone | None = None
        self._unfinished: tuple[str, int, Move | None] | None = None

    @property
    def screen(self) -> TableAlone:
        assert self._screen is not None
        return self._screen

    @property
    def title(self) -> str:
        return self._table_file.path.name

    @property
    def help_page(self) -> tuple[str, int]:
        return "tabletop", 0

    @property
    def file(self) -> Path:
        return self._table_file.path

    def build(self) -> QWidget:
        self._screen = TableAlone(self._table_file, self._host.theme, self._host.close_file)
        return self._screen

    def shown(self) -> None:
        if self._unfinished:
            self.screen.bench.resume(*self._unfinished)
        self.screen.bench.view.setFocus()

    def put_away(self) -> None:
        self._unfinished = self.screen.bench.unfinished()
        self._screen = None

    def refuse(self, problems: Sequence[str]) -> None:
        self.screen.tell("\n".join(problems), "error")

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        bench = self.screen.bench
        if menu == "campaign":
            return [MenuItem(_("Close"), self._host.close_file, ("Ctrl+W",))]
        if menu == "edit":
            return undo_items(bench.undo, bench.redo)
        if menu == "view":
            return zoom_items(bench.view.zoom, bench.view.fit)
        return []
