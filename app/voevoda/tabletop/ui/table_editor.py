"""One table with its three tabs. Whoever holds it stores its acts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QTabWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.sheet import Booklet, Paper
from voevoda.tabletop.rules.acts import Act, Deed, Marched, Sitting, TakenBack
from voevoda.tabletop.rules.table import Move
from voevoda.tabletop.text.sentences import tell_act, tell_unit
from voevoda.tabletop.ui.deploy_tab import DeployTab
from voevoda.tabletop.ui.history_tab import HistoryTab
from voevoda.tabletop.ui.march_tab import MarchTab
from voevoda.tabletop.ui.tab import Tab
from voevoda.tabletop.ui.view import TableView
from voevoda.ui.fields import Choice
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, label, row, shortcut


class TableBench(QWidget):
    told = Signal(str, str)  # a notice, and its tone

    def __init__(
        self, theme: Theme, store: Callable[[Act, str, Do], None], papers: Callable[[], tuple[Paper, Path]]
    ) -> None:
        """`store` takes an act, its notice, and what to call once it is stored.

        `papers` gives the paper to print on, and where a PDF would go."""
        super().__init__()
        self._store, self._papers = store, papers
        self.sitting, self.picked, self._is_open = Sitting([]), "", False
        self._taken_back: list[tuple[Sitting, Deed]] = []
        view = self.view = TableView(theme.inks)
        self.units, self._about, self.tabs = Choice(self.pick), label(role="faint"), QTabWidget()
        self.march, self.deploy, self.history = MarchTab(theme.inks), DeployTab(), HistoryTab()
        for tab, title in ((self.march, _("March")), (self.deploy, _("Deploy")), (self.history, _("History"))):
            self.tabs.addTab(tab, title)
            tab.acted.connect(self.act)
            tab.chose.connect(self.pick)
            tab.told.connect(self.told)
            tab.changed.connect(self._draw)
        self.ruler = button(_("Ruler (R)"), self._follow_ruler, "small")
        self.ruler.setCheckable(True)
        papers_row = row(
            self.ruler,
            None,
            label(_("Deployment and markers:"), "faint", wrap=False),
            button(_("Print"), partial(self._print, to_file=False), "small"),
            button("PDF…", partial(self._print, to_file=True), "small"),
        )
        self.setLayout(column(self.units, self._about, self.tabs, papers_row))
        self.tabs.currentChanged.connect(self._tab_opened)
        view.pointed.connect(lambda point: self.tab.pointed(point))
        view.clicked.connect(lambda *click: self.tab.clicked(*click))
        view.struck.connect(self._struck)
        view.backed.connect(lambda: self.tab is self.march and self.march.take_back())
        view.dropped.connect(self.deploy.drop)
        self._add_keys()

    def _add_keys(self) -> None:
        march, deploy = self.march, self.deploy
        keys: list[tuple[str, Tab | None, Do]] = [
            ("N", None, partial(self._pick_next, 1)),
            ("Shift+N", None, partial(self._pick_next, -1)),
            ("R", None, self.ruler.click),
            ("G", march, march.show_reach),
            ("C", march, march.seek),
            ("S", march, march.next_side),
            ("F", march, march.in_steps.toggle),
        ]
        for key, steps in (("Q", -1), ("E", 1)):
            keys += [
                (key, deploy, partial(deploy.turn_by, steps, finely=False)),
                (f"Shift+{key}", deploy, partial(deploy.turn_by, steps, finely=True)),
            ]
        for key, tab, do in keys:
            shortcut(self.view, key, partial(self._if_on, tab, do), only_in_focus=True)
        # So that the keys go on working after any of these is used.
        for one in (*march.findChildren(QAbstractButton), self.ruler):
            one.clicked.connect(lambda: self.view.setFocus())
        for choice in (self.units, *march.findChildren(Choice)):
            choice.activated.connect(lambda: self.view.setFocus())

    def _if_on(self, tab: Tab | None, do: Do) -> None:
        if tab in (None, self.tab):
            do()

    @property
    def tab(self) -> Tab:
        tab = self.tabs.currentWidget()
        assert isinstance(tab, Tab)
        return tab

    def show_sitting(self, sitting: Sitting, *, is_open: bool = True) -> None:
        """One that is not open can only be replayed."""
        is_new = (
            sitting.tables[0] != self.sitting.tables[0]
            or is_open != self._is_open
            or sitting.title != self.sitting.title
        )
        self.sitting, self._is_open = sitting, is_open
        self.history.take_back.setEnabled(is_open and bool(sitting.deeds))
        if is_new:
            self.picked, self._taken_back = "", []
            for index in (0, 1):
                self.tabs.setTabEnabled(index, is_open)
            self.tabs.setCurrentIndex(2 if not is_open else 0 if sitting.table.units else 1)
        self.pick(self.picked)

    def pick(self, key: str) -> None:
        table = self.sitting.table
        self.picked = key if key in table.units else ""
        names = {key: f"{table.name_of(key)} · {table.army_of(one).name}" for key, one in table.units.items()}
        self.units.offer({"": _("No unit is chosen"), **names}, self.picked)
        self._about.setText(tell_unit(table, key) if self.picked else "")
        for one in (self.units, self._about):
            one.setVisible(self.tab is not self.history)
        self.tab.show_sitting(self.sitting, self.picked)
        self.view.carries_units = self.tab is self.deploy
        self._draw()

    def _pick_next(self, step: int) -> None:
        if keys := list(self.sitting.table.units):
            self.pick(keys[(keys.index(self.picked) + step) % len(keys) if self.picked else 0])
            self.view.follow(self.sitting.table.units[self.picked].at)

    def _tab_opened(self) -> None:
        self.pick(self.picked)
        if not self.tabs.tabBar().hasFocus():
            self.view.setFocus()

    def _draw(self) -> None:
        self.view.show_sight(self.tab.sight())

    def _follow_ruler(self) -> None:
        self.view.measures, self.view.tape = self.ruler.isChecked(), None
        self.view.setCursor(Qt.CursorShape.CrossCursor if self.view.measures else Qt.CursorShape.ArrowCursor)
        self.told.emit(_("Drag across the table to measure.") * self.view.measures, "")
        self.view.update()

    def _struck(self, key: int, shifted: bool) -> None:
        if key == Qt.Key.Key_Escape and self.ruler.isChecked():
            self.ruler.click()
        else:
            self.tab.struck(key, shifted)

    def act(self, act: Act) -> None:
        sitting, notice = self.sitting, tell_act(act, self.sitting.table)
        if isinstance(act, TakenBack):
            notice = _("Undone: {what}", what=tell_act(sitting.deeds[-1], sitting.tables[-2]))

        def stored() -> None:
            if isinstance(act, TakenBack):
                self._taken_back.append((self.sitting, sitting.deeds[-1]))
            elif isinstance(act, Marched):
                self.pick("")

        self._store(act, notice, stored)

    def undo(self) -> None:
        if not self._is_open:
            self.told.emit(_("This turn is committed, so its table can only be replayed."), "warning")
        elif not (self.tab is self.march and self.march.take_back()):
            self.act(TakenBack()) if self.sitting.deeds else self.told.emit(
                _("Nothing has been done at this table."), ""
            )

    def redo(self) -> None:
        if self._is_open and self._taken_back and self._taken_back[-1][0].tables == self.sitting.tables:
            self.act(self._taken_back.pop()[1])

    def unfinished(self) -> tuple[str, int, Move | None]:
        return self.picked, self.tabs.currentIndex(), self.march.laying.move if self.march.laying else None

    def resume(self, picked: str, tab: int, move: Move | None) -> None:
        if self._is_open:
            self.tabs.setCurrentIndex(tab)
            self.pick(picked)
            if move:
                self.march.resume(move)

    def _print(self, *, to_file: bool) -> None:
        from voevoda.base.files import write_whole
        from voevoda.documents.output import as_pdf
        from voevoda.tabletop.painting.sheets import deployment_sheet, marker_sheet
        from voevoda.ui.printer import ask_pdf_file, print_booklets

        (paper, usual), table, title = self._papers(), self.view.sight.table, str(self.sitting.title)

        def sheets(paper: Paper) -> list[Booklet]:
            return [deployment_sheet(table, title, paper), marker_sheet(table.base, title, paper)]

        try:
            if not to_file:
                if print_booklets(sheets, paper, self):
                    self.told.emit(_("Sent to the printer."), "good")
            elif path := ask_pdf_file(usual, self):
                write_whole(path, as_pdf(sheets(paper)))
                self.told.emit(_("Saved as {file}", file=path), "good")
        except RefusalError as refusal:
            self.told.emit(str(refusal), "error")
