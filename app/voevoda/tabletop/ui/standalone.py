"""The window while a table is open in a file of its own, with no campaign."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.sheet import Paper
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Act
from voevoda.tabletop.ui.table_editor import TableEditor, UnfinishedWork
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.host import Host
from voevoda.ui.icons import IconButton
from voevoda.ui.menu_items import MenuItem, MenuName, undo_items, zoom_items
from voevoda.ui.mode import Mode
from voevoda.ui.scale import scaled
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, call_soon, column, label, set_role, widget_of, window_layout


class TableFileScreen(QWidget):
    """Shows the table's view beside its editor, and writes each act to the file at once."""

    def __init__(self, file: TableFile, theme: Theme, tasks: BlockingTasks, close: Callback) -> None:
        super().__init__()
        self.file = file
        self.editor = TableEditor(theme, tasks, self._store, self._print_settings)
        self.editor.notified.connect(self.show_notice)
        self._notice = label()
        self._notice.setContentsMargins(scaled(10), scaled(4), scaled(10), scaled(4))
        side = widget_of(column(self.editor, margin=10))
        side.setFixedWidth(scaled(PANEL_WIDTH))
        title = label(file.path.stem, "heading", wrap=False)
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        middle = column(self.editor.view, ScrollingMessage(self._notice), spacing=0)
        # Closing deletes this button, so its click must end first.
        close_button = IconButton("x", _("Close"), lambda: call_soon(self, close), "rail")
        self.setLayout(window_layout([title], [close_button], middle, side))
        self.editor.show_history(file.history)

    def show_notice(self, text: str, tone: str) -> None:
        self._notice.setText(text)
        set_role(self._notice, tone)

    def _print_settings(self) -> tuple[Paper, Path]:
        return Paper(mono=True), self.file.path.with_suffix(".pdf")

    def _store(self, act: Act, notice: str, then: Callback) -> None:
        try:
            self.file.record(act)
        except RefusalError as refusal:
            self.show_notice(str(refusal), "error")
            self.editor.show_history(self.file.history)
            return
        self.show_notice(notice, "good")
        self.editor.show_history(self.file.history)
        then()


class TableMode(Mode):
    """The window while a `.table` file is open."""

    def __init__(self, host: Host, table_file: TableFile) -> None:
        self._host = host
        self._table_file = table_file
        self._screen: TableFileScreen | None = None
        self._unfinished: UnfinishedWork | None = None

    @property
    def screen(self) -> TableFileScreen:
        assert self._screen is not None
        return self._screen

    @property
    def title(self) -> str:
        return self._table_file.path.name

    @property
    def help_page(self) -> tuple[str, int]:
        return "tabletop", 0

    def build(self) -> QWidget:
        self._screen = TableFileScreen(self._table_file, self._host.theme, self._host.tasks, self._host.close_file)
        return self._screen

    def shown(self) -> None:
        if self._unfinished:
            self.screen.editor.resume(*self._unfinished)
        self.screen.editor.view.setFocus()

    def put_away(self) -> None:
        self._unfinished = self.screen.editor.unfinished_work()
        self._screen = None

    def refuse(self, problems: Sequence[str]) -> None:
        self.screen.show_notice("\n".join(problems), "error")

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        editor = self.screen.editor
        if menu == "campaign":
            return [MenuItem(_("Close"), self._host.close_file, ("Ctrl+W",))]
        if menu == "edit":
            return undo_items(editor.undo, editor.redo)
        if menu == "view":
            return zoom_items(editor.view.zoom, editor.view.fit)
        return []
