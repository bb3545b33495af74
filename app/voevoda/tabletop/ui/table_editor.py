"""The panel with which one table is played: its three tabs, and the view that they share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QTabWidget, QWidget

from voevoda.base.language import _
from voevoda.documents.sheet import Paper
from voevoda.tabletop.rules.acts import Act, Marched, TableHistory, TakenBack, UndoableAct
from voevoda.tabletop.rules.table import Move, Table
from voevoda.tabletop.text.sentences import describe_act, describe_unit
from voevoda.tabletop.ui.deploy_tab import DeployTab
from voevoda.tabletop.ui.history_tab import HistoryTab
from voevoda.tabletop.ui.march_tab import MarchTab
from voevoda.tabletop.ui.tab import TableTab
from voevoda.tabletop.ui.view import TableView
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, shortcut

# It is given an act, a notice that describes it, and a function to call once the act is stored and shown.
StoreAct = Callable[[Act, str, Callback], None]
# It returns the paper to print on, and where a PDF would usually go.
PrintSettings = Callable[[], tuple[Paper, Path]]


class UnfinishedWork(NamedTuple):
    """What the master was doing, to be taken up again when the window has been built afresh."""

    selected_unit: str
    tab_index: int
    move: Move | None


class _RedoStep(NamedTuple):
    tables: list[Table]  # as the taking back left them; the deed can be done again only while they are still so
    deed: UndoableAct


class TableEditor(QWidget):
    """Plays one table. Its owner puts `view` on screen, stores each act, and then shows the history again."""

    notified = Signal(str, str)  # a notice for the master, and its tone

    def __init__(self, theme: Theme, tasks: BlockingTasks, store: StoreAct, print_settings: PrintSettings) -> None:
        super().__init__()
        self._tasks = tasks
        self._store = store
        self._print_settings = print_settings
        self.history = TableHistory([])
        self._selected_unit = ""
        self._is_open = False
        self._redo_steps: list[_RedoStep] = []

        self.view = TableView(theme.inks)
        self.unit_choice = ChoiceBox(self._select_unit)
        self._unit_description = label(role="faint")
        self.tabs = QTabWidget()
        self.march_tab = MarchTab(theme.inks)
        self.deploy_tab = DeployTab()
        self.history_tab = HistoryTab()
        self._add_tab(self.march_tab, _("March"))
        self._add_tab(self.deploy_tab, _("Deploy"))
        self._add_tab(self.history_tab, _("History"))
        self._ruler_button = button(_("Ruler (R)"), self._ruler_toggled, "small")
        self._ruler_button.setCheckable(True)
        bottom_row = row(
            self._ruler_button,
            None,
            label(_("Deployment and markers:"), "faint", wrap=False),
            button(_("Print"), partial(self._print, to_file=False), "small"),
            button("PDF…", partial(self._print, to_file=True), "small"),
        )
        self.setLayout(column(self.unit_choice, self._unit_description, self.tabs, bottom_row))

        self.tabs.currentChanged.connect(self._tab_opened)
        self.view.hovered.connect(lambda point: self._tab.handle_hover(point))
        self.view.clicked.connect(lambda point, unit, with_shift: self._tab.handle_click(point, unit, with_shift))
        self.view.key_pressed.connect(self._handle_key)
        self.view.right_clicked.connect(self._take_back_marker)
        self.view.unit_dropped.connect(self.deploy_tab.move_unit)
        self._add_shortcuts()
        self._keep_focus_in_view()

    def _add_tab(self, tab: TableTab, title: str) -> None:
        self.tabs.addTab(tab, title)
        tab.act_requested.connect(self._perform)
        tab.selection_requested.connect(self._select_unit)
        tab.notified.connect(self.notified)
        tab.scene_changed.connect(self._show_scene)

    def _add_shortcuts(self) -> None:
        self._add_shortcut("N", partial(self._select_next_unit, 1))
        self._add_shortcut("Shift+N", partial(self._select_next_unit, -1))
        self._add_shortcut("R", self._ruler_button.click)

        march = self.march_tab
        self._add_shortcut("G", march.show_or_hide_reach, only_on=march)
        self._add_shortcut("C", march.search_for_charge, only_on=march)
        self._add_shortcut("S", march.leave_by_next_side, only_on=march)
        self._add_shortcut("F", march.in_steps_box.toggle, only_on=march)

        deploy = self.deploy_tab
        for key, steps in (("Q", -1), ("E", 1)):
            self._add_shortcut(key, partial(deploy.turn_selected_unit, steps, finely=False), only_on=deploy)
            self._add_shortcut(f"Shift+{key}", partial(deploy.turn_selected_unit, steps, finely=True), only_on=deploy)

    def _add_shortcut(self, key: str, action: Callback, *, only_on: TableTab | None = None) -> None:
        def act_if_tab_is_open() -> None:
            if only_on is None or only_on is self._tab:
                action()

        shortcut(self.view, key, act_if_tab_is_open, only_in_focus=True)

    def _keep_focus_in_view(self) -> None:
        """Give the focus back to the view after a control is used in play, so that the keys go on working."""
        for control in (*self.march_tab.findChildren(QAbstractButton), self._ruler_button):
            control.clicked.connect(lambda: self.view.setFocus())
        for choice in (self.unit_choice, *self.march_tab.findChildren(ChoiceBox)):
            choice.activated.connect(lambda: self.view.setFocus())

    @property
    def _tab(self) -> TableTab:
        """The tab that is open."""
        tab = self.tabs.currentWidget()
        assert isinstance(tab, TableTab)
        return tab

    # Showing the table

    def show_history(self, history: TableHistory, *, is_open: bool = True) -> None:
        """Show a table with its acts. One that is not open can only be replayed."""
        is_another_table = (
            history.tables[0] != self.history.tables[0]
            or is_open != self._is_open
            or history.title != self.history.title
        )
        self.history = history
        self._is_open = is_open
        self.history_tab.take_back_button.setEnabled(is_open and bool(history.deeds))
        if is_another_table:
            self._selected_unit = ""
            self._redo_steps = []
            for tab in (self.march_tab, self.deploy_tab):
                self.tabs.setTabEnabled(self.tabs.indexOf(tab), is_open)
            self.tabs.setCurrentWidget(self._tab_to_begin_with())
        self._select_unit(self._selected_unit)

    def _tab_to_begin_with(self) -> TableTab:
        if not self._is_open:
            return self.history_tab
        return self.march_tab if self.history.table.units else self.deploy_tab

    def _select_unit(self, key: str) -> None:
        """Select a unit, or none if there is no such unit, and bring the open tab and the view up to date."""
        table = self.history.table
        self._selected_unit = key if key in table.units else ""
        choices = {"": _("No unit is chosen")}
        for unit_key, unit in table.units.items():
            choices[unit_key] = f"{table.name_of(unit_key)} · {table.army_of(unit).name}"
        self.unit_choice.offer(choices, self._selected_unit)
        self._unit_description.setText(describe_unit(table, key) if self._selected_unit else "")
        is_replay = self._tab is self.history_tab
        self.unit_choice.setVisible(not is_replay)
        self._unit_description.setVisible(not is_replay)
        self._tab.show_history(self.history, self._selected_unit)
        self.view.can_drag_units = self._tab is self.deploy_tab
        self._show_scene()

    def _select_next_unit(self, step: int) -> None:
        keys = list(self.history.table.units)
        if not keys:
            return
        index = (keys.index(self._selected_unit) + step) % len(keys) if self._selected_unit else 0
        self._select_unit(keys[index])
        self.view.reveal(self.history.table.units[self._selected_unit].at)

    def _tab_opened(self) -> None:
        self._select_unit(self._selected_unit)
        if not self.tabs.tabBar().hasFocus():
            self.view.setFocus()

    def _show_scene(self) -> None:
        self.view.show_scene(self._tab.scene())

    def _ruler_toggled(self) -> None:
        is_measuring = self._ruler_button.isChecked()
        self.view.set_measuring(is_measuring)
        self.notified.emit(_("Drag across the table to measure.") if is_measuring else "", "")

    def _handle_key(self, key: int, with_shift: bool) -> None:
        if key == Qt.Key.Key_Escape and self._ruler_button.isChecked():
            self._ruler_button.click()
        else:
            self._tab.handle_key(key, with_shift)

    # Acts, undo and redo

    def _perform(self, act: Act) -> None:
        """Have an act stored by the table's owner."""
        history_before = self.history
        if isinstance(act, TakenBack):
            notice = _("Undone: {what}", what=describe_act(history_before.deeds[-1], history_before.tables[-2]))
        else:
            notice = describe_act(act, history_before.table)

        def stored() -> None:
            if isinstance(act, TakenBack):
                self._redo_steps.append(_RedoStep(self.history.tables, history_before.deeds[-1]))
            elif isinstance(act, Marched):
                self._select_unit("")

        self._store(act, notice, stored)

    def _take_back_marker(self) -> bool:
        """Lift the last marker of a move that is being laid, and return whether there was one."""
        return self._tab is self.march_tab and self.march_tab.take_back_marker()

    def undo(self) -> None:
        """Take back the last marker or, if none is laid, the last act."""
        if not self._is_open:
            self.notified.emit(_("This turn is committed, so its table can only be replayed."), "warning")
            return
        if self._take_back_marker():
            return
        if self.history.deeds:
            self._perform(TakenBack())
        else:
            self.notified.emit(_("Nothing has been done at this table."), "")

    def redo(self) -> None:
        """Do again the act that was last taken back, unless the table has changed since."""
        if self._is_open and self._redo_steps and self._redo_steps[-1].tables == self.history.tables:
            self._perform(self._redo_steps.pop().deed)

    def unfinished_work(self) -> UnfinishedWork:
        """Return what `resume` needs to put the master back where they are now."""
        draft = self.march_tab.draft
        return UnfinishedWork(self._selected_unit, self.tabs.currentIndex(), draft.move if draft else None)

    def resume(self, selected_unit: str, tab_index: int, move: Move | None) -> None:
        """Take up unfinished work again, if the table is still open."""
        if self._is_open:
            self.tabs.setCurrentIndex(tab_index)
            self._select_unit(selected_unit)
            if move:
                self.march_tab.show_move(move)

    def _print(self, *, to_file: bool) -> None:
        """Print the table as the view shows it, which in a replay may be as it stood earlier."""
        from voevoda.tabletop.ui.printing import TablePrintJob  # Qt's printing is slow to load

        paper, usual_path = self._print_settings()
        job = TablePrintJob(self.view.scene.table, str(self.history.title), self, self._tasks, self.notified.emit)
        if to_file:
            job.save_pdf(paper, usual_path)
        else:
            job.send_to_printer(paper)
