"""The client's Report workspace: a report's text, the state's history, and the definitions that it knows."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal

from voevoda.base.language import _
from voevoda.documents.model import Line, Section, Table
from voevoda.realm.rules.visibility.known_rules import known_definitions
from voevoda.realm.text.definitions import definitions_table
from voevoda.realm.text.names import as_faction
from voevoda.realm.text.report import compose_report
from voevoda.realm.ui.client.session import ClientSession
from voevoda.realm.ui.workspace import RealmStage, TabbedWorkspace
from voevoda.ui.campaign.charts import StandingsCharts
from voevoda.ui.page import Link, Styled, TextPage, joined
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column

_TABLE_TYPE_SIZE = 13
_HEADING_MARK = "\u200b"  # it has no width, and tells a heading from a line that begins with the same words


class ReportWorkspace(TabbedWorkspace):
    """Shows a long page or the charts in the map's place, and the ways about them in its panel."""

    orders_wanted = Signal()

    session: ClientSession

    def __init__(self, session: ClientSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._measures = {
            "score": _("Score"),
            "people": _("People"),
            "money": _("Money"),
            "technologies": _("Technologies"),
        }
        self.text = TextPage(theme)
        self.charts = StandingsCharts(theme, self._measures)
        for widget in (self.text, self.charts):
            stage.addWidget(widget)
        self._text_shown: tuple[int, int] | None = None  # the tab and the turn
        self.contents = TextPage(theme)
        self.history = TextPage(theme)
        self.catalogues = TextPage(theme)
        self.tabs = self._make_tabs(
            (self.contents, _("Report")), (self.history, _("History")), (self.catalogues, _("Definitions"))
        )
        self.orders_button = button("", self.orders_wanted.emit, "main")
        self.setLayout(column(self.tabs, self.orders_button, margin=10))

    def slow_work(self) -> Work | None:
        return self.session.work_for_history() if self.tabs.currentWidget() is self.history else None

    def refresh(self) -> None:
        session = self.session
        self.orders_button.setText(_("Write the orders for turn {turn}", turn=session.view.world.turn))
        self.orders_button.setVisible(session.may_write)
        if self.tabs.currentWidget() is self.history:
            self._show_history()
            return
        if self.tabs.currentWidget() is self.contents:
            self._show_report()
        else:
            self._show_definitions()
        self.stage.put(self.text)
        shown = (self.tabs.currentIndex(), session.report.turn)
        if shown != self._text_shown:
            self._text_shown = shown
            self.text.verticalScrollBar().setValue(0)

    def _show_report(self) -> None:
        session = self.session
        document = compose_report(session.report)
        with self.text as page:
            page.title(f"{document.heading.whose} · {document.heading.what}")
            _write_lines(page, document.summary)
            _write_sections(page, document.sections)
        with self.contents as page:
            if session.missing_turns:
                turns = joined([str(turn) for turn in session.missing_turns], most=20)
                page.line(Styled(_("Reports are missing for these turns:"), "warning"), " ", *turns, gap=0)
                page.line(Styled(_("Drop their ZIPs on the window, or ask for them under Orders."), "faint"), gap=10)
            if len(session.turns) == 1:
                page.line(_first_steps(), gap=10)
            self._write_links(page, document.sections)

    def _show_definitions(self) -> None:
        names = self.session.names()
        entries = list(known_definitions(names.view))
        titles = {
            "buildings": _("Buildings"),
            "items": _("Items"),
            "technologies": _("Technologies"),
            "improvements": _("Improvements"),
            "resources": _("Resources"),
            "terrains": _("Terrains"),
        }
        sections = [
            Section(title, table=definitions_table([entry for entry in entries if entry.catalogue == key], names))
            for key, title in titles.items()
        ]
        with self.text as page:
            _write_sections(page, sections)
        with self.catalogues as page:
            page.line(Styled(_("Your state knows of these. More come with each technology."), "faint"), gap=10)
            self._write_links(page, sections)

    def _write_links(self, page: TextPage, sections: Iterable[Section]) -> None:
        for section in sections:
            if section.title:
                page.line(Link(section.title, partial(self.text.bring_into_sight, _HEADING_MARK + section.title)))

    def _show_history(self) -> None:
        session = self.session
        state = session.view.world.states[session.chosen_state]
        history = {turn: session.history[turn] for turn in session.turns if turn in session.history}
        standings = [
            {key: {state.code: getattr(history[turn], key)} if turn in history else {} for key in self._measures}
            for turn in range(max(history, default=-1) + 1)
        ]
        self.charts.show_standings(standings, {state.code: as_faction(state)})
        self.stage.put(self.charts)
        columns = (_("Turn"), *self._measures.values(), _("Cities"))
        rows = [tuple(map(str, (turn, *figures))) for turn, figures in reversed(history.items())]
        with self.history as page:
            page.table(Table(columns, widths=(12, 14, 17, 17, 24, 16), rows=rows), _TABLE_TYPE_SIZE)


def _first_steps() -> str:
    return _(
        "Read the report, and look at the map. Then open Orders, and go down the list of what needs attention. "
        "Copy the letter and mail it to the master. When the next report comes, drop its ZIP on this window."
    )


def _write_lines(page: TextPage, lines: Iterable[Line]) -> None:
    for line in lines:
        page.line(Styled(f"{line.lead} " if line.lead else "", "bold"), line.text)


def _write_sections(page: TextPage, sections: Iterable[Section]) -> None:
    for section in sections:
        if section.title:
            page.title(_HEADING_MARK + section.title)
        _write_lines(page, section.lines)
        if section.table:
            page.table(section.table, _TABLE_TYPE_SIZE)
