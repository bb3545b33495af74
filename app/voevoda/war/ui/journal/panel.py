"""The Journal workspace itself: the journal for a change of shift, the masters' notes, the standings and the replay."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.campaign.charts import StandingsCharts
from voevoda.ui.fields import TextField, form_layout
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.table_page import Column, Row, TablePage
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, widget_of
from voevoda.war.campaign.chronology import MEASURES, Standings
from voevoda.war.campaign.journal import JournalLine, journal_lines
from voevoda.war.ui.journal.journal_page import JournalPage
from voevoda.war.ui.journal.open_matters import describe_open_matters
from voevoda.war.ui.journal.replay_tab import ReplayTab
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.photos.links import photo_opener
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

_MOST_EVENTS = 400
_LONGEST_NOTE = 2000


def _measure_titles() -> dict[str, str]:
    return {"counties": _("Counties"), "provinces": _("Provinces"), "strength": _("Strength"), "income": _("Income")}


class _JournalText(NamedTuple):
    open_matters: list[str]
    events: list[JournalLine]


class JournalWorkspace(WarWorkspace):
    """Four tabs on the campaign's past. It is for masters alone."""

    shows_cards = True

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        # What slow work leaves for `refresh`, which uses it once.
        self._journal_text: _JournalText | None = None
        self._standings: list[Standings] | None = None

        self.master = TextField(self._take_over_shift)
        self.entries = JournalPage(theme, photo_opener(session, self))
        self._journal_tab = widget_of(column(form_layout((_("On duty"), self.master)), self.entries))

        self.note = QLineEdit(maxLength=_LONGEST_NOTE)
        self.note.setPlaceholderText(_("Only masters see it. Enter keeps it"))
        self.note.returnPressed.connect(self._keep_note)
        self.notes = TextPage(theme)
        self._notes_tab = widget_of(column(self.note, self.notes))

        self._standings_tab = TablePage(theme)
        self.charts = StandingsCharts(theme, _measure_titles())
        self.replay = ReplayTab(session, self.map, theme)

        self.tabs = QTabWidget()
        self.tabs.addTab(self._journal_tab, _("Journal"))
        self.tabs.addTab(self._notes_tab, _("Notes"))
        self.tabs.addTab(self._standings_tab, _("Standings"))
        self.tabs.addTab(self.replay, _("Replay"))
        self.tabs.currentChanged.connect(self._tab_changed)
        self._tab_on_show: QWidget = self._journal_tab
        self.setLayout(column(self.tabs, margin=10))

    def opened(self) -> None:
        self.tabs.setFocus()

    def slow_work(self) -> Work | None:
        tab = self.tabs.currentWidget()
        if tab is self._journal_tab:
            return self._read_journal
        if tab is self._standings_tab:
            return self._read_standings
        if tab is self.replay:
            return self.replay.slow_work()
        return None

    def _read_journal(self) -> _JournalText:
        session = self.session
        open_matters = list(describe_open_matters(session))
        self._journal_text = _JournalText(open_matters, journal_lines(session.campaign, session.names, _MOST_EVENTS))
        return self._journal_text

    def _read_standings(self) -> list[Standings]:
        self._standings = self.session.chronology.standings()
        return self._standings

    def _tab_changed(self) -> None:
        work = self.slow_work()
        if work is None:
            self.refresh()
            return

        def refused(refusal: RefusalError) -> None:
            self._go_back_to_tab_on_show()
            self.session.show_refusal(refusal)

        self.session.tasks.run(
            work, lambda _result: self.refresh(), refused=refused, stopped=self._go_back_to_tab_on_show
        )

    def _go_back_to_tab_on_show(self) -> None:
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentWidget(self._tab_on_show)

    def refresh(self) -> None:
        tab = self.tabs.currentWidget()
        self._tab_on_show = tab
        self.stage.put(self.charts if tab is self._standings_tab else self.map)
        if tab is self.replay:
            self.replay.refresh()
            return
        self.map.show_picture(MapDisplay(self.session.view))
        if tab is self._standings_tab:
            self._write_standings()
        elif tab is self._notes_tab:
            self._write_notes()
        else:
            self._write_journal()

    def _take_over_shift(self, typed_name: str) -> None:
        """Sign what is entered from now on with this master's name. An empty note marks the change of shift."""
        campaign = self.session.campaign
        name = " ".join(typed_name.split())
        if self.session.audience.master:
            self.session.do(partial(campaign.log.add_note, campaign.turn, "", name))

    def _keep_note(self) -> None:
        campaign = self.session.campaign
        text = self.note.text().strip()
        if text and self.session.do(partial(campaign.log.add_note, campaign.turn, text)):
            self.note.clear()

    def _write_journal(self) -> None:
        self.master.show_text(self.session.campaign.log.master, _("your name"))
        open_matters, events = self._journal_text or self._read_journal()
        self._journal_text = None
        self.entries.show_journal(open_matters, events)

    def _write_notes(self) -> None:
        with self.notes as page:
            notes = self.session.campaign.log.notes()
            if not notes:
                page.line(Styled(_("No notes yet. Leave one here for the next master on duty."), "faint"))
            for note in reversed(notes):
                title = _("Turn {turn}", turn=note.turn)
                page.line(Styled(f"{title} {note.master}", "faint"), gap=0)
                page.line(note.text, gap=8)

    def _write_standings(self) -> None:
        standings = self._standings or self._read_standings()
        self._standings = None
        factions = self.session.view.factions
        self.charts.show_standings(standings, factions)

        latest = standings[-1]
        scores = {key: [latest[measure][key] for measure in MEASURES] for key in latest["counties"]}
        titles = _measure_titles()
        columns = [Column(_("Faction")), *(Column(titles[measure], "number") for measure in MEASURES)]
        ranked = sorted(scores, key=lambda key: scores[key], reverse=True)
        rows = [Row([factions[key], *map(str, scores[key])]) for key in ranked]

        last_turn = len(standings) - 1
        with self._standings_tab as page:
            page.heading(_("After turn {turn}", turn=last_turn) if last_turn else _("Opening position"))
            page.rows(columns, rows, sorted_as="standings")
            page.line(Styled(_("A province counts for whoever holds its capital."), "faint"))
